"""The shuffle of MXNet's C++ iterators, so that a seed gives the order that it gave there."""

from __future__ import annotations

import itertools

import numpy as np

_WORD_MAX = 2**32 - 1


def shuffled_as_in_cpp(count: int, seed: int) -> list[int]:
    """The numbers below `count` after libstdc++'s `std::shuffle` with `std::mt19937(seed)`."""
    twister = np.random.RandomState(seed & _WORD_MAX)
    blocks = (
        twister.randint(2**32, size=4096, dtype=np.uint32).tolist() for _ in itertools.count()
    )
    words, order = itertools.chain.from_iterable(blocks), list(range(count))

    def below(bound: int) -> int:
        step = _WORD_MAX // bound
        return next(word for word in words if word < step * bound) // step

    # Where one word is wide enough, it settles two positions at a time.
    singles = 2 - count % 2 if count * count <= _WORD_MAX else count
    partners = [0, *(below(i + 1) for i in range(1, singles))]
    for i in range(singles, count, 2):
        partners += divmod(below((i + 1) * (i + 2)), i + 2)
    for i, partner in zip(range(count), partners, strict=False):
        order[i], order[partner] = order[partner], order[i]
    return order

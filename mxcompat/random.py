"""`mx.random`: seeding, and the samplers of `nd.random`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._core.context import Context
from ._core.seeding import seed_contexts
from .ndarray.random import *  # noqa: F403

if TYPE_CHECKING:
    from .ndarray._stubs.random import *  # noqa: F403


def seed(seed_state: int, ctx: Context | str = "all") -> None:
    """Make the random numbers that follow repeatable.

    Seeded together, contexts draw different numbers. Seeded one by one with the same value,
    contexts of one type draw the same. The streams are PyTorch's, not MXNet's. The generators of
    NumPy and of Python are not affected.

    Args:
        seed_state: Any integer.
        ctx: The one context to seed, or "all".

    Example:
        >>> mx.random.seed(7)
        >>> first = mx.nd.random.uniform().asscalar()
        >>> mx.random.seed(7)
        >>> bool(mx.nd.random.uniform().asscalar() == first)
        True
    """
    seed_contexts(seed_state, ctx)

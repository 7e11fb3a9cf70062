"""Numbering tokens."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from ...gluon._support import UsageError

#: The index of the token that stands for all unknown ones.
UNKNOWN_IDX = 0


class Vocabulary:
    """Numbers `unknown_token`, then `reserved_tokens`, then those of `counter` by frequency.

    Of the last, at most `most_freq_count` are taken, and none that is rarer than `min_freq`.
    """

    def __init__(
        self,
        counter: Counter[Any] | None = None,
        most_freq_count: int | None = None,
        min_freq: int = 1,
        unknown_token: Hashable = "<unk>",
        reserved_tokens: Sequence[Hashable] | None = None,
    ) -> None:
        if min_freq <= 0:
            raise UsageError(f"min_freq must be positive, not {min_freq}")
        if counter is not None and not isinstance(counter, Counter):
            raise UsageError(f"counter must be a collections.Counter, not {type(counter).__name__}")
        special = [unknown_token, *(reserved_tokens or ())]
        if len(set(special)) < len(special):
            raise UsageError(f"the unknown and the reserved tokens must all differ: {special}")
        self._unknown_token = unknown_token
        self._reserved_tokens = None if reserved_tokens is None else list(reserved_tokens)
        self._idx_to_token: list[Any] = []
        self._token_to_idx: dict[Any, int] = {}
        self._add(special)
        ranked = sorted((-count, token) for token, count in (counter or {}).items())
        common = [x for rank, x in ranked if -rank >= min_freq and x not in self._token_to_idx]
        self._add(common[:most_freq_count])

    def _add(self, tokens: Iterable[Hashable]) -> None:
        for token in tokens:
            self._token_to_idx[token] = len(self._idx_to_token)
            self._idx_to_token.append(token)

    def __len__(self) -> int:
        return len(self._idx_to_token)

    @property
    def token_to_idx(self) -> dict[Any, int]:
        """Each token's index."""
        return self._token_to_idx

    @property
    def idx_to_token(self) -> list[Any]:
        """The tokens, in the order of their indices."""
        return self._idx_to_token

    @property
    def unknown_token(self) -> Any:
        """The token at index 0."""
        return self._unknown_token

    @property
    def reserved_tokens(self) -> list[Any] | None:
        """The tokens that follow the unknown one whatever their frequency."""
        return self._reserved_tokens

    def to_indices(self, tokens: Any) -> Any:
        """The index of a token, or the indices of a list of them."""
        if isinstance(tokens, list):
            return [self._token_to_idx.get(token, UNKNOWN_IDX) for token in tokens]
        return self._token_to_idx.get(tokens, UNKNOWN_IDX)

    def to_tokens(self, indices: Any) -> Any:
        """The token at an index, or the tokens at a list of them."""
        if isinstance(indices, list):
            return [self.to_tokens(index) for index in indices]
        if not isinstance(indices, int) or not -len(self) <= indices < len(self):
            raise ValueError(f"an index must be an int below {len(self)}, not {indices!r}")
        return self._idx_to_token[indices]

"""Counting tokens."""

from __future__ import annotations

import re
from collections import Counter


def count_tokens_from_str(
    source_str: str,
    token_delim: str = " ",
    seq_delim: str = "\n",
    to_lower: bool = False,
    counter_to_update: Counter[str] | None = None,
) -> Counter[str]:
    """How often each token occurs. Both delimiters are regular expressions."""
    counts = Counter[str]() if counter_to_update is None else counter_to_update
    pieces = re.split(f"{token_delim}|{seq_delim}", source_str)
    counts.update(piece.lower() if to_lower else piece for piece in pieces if piece)
    return counts

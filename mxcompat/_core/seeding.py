"""Seeding as `mx.random` and `mx.npx.random` both offer it."""

from __future__ import annotations

import numbers

from . import places
from .context import Context


def seed_contexts(value: int, ctx: Context | str) -> None:
    """Seed the stream of one context, or with "all" that of each."""
    if not isinstance(value, numbers.Integral):
        raise ValueError(f"the seed must be an integer, not {value!r}")
    places.seed(int(value), None if ctx == "all" else Context(ctx))

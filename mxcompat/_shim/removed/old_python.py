"""The standard library's removed names and calling forms, written over today's.

A function whose first parameter is `today` gets Python's own, and the arguments that it refused.
"""

from __future__ import annotations

import importlib.abc
import importlib.util
import inspect
import math
from collections.abc import Callable, Hashable, MutableSequence, Set
from typing import NamedTuple

Today = Callable[..., object]

# Names


class ArgSpec(NamedTuple):
    args: list[str]
    varargs: str | None
    keywords: str | None
    defaults: tuple[object, ...] | None


def getargspec(func: Callable[..., object]) -> ArgSpec:
    full = inspect.getfullargspec(func)
    if full.kwonlyargs:
        raise ValueError(f"{func!r} has keyword-only parameters; use inspect.signature")
    return ArgSpec(full.args, full.varargs, full.varkw, full.defaults)


def gcd(a: int, b: int) -> int:
    """Unlike `math.gcd`, this has the sign of `b`."""
    return -math.gcd(a, b) if (b or a) < 0 else math.gcd(a, b)


def escape(s: str, quote: bool = False) -> str:
    import html

    escaped = html.escape(s, quote=False)
    return escaped.replace('"', "&quot;") if quote else escaped


def unescape(self: object, s: str) -> str:
    import html

    return html.unescape(s)


def find_loader(name: str) -> importlib.abc.Loader | None:
    spec = importlib.util.find_spec(name)
    return spec.loader if spec else None


# Calling forms


def check_help_when_shown(self: object, action: object) -> None:
    """A help text with a bare `%` used to fail only under `--help`."""


def whole_numbers(today: Today, *args: float, **kwargs: float) -> object:
    """Floats with no fraction counted as integers."""

    def whole(number: float) -> float:
        return int(number) if number == int(number) else number

    return today(*map(whole, args), **{key: whole(x) for key, x in kwargs.items()})


def parse_json(today: Today, *args: object, encoding: str | None, **kwargs: object) -> object:
    """Python 3 never made use of `encoding`."""
    return today(*args, **kwargs)


def open_universal(
    today: Today, file: object, mode: str, *args: object, **kwargs: object
) -> object:
    """`U` asked for universal newlines, which text files have anyway."""
    if "U" in mode:
        mode = "r" + mode.replace("U", "").replace("r", "")
    return today(file, mode, *args, **kwargs)


def sample(today: Today, population: object, k: int) -> object:
    return today(tuple(population) if isinstance(population, Set) else population, k)


def seed(today: Today, a: Hashable, version: int = 2) -> object:
    """Any other kind of seed, such as a NumPy integer, stood for its hash without a sign."""
    return today(hash(a) % 2**64, version)


def shuffle(
    today: Today, x: MutableSequence[object], random: Callable[[], float] | None = None
) -> None:
    """The Fisher-Yates shuffle, with the caller's source of numbers in [0, 1)."""
    if random is None:
        today(x)
        return
    for last in range(len(x) - 1, 0, -1):
        chosen = int(random() * (last + 1))
        x[last], x[chosen] = x[chosen], x[last]

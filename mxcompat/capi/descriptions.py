"""The arguments of operators and iterators, as bindings read them to write their own manuals."""

from __future__ import annotations

import configparser
import fnmatch
import functools
from collections.abc import Sequence
from pathlib import Path

from .._ops.framework.registry import Argument
from .marshal import Pointer, give_list


@functools.cache
def _glossary() -> dict[str, list[tuple[list[str], str]]]:
    """For each argument's name: the patterns of its owners with their text, most specific first."""
    parser = configparser.RawConfigParser()
    parser.optionxform = str  # type: ignore[assignment,method-assign]
    parser.read(Path(__file__).with_suffix(".ini"), "utf-8")
    entries: dict[str, list[tuple[list[str], str]]] = {}
    for owners in reversed(parser.sections()):
        for names, text in parser[owners].items():
            for name in names.split():
                entries.setdefault(name, []).append((owners.split(), text))
    return entries


def describe(owner: str, argument: str) -> str:
    """What an argument of an operator or an iterator means."""
    for patterns, text in _glossary().get(argument, ()):
        if any(fnmatch.fnmatchcase(owner, pattern) for pattern in patterns):
            return text
    return f"The argument {argument} of {owner}."


def give_arguments(
    owner: str,
    arguments: Sequence[Argument],
    count: Pointer[int],
    names: Pointer[list[str]],
    types: Pointer[list[str]],
    descriptions: Pointer[list[str]],
) -> None:
    """Return the name, the type and the meaning of each argument."""
    give_list(count, names, [argument.name for argument in arguments])
    types.set([argument.type_info or "" for argument in arguments])
    descriptions.set([describe(owner, argument.name) for argument in arguments])

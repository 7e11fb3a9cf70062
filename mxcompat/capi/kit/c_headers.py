"""The declarations in the C headers, from the table of functions and its docstrings."""

from __future__ import annotations

import inspect
import itertools
import textwrap
from collections.abc import Iterable, Sequence

from ..table import FUNCTIONS, Function

_WIDTH = 100


def wrapped_call(head: str, items: Sequence[str], tail: str) -> str:
    """`head(items)tail`, broken between items where it is too long."""
    # With a stand-in for their spaces, `textwrap` keeps the items whole.
    text = f"{head}({', '.join(items)}){tail}".replace(" ", "\0").replace(",\0", ", ")
    lines = textwrap.wrap(
        text, _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(lines).replace("\0", " ")


def _comment(doc: str | None) -> str:
    text = " ".join((doc or "").replace("*/", "* /").replace("/*", "/ *").split())
    return textwrap.fill(f"/* {text} */", _WIDTH, subsequent_indent=" * ")


def _prototype(function: Function) -> str:
    if function.unused_parameters:
        return wrapped_call(f"int {function.__name__}", function.unused_parameters.split(", "), ";")
    optional = {name: f" DEFAULT({value})" for name, value in function.defaults.items()}
    parameters = [
        f"{kind.spelling} {name}{optional.get(name, '')}"
        for name, kind in function.parameters.items()
    ]
    return wrapped_call(f"int {function.__name__}", parameters or ["void"], ";")


def _topics(functions: Iterable[Function]) -> str:
    """A heading for each module, and one comment for the variants of each function."""
    parts = []
    for module, members in itertools.groupby(functions, lambda x: inspect.getmodule(x.body)):
        title = (inspect.getdoc(module) or "").partition("\n\n")[0]
        parts.append(_comment(f"==== {title}"))
        for body, variants in itertools.groupby(members, lambda x: x.body):
            prototypes = map(_prototype, sorted(variants, key=lambda x: x.__name__))
            parts.append("\n".join([_comment(body.__doc__), *prototypes]))
    return "\n\n".join(parts)


def declarations() -> dict[str, str]:
    """The text for each of the three headers."""
    headers: dict[str, list[Function]] = {"MX": [], "NN": [], "PREDICT": []}
    for name, function in FUNCTIONS.items():
        if not function.refusal or function.unused_parameters:
            header = "PREDICT" if name.startswith(("MXPred", "MXNDList")) else name[:2]
            headers[header].append(function)
    return {f"{header}_FUNCTIONS": _topics(functions) for header, functions in headers.items()}

"""Identifiers, literals and line breaks. Text from a file reaches the source only through here."""

from __future__ import annotations

import ast
import builtins
import keyword
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch

WIDTH = 88
_LONGEST_NAME = 60
_AMBIGUOUS = ("l", "O", "I")
BUILTINS = frozenset(vars(builtins))


class Names:
    """Hands out identifiers, each once."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = {*reserved, *keyword.kwlist, *_AMBIGUOUS}
        self._next: dict[str, int] = {}

    def new(self, text: str, noun: str) -> str:
        """An identifier as like `text` as can be. `noun` begins it where `text` cannot."""
        plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
        stem = re.sub(r"[\W_]+", "_", plain)[-_LONGEST_NAME:].strip("_")
        if not stem[:1].isalpha():
            stem = f"{noun}_{stem}".rstrip("_")
        name = stem
        while name in self._taken:
            self._next[stem] = self._next.get(stem, 0) + 1
            name = f"{stem}_{self._next[stem]}"
        self._taken.add(name)
        return name


def tidy(value: float) -> float:
    """0.001 for 0.0010000000474974513: the short decimal that a float32 was widened from."""
    if not abs(value) < 1e38 or float(np.float32(value)) != value:
        return value
    short = float(str(np.float32(value)))
    return short if len(repr(short)) < 10 and len(repr(value)) > 15 else value


def literal(value: Any) -> str:
    """Source text for a parameter's value."""
    if isinstance(value, (tuple, list)):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, float) and not math.isfinite(value):
        return "torch.nan" if math.isnan(value) else "torch.inf" if value > 0 else "-torch.inf"
    if isinstance(value, torch.dtype):
        return str(value)
    if value is None or isinstance(value, (bool, int, float, str)):
        return ascii(value)
    raise TypeError(f"{value!r} cannot be written as source")


def number(value: float) -> str:
    """A number as an operand, without a fraction if it is whole."""
    whole = abs(value) < 1e15 and value == int(value)
    return f"({int(value) if whole else literal(value)})"


def call(function: str, *args: str, **keywords: Any) -> str:
    """A call, from arguments that are source text and keywords that are values."""
    return f"{function}({', '.join([*args, *(f'{k}={literal(v)}' for k, v in keywords.items())])})"


def zipped(sequences: Sequence[str]) -> str:
    """What a loop over all of `sequences` at once runs through."""
    return sequences[0] if len(sequences) == 1 else call("zip", *sequences)


def parse(expression: str) -> ast.expr:
    """The tree of an expression that we wrote."""
    return ast.parse(expression, mode="eval").body


def unparse(tree: ast.AST) -> str:
    """Source text, with plain strings in double quotes as formatters write them."""
    text = ast.unparse(tree)
    if isinstance(tree, ast.Call) and [type(x) for x in (*tree.args, *tree.keywords)] == [
        ast.GeneratorExp
    ]:
        text = ast.unparse(tree.func) + ast.unparse(tree.args[0])
    return text if '"' in text or "\\" in text else text.replace("'", '"')


def lines(indent: int, prefix: str, value: ast.expr, suffix: str = "") -> list[str]:
    """`prefix`, `value` and `suffix` on one line, or broken at the outermost brackets."""
    pad = " " * indent
    text = unparse(value)
    if isinstance(value, ast.Tuple) and prefix == "return ":
        text = text[1:-1]
    if len(whole := f"{pad}{prefix}{text}{suffix}") <= WIDTH:
        return [whole]
    wrapped = [f"{pad}{prefix}(", f"{pad}    {text}", f"{pad}){suffix}"]
    if isinstance(value, ast.Call) and (value.args or value.keywords):
        if "(" in unparse(value.func) and len(wrapped[1]) <= WIDTH:
            return wrapped  # A chain of methods reads better whole.
        opening, closing = f"{unparse(value.func)}(", ")"
        if isinstance(value.func, ast.Attribute) and not isinstance(value.func.value, ast.Name):
            opening = unparse(ast.Call(value.func, [], []))[:-1]
        items = [("", x) for x in value.args] + [(f"{x.arg}=", x.value) for x in value.keywords]
    elif isinstance(value, (ast.Tuple, ast.List)):
        opening, closing = "()" if isinstance(value, ast.Tuple) else "[]"
        items = [("", x) for x in value.elts]
    elif isinstance(value, (ast.Name, ast.Attribute, ast.Constant)):
        return [whole]
    elif isinstance(value, (ast.ListComp, ast.GeneratorExp)):
        opening, closing = "[]" if isinstance(value, ast.ListComp) else "()"
        loop = value.generators[0]
        clause = f"{pad}    for {unparse(loop.target).strip('()')} in {unparse(loop.iter)}"
        element = lines(indent + 4, "", value.elt)
        return [f"{pad}{prefix}{opening}", *element, clause, f"{pad}{closing}{suffix}"]
    elif isinstance(value, ast.Starred):
        return lines(indent, f"{prefix}*", value.value, suffix)
    elif isinstance(value, ast.IfExp) and len(wrapped[1]) > WIDTH:
        clauses = [f"{pad}    if {unparse(value.test)}", f"{pad}    else {unparse(value.orelse)}"]
        return [wrapped[0], *lines(indent + 4, "", value.body), *clauses, wrapped[2]]
    else:
        return wrapped
    joined = f"{pad}    " + ", ".join(key + unparse(item) for key, item in items)
    if len(items) == 1 and isinstance(items[0][1], ast.GeneratorExp):
        return lines(indent, f"{prefix}{opening[:-1]}", items[0][1], suffix)
    if len(joined) <= WIDTH and isinstance(value, ast.Call) and opening != "nn.Sequential(":
        inner = [joined]
    else:
        inner = [line for key, item in items for line in lines(indent + 4, key, item, ",")]
    return [f"{pad}{prefix}{opening}", *inner, f"{pad}{closing}{suffix}"]


def signature(indent: int, name: str, parameters: Iterable[str]) -> list[str]:
    """The `def` line of a function."""
    pad, items = " " * indent, list(parameters)
    if len(whole := f"{pad}def {name}({', '.join(items)}):") <= WIDTH:
        return [whole]
    joined = f"{pad}    {', '.join(items)}"
    inner = [joined] if len(joined) <= WIDTH else [f"{pad}    {item}," for item in items]
    return [f"{pad}def {name}(", *inner, f"{pad}):"]

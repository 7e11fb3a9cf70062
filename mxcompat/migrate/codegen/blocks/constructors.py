"""The call that makes a layer, with its arguments by name."""

from __future__ import annotations

import ast
import dataclasses
import functools
import inspect
import re
from collections.abc import Mapping

from torch import nn

from ...standalone import layers
from .. import text

#: The recurrent layers take `*args`.
_RECURRENT = {"input_size": None, "hidden_size": None, "num_layers": "1", "dropout": "0.0"}
_RECURRENT |= {"bidirectional": "False", "proj_size": "0", "nonlinearity": "'tanh'"}
_OTHERS = {"dtype": "None", "fix_gamma": "False", "use_global_stats": "False"}
_SHAPE = re.compile(r"(?<=torch\.zeros\()(\(\)|\d+(, \d+)*)")


@dataclasses.dataclass(frozen=True)
class Constructor:
    """A call of `function`. Values are source text; a required parameter's default is None."""

    function: str
    arguments: Mapping[str, str]
    defaults: Mapping[str, str | None]
    #: How many arguments go without their names.
    positional: int

    def __str__(self) -> str:
        items = [
            value if index < self.positional else f"{name}={value}"
            for index, (name, value) in enumerate(self.arguments.items())
            if index < self.positional or value != self.defaults[name]
        ]
        return text.call(self.function, *items)


def _defaults(function: str) -> dict[str, str | None]:
    name = function.removeprefix("nn.").rstrip("_")
    if name in ("LSTM", "GRU", "RNN"):
        return _RECURRENT | _OTHERS
    kind = getattr(nn, name, None) if function.startswith("nn.") else vars(layers).get(name)
    parameters = inspect.signature(kind or getattr(nn, name)).parameters.values()
    named = (x for x in parameters if x.kind not in (x.VAR_POSITIONAL, x.VAR_KEYWORD))
    return {x.name: None if x.default is x.empty else repr(x.default) for x in named} | _OTHERS


@functools.lru_cache(maxsize=4096)
def parse_constructor(source: str) -> Constructor:
    """The call in `source`, with the defaults filled in."""
    call = text.parse(source)
    assert isinstance(call, ast.Call)
    defaults = _defaults(function := ast.unparse(call.func))
    given = dict(zip(defaults, map(ast.unparse, call.args), strict=False))
    given |= {str(x.arg): ast.unparse(x.value) for x in call.keywords}
    arguments = {name: given.get(name, str(default)) for name, default in defaults.items()}
    return Constructor(function, arguments, defaults, len(call.args))


def shape_of(source: str) -> str:
    """The shape, as a tuple, in the source that makes a parameter or a buffer."""
    match = _SHAPE.search(source)
    return text.literal([int(n) for n in re.findall(r"\d+", match[0])]) if match else "()"


def with_shape(source: str, shape: str) -> str:
    """The source that makes a parameter or a buffer, for another shape."""
    return _SHAPE.sub(shape, source)

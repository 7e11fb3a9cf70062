"""The Python function that `sym` offers for each operator."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from .._array.functions import wrong_input
from .._array.numpy.invoke import Symbolic
from .._core.handles import Handled
from .._core.state import process, state
from .._graph import casts, compose
from .._graph.nodes import Entry, Graph
from .._ops.framework import namespaces
from .._ops.framework.call import NOT_GIVEN, format_attrs
from .._ops.framework.registry import Operator, find
from ..attribute import AttrScope
from ..name import NameManager

_SOURCE = """
def {name}({inputs}{defaults}name=None, attr=None, out=None, **kwargs):
    return _create((), {{{given}}}, {{{params}**kwargs}}, name, attr)
"""


class SymbolBase(Handled, Symbolic):
    """What a symbol holds: some outputs of nodes, which other symbols may share."""

    __slots__ = ("_outputs",)
    _outputs: tuple[Entry, ...]
    #: The classes of the symbols that operators return, classic and of `mx.np`.
    _plain_class: ClassVar[Any]
    _numpy_class: ClassVar[Any]
    #: Whether this is a symbol of `mx.np`.
    _numpy: ClassVar[bool] = False

    @property
    def _graph(self) -> Graph:
        return Graph(self._outputs)

    @staticmethod
    def _add_numpy_node(
        op: Operator, hint: str, inputs: Sequence[Any], params: dict[str, Any], name: str | None
    ) -> Any:
        return add_node(op, hint, inputs, {}, params, name, None, numpy=True)


def symbol_of(outputs: Iterable[Entry], numpy: bool = False) -> Any:
    """The Symbol with these outputs; with `numpy`, a symbol of `mx.np`."""
    symbol = object.__new__(SymbolBase._numpy_class if numpy else SymbolBase._plain_class)
    symbol._outputs = tuple(outputs)
    return symbol


def add_node(
    op: Operator,
    hint: str,
    args: Sequence[Any],
    named: dict[str, Any],
    params: dict[str, Any],
    name: str | None,
    attr: dict[str, str] | None,
    numpy: bool = False,
) -> Any:
    """The symbol of a new node. Inputs come by position in `args` and by name in `named`.

    With `numpy` the symbols are those of `mx.np`, where several outputs make a list.
    """
    params |= AttrScope._current.value.get(attr)
    named = {key: value for key, value in named.items() if value is not None}
    named |= {key: params.pop(key) for key in list(params) if isinstance(params[key], SymbolBase)}
    for value in (*args, *named.values()):
        if not isinstance(value, SymbolBase) or value._numpy != numpy:
            raise wrong_input(op.name, "mx.np symbols" if numpy else "Symbols", value, numpy)
    if op.count_key:
        params.setdefault(op.count_key, len(args) + len(named))
    name = NameManager._current.value.get(name, hint)
    node = compose.atomic(op, format_attrs(op, params))
    keywords = {key: symbol._outputs for key, symbol in named.items()}
    compose.connect(node, name, [symbol._outputs for symbol in args], keywords)
    # As in MXNet, mixed precision does not reach `mx.np` and `mx.npx`.
    if process.precision and node.inputs and not (state.np_array or state.np_suspended):
        new_name = functools.partial(NameManager._current.value.get, None)
        casts.cast_inputs(process.precision, node, new_name)
    if numpy and len(node.outputs) > 1:
        return [symbol_of([entry], numpy) for entry in node.outputs]
    return symbol_of(node.outputs, numpy)


@functools.cache
def symbol_function(registered: str, name: str, numpy: bool = False) -> Callable[..., Any]:
    """The function `name`, which adds a node of the operator `registered` to a graph."""
    op = find(registered)
    create = functools.partial(add_node, op, name.lower(), numpy=numpy)
    if op.signature.variadic:

        def function(*data: Any, **kwargs: Any) -> Any:
            kwargs.pop("out", None)  # For code written for `nd` too; a graph has nothing to fill.
            node_name, attr = kwargs.pop("name", None), kwargs.pop("attr", None)
            return create(data, {}, kwargs, node_name, attr)

    else:
        inputs = [argument.name for argument in op.signature.inputs]
        params = [key for key, argument in op.signature.params.items() if argument.type_info]
        source = _SOURCE.format(
            name=name,
            inputs="".join(f"{key}=None, " for key in inputs),
            defaults="".join(f"{key}=_Null, " for key in params),
            given="".join(f"{key!r}: {key}, " for key in inputs),
            params="".join(f"{key!r}: {key}, " for key in params),
        )
        scope = {"_create": create, "_Null": NOT_GIVEN}
        exec(compile(source, f"<sym.{name}>", "exec"), scope)
        function = scope[name]
    function.__name__ = function.__qualname__ = name
    function.__module__ = f"mxcompat.symbol.{namespaces.home(registered)[0]}"
    function.__doc__ = namespaces.document(op, "sym")
    return function


def numpy_symbol_function(registered: str, name: str) -> Callable[..., Any]:
    """`symbol_function`, for the symbols of `mx.np`."""
    return symbol_function(registered, name, numpy=True)


def for_symbols(function: Callable[..., Any]) -> Callable[..., Any]:
    """The `mx.np` function `function` as `mx.sym.np` offers it: what it creates are symbols."""

    @functools.wraps(function)
    def symbolic(*args: Any, **kwargs: Any) -> Any:
        outer, state.np_symbols = state.np_symbols, symbol_of((), numpy=True)
        try:
            return function(*args, **kwargs)
        finally:
            state.np_symbols = outer

    return symbolic


def call(registered: str, /, *args: Any, **kwargs: Any) -> Any:
    """Add a node by the operator's registered name."""
    return symbol_function(registered, registered)(*args, **kwargs)

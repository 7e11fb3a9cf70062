"""The Symbol class."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import numpy as np

from .. import executor
from .._array.ndarray import NDArray
from .._core import files, handles
from .._core.annotations import DTypeLike, Integer, MaybeNone, Number, ShapeLike
from .._core.context import Context, current_context
from .._core.errors import MXNetError, NotImplementedForSymbol
from .._core.public_paths import public_in
from .._graph import compose, json_reader, json_writer, mkldnn, printing
from .._graph.nodes import Node
from .._ops.framework.call import HIDDEN_KEYS
from . import queries
from .allocation import Allocator
from .functions import SymbolBase, call, symbol_function, symbol_of

if TYPE_CHECKING:
    from ._stubs.methods import OperatorMethods
else:
    from .._ops.framework.namespaces import OperatorMethods

Operand: TypeAlias = "Symbol | Number"
#: An array for each variable, in their order or by name.
NamedArrays: TypeAlias = Sequence[NDArray | None] | Mapping[str, NDArray | None]
Method: TypeAlias = Callable[["Symbol", Operand], "Symbol"]


def combine(both: str, right: str, left: str, lhs: Operand, rhs: Operand) -> Symbol:
    """Apply the operator for two symbols, or that for a number on the right or the left."""
    if isinstance(lhs, SymbolBase) and isinstance(rhs, SymbolBase):
        return call(both, lhs, rhs)
    name, symbol, number = (right, lhs, rhs) if isinstance(lhs, SymbolBase) else (left, rhs, lhs)
    if not isinstance(symbol, SymbolBase) or not isinstance(number, (numbers.Number, np.generic)):
        kinds = f"{type(lhs).__name__} and {type(rhs).__name__}"
        raise TypeError(f"{both} takes Symbols and numbers, not {kinds}")
    return call(name, symbol, scalar=int(number) if isinstance(number, bool) else number)


def _arithmetic(both: str, right: str, left: str) -> tuple[Method, Method]:
    return (
        lambda self, other: combine(both, right, left, self, other),
        lambda self, other: combine(both, right, left, other, self),
    )


def _comparison(name: str) -> Method:
    return lambda self, other: combine(name, f"{name}_scalar", "", self, other)


def _needs_values(name: str, spelling: str | None = None) -> Callable[..., NoReturn]:
    def method(self: Symbol, *args: object) -> NoReturn:
        raise NotImplementedForSymbol(method, spelling, *args)

    method.__name__, method.__doc__ = name, "Raises: a Symbol has no values."
    return method


@public_in("mxcompat.symbol.symbol")
class Symbol(SymbolBase, OperatorMethods):
    """One or more outputs of a graph. Make one with `sym.var` and the operators of `sym`.

    A symbol has no values: `infer_shape` finds its shapes, and `bind` or `eval` runs it. Unlike
    that of arrays, its arithmetic does not broadcast, and indexing selects outputs, not elements.

    Args:
        handle: A symbol from the C API, or None for one with no outputs yet.

    Example:
        >>> y = 2 * mx.sym.var("a") + mx.sym.var("b")
        >>> y.infer_shape(a=(3,))[:2]
        ([(3,), (3,)], [(3,)])
        >>> y.eval(a=mx.nd.array([1, 2]), b=mx.nd.ones(2))[0]
        [3. 5.]
        <NDArray 2 @cpu(0)>
    """

    __slots__ = ()
    __array_priority__ = 1000.0

    def __init__(self, handle: object) -> None:
        """Take over a symbol from the C API."""
        self._outputs = ()
        if handle is not None:
            self._outputs = handles.resolve(handle, SymbolBase)._outputs
            self._hold(handle)

    @staticmethod
    def _operator_function(name: str) -> Callable[..., Any]:
        return symbol_function(name, name)

    # Python's operators. Unlike those of arrays, they do not broadcast.

    __add__, __radd__ = _arithmetic("_Plus", "_PlusScalar", "_PlusScalar")
    __sub__, __rsub__ = _arithmetic("_Minus", "_MinusScalar", "_RMinusScalar")
    __mul__, __rmul__ = _arithmetic("_Mul", "_MulScalar", "_MulScalar")
    __truediv__, __rtruediv__ = __div__, __rdiv__ = _arithmetic("_Div", "_DivScalar", "_RDivScalar")
    __mod__, __rmod__ = _arithmetic("_Mod", "_ModScalar", "_RModScalar")
    __pow__, __rpow__ = _arithmetic("_Power", "_PowerScalar", "_rpower_scalar")
    __eq__, __ne__ = _comparison("_equal"), _comparison("_not_equal")  # type: ignore[assignment]
    __gt__, __ge__ = _comparison("_greater"), _comparison("_greater_equal")
    __lt__, __le__ = _comparison("_lesser"), _comparison("_lesser_equal")

    __bool__ = _needs_values("__bool__", "bool")
    __iadd__ = _needs_values("__iadd__", "+=")
    __isub__ = _needs_values("__isub__", "-=")
    __imul__ = _needs_values("__imul__", "*=")
    __itruediv__ = __idiv__ = _needs_values("__itruediv__", "/=")
    wait_to_read = _needs_values("wait_to_read")
    asnumpy = _needs_values("asnumpy")
    asscalar = _needs_values("asscalar")
    copy = _needs_values("copy")
    as_in_context = _needs_values("as_in_context")
    detach = _needs_values("detach")
    backward = _needs_values("backward")

    def __neg__(self) -> Symbol:
        return self * -1.0

    def __abs__(self) -> Symbol:
        return self.abs()

    # Operators as methods. `inplace` is there for code written for arrays too.

    def reshape(self, *args: ShapeLike, **kwargs: Any) -> Symbol:
        """`sym.reshape` of this symbol."""
        return call("reshape", self, *args, **kwargs)

    def astype(self, *args: DTypeLike, **kwargs: Any) -> Symbol:
        """`sym.cast` of this symbol."""
        return call("cast", self, *args, **kwargs)

    def broadcast_to(self, *args: ShapeLike, **kwargs: Any) -> Symbol:
        """`sym.broadcast_to` of this symbol."""
        return call("broadcast_to", self, *args, **kwargs)

    def broadcast_like(self, *args: Symbol | ShapeLike, **kwargs: Any) -> Symbol:
        """`sym.broadcast_like` of this symbol."""
        return call("broadcast_like", self, *args, **kwargs)

    def flatten(self, inplace: bool = False, **kwargs: Any) -> Symbol:
        """`sym.flatten` of this symbol."""
        return call("flatten", self, **kwargs)

    def expand_dims(self, axis: int, inplace: bool = False, **kwargs: Any) -> Symbol:
        """`sym.expand_dims` of this symbol."""
        return call("expand_dims", self, axis=axis, **kwargs)

    def squeeze(
        self, axis: ShapeLike | None = None, inplace: bool = False, **kwargs: Any
    ) -> Symbol:
        """`sym.squeeze` of this symbol."""
        return call("squeeze", self, axis=axis, **kwargs)

    def split_v2(
        self,
        indices_or_sections: Integer | tuple[Integer, ...],
        axis: int = 0,
        squeeze_axis: bool = False,
    ) -> Symbol:
        """Split into that many equal parts, or before each of a tuple of positions."""
        if isinstance(indices_or_sections, tuple):
            return call("_split_v2", self, [0, *indices_or_sections], axis, squeeze_axis, 0)
        if not isinstance(indices_or_sections, (int, np.integer)):
            raise ValueError("indices_or_sections must be an int or a tuple of ints")
        return call("_split_v2", self, [], axis, squeeze_axis, indices_or_sections)

    def as_nd_ndarray(self) -> Symbol:
        """These outputs as a classic Symbol."""
        return symbol_of(self._outputs) if self._numpy else self

    def as_np_ndarray(self) -> Any:
        """These outputs as a symbol of `mx.np`."""
        return self if self._numpy else symbol_of(self._outputs, numpy=True)

    # Outputs and composition

    def __len__(self) -> int:
        return len(self._outputs)

    def __iter__(self) -> Iterator[Symbol]:
        return (symbol_of([entry]) for entry in self._outputs)

    def __getitem__(self, index: int | str | slice) -> Symbol:
        """Outputs by position, or one by its name in `list_outputs`."""
        if isinstance(index, str):
            found = [entry for entry in self._outputs if entry.name == index]
            if len(found) != 1:
                raise ValueError(f"{len(found) or 'no'} outputs of this symbol are named {index!r}")
            return symbol_of(found)
        found = self._outputs[index] if isinstance(index, slice) else [self._outputs[index]]  # type: ignore[assignment]
        if not found:
            raise IndexError(f"{index} selects none of the {len(self._outputs)} outputs")
        return symbol_of(found)

    def __repr__(self) -> str:
        name = self.name
        if name is None:
            name = f"group [{', '.join(entry.node.name for entry in self._outputs)}]"
        return f"<{type(self).__name__} {name}>"

    def __copy__(self) -> Symbol:
        return symbol_of(self._graph.copy().outputs)

    def __deepcopy__(self, memo: object) -> Symbol:
        return self.__copy__()

    def __call__(self, *args: Symbol, **kwargs: Any) -> Symbol:
        """A copy in which variables are replaced by symbols, given by position or by name."""
        result = self.__copy__()
        result._compose(*args, **kwargs)
        return result

    def _compose(self, *args: Symbol, name: str | None = None, **kwargs: Symbol) -> None:
        if args and kwargs:
            raise TypeError("give the symbols by position or by name, not both")
        for value in (*args, *kwargs.values()):
            if not isinstance(value, Symbol):
                raise TypeError(f"only Symbols can be composed, not {type(value).__name__}")
        named = {key: symbol._outputs for key, symbol in kwargs.items()}
        compose.compose(self._graph, name or "", [symbol._outputs for symbol in args], named)

    def _gen_atomic_symbol(self) -> Symbol:
        node = self._graph.sole_node("take the operator of")
        return symbol_of(Node(node.op, "", node.attrs).outputs)

    def get_internals(self) -> Symbol:
        """A group of every variable and every operator's outputs."""
        return symbol_of(entry for node in self._graph.nodes for entry in node.outputs)

    def get_children(self) -> Symbol | MaybeNone:
        """A group of the inputs of the output nodes; None if they have none."""
        nodes = dict.fromkeys(entry.node for entry in self._outputs)
        inputs = [entry for node in nodes for entry in node.inputs]
        return symbol_of(inputs) if inputs else None

    def list_outputs(self) -> list[str]:
        """The names of the outputs."""
        return [entry.name for entry in self._outputs]

    def list_arguments(self) -> list[str]:
        """The names of the variables that are only read."""
        return [node.name for node in self._graph.arguments]

    def list_auxiliary_states(self) -> list[str]:
        """The names of the variables that operators update, such as moving statistics."""
        return [node.name for node in self._graph.auxiliary]

    def list_inputs(self) -> list[str]:
        """The names of all variables."""
        return [node.name for node in self._graph.variables]

    # Attributes

    @property
    def name(self) -> str | MaybeNone:
        """The name of the output node; None for a group of different nodes."""
        return self.attr("name")

    def attr(self, key: str) -> str | MaybeNone:
        """An attribute of the output node; None if it has none such, or for a group."""
        nodes = {entry.node for entry in self._outputs}
        if len(nodes) != 1:
            return None
        (node,) = nodes
        if key == "name":
            return node.name
        if key == "op_name":
            return node.op.name if node.op else "null"
        if key == "_value_index":
            return ", ".join(str(entry.output) for entry in self._outputs)
        return node.attrs.get(key, node.attrs.get(f"__{key}__") if key in HIDDEN_KEYS else None)

    def list_attr(self, recursive: bool = False) -> dict[str, str]:
        """The attributes of the first output node."""
        if recursive:
            raise DeprecationWarning("list_attr(recursive=True) has given way to attr_dict()")
        return compose.listed_attrs(self._outputs[0].node)

    def attr_dict(self) -> dict[str, dict[str, str]]:
        """The attributes of every node that has any, by the node's name."""
        found: dict[str, dict[str, str]] = {}
        for node in self._graph.nodes:
            if node.attrs:
                found.setdefault(node.name, {}).update(compose.listed_attrs(node))
        return found

    def _set_attr(self, **kwargs: str) -> None:
        for key, value in kwargs.items():
            if not isinstance(value, str):
                raise ValueError(f"attribute {key} must be a string, not {value!r}")
        node = self._graph.sole_node("set attributes on")
        node.name = kwargs.pop("name", node.name)
        node.set_attrs(compose.stored_attrs(kwargs))

    # Inference

    def infer_shape(self, /, *args: tuple[Integer, ...] | None, **kwargs: Any) -> queries.Shapes:
        """The shapes of the arguments, outputs and auxiliary states, from some that are known.

        If any cannot be inferred, this warns and gives three Nones.
        """
        return queries.shapes(self._graph, False, args, kwargs)

    def infer_shape_partial(
        self, /, *args: tuple[Integer, ...] | None, **kwargs: Any
    ) -> queries.Shapes:
        """`infer_shape`, with () for an unknown shape and 0 for an unknown size."""
        return queries.shapes(self._graph, True, args, kwargs)

    def infer_type(self, /, *args: DTypeLike, **kwargs: DTypeLike) -> queries.Answer:
        """As `infer_shape`, for dtypes."""
        return queries.types(self._graph, False, args, kwargs)

    def infer_type_partial(self, /, *args: DTypeLike, **kwargs: DTypeLike) -> queries.Answer:
        """`infer_type`, with None for an unknown dtype."""
        return queries.types(self._graph, True, args, kwargs)

    # Text

    def debug_str(self) -> str:
        """A listing of the graph."""
        return printing.describe(self._graph)

    def tojson(self, remove_amp_cast: bool = True) -> str:
        """The graph as JSON, by default without the casts of automatic mixed precision."""
        graph = self._graph
        return json_writer.to_json(
            json_writer.without_amp_casts(graph) if remove_amp_cast else graph
        )

    def save(self, fname: files.FileName, remove_amp_cast: bool = True) -> None:
        """Write `tojson()` to a file. A failed save leaves the old file."""
        with files.replacing(fname) as stream:
            stream.write(self.tojson(remove_amp_cast).encode(errors="surrogateescape"))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (None,), self.__getstate__()

    def __getstate__(self) -> dict[str, str]:
        return {"handle": self.tojson(remove_amp_cast=False)}

    def __setstate__(self, state: dict[str, str | None]) -> None:
        if state["handle"] is not None:
            self._outputs = json_reader.from_json(state["handle"]).outputs

    # Running

    def bind(
        self,
        ctx: Context,
        args: NamedArrays,
        args_grad: NamedArrays | None = None,
        grad_req: executor.GradReq = "write",
        aux_states: NamedArrays | None = None,
        group2ctx: dict[str, Context] | None = None,
        shared_exec: executor.Executor | None = None,
    ) -> executor.Executor:
        """An executor over these very arrays, each given as a list or as a dict by name.

        `shared_exec` only let MXNet reuse scratch memory, which PyTorch does by itself.
        """
        return executor.Executor(self, ctx, args, args_grad, grad_req, aux_states, group2ctx)

    def simple_bind(
        self,
        /,
        ctx: Context,
        grad_req: executor.GradReq = "write",
        type_dict: Mapping[str, DTypeLike] | None = None,
        stype_dict: dict[str, str] | None = None,
        group2ctx: dict[str, Context] | None = None,
        shared_arg_names: Sequence[str] | None = None,
        shared_exec: executor.Executor | None = None,
        shared_buffer: dict[str, NDArray] | None = None,
        **kwargs: Any,
    ) -> executor.Executor:
        """An executor over new arrays of zeros, shaped to suit the shapes given by name.

        The arguments in `shared_arg_names` and all auxiliary states are those of `shared_exec`.
        Other arrays reuse the memory in `shared_buffer` where they fit, and are added to it.
        """
        source = Allocator(ctx, group2ctx, shared_arg_names, shared_exec, shared_buffer)
        return source.bind(self, grad_req, kwargs, type_dict or {}, stype_dict or {})

    def eval(self, ctx: Context | None = None, **kwargs: NDArray) -> list[NDArray]:
        """Bind to the arrays given by name, and run forward once."""
        return self.bind(ctx or current_context(), kwargs).forward()

    def gradient(self, wrt: list[str]) -> NoReturn:
        """Raises, as it does in MXNet."""
        raise MXNetError(f"there are no symbolic gradients; bind the symbol to get those of {wrt}")

    def get_backend_symbol(self, backend: str) -> Symbol:
        """A copy. Plans fuse layers by themselves, so MKLDNN is a hint; other back ends raise."""
        mkldnn.check_backend(backend)
        return symbol_of(self._graph.copy().outputs, numpy=self._numpy)

    def optimize_for(
        self,
        backend: str,
        args: object = None,
        aux: object = None,
        ctx: Context | None = None,
        shape_dict: object = None,
        type_dict: object = None,
        stype_dict: object = None,
        skip_infer: bool = False,
        **kwargs: object,
    ) -> Symbol:
        """`get_backend_symbol`. The other arguments only informed the back end's choices."""
        return self.get_backend_symbol(backend)

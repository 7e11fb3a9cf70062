"""`mxnet::cpp::Symbol` and `mxnet::cpp::Executor`."""

from __future__ import annotations

import copy
import ctypes
import enum
import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .. import executor
from .._core import files
from .._core.errors import MXNetError
from .._graph import compose
from .._graph.nodes import Node
from .._ops.framework.params import float32
from .._ops.framework.registry import Operator, find
from ..capi import codes
from ..capi.symbols import connect
from ..symbol import symbol as symbols
from ..symbol.core import Symbol as Graph
from ..symbol.functions import symbol_of
from .blob import Blob
from .context import Context
from .ndarray import NDArray

Arrays = Mapping[str, NDArray]
Shapes = list[list[int]]


class OpReqType(enum.IntEnum):
    """What a backward pass does with an argument's gradient.

    `kNullOp` skips it, `kWriteTo` and `kWriteInplace` overwrite it, and `kAddTo` adds to it.

    >>> int(OpReqType.kAddTo)
    3
    """

    kNullOp = 0
    kWriteTo = 1
    kWriteInplace = 2
    kAddTo = 3


def apply(
    op: Operator,
    params: Mapping[str, str],
    inputs: Sequence[Symbol],
    keys: Sequence[str] = (),
    name: str = "",
) -> Symbol:
    """A new node of `op`. Its inputs are given by position unless there are `keys`."""
    counted = {op.count_key: str(len(inputs)), **params} if op.count_key else params
    result = symbol_of(compose.atomic(op, counted).outputs)
    connect(result, name, [x.symbol for x in inputs], keys)
    return Symbol(result)


def _arithmetic(name: str, mirrored: str) -> tuple[Callable[[Symbol, Any], Symbol], ...]:
    def with_number(op: str, symbol: Symbol, number: Any) -> Symbol:
        if not isinstance(number, numbers.Real):
            return NotImplemented
        return apply(find(f"{op}Scalar"), {"scalar": repr(float32(float(number)))}, [symbol])

    def forward(lhs: Symbol, rhs: Any) -> Symbol:
        if isinstance(rhs, Symbol):
            return apply(find(name), {}, [lhs, rhs])
        return with_number(name, lhs, rhs)

    return forward, lambda rhs, lhs: with_number(mirrored, rhs, lhs)


class Symbol:
    """A shared handle to outputs of a graph. `Operator.CreateSymbol` makes the nodes.

    `+`, `-`, `*`, `/` and `%` take a number or a symbol, and do not broadcast. `symbol[key]` is one
    output, by its position or its name.

    Args:
        source: A name makes a variable. Another `Symbol` shares its handle, a C handle is taken
            over, and an `mx.sym` symbol is wrapped. None stands for an input that is left out.

    >>> dense = Operator("FullyConnected").SetParam("num_hidden", 4)
    >>> net = dense(Symbol("x") * 2).CreateSymbol("fc")
    >>> arguments, states, outputs = net.InferShape({"x": (8, 3)})
    >>> arguments, outputs
    ([[8, 3], [4, 3], [4]], [[8, 4]])
    """

    def __init__(self, source: Symbol | Graph | ctypes.c_void_p | str | None = None) -> None:
        if isinstance(source, str):
            source = symbol_of(Node(None, source).outputs)
        self._blob: Blob | None = None
        if source is not None:
            self._blob = source._blob if isinstance(source, Symbol) else Blob(source, Graph)

    @property
    def symbol(self) -> Graph:
        """The `mx.sym` symbol with the same nodes."""
        if self._blob is None:
            raise MXNetError("this Symbol is empty")
        return self._blob.value

    def GetHandle(self) -> ctypes.c_void_p:
        """The handle for the C API; null for an empty symbol."""
        return ctypes.c_void_p() if self._blob is None else self._blob.handle

    __add__, __radd__ = _arithmetic("_Plus", "_Plus")
    __sub__, __rsub__ = _arithmetic("_Minus", "_RMinus")
    __mul__, __rmul__ = _arithmetic("_Mul", "_Mul")
    __truediv__, __rtruediv__ = _arithmetic("_Div", "_RDiv")
    __mod__, __rmod__ = _arithmetic("_Mod", "_RMod")

    def __getitem__(self, index: int | str) -> Symbol:
        """An output, by its position or its name."""
        return Symbol(self.symbol[index])

    @staticmethod
    def Variable(name: str = "") -> Symbol:
        """An input of a graph, such as the data or a weight.

        Args:
            name: The key under which its shape and its array are given.
        """
        return Symbol(name)

    @staticmethod
    def Group(members: Sequence[Symbol]) -> Symbol:
        """One symbol with the outputs of several.

        Args:
            members: The symbols, in the order that their outputs are to have.
        """
        return Symbol(symbols.Group([member.symbol for member in members]))

    @staticmethod
    def Load(file_name: files.FileName) -> Symbol:
        """The graph in a JSON file, from any version of MXNet.

        Args:
            file_name: Its path, such as "net-symbol.json".
        """
        return Symbol(symbols.load(file_name))

    @staticmethod
    def LoadJSON(json_str: str) -> Symbol:
        """The graph in JSON text.

        Args:
            json_str: What `ToJSON` gives, or the contents of a saved graph.
        """
        return Symbol(symbols.load_json(json_str))

    def Save(self, file_name: files.FileName) -> None:
        """Write the graph as JSON, which MXNet 1.9.1 loads too.

        Args:
            file_name: The path to write.
        """
        self.symbol.save(file_name, remove_amp_cast=False)

    def ToJSON(self) -> str:
        """The graph as JSON."""
        return self.symbol.tojson(remove_amp_cast=False)

    def Copy(self) -> Symbol:
        """A symbol that shares no node with this one."""
        return Symbol(copy.copy(self.symbol))

    def GetInternals(self) -> Symbol:
        """A group of every variable and every operator's outputs."""
        return Symbol(self.symbol.get_internals())

    def GetBackendSymbol(self, backendName: str) -> Symbol:
        """A copy of the graph. Executors fuse layers by themselves, so the back end is only a hint.

        Args:
            backendName: "MKLDNN". One that changes what a graph needs, such as "TensorRT", raises.
        """
        return Symbol(self.symbol.get_backend_symbol(backendName))

    def GetName(self) -> str:
        """The name of the output node."""
        return self.symbol._graph.sole_node("name").name

    def GetNumOutputs(self) -> int:
        """The number of outputs."""
        return len(self.symbol)

    def ListArguments(self) -> list[str]:
        """The names of the variables that are only read."""
        return self.symbol.list_arguments()

    def ListAuxiliaryStates(self) -> list[str]:
        """The names of the variables that operators update."""
        return self.symbol.list_auxiliary_states()

    def ListInputs(self) -> list[str]:
        """The names of all variables."""
        return self.symbol.list_inputs()

    def ListOutputs(self) -> list[str]:
        """The names of the outputs."""
        return self.symbol.list_outputs()

    def ListAttributes(self) -> dict[str, str]:
        """The attributes of the output node, in name order."""
        return dict(sorted(self.symbol.list_attr().items()))

    def SetAttribute(self, key: str, value: str) -> None:
        """Set an attribute of the output node. Every graph that holds the node sees the change.

        Args:
            key: A parameter of its operator, a note such as "lr_mult" or "__mine__", or "name".
            value: The attribute's text.
        """
        self.SetAttributes({key: value})

    def SetAttributes(self, attrs: Mapping[str, str]) -> None:
        """`SetAttribute`, for several.

        Args:
            attrs: The text of each attribute, by its key.
        """
        self.symbol._set_attr(**attrs)

    def InferShape(self, arg_shapes: Mapping[str, Sequence[int]]) -> tuple[Shapes, Shapes, Shapes]:
        """Every shape that follows from some.

        Args:
            arg_shapes: The shapes of enough arguments, by name; usually those of the data.

        Returns:
            The shapes of the arguments, the auxiliary states and the outputs, in that order.

        Raises:
            MXNetError: If the shapes conflict, or that of an argument stays unknown.
        """
        given = {name: tuple(shape) for name, shape in arg_shapes.items()}
        found = [[list(x or ()) for x in part] for part in self.symbol.infer_shape_partial(**given)]
        named = zip(self.ListArguments(), found[0], strict=True)
        if blanks := [name for name, shape in named if min(shape, default=0) <= 0]:
            raise MXNetError(f"these shapes cannot be inferred; give them: {', '.join(blanks)}")
        return found[0], found[2], found[1]

    def _shapes_from(self, known: Arrays) -> tuple[Shapes, Shapes, Shapes]:
        names = set(self.ListArguments())
        return self.InferShape({key: x.GetShape() for key, x in known.items() if key in names})

    def InferArgsMap(
        self,
        context: Context,
        args_map: dict[str, NDArray],
        known_args: Arrays,
    ) -> None:
        """Make an array for every argument that has none, drawn from N(0, 1).

        Args:
            context: Where the new arrays live.
            args_map: The dict that receives all arguments, old and new. It may be `known_args`.
            known_args: The arrays that exist, by name. The other shapes must follow from theirs.
        """
        names, shapes = self.ListArguments(), self._shapes_from(known_args)[0]
        args_map.update(zip(names, _completed(context, names, shapes, known_args), strict=True))

    def InferExecutorArrays(
        self,
        context: Context,
        args_map: Arrays,
        arg_grad_store: Arrays | None = None,
        grad_req_type: Mapping[str, OpReqType] | None = None,
        aux_map: Arrays | None = None,
    ) -> tuple[list[NDArray], list[NDArray], list[OpReqType], list[NDArray]]:
        """All that `Bind` needs. Arguments and states that are not given are drawn from N(0, 1).

        Args:
            context: Where the new arrays live.
            args_map: Arguments by name. The other shapes must follow from theirs.
            arg_grad_store: Gradient arrays by name. The rest are zeros.
            grad_req_type: Requests by name. The default is `kWriteTo`, and `kNullOp` for a name
                that contains "data" or "label".
            aux_map: Auxiliary states by name.

        Returns:
            The arguments, the gradients, the requests and the auxiliary states, as four lists.
        """
        names, (shapes, aux_shapes, _) = self.ListArguments(), self._shapes_from(args_map)
        args = _completed(context, names, shapes, args_map)
        grads = [
            (arg_grad_store or {}).get(name) or NDArray(arg.array.zeros_like())
            for name, arg in zip(names, args, strict=True)
        ]
        requests = [
            (grad_req_type or {}).get(name, OpReqType("data" not in name and "label" not in name))
            for name in names
        ]
        aux = _completed(context, self.ListAuxiliaryStates(), aux_shapes, aux_map or {})
        return args, grads, requests, aux

    def SimpleBind(self, context: Context, args_map: Arrays, *args: Any, **kwargs: Any) -> Executor:
        """An executor over what `InferExecutorArrays` gives.

        Args:
            context: Where the graph runs.
            args_map: Arguments by name. The other shapes must follow from theirs.
            *args: The rest of the arguments of `InferExecutorArrays`, by position.
            **kwargs: The same, by name.
        """
        return self.Bind(context, *self.InferExecutorArrays(context, args_map, *args, **kwargs))

    def Bind(self, context: Context, *args: Any, **kwargs: Any) -> Executor:
        """An executor over arrays that all exist already.

        Args:
            context: Where the graph runs.
            *args: The arguments of `Executor` that follow `context`, by position.
            **kwargs: The same, by name.
        """
        return Executor(self, context, *args, **kwargs)


def _completed(context: Context, names: list[str], shapes: Shapes, known: Arrays) -> list[NDArray]:
    def drawn(shape: list[int]) -> NDArray:
        array = NDArray(shape, context)
        NDArray.SampleGaussian(0, 1, array)
        return array

    return [known.get(name) or drawn(shape) for name, shape in zip(names, shapes, strict=True)]


class Executor:
    """A graph bound to these very arrays. Each forward pass fills the arrays in `outputs`.

    Args:
        symbol: The graph.
        context: Where it runs.
        arg_arrays: An array for each name in `symbol.ListArguments()`.
        grad_arrays: The array for each argument's gradient; `NDArray()` where there is none.
        grad_reqs: What a backward pass does with each gradient.
        aux_arrays: An array for each name in `symbol.ListAuxiliaryStates()`.
        group_to_ctx: Where the nodes run that have each value of the attribute `ctx_group`.
        shared_exec: An executor whose memory this one may reuse. Only a hint.

    >>> x, values = Symbol("x"), NDArray([1, 3], Shape(2), Context.cpu())
    >>> executor = (x * x).SimpleBind(Context.cpu(), {"x": values})
    >>> executor.Forward(True)
    >>> executor.Backward()
    >>> print(executor.outputs[0], executor.grad_dict()["x"])
    [1, 9, ] [2, 6, ]
    """

    def __init__(
        self,
        symbol: Symbol,
        context: Context,
        arg_arrays: Sequence[NDArray],
        grad_arrays: Sequence[NDArray],
        grad_reqs: Sequence[OpReqType],
        aux_arrays: Sequence[NDArray],
        group_to_ctx: Mapping[str, Context] | None = None,
        shared_exec: Executor | None = None,
    ) -> None:
        self.arg_arrays, self.grad_arrays = list(arg_arrays), list(grad_arrays)
        self.aux_arrays = list(aux_arrays)
        self._executor: executor.Executor = symbol.symbol.bind(
            context,
            [x.array for x in arg_arrays],
            [x.array for x in grad_arrays],
            [codes.request(code) for code in grad_reqs],
            [x.array for x in aux_arrays],
            dict(group_to_ctx or {}),
            None if shared_exec is None else shared_exec._executor,
        )
        self.outputs = [NDArray(output) for output in self._executor.outputs]

    def Forward(self, is_train: bool) -> None:
        """Compute `outputs` from the present contents of the arguments.

        Args:
            is_train: Whether layers such as Dropout and BatchNorm act as in training.
        """
        self._executor.forward(is_train)

    def Backward(self, head_grads: Sequence[NDArray] = ()) -> None:
        """Write or add the gradients of the last forward pass into `grad_arrays`.

        Args:
            head_grads: The gradient of each output. One that is left out counts as ones, and a
                loss such as SoftmaxOutput needs none.
        """
        self._executor.backward([grad.array for grad in head_grads])

    def DebugStr(self) -> str:
        """A listing of the graph."""
        return self._executor.debug_str()

    def arg_dict(self) -> dict[str, NDArray]:
        """The arguments by name."""
        return dict(zip(self._executor.arg_dict, self.arg_arrays, strict=True))

    def grad_dict(self) -> dict[str, NDArray]:
        """The gradients by the name of their argument."""
        return dict(zip(self._executor.arg_dict, self.grad_arrays, strict=True))

    def aux_dict(self) -> dict[str, NDArray]:
        """The auxiliary states by name."""
        return dict(zip(self._executor.aux_dict, self.aux_arrays, strict=True))

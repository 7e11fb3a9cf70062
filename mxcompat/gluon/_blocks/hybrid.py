"""HybridBlock: a block that runs on arrays, or is traced once and run as a graph."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from types import ModuleType
from typing import Any, TypeVar

from ... import autograd, ndarray, symbol
from ..._array.dialects import bridged, converted
from ..._core.annotations import DTypeLike
from ..._core.files import FileName, transaction
from ..._core.public_paths import public_in
from ..._graph.mkldnn import check_backend
from ...context import Context
from ...ndarray import NDArray
from ...symbol import Symbol
from .._parameters.single import DeferredInitializationError, Parameter, shape_is_known
from .._support import UsageError, brief_list
from .base import Block
from .nesting import flatten, grouped, leaves, regroup, same_arguments

#: What `hybrid_forward` computes with: arrays if its `F` is `nd`, and symbols if that is `sym`.
Value = TypeVar("Value", NDArray, Symbol)

_current_context = Context._default_ctx


def _present(args: Sequence[Any]) -> list[Any]:
    return [leaf for leaf in leaves(args) if leaf is not None]


@public_in("mxcompat.gluon.block")
class HybridBlock(Block):
    """A block that can be traced into a graph: subclass it and write `hybrid_forward(F, x, ...)`.

    `F` is `mx.nd` at first. After `hybridize`, the next call runs the method once with `mx.sym`,
    and all calls then run that graph, which `export` can save. So the method must not read shapes
    or values. Parameters that are attributes of the block arrive as keyword arguments.

    Args:
        prefix: What the names of its parameters, and of blocks made in its `name_scope()`, begin
            with.
        params: The parameters of another block, to share them.

    Example:
        >>> class Scale(mx.gluon.HybridBlock):
        ...     def __init__(self, **kwargs):
        ...         super().__init__(**kwargs)
        ...         self.gain = self.params.get("gain", shape=(1,), init=mx.init.Constant(3))
        ...
        ...     def hybrid_forward(self, F, x, gain):
        ...         return F.broadcast_mul(x, gain)
        >>> block = Scale()
        >>> block.initialize()
        >>> block.hybridize()
        >>> block(mx.nd.array([1, 2]))
        [3. 6.]
        <NDArray 2 @cpu(0)>
    """

    # These stand in the class, since older versions of MXNet pickled blocks without them.
    _active = False
    #: The input variables and the outputs, once traced.
    _cached_graph: Any = ()
    _cached_op: Any = None
    #: For each input of the graph: (True, an argument's position) or (False, a parameter).
    _cached_op_args: Sequence[tuple[bool, Any]] = ()
    _in_format: Any = None
    _out_format: Any = None
    _flags: Sequence[tuple[str, Any]] = ()
    _callback: Callable[..., Any] | None = None
    _monitor_all = False

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # Gluon's own layers are written once, with the classic operators.
        method = vars(cls).get("hybrid_forward")
        if (getattr(method, "__module__", None) or "").startswith("mxcompat.gluon."):
            cls.hybrid_forward = bridged(cls.hybrid_forward)  # type: ignore[method-assign]

    def __getstate__(self) -> dict[str, Any]:
        # Compiled plans cannot be copied; the next call builds them again.
        return vars(self) | {"_cached_op": None}

    def register_child(self, block: Block, name: str | None = None) -> None:
        """Add a child, which must be a HybridBlock too."""
        if not isinstance(block, HybridBlock):
            raise ValueError(
                f"the children of a HybridBlock must be HybridBlocks, and {type(block).__name__} "
                "is not one. In place of Sequential, use HybridSequential"
            )
        super().register_child(block, name)
        self._clear_cached_op()

    def cast(self, dtype: DTypeLike) -> None:
        """Convert the parameters of the whole tree to `dtype`."""
        self._clear_cached_op()
        super().cast(dtype)

    def hybridize(
        self,
        active: bool = True,
        backend: str | None = None,
        clear: bool = True,
        static_alloc: bool = False,
        static_shape: bool = False,
        inline_limit: int = 2,
        forward_bulk_size: int | None = None,
        backward_bulk_size: int | None = None,
        **kwargs: Any,
    ) -> None:
        """From the next call on, run as one graph. `clear` drops any earlier trace.

        A `backend` other than MKLDNN raises. The rest only tuned MXNet's engine and back ends.
        """
        if backend:
            check_backend(backend)
        hints: dict[str, Any] = {
            "static_alloc": static_alloc,
            "static_shape": static_shape,
            "inline_limit": inline_limit,
            "forward_bulk_size": forward_bulk_size,
            "backward_bulk_size": backward_bulk_size,
        }
        self._active = active
        self._flags = [(key, value) for key, value in hints.items() if value is not None]
        if clear:
            self._clear_cached_op()
        if active and (self._forward_hooks or self._forward_pre_hooks):
            message = f"{self.name!r} has hooks, which do not run inside a hybridized parent"
            warnings.warn(message, stacklevel=2)
        super().hybridize(active, **hints)

    def optimize_for(
        self,
        x: Any,
        *args: Any,
        backend: str | None = None,
        clear: bool = False,
        static_alloc: bool = False,
        static_shape: bool = False,
        inline_limit: int = 2,
        forward_bulk_size: int | None = None,
        backward_bulk_size: int | None = None,
        **kwargs: Any,
    ) -> None:
        """`hybridize`, and trace the block on these inputs, so that it can be exported."""
        if not backend:
            raise ValueError("optimize_for needs the name of a backend")
        hints = static_alloc, static_shape, inline_limit, forward_bulk_size, backward_bulk_size
        self.hybridize(True, backend, clear, *hints)
        with autograd.pause():
            self(x, *args)

    def register_op_hook(self, callback: Callable[..., Any], monitor_all: bool = False) -> None:
        """As for a Block. It takes effect while this block or one below it is hybridized."""
        self._callback, self._monitor_all, self._cached_op = callback, monitor_all, None
        super().register_op_hook(callback, monitor_all)

    # Tracing

    def _clear_cached_op(self) -> None:
        self._cached_graph, self._cached_op, self._cached_op_args = (), None, []

    def _trace(self, args: Sequence[Any]) -> Any:
        variables = {key: param.var() for key, param in self._reg_params.items()}
        with self.name_scope():
            return self.hybrid_forward(symbol, *args, **variables)

    def _get_graph(self, *args: Any) -> tuple[list[Symbol], Symbol]:
        if not self._cached_graph:
            flat, self._in_format = flatten(args, "input")
            count = len(_present(flat))
            if not count:
                raise ValueError(f"{self.name!r} needs an input that is not None")
            inputs = [
                converted(symbol.var(f"data{i}" if count > 1 else "data"), value._numpy)
                for i, value in enumerate(_present(flat))
            ]
            unused = iter(inputs)
            stand_ins = [None if value is None else next(unused) for value in flat]
            traced = self._trace(regroup(stand_ins, self._in_format))
            outputs, self._out_format = flatten(traced, "output")
            self._cached_graph = inputs, grouped(outputs)
        return self._cached_graph

    def _inferred(self, what: str, method: str, args: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
        """Each parameter in the graph, with the shape or dtype that follows from `args`."""
        inputs, graph = self._get_graph(*args)
        names = graph.list_arguments() + graph.list_auxiliary_states()
        given = zip((variable.name for variable in inputs), _present(args), strict=False)
        known = {name: getattr(array, what) for name, array in given if name in names}
        arguments, _, auxiliary = getattr(graph, method)(**known)
        found = dict(zip(names, arguments + auxiliary, strict=True))
        return ((p, found[name]) for name, p in self.collect_params().items() if name in found)

    def infer_shape(self, *args: Any) -> None:
        """Complete the parameters' shapes from those of example inputs."""
        for param, shape in self._inferred("shape", "infer_shape_partial", args):
            if shape_is_known(shape):
                param.shape = shape
            elif param._data is None and not shape_is_known(param.shape):
                raise ValueError(f"the inputs do not settle the shape {shape} of {param.name!r}")

    def infer_type(self, *args: Any) -> None:
        """Cast the parameters to the dtypes that go with those of example inputs."""
        for param, dtype in self._inferred("dtype", "infer_type_partial", args):
            if dtype is None:
                raise ValueError(f"the inputs do not settle the dtype of {param.name!r}")
            param.dtype = dtype

    def _deferred_infer_shape(self, *args: Any) -> None:
        try:
            self.infer_shape(*args)
        except Exception as error:
            message = f"Deferred initialization failed, as {self.name!r} cannot infer its shapes"
            raise ValueError(f"{message}: {error}") from error

    def _build_cache(self, *args: Any) -> None:
        inputs, graph = self._get_graph(*args)
        names, params = graph.list_inputs(), self.collect_params()
        positions = {variable.name: index for index, variable in enumerate(inputs)}
        if unknown := [name for name in names if name not in positions and name not in params]:
            raise UsageError(
                f"the graph of {self.name!r} reads {brief_list(unknown)}, which is neither an "
                "input nor a parameter. Did an operator lack an argument?"
            )
        read = set(names)
        for kind, offered in (("input", positions), ("Parameter", params)):
            if idle := [name for name in offered if name not in read]:
                message = f"{kind} {brief_list(idle)} is not used by any computation"
                warnings.warn(f"{message} of {self.name!r}", stacklevel=5)

        sources: list[tuple[bool, Any]] = [
            (True, positions[name]) if name in positions else (False, params[name])
            for name in names
        ]
        if waiting := [p for is_input, p in sources if not is_input and p._deferred_init]:
            self._finish(waiting, leaves(args))
        self._cached_op_args, self._cached_op = sources, ndarray.CachedOp(graph, self._flags)
        if self._callback:
            self._cached_op._register_op_hook(self._callback, self._monitor_all)

    def _finish(self, params: Sequence[Parameter], args: Sequence[Any]) -> None:
        self._deferred_infer_shape(*args)
        for param in params:
            param._finish_deferred_init()

    # Running

    def _call_cached_op(self, *args: Any) -> Any:
        if self._cached_op is None:
            self._build_cache(*args)
        arrays, fmt = flatten(args, "input")
        if fmt != self._in_format and not same_arguments(fmt, self._in_format):
            raise ValueError(
                f"{self.name!r} was traced with arguments nested as {self._in_format}, and now "
                f"gets {fmt} (0 is an array, -1 is None). Call hybridize() to trace it again"
            )
        arrays = [array for array in arrays if array is not None]
        outputs = self._cached_op(
            *[arrays[x] if is_input else x.data() for is_input, x in self._cached_op_args]
        )
        if isinstance(outputs, list):
            return regroup(outputs, self._out_format)
        return outputs if self._out_format == 0 else regroup([outputs], self._out_format)

    def _context_of(self, args: Sequence[Any]) -> Context | None:
        """The context of the first array in `args`; None if they are symbols."""
        values = leaves(args)
        contexts = [value.context for value in values if isinstance(value, NDArray)]
        if any(isinstance(value, Symbol) for value in values) == bool(contexts):
            kinds = ", ".join(type(value).__name__ for value in values)
            raise ValueError(f"{self.name!r} takes either NDArrays or Symbols, and got ({kinds})")
        if self._active and len(contexts) > 1 and contexts.count(contexts[0]) < len(contexts):
            raise ValueError(f"the inputs of a hybridized block need one context, not {contexts}")
        return contexts[0] if contexts else None

    def forward(self, x: Any, *args: Any) -> Any:
        """Run `hybrid_forward`, or its graph, with the inputs' context as the current one."""
        ctx = x.context if not args and isinstance(x, NDArray) else self._context_of((x, *args))
        if ctx is None:
            return self._trace((x, *args))
        # This is `with ctx:`, less four calls for each layer.
        outer, _current_context.value = _current_context.value, ctx
        try:
            if self._active:
                return self._call_cached_op(x, *args)
            if not self._reg_params:
                return self.hybrid_forward(ndarray, x, *args)
            try:
                arrays = {key: param.data(ctx) for key, param in self._reg_params.items()}
            except DeferredInitializationError:
                self._finish([*self.params.values(), *self._reg_params.values()], (x, *args))
                arrays = {key: param.data(ctx) for key, param in self._reg_params.items()}
            return self.hybrid_forward(ndarray, x, *args, **arrays)
        finally:
            _current_context.value = outer

    def hybrid_forward(self, F: ModuleType, x: Any, *args: Any, **kwargs: Any) -> Any:
        """The computation, written with the operators of `F`. Subclasses provide it."""
        raise NotImplementedError(f"{type(self).__name__} defines no hybrid_forward")

    def export(self, path: FileName, epoch: int = 0, remove_amp_cast: bool = True) -> None:
        """Write `path-symbol.json` and `path-NNNN.params`, for SymbolBlock, Module or C++."""
        if not self._cached_graph:
            raise RuntimeError("there is no graph to export: call hybridize(), then run a batch")
        inputs, graph = self._cached_graph
        params, auxiliary = self.collect_params(), set(graph.list_auxiliary_states())
        fed = {variable.name for variable in inputs}
        arrays = {
            f"{'aux' if name in auxiliary else 'arg'}:{name}": params[name]._reduce()
            for name in graph.list_inputs()
            if name not in fed
        }
        with transaction():
            graph.save(f"{path}-symbol.json", remove_amp_cast=remove_amp_cast)
            ndarray.save(f"{path}-{epoch:04d}.params", arrays)

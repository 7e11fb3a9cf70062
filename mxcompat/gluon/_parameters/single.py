"""One parameter: its copies on each context, and their gradients."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ... import autograd, initializer, ndarray, symbol
from ..._array.dialects import converted, in_mode
from ..._array.records import STORAGE_TYPES
from ..._array.tape import GRAD_REQS
from ..._core import dtypes, places
from ..._core.annotations import DTypeLike
from ..._core.errors import MXNetError
from ..._core.public_paths import public_in
from ..._core.state import state
from ...context import Context, cpu, current_context
from ...initializer import InitializerLike
from ...ndarray import NDArray
from .._support import UsageError, one_of

Contexts = Context | Sequence[Context] | None
#: These choose by a parameter's name, and are no `Initializer`.
_BY_NAME = initializer.Load, initializer.Mixed


class DeferredInitializationError(MXNetError):
    """A parameter was read before the first forward pass had settled its shape."""


class DeferredInit(NamedTuple):
    """An initialization that waits for the shape. `data`, if set, replaces the initializer."""

    init: Any
    contexts: list[Context]
    default_init: Any
    data: NDArray | None = None


#: Its name in pickles from 0.2.0.
Pending = DeferredInit


def shape_is_known(shape: Sequence[int] | None) -> bool:
    """Whether `shape` has its number of axes and every size."""
    if shape is None:
        return False
    unknown = -1 if state.np_shape else 0
    if min(shape, default=unknown) < unknown:
        raise UsageError(f"the shape {shape} has a size below {unknown}")
    return unknown not in shape if len(shape) else state.np_shape


def _fits(partial: Sequence[int], shape: Sequence[int]) -> bool:
    return len(partial) == len(shape) and all(
        size in (0, -1, other) for size, other in zip(partial, shape, strict=True)
    )


def _listed(ctx: Contexts) -> list[Context]:
    if ctx is None:
        return [current_context()]
    return [ctx] if isinstance(ctx, Context) else list(ctx)


def _positions(contexts: Sequence[Context]) -> list[list[int | None]]:
    """Each context's place in `contexts`, by the last bit of its type id and then by its id.

    The type ids of pinned and shared memory are odd, so those count as the CPU of the same id.
    """
    table: list[list[int | None]] = [[], []]
    for position, ctx in enumerate(contexts):
        row = table[ctx.device_typeid & 1]
        row += [None] * (ctx.device_id + 1 - len(row))
        row[ctx.device_id] = position
    return table


def _exists(ctx: Context) -> bool:
    try:
        places.place_of(ctx)
    except MXNetError:
        return False
    return True


def available(contexts: Sequence[Context]) -> list[Context]:
    """Pickled contexts, with the CPU of the same id in place of a GPU that this machine lacks."""
    absent = [x for x in contexts if not _exists(x)]
    if absent:
        message = f"parameters were pickled on {absent}, which this machine lacks; using the CPU"
        warnings.warn(message, stacklevel=1)
    return [cpu(x.device_id) if x in absent else x for x in contexts]


def _fill(values: NDArray, name: str, init: Any, default_init: Any) -> None:
    """Run a parameter's initializer."""
    if isinstance(default_init, initializer.Load) and name in default_init.param:
        init = default_init  # Saved values win over a layer's own initializer.
    if isinstance(init, _BY_NAME):
        init(initializer.InitDesc(name), values)
    else:
        caller = init if isinstance(default_init, _BY_NAME) else default_init
        initializer.create(caller)(initializer.InitDesc(name, {"__init__": init}), values)


@public_in("mxcompat.gluon.parameter")
class Parameter:
    """A named array of a block, with a copy and a gradient on each context that it is put on.

    A size of 0 in `shape` is unknown; with `allow_deferred_init` the first forward pass fills it.
    """

    def __init__(
        self,
        name: str,
        grad_req: str = "write",
        shape: int | Sequence[int] | None = None,
        dtype: DTypeLike = np.float32,
        lr_mult: float = 1.0,
        wd_mult: float = 1.0,
        init: InitializerLike = None,
        allow_deferred_init: bool = False,
        differentiable: bool = True,
        stype: str = "default",
        grad_stype: str = "default",
    ) -> None:
        self.name, self.init = name, init
        self.lr_mult, self.wd_mult = lr_mult, wd_mult
        self._shape: Any = (shape,) if isinstance(shape, (int, np.integer)) else shape
        self._dtype = dtype
        self._stype = one_of(f"the stype of {name!r}", stype, STORAGE_TYPES)
        self._grad_stype = one_of(f"the grad_stype of {name!r}", grad_stype, STORAGE_TYPES)
        self._differentiable, self._allow_deferred_init = differentiable, allow_deferred_init
        self._deferred_init: DeferredInit | tuple[()] = ()
        self._data: Any = None
        self._grad: Any = None
        self._ctx_list: Any = None
        self._ctx_map: Any = None
        self._var: symbol.Symbol | None = None
        self._trainer: Any = None
        self._grad_req = "null"
        self.grad_req = grad_req

    def __repr__(self) -> str:
        return f"Parameter {self.name} (shape={self.shape}, dtype={self.dtype})"

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update({"_ctx_map": None, **attributes})
        if "dtype" in attributes:  # Its name before MXNet 1.5.
            self._dtype = vars(self).pop("dtype")
        if self._deferred_init:
            init, contexts, *rest = self._deferred_init
            self._deferred_init = DeferredInit(init, available(contexts), *rest)
        if self._data is not None:
            # Copied arrays come back without their context and their link to the gradient.
            self._place_on(available(self._ctx_list))
            copies, grads = (
                [x.as_in_context(ctx) for x, ctx in zip(arrays, self._ctx_list, strict=False)]
                for arrays in (self._data, self._grad or ())
            )
            self._hold(copies, grads)

    # What it is

    @property
    def grad_req(self) -> str:
        """What backward does with the gradient: write, add or null."""
        return self._grad_req

    @grad_req.setter
    def grad_req(self, req: str) -> None:
        one_of("grad_req", req, GRAD_REQS)
        req = req if self._differentiable else "null"
        if req != self._grad_req:
            self._grad_req = req
            if self._data is not None:
                self._hold([x.detach() for x in self._data] if req == "null" else self._data)

    @property
    def dtype(self) -> Any:
        """The dtype, spelled as it was given. Setting it casts the parameter."""
        return self._dtype

    @dtype.setter
    def dtype(self, dtype: DTypeLike) -> None:
        self.cast(dtype)

    @property
    def shape(self) -> Any:
        """The shape as far as it is known. Setting it can only fill in unknown sizes."""
        if state.np_shape and self._shape is not None:
            return tuple(size or -1 for size in self._shape)
        return self._shape

    @shape.setter
    def shape(self, shape: Any) -> None:
        self._check_shape(shape)
        self._shape = shape

    def _check_shape(self, shape: Sequence[int]) -> None:
        if self._shape is not None and not _fits(self._shape, shape):
            raise UsageError(
                f"Parameter {self.name!r} has shape {self._shape}, "
                f"which is incompatible with {tuple(shape)}"
            )

    def var(self) -> symbol.Symbol:
        """The variable that stands for this parameter in graphs."""
        if self._var is None:
            hints = {key: getattr(self, key) for key in ("shape", "dtype", "lr_mult", "wd_mult")}
            self._var = symbol.var(self.name, init=self._init_hint(), stype=self._stype, **hints)
            self._var = in_mode(self._var)
        return self._var

    def _init_hint(self) -> Any:
        return None if isinstance(self.init, _BY_NAME) else self.init

    # Reading

    def _check_and_get(self, arrays: Any, ctx: Any) -> Any:
        """The one of `arrays` that is on `ctx`; all of them if `ctx` is the class `list`."""
        if arrays is None:
            raise self._not_ready()
        if ctx is list:
            return arrays
        if ctx is None:
            if len(arrays) == 1:
                return arrays[0]
            ctx = current_context()
        row = self._ctx_map[ctx.device_typeid & 1]
        index = row[ctx.device_id] if ctx.device_id < len(row) else None
        if index is None:
            raise RuntimeError(
                f"Parameter {self.name!r} was not initialized on context {ctx}, "
                f"only on {self._ctx_list}"
            )
        return arrays[index]

    def _not_ready(self) -> RuntimeError:
        problem = f"Parameter {self.name!r} has not been initialized"
        if self._deferred_init:
            return DeferredInitializationError(
                f"{problem} yet: its shape {self._shape} is still open. Run one batch through "
                "the network first, or give the layer its in_units or in_channels"
            )
        return RuntimeError(f"{problem}: call initialize() or load_parameters() on the network")

    def _wrong_storage(self, advice: str) -> RuntimeError:
        return RuntimeError(f"Parameter {self.name!r} has {self._stype} storage: use {advice}()")

    def data(self, ctx: Context | None = None) -> NDArray:
        """The copy on `ctx`: by default the only one, or that on the current context."""
        if self._stype != "default":
            raise self._wrong_storage("row_sparse_data")
        return self._check_and_get(self._data, ctx)

    def list_data(self) -> list[NDArray]:
        """The copy on each context."""
        if self._stype != "default":
            raise self._wrong_storage("list_row_sparse_data")
        return self._check_and_get(self._data, list)

    def row_sparse_data(self, row_id: NDArray) -> NDArray:
        """The copy on the context of `row_id`, holding just those rows."""
        return self._pull_rows(row_id, everywhere=False)

    def list_row_sparse_data(self, row_id: NDArray) -> list[NDArray]:
        """The copy on each context, holding just the rows in `row_id`."""
        return self._pull_rows(row_id, everywhere=True)

    def _pull_rows(self, row_id: NDArray, everywhere: bool) -> Any:
        if self._stype != "row_sparse":
            raise self._wrong_storage("list_data" if everywhere else "data")
        if not isinstance(row_id, NDArray):
            raise TypeError(f"row_id must be an NDArray, not {type(row_id).__name__}")
        if self._trainer is None:
            raise RuntimeError(f"the rows of {self.name!r} are kept by a Trainer: make one first")
        copies = self._check_and_get(self._data, list if everywhere else row_id.context)
        self._trainer._row_sparse_pull(self, copies, row_id)
        return copies

    def _gradients(self) -> Any:
        if self._grad is None and self._data is not None:
            raise RuntimeError(f"Parameter {self.name!r} has no gradient, as grad_req='null'")
        return self._grad

    def grad(self, ctx: Context | None = None) -> NDArray:
        """The gradient buffer of `data(ctx)`."""
        return self._check_and_get(self._gradients(), ctx)

    def list_grad(self) -> list[NDArray]:
        """The gradient buffer on each context."""
        return self._check_and_get(self._gradients(), list)

    def list_ctx(self) -> list[Context]:
        """The contexts that it is on, or will be on once its shape is known."""
        if self._data is not None:
            return self._ctx_list
        if self._deferred_init:
            return self._deferred_init.contexts
        raise self._not_ready()

    def _reduce(self) -> NDArray:
        """The mean of the copies, as a new array on the CPU."""
        if self._stype != "default" and self._trainer is not None:
            whole = ndarray.zeros(self.shape, cpu(), self.dtype, stype="row_sparse")
            rows = ndarray.arange(self.shape[0], dtype="int64", ctx=cpu())
            self._trainer._row_sparse_pull(self, whole, rows, full_idx=True)
            return whole
        first, *others = (x.copyto(cpu()) for x in self._check_and_get(self._data, list))
        return sum(others, first) / (1 + len(others)) if others else first

    # Initializing

    def initialize(
        self,
        init: InitializerLike = None,
        ctx: Contexts = None,
        default_init: InitializerLike = None,
        force_reinit: bool = False,
    ) -> None:
        """Fill it from `init`, else its own initializer, else `default_init`, else Uniform()."""
        if self._data is not None and not force_reinit:
            warnings.warn(
                f"Parameter {self.name!r} is already initialized and is left as it is; "
                "pass force_reinit=True to start afresh",
                stacklevel=2,
            )
            return
        if not self._allow_deferred_init:
            self._require_shape()
        if default_init is None:
            default_init = initializer.Uniform()
        chosen = next(x for x in (init, self.init, default_init) if x is not None)
        self._data = self._grad = None
        self._deferred_init = DeferredInit(chosen, _listed(ctx), default_init)
        if shape_is_known(self.shape):
            self._finish_deferred_init()

    def _require_shape(self) -> None:
        if not shape_is_known(self.shape):
            raise UsageError(
                f"Parameter {self.name!r} cannot be initialized, as its shape {self.shape} is "
                "incomplete. Give the layer its in_units or in_channels"
            )

    def _finish_deferred_init(self) -> None:
        if not self._deferred_init:
            return
        self._require_shape()
        init, contexts, default_init, values = self._deferred_init
        with autograd.pause():  # Libraries wrap `_init_impl`, and write to the new arrays there.
            if values is None:
                values = in_mode(ndarray.zeros(self.shape, cpu(), self.dtype, stype=self._stype))
                _fill(values, self.name, init, default_init)
            self._init_impl(values, contexts)

    def _init_impl(self, data: NDArray, ctx_list: Sequence[Context]) -> None:
        """Put a copy of `data` on each context."""
        with autograd.pause():
            copies = [in_mode(data).copyto(ctx) for ctx in ctx_list]
        self._deferred_init = ()
        self._place_on(ctx_list)
        self._hold(copies)

    def _place_on(self, contexts: Sequence[Context]) -> None:
        self._ctx_list, self._ctx_map = list(contexts), _positions(contexts)

    def _init_grad(self) -> None:
        """Give each copy a new gradient buffer."""
        self._hold(self._data)

    def _hold(self, copies: list[NDArray], grads: list[NDArray] | None = None) -> None:
        """Make `copies` the data, with `grads` or else zeros as their gradients."""
        self._data, self._grad = copies, None
        if self.grad_req != "null":
            self._grad = grads or [
                ndarray.zeros(x.shape, x.context, x.dtype, stype=self._grad_stype) for x in copies
            ]
            self._grad = converted(self._grad, copies[0]._numpy)
            autograd.mark_variables(copies, self._grad, self.grad_req)

    def _check_load(
        self, data: NDArray, ctx: Contexts, cast_dtype: bool, dtype_source: str
    ) -> None:
        """Raise if `_load_init` would."""
        if self._shape:
            self._check_shape(data.shape)
        if cast_dtype:
            one_of("dtype_source", dtype_source, ("current", "saved"))
        elif self.dtype and dtypes.name_of(self.dtype) != dtypes.name_of(data.dtype):
            raise UsageError(
                f"Parameter {self.name!r} has dtype {dtypes.name_of(self.dtype)}, which is "
                f"incompatible with {dtypes.name_of(data.dtype)}; pass cast_dtype=True to convert"
            )
        placed = self._data is not None or self._deferred_init
        if placed and ctx is not None and set(_listed(ctx)) != set(self.list_ctx()):
            raise UsageError(
                f"Parameter {self.name!r} is on {self.list_ctx()}, so it cannot be loaded on "
                f"{ctx}; move it with reset_ctx first"
            )

    def _load_init(
        self, data: NDArray, ctx: Contexts, cast_dtype: bool = False, dtype_source: str = "current"
    ) -> None:
        """Take the values of a saved array, whether initialized before or not."""
        self._check_load(data, ctx, cast_dtype, dtype_source)
        if self._shape:
            self._shape = data.shape
        if self.dtype and dtypes.name_of(self.dtype) != dtypes.name_of(data.dtype):
            if dtype_source == "saved":
                self.cast(data.dtype)
            else:
                data = data.astype(self.dtype)
        if data.stype != self._stype:
            data = data.tostype(self._stype)
        if self._data is not None:
            self.set_data(data)
        elif self._deferred_init:
            self._init_impl(data, self.list_ctx())
        else:
            self._init_impl(data, [cpu()] if ctx is None else _listed(ctx))

    # Changing

    def set_data(self, data: NDArray) -> None:
        """Overwrite the copy on every context."""
        if self._data is None and not self._deferred_init:
            raise UsageError(*self._not_ready().args)
        self.shape = data.shape
        if self._deferred_init:
            self._deferred_init = self._deferred_init._replace(data=data)
            return
        if self._trainer is not None:
            self._trainer._forget_stored(self)
        for copy in self._data:
            copy.as_nd_ndarray()[:] = data

    def reset_ctx(self, ctx: Contexts) -> None:
        """Move it to other contexts."""
        if self._data is not None:
            self._init_impl(self._reduce(), _listed(ctx))
        elif self._deferred_init:
            self._deferred_init = self._deferred_init._replace(contexts=_listed(ctx))
        else:
            raise ValueError(*self._not_ready().args)

    def cast(self, dtype: DTypeLike) -> None:
        """Convert the data and the gradients to `dtype`."""
        self._dtype, self._var = dtype, None
        if self._data is not None:
            with autograd.pause():
                grads = [grad.astype(dtype) for grad in self._grad or ()]
                self._hold([copy.astype(dtype) for copy in self._data], grads)

    def zero_grad(self) -> None:
        """Clear the gradient on every context, if there is one."""
        for grad in self._grad or ():
            grad._clear()

    def _set_trainer(self, trainer: Any) -> None:
        rival = trainer is not None and self._trainer not in (None, trainer)
        if rival and self._stype != "default":
            raise RuntimeError(f"the sparse Parameter {self.name!r} already has another Trainer")
        self._trainer = trainer


@public_in("mxcompat.gluon.parameter")
class Constant(Parameter):
    """A parameter that is initialized to `value` and is never trained."""

    def __init__(self, name: str, value: Any) -> None:
        self.value = value if isinstance(value, NDArray) else in_mode(ndarray.array(value))
        init = initializer.Constant(self.value)
        super().__init__(name, "null", self.value.shape, self.value.dtype, init=init)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        # MXNet pickled the name of an initializer that only its own process knew.
        super().__setstate__(attributes)
        self.init = initializer.Constant(self.value)
        if self._deferred_init:
            self._deferred_init = self._deferred_init._replace(init=self.init)

    def __repr__(self) -> str:
        return "Constant" + super().__repr__().removeprefix("Parameter")

    def _init_hint(self) -> str:
        """The mark that MXNet gives a Constant in a graph. Its values go in the parameter file."""
        return f"Constant_{self.name}_0"

    @property
    def grad_req(self) -> str:
        """Always null."""
        return "null"

    @grad_req.setter
    def grad_req(self, req: str) -> None:
        if req != "null":
            message = f"the Constant {self.name!r} takes no gradient, so grad_req stays 'null'"
            warnings.warn(message, stacklevel=2)

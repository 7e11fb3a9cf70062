"""What all optimizers share: rates, decay, update counts and float32 master weights."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeAlias, TypedDict, TypeVar

import numpy as np

from .. import ndarray as nd
from .. import registry
from .._array.invoke import invoke, updated_in_place
from .._array.ndarray import NDArray
from .._ops.framework.call import prepare
from ..lr_scheduler import LRScheduler
from ..symbol import Symbol

_Class = TypeVar("_Class", bound=type)
#: What an optimizer knows a parameter by: its position or its name.
Index: TypeAlias = int | str


class OptionsBesideRate(TypedDict, total=False):
    """`OptimizerOptions`, for the optimizers that have a default learning rate of their own."""

    rescale_grad: float
    param_idx2name: Mapping[Any, str] | None
    wd: float
    clip_gradient: float | None
    lr_scheduler: LRScheduler | None
    sym: Symbol | None
    begin_num_update: int
    multi_precision: bool
    param_dict: Mapping[Any, Any] | None


class OptimizerOptions(OptionsBesideRate, total=False):
    """The keywords that every optimizer passes on to `Optimizer`."""

    learning_rate: float | None


def as_sequences(index: Any, *others: Any) -> tuple[Any, ...]:
    """The arguments of an update as parallel sequences, whether for one parameter or several."""
    if isinstance(index, (list, tuple)):
        return index, *others
    return tuple([item] for item in (index, *others))


def zeros_like(weight: NDArray, stype: str | None = None) -> NDArray:
    """A state array for `weight`, with its storage type unless another is given."""
    return nd.zeros(weight.shape, weight.context, weight.dtype, stype or weight.stype)


class Optimizer:
    """The base of optimizers. Subclasses define `update`, and `create_state` if they keep any.

    `update` should call `_update_count(index)`, and then get its parameter's rate and decay from
    `_get_lr(index)` and `_get_wd(index)`.

    Args:
        rescale_grad: Multiplies each gradient, usually by 1 / batch size.
        param_idx2name: The name of the parameter at each index. Of those named here, only the ones
            that end in "_weight" or "_gamma" decay.
        wd: The weight decay.
        clip_gradient: The largest magnitude of an element of a rescaled gradient.
        learning_rate: By default 0.01, or that of the scheduler.
        lr_scheduler: Gives the learning rate from the number of updates.
        sym: A graph whose variables carry `lr_mult` and `wd_mult`.
        begin_num_update: The number of updates already made, when training is resumed.
        multi_precision: Whether float16 weights are updated through float32 copies.
        param_dict: The Gluon Parameter at each index, whose multipliers come before all others.

    Example:
        >>> class SignDescent(mx.optimizer.Optimizer):
        ...     def update(self, index, weight, grad, state):
        ...         self._update_count(index)
        ...         weight -= self._get_lr(index) * grad.sign()
        >>> weight = mx.nd.zeros(2)
        >>> SignDescent(learning_rate=0.5).update(0, weight, mx.nd.array([9, -2]), None)
        >>> weight
        [-0.5  0.5]
        <NDArray 2 @cpu(0)>
    """

    opt_registry: ClassVar[dict[str, Any]] = {}

    #: Of the parameters named in `param_idx2name`, only those with these endings decay.
    _decaying: ClassVar[tuple[str, ...]] = ("_weight", "_gamma")

    # The attributes keep MXNet's names, because saved optimizers pass between the two.
    def __init__(
        self,
        rescale_grad: float = 1.0,
        param_idx2name: Mapping[Any, str] | None = None,
        wd: float = 0.0,
        clip_gradient: float | None = None,
        learning_rate: float | None = None,
        lr_scheduler: LRScheduler | None = None,
        sym: Symbol | None = None,
        begin_num_update: int = 0,
        multi_precision: bool = False,
        param_dict: Mapping[Any, Any] | None = None,
    ) -> None:
        if lr_scheduler is None:
            learning_rate = 0.01 if learning_rate is None else learning_rate
        elif learning_rate is not None and lr_scheduler.base_lr != learning_rate:
            warnings.warn(
                f"the optimizer's learning_rate ({learning_rate}) replaces the base_lr of its "
                f"scheduler ({lr_scheduler.base_lr})",
                stacklevel=3,
            )
            lr_scheduler.base_lr = learning_rate
        self.lr: Any = learning_rate
        self.lr_scheduler, self.wd = lr_scheduler, wd
        self.rescale_grad, self.clip_gradient = rescale_grad, clip_gradient
        self.multi_precision, self.allow_np_array = multi_precision, False
        #: How many parameters an Updater passes at once, as lists; 0 for one at a time.
        self.aggregate_num = 0
        self.num_update = self.begin_num_update = begin_num_update
        self._index_update_count: dict[Index, int] = {}
        self._all_index_update_counts = {0: self._index_update_count}
        self.idx2name, self.param_dict = dict(param_idx2name or {}), param_dict or {}
        self.sym_info: Any = () if sym is None else (sym.attr_dict(), sym.list_arguments())
        self.lr_mult: dict[Index, float] = {}
        self.wd_mult: dict[Index, float] = {}
        self.set_lr_mult({})
        self.set_wd_mult({})

    @staticmethod
    def register(klass: _Class) -> _Class:
        """A class decorator that makes an optimizer known to `create`."""
        return registry._enter(Optimizer.opt_registry, "optimizer", klass)

    @staticmethod
    def create_optimizer(name: str, **kwargs: Any) -> Any:
        """The registered optimizer called `name`, in any letter case."""
        return registry._look_up(Optimizer.opt_registry, "optimizer", name)(**kwargs)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "param_dict"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Files from earlier versions of MXNet lack these.
        counts = {0: state.get("_index_update_count", {})}
        later = {"_all_index_update_counts": counts, "aggregate_num": 0, "multi_precision": False}
        vars(self).update({**later, **state, "param_dict": {}})

    # Updates

    def create_state(self, index: Index, weight: NDArray) -> Any:
        """Whatever `update` keeps for one parameter from step to step."""

    def update(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        """Take one step, changing `weight` and `state` in place."""
        raise NotImplementedError(f"{type(self).__name__} must define update")

    def _has_master(self, weight: NDArray) -> bool:
        return self.multi_precision and weight.dtype is np.float16

    def create_state_multi_precision(self, index: Index, weight: NDArray) -> Any:
        """`create_state`, paired with a float32 copy of a float16 weight if `multi_precision`."""
        if self._has_master(weight):
            master = weight.astype(np.float32)
            return master, self.create_state(index, master)
        if weight.dtype is np.float16:
            warnings.warn(
                "small updates are lost in float16; try multi_precision=True", stacklevel=2
            )
        return self.create_state(index, weight)

    def update_multi_precision(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        """`update`, for a state from `create_state_multi_precision`."""
        if not (self.multi_precision and self._has_master(as_sequences(index, weight)[1][0])):
            self.update(index, weight, grad, state)
            return
        for key, half, gradient, (master, rest) in zip(
            *as_sequences(index, weight, grad, state), strict=True
        ):
            self.update(key, master, gradient.astype(np.float32), rest)
            master.copyto(half)

    def _set_current_context(self, device_id: int) -> None:
        """Count the updates that follow apart from those on other devices."""
        self._index_update_count = self._all_index_update_counts.setdefault(device_id, {})

    def _update_count(self, index: Any) -> None:
        counts = self._index_update_count
        for key in index if isinstance(index, (list, tuple)) else (index,):
            count = counts[key] = counts.get(key, self.begin_num_update) + 1
            if count > self.num_update:
                self.num_update = count

    # Rates and decay

    def _base_rate(self) -> float:
        return self.lr if self.lr_scheduler is None else self.lr_scheduler(self.num_update)

    @property
    def learning_rate(self) -> float:
        """The current rate, before any parameter's multiplier."""
        return self._base_rate()

    def set_learning_rate(self, lr: float) -> None:
        """Change the rate. Raises UserWarning if a scheduler sets it."""
        if self.lr_scheduler is not None:
            raise UserWarning("the learning rate cannot be set, since lr_scheduler decides it")
        self.lr = lr

    def set_lr_scale(self, args_lrscale: Any) -> None:
        """Withdrawn from MXNet in favour of `set_lr_mult`; raises DeprecationWarning."""
        raise DeprecationWarning("use set_lr_mult in place of set_lr_scale")

    def _symbol_multipliers(self, key: str) -> dict[Index, float]:
        """The multipliers that the symbol's variables carry as the attribute `key`."""
        attrs, names = self.sym_info or ({}, ())
        return {name: float(attrs[name][key]) for name in names if key in attrs.get(name, ())}

    def set_lr_mult(self, args_lr_mult: Mapping[Any, float]) -> None:
        """Scale the rates of parameters, by name or by index."""
        self.lr_mult = {**self._symbol_multipliers("__lr_mult__"), **args_lr_mult}

    def set_wd_mult(self, args_wd_mult: Mapping[Any, float]) -> None:
        """Scale the decay of parameters, by name or by index."""
        exempt: dict[Index, float] = {
            name: 0.0 for name in self.idx2name.values() if not name.endswith(self._decaying)
        }
        self.wd_mult = {**exempt, **self._symbol_multipliers("__wd_mult__"), **args_wd_mult}

    def _multiplier(self, kind: str, index: Index) -> float:
        if index in self.param_dict:
            return getattr(self.param_dict[index], kind)
        table = getattr(self, kind)
        return table[index] if index in table else table.get(self.idx2name.get(index), 1.0)

    def _get_lrs(self, indices: Sequence[Index]) -> list[float]:
        rate = self._base_rate()
        return [rate * self._multiplier("lr_mult", index) for index in indices]

    def _get_wds(self, indices: Sequence[Index]) -> list[float]:
        return [self.wd * self._multiplier("wd_mult", index) for index in indices]

    def _get_lr(self, index: Index) -> float:
        return self._get_lrs([index])[0]

    def _get_wd(self, index: Index) -> float:
        return self._get_wds([index])[0]


register = Optimizer.register
create = Optimizer.create_optimizer


class Rule(Optimizer):
    """The base of the built-in optimizers, each of which is one `_update_one`."""

    _clip_key: ClassVar[str] = "clip_gradient"

    def update(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        if isinstance(index, (list, tuple)):
            for one in zip(index, weight, grad, state, strict=True):
                Rule.update(self, *one)
            return
        self._update_count(index)
        self._update_one(index, weight, grad, state, self._get_lr(index), self._get_wd(index))

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        """Update one parameter, whose update has been counted."""
        raise NotImplementedError

    def _gradient_options(self) -> dict[str, float]:
        """The parameters with which an update operator scales and clips the gradient."""
        return {"rescale_grad": self.rescale_grad, self._clip_key: self.clip_gradient or -1}

    def _run_update(self, operator: str, weight: NDArray, *arrays: NDArray, **params: Any) -> None:
        """Run an update operator in place."""
        call = prepare(operator, params | self._gradient_options())
        if not updated_in_place(call, inputs := (weight, *arrays)):
            invoke(call, inputs, weight)

    def _preprocess_grad(self, grad: NDArray, decay: NDArray | None = None) -> NDArray:
        """The gradient, dense, rescaled, with any `decay` added, and then clipped."""
        grad = dense(grad) * self.rescale_grad
        if decay is not None:
            grad += decay
        limit = self.clip_gradient
        return grad if limit is None else grad.clip(-limit, limit)


def dense(array: NDArray) -> NDArray:
    """`array` itself, or a dense copy of a sparse one."""
    return array if array.stype == "default" else array.tostype("default")


def update_average(average: NDArray, sample: NDArray, keep: float) -> None:
    """Move a running average toward `sample`, keeping the share `keep` of it."""
    average *= keep
    average += (1 - keep) * sample


def subtract_step(weight: NDArray, step: NDArray) -> None:
    """Subtract `step` from a weight of any storage type."""
    (dense(weight) - step).copyto(weight)

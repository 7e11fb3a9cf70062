"""Modules that compute in Python, usually as a link in a SequentialModule."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from typing import Any

from .. import ndarray as nd
from .._array.ndarray import NDArray
from .._core.errors import UsageError
from ..executor import GradReq
from ..initializer import InitializerFunction
from ..metric import EvalMetric
from ..optimizer import Optimizer
from ._annotations import InputShapes, Logger, NamedParams, OptimizerParams, StoreLike
from .base_module import DEFAULT_INITIALIZER, DEFAULT_OPTIMIZER_PARAMS, BaseModule


class PythonModule(BaseModule):
    """A module with no parameters. Subclasses define `_compute_output_shapes` and the passes."""

    def __init__(
        self,
        data_names: Sequence[str],
        label_names: Sequence[str] | None,
        output_names: Sequence[str],
        logger: Logger = logging,
    ) -> None:
        super().__init__(logger)
        self._data_names, self._output_names = list(data_names), output_names
        self._label_names = None if label_names is None else list(label_names)
        self._data_shapes: Any = None
        self._label_shapes: Any = None
        self._output_shapes: Any = None

    @property
    def data_names(self) -> Sequence[str]:
        return self._data_names

    @property
    def output_names(self) -> Sequence[str]:
        return self._output_names

    @property
    def data_shapes(self) -> Any:
        return self._data_shapes

    @property
    def label_shapes(self) -> Any:
        return self._label_shapes

    @property
    def output_shapes(self) -> Any:
        return self._output_shapes

    def _compute_output_shapes(self) -> Any:
        """The (name, shape) of each output, from `_data_shapes` and `_label_shapes`."""
        raise self._not_implemented("_compute_output_shapes")

    def bind(
        self,
        data_shapes: InputShapes,
        label_shapes: InputShapes | None = None,
        for_training: bool = True,
        inputs_need_grad: bool = False,
        force_rebind: bool = False,
        shared_module: Any = None,
        grad_req: GradReq = "write",
    ) -> None:
        if self._is_already_done("bind", self.binded, force_rebind):
            return
        if grad_req != "write":
            raise UsageError(f"a PythonModule takes only grad_req='write', not {grad_req!r}")
        for names, shapes in ((self._data_names, data_shapes), (self._label_names, label_shapes)):
            if shapes is not None and names != (given := [desc[0] for desc in shapes]):
                raise UsageError(f"the module has the inputs {names}, but was given {given}")
        self.for_training, self.inputs_need_grad = for_training, inputs_need_grad
        self._data_shapes, self._label_shapes = data_shapes, label_shapes
        self._output_shapes = self._compute_output_shapes()

    def get_params(self) -> tuple[dict[str, NDArray], dict[str, NDArray]]:
        return {}, {}

    def init_params(
        self,
        initializer: InitializerFunction | None = DEFAULT_INITIALIZER,
        arg_params: NamedParams | None = None,
        aux_params: NamedParams | None = None,
        allow_missing: bool = False,
        force_init: bool = False,
        allow_extra: bool = False,
    ) -> None:
        """There are no parameters to initialize."""

    def init_optimizer(
        self,
        kvstore: StoreLike = "local",
        optimizer: Optimizer | str = "sgd",
        optimizer_params: OptimizerParams = DEFAULT_OPTIMIZER_PARAMS,
        force_init: bool = False,
    ) -> None:
        """There are no parameters to optimize."""

    def update(self) -> None:
        """There are no parameters to update."""

    def update_metric(self, eval_metric: EvalMetric, labels: Any, pre_sliced: bool = False) -> None:
        if self._label_shapes is not None:
            if pre_sliced:
                raise self._not_implemented("pre-sliced labels")
            eval_metric.update(labels, self.get_outputs())


class PythonLossModule(PythonModule):
    """Passes scores through, and has the gradient `grad_func(scores, labels)`."""

    def __init__(
        self,
        name: str = "pyloss",
        data_names: Sequence[str] = ("data",),
        label_names: Sequence[str] = ("softmax_label",),
        logger: Logger = logging,
        grad_func: Callable[[Any, Any], Any] | None = None,
    ) -> None:
        if (len(data_names), len(label_names)) != (1, 1):
            raise UsageError(f"a loss has one input and one label, not {data_names}, {label_names}")
        super().__init__(data_names, label_names, [f"{name}_output"], logger)
        self._name, self._grad_func = name, grad_func
        self._scores: Any = None
        self._labels: Any = None
        self._scores_grad: Any = None

    def _compute_output_shapes(self) -> Any:
        return [(self._output_names[0], self._data_shapes[0][1])]

    def forward(self, data_batch: Any, is_train: bool | None = None) -> None:
        self._scores = data_batch.data[0]
        if self.for_training if is_train is None else is_train:
            self._labels = data_batch.label[0]

    def backward(self, out_grads: NDArray | Sequence[NDArray] | None = None) -> None:
        if out_grads is not None:
            raise UsageError("a loss ends the chain, and takes no out_grads")
        if not self.for_training:
            raise UsageError("the loss was bound with for_training=False, and has no gradient")
        self._backward_impl()

    def _backward_impl(self) -> None:
        """Set `_scores_grad`."""
        if self._grad_func is None:
            raise NotImplementedError("pass grad_func, or define _backward_impl in a subclass")
        grad = self._grad_func(self._scores, self._labels)
        self._scores_grad = grad if isinstance(grad, NDArray) else nd.array(grad)

    def get_outputs(self, merge_multi_context: bool = True) -> list[Any]:
        return [self._scores if merge_multi_context else [self._scores]]

    def get_input_grads(self, merge_multi_context: bool = True) -> list[Any]:
        return [self._scores_grad if merge_multi_context else [self._scores_grad]]

"""One graph bound on several contexts, each of which takes a slice of every batch."""

from __future__ import annotations

import functools
import itertools
import logging
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import ndarray as nd
from .._array.invoke import run
from .._array.ndarray import NDArray
from .._core.arguments import one_or_many
from .._core.context import Context
from .._core.errors import UsageError
from ..executor import GradReq
from ..io import DataDesc
from ..kvstore.base import total
from ..metric import EvalMetric
from ..monitor import Monitor
from ..symbol import Symbol
from ._annotations import InputShapes, Logger, NamedParams, Placements
from .base_module import as_descs


def _split_input_slice(batch_size: int, work_load_list: Sequence[float]) -> list[slice]:
    """Consecutive slices of a batch, in proportion to the loads. The last takes what is left."""
    whole = sum(work_load_list)
    sizes = [round(load * batch_size / whole) for load in work_load_list[:-1]]
    edges = [0, *itertools.accumulate(sizes), batch_size]
    slices = list(itertools.starmap(slice, itertools.pairwise(edges)))
    if any(part.start >= part.stop for part in slices):
        raise ValueError(f"a batch of {batch_size} is too small for {len(slices)} contexts")
    return slices


def _batch_slice(array: Any, axis: int, part: slice) -> NDArray:
    """A slice along the batch axis, or everything where there is no such axis."""
    if axis < 0 or (part.start == 0 and part.stop == array.shape[axis]):
        return array
    return array[part] if axis == 0 else array.slice_axis(axis, part.start, part.stop)


def _load_general(data: Sequence[Any], targets: Sequence[Any], major_axis: Sequence[int]) -> None:
    """Copy each source to its (slice, array) targets. A list has one part for each of them."""
    for source, places, axis in zip(data, targets, major_axis, strict=False):
        for position, (part, target) in enumerate(places):
            if isinstance(source, (list, tuple)):
                values = source[position]
            elif isinstance(source, NDArray):
                values = _batch_slice(source, axis, part)
            else:
                raise TypeError(f"a batch must hold NDArrays, not {type(source).__name__}")
            if values is not target:
                values.copyto(target)


def _arrays_of(batch: Any, field: str) -> Sequence[Any]:
    """The data or the labels of a batch; for a list of batches, a tuple of parts for each."""
    if isinstance(batch, list):
        return list(zip(*(getattr(part, field) or () for part in batch), strict=True))
    return getattr(batch, field, None) or ()


def _merge_multi_context(outputs: Sequence[Any], major_axis: Sequence[int]) -> list[NDArray]:
    """Each output's parts joined along its batch axis, on the first context."""

    def joined(parts: Sequence[NDArray], axis: int) -> NDArray:
        if axis < 0 or len(parts) == 1:
            return parts[0]
        moved = (part.as_in_context(parts[0].context) for part in parts)
        return run("Concat", *moved, dim=axis, num_args=len(parts))

    return list(map(joined, outputs, major_axis))


def _placements(group2ctxs: Placements, count: int) -> list[Any]:
    """A group2ctx for each of `count` contexts."""

    def one_each(what: str, items: Any) -> list[Any]:
        items = list(one_or_many(items))
        if len(items) not in (1, count):
            raise UsageError(f"{what} has {len(items)} entries for {count} contexts")
        return items * (count // len(items))

    if not isinstance(group2ctxs, Mapping):
        return one_each("group2ctxs", group2ctxs)
    columns = {name: one_each(f"group {name}", ctxs) for name, ctxs in group2ctxs.items()}
    return [{name: ctxs[i] for name, ctxs in columns.items()} for i in range(count)]


class DataParallelExecutorGroup:
    """An executor for each context. The `*_arrays` lists have, for each name, one by context."""

    def __init__(
        self,
        symbol: Symbol,
        contexts: Sequence[Context],
        workload: Sequence[float],
        data_shapes: InputShapes,
        label_shapes: InputShapes,
        param_names: Sequence[str],
        for_training: bool,
        inputs_need_grad: bool,
        shared_group: Any = None,
        logger: Logger = logging,
        fixed_param_names: Sequence[str] | None = None,
        grad_req: GradReq = "write",
        state_names: Sequence[str] | None = None,
        group2ctxs: Placements = None,
    ) -> None:
        self.symbol, self.contexts, self.workload, self.logger = symbol, contexts, workload, logger
        self.for_training, self.inputs_need_grad = for_training, inputs_need_grad
        self.arg_names, self.aux_names = symbol.list_arguments(), symbol.list_auxiliary_states()
        self.param_names, self.state_names = param_names, state_names or []
        self.fixed_param_names = fixed_param_names or []
        self.output_names = symbol.list_outputs()
        self.num_outputs = len(self.output_names)
        layouts = (symbol[i].attr("__layout__") for i in range(self.num_outputs))
        self.output_layouts = list(map(DataDesc.get_batch_axis, layouts))
        self.group2ctxs = _placements(group2ctxs, len(contexts))
        self.grad_req = self._grad_reqs(grad_req if for_training else "null", data_shapes)
        self.shared_data_arrays: list[dict[str, NDArray]] = (
            shared_group.shared_data_arrays if shared_group else [{} for _ in contexts]
        )
        self.execs: list[Any] = []
        self._default_execs: list[Any] = []
        self.bind_exec(data_shapes, label_shapes, shared_group)
        outputs = [x for executor in self.execs for x in executor.outputs if x.dtype is not None]
        self._total_exec_bytes = sum(x.size * np.dtype(x.dtype).itemsize for x in outputs)

    def _grad_reqs(self, grad_req: GradReq, data_shapes: InputShapes) -> dict[str, str]:
        if isinstance(grad_req, (list, tuple)):
            if len(grad_req) != len(self.arg_names):
                raise UsageError(f"grad_req has {len(grad_req)} items for {self.arg_names}")
            return dict(zip(self.arg_names, grad_req, strict=True))
        if not isinstance(grad_req, (str, Mapping)):
            raise ValueError(f"grad_req must be a str, a list or a dict, not {grad_req!r}")
        usual, special = (grad_req, {}) if isinstance(grad_req, str) else ("write", grad_req)
        learned = set(self.param_names) - set(self.fixed_param_names)
        learned.update(desc[0] for desc in data_shapes if self.inputs_need_grad)
        return {name: usual if name in learned else "null" for name in self.arg_names} | {**special}

    # Binding

    def decide_slices(self, data_shapes: Sequence[DataDesc]) -> list[int]:
        """The batch axis of each input. The first that has one sets the batch size and slices."""
        axes = [DataDesc.get_batch_axis(desc.layout) for desc in data_shapes]
        for (name, shape), axis in zip(data_shapes, axes, strict=True):
            if axis >= 0 and self.batch_size is None:
                self.batch_size: Any = shape[axis]
                self.slices = _split_input_slice(shape[axis], self.workload)
            elif axis >= 0 and shape[axis] != self.batch_size:
                raise UsageError(
                    f"{name} has shape {shape}, but the batch size is {self.batch_size}"
                )
        return axes

    def bind_exec(
        self,
        data_shapes: InputShapes,
        label_shapes: InputShapes,
        shared_group: Any = None,
        reshape: bool = False,
    ) -> None:
        """Make the executors, or with `reshape` derive them from the first that were made."""
        data, labels = as_descs(data_shapes), as_descs(label_shapes)
        self.batch_size, self.slices = None, [slice(0, 0)] * len(self.contexts)
        data_axes, label_axes = self.decide_slices(data), self.decide_slices(labels or [])
        inputs = list(zip(data + (labels or []), data_axes + label_axes, strict=True))
        executors = []
        for i, part in enumerate(self.slices):
            shapes = {
                name: tuple(part.stop - part.start if k == axis else n for k, n in enumerate(shape))
                for (name, shape), axis in inputs
            }
            if reshape:
                executors.append(self._default_execs[i].reshape(allow_up_sizing=True, **shapes))
            else:
                executors.append(self._bind(i, shapes, data, labels or [], shared_group))
        self.execs = executors
        self._default_execs = self._default_execs if reshape else list(executors)
        self.data_shapes, self.label_shapes = data, labels
        self.data_layouts, self.label_layouts = data_axes, label_axes
        self.data_names, self.label_names = ([x.name for x in y or ()] for y in (data, labels))
        self._collect_arrays()

    def _bind(self, i: int, shapes: Any, data: Any, labels: Any, shared_group: Any) -> Any:
        attrs = self.symbol.attr_dict()
        # A data variable's own dtype wins over the iterator's.
        open_typed = [x for x in data if attrs.get(x.name, {}).get("__dtype__", "-1") == "-1"]
        return self.symbol.simple_bind(
            self.contexts[i],
            self.grad_req,
            {desc.name: desc.dtype for desc in open_typed + labels},
            group2ctx=self.group2ctxs[i],
            shared_arg_names=self.param_names,
            shared_exec=shared_group and shared_group.execs[i],
            shared_buffer=self.shared_data_arrays[i],
            **shapes,
        )

    def _across(self, table: str, names: Sequence[str]) -> list[list[Any]]:
        tables = [getattr(executor, table) for executor in self.execs]
        return [[each[name] for each in tables if name in each] for name in names]

    def _collect_arrays(self) -> None:
        arguments = functools.partial(self._across, "arg_dict")
        gradients = functools.partial(self._across, "grad_dict")

        def with_slices(names: Sequence[str]) -> Any:
            return [list(zip(self.slices, arrays, strict=False)) for arrays in arguments(names)]

        self.data_arrays = with_slices(self.data_names)
        self.label_arrays = None if self.label_shapes is None else with_slices(self.label_names)
        self.param_arrays = arguments(self.param_names)
        self.state_arrays = arguments(self.state_names)
        self.aux_arrays = self._across("aux_dict", self.aux_names)
        self.grad_arrays: Any = gradients(self.param_names) if self.for_training else None
        self.input_grad_arrays = gradients(self.data_names) if self.inputs_need_grad else None

    def reshape(self, data_shapes: InputShapes, label_shapes: InputShapes) -> None:
        """Take inputs of other shapes, with the same parameters."""
        if (data_shapes, label_shapes) != (self.data_shapes, self.label_shapes):
            self.bind_exec(data_shapes, label_shapes, reshape=True)

    def install_monitor(self, mon: Monitor) -> None:
        """Let a Monitor watch every executor."""
        for executor in self.execs:
            mon.install(executor)

    # Parameters and states

    def set_params(
        self,
        arg_params: NamedParams | None,
        aux_params: NamedParams | None,
        allow_extra: bool = False,
    ) -> None:
        """Copy arrays to every context."""
        for executor in self.execs:
            executor.copy_params_from(arg_params or {}, aux_params, allow_extra)

    def get_params(self, arg_params: dict[str, NDArray], aux_params: dict[str, NDArray]) -> None:
        """Copy the mean over the contexts into the arrays of these dicts."""
        for params, names, arrays in (
            (arg_params, self.param_names, self.param_arrays),
            (aux_params, self.aux_names, self.aux_arrays),
        ):
            for name, copies in zip(names, arrays, strict=True):
                mean = total(copies) / len(copies) if len(copies) > 1 else copies[0]
                if name not in params:
                    params[name] = nd.zeros(mean.shape, Context("cpu"), mean.dtype, mean.stype)
                mean.copyto(params[name])

    def get_states(self, merge_multi_context: bool = True) -> list[Any]:
        """The state arrays."""
        if merge_multi_context:
            return _merge_multi_context(self.state_arrays, [0] * len(self.state_arrays))
        return self.state_arrays

    def set_states(self, states: Any = None, value: float | None = None) -> None:
        """Copy `states` into the state arrays, or fill them with `value`."""
        if (states is None) == (value is None):
            raise UsageError("set_states takes either states or value")
        if states is None:
            for array in itertools.chain(*self.state_arrays):
                array[:] = value
            return
        targets = [list(zip(_extents(x, 0), x, strict=True)) for x in self.state_arrays]
        _load_general(states, targets, [0] * len(targets))

    # Running

    def forward(self, data_batch: Any, is_train: bool | None = None) -> None:
        """Load a batch, and run every executor."""
        _load_general(_arrays_of(data_batch, "data"), self.data_arrays, self.data_layouts)
        if self.label_arrays:
            _load_general(_arrays_of(data_batch, "label"), self.label_arrays, self.label_layouts)
        for executor in self.execs:
            executor.forward(is_train=self.for_training if is_train is None else is_train)

    def backward(self, out_grads: NDArray | Sequence[NDArray] | None = None) -> None:
        """Run every executor backward, with its share of `out_grads`."""
        if not self.for_training:
            raise UsageError("backward needs a module that was bound with for_training=True")
        shares: list[list[NDArray]] = [[] for _ in self.execs]
        grads = () if out_grads is None else one_or_many(out_grads)
        for index, (grad, axis) in enumerate(zip(grads, self.output_layouts, strict=False)):
            outputs = [executor.outputs[index] for executor in self.execs]
            for share, output, part in zip(shares, outputs, _extents(outputs, axis), strict=True):
                share.append(_batch_slice(grad, axis, part).as_in_context(output.context))
        for executor, share in zip(self.execs, shares, strict=True):
            executor.backward(share)

    def get_outputs(
        self, merge_multi_context: bool = True, begin: int = 0, end: int | None = None
    ) -> list[Any]:
        """The outputs from `begin` until before `end`."""
        parts = zip(*(executor.outputs[begin:end] for executor in self.execs), strict=True)
        if merge_multi_context:
            return _merge_multi_context(list(parts), self.output_layouts[begin:end])
        return list(map(list, parts))

    def get_output_shapes(self) -> list[tuple[str, tuple[int, ...]]]:
        """The name and the shape of each merged output."""
        shapes = [
            tuple(
                _extents(parts, k)[-1].stop if k == axis else n
                for k, n in enumerate(parts[0].shape)
            )
            for parts, axis in zip(self.get_outputs(False), self.output_layouts, strict=True)
        ]
        return list(zip(self.output_names, shapes, strict=True))

    def get_input_grads(self, merge_multi_context: bool = True) -> list[Any]:
        """The gradients for the data."""
        if self.input_grad_arrays is None:
            raise UsageError("input gradients need a module bound with inputs_need_grad=True")
        if merge_multi_context:
            return _merge_multi_context(self.input_grad_arrays, self.data_layouts)
        return self.input_grad_arrays

    def update_metric(self, eval_metric: EvalMetric, labels: Any, pre_sliced: bool = False) -> None:
        """Update a metric once for each context, with its outputs and its share of the labels."""
        for i, (executor, part) in enumerate(zip(self.execs, self.slices, strict=True)):
            share = (labels[i] if pre_sliced else labels) or ()
            # A graph with no label inputs can still be scored against the batch's labels.
            names: Sequence[Any] = self.label_names or range(len(share))
            if not pre_sliced and self.batch_size is not None:
                axes = self.label_layouts or [0] * len(share)
                share = [_batch_slice(x, axis, part) for x, axis in zip(share, axes, strict=False)]
            outputs = dict(zip(self.output_names, executor.outputs, strict=True))
            eval_metric.update_dict(dict(zip(names, share, strict=False)), outputs)


def _extents(parts: Sequence[NDArray], axis: int) -> list[slice]:
    """Where each of `parts` lies once they are joined along `axis`."""
    edges = itertools.accumulate((part.shape[axis] for part in parts), initial=0)
    return list(itertools.starmap(slice, itertools.pairwise(edges)))

"""Running a user's CustomOpProp and CustomOp, which work on arrays, as an operator on tensors."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from .._core import dtypes
from .._core.errors import MXNetError
from .._core.places import Place
from .._core.state import state
from .._ops.custom import Definition
from .._ops.framework.cells import ShapeCell, TypeCell, known
from .._ops.framework.registry import Site
from .._ops.framework.rules import Shapes, Types, declared
from .._ops.proxies import new_proxy, proxy_of, save_object, saved_object, with_proxy
from .._ops.sparse import gradients
from .._ops.sparse.layout import Operand
from .._ops.tensor.conversion import convert
from . import saving
from .base import wrap, wrap_contents
from .dialects import in_mode


@contextlib.contextmanager
def _reporting_failure(op_type: str, method: str) -> Iterator[None]:
    """Report a failure of the user's code as MXNet's error, with the user's traceback behind it."""
    try:
        yield
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise MXNetError(f"{method} of the custom operator {op_type!r} failed: {cause}") from error


@contextlib.contextmanager
def _user_code_modes(place: Place, training: bool, modes: tuple[bool, bool]) -> Iterator[None]:
    """The modes that the user's code runs in. On a GPU, backward has a thread of its own."""
    outer = state.recording, state.training, state.np_shape, state.np_array
    state.recording, state.training, state.np_shape, state.np_array = False, training, *modes
    try:
        with place.context:
            yield
    finally:
        state.recording, state.training, state.np_shape, state.np_array = outer


def _read_only(contents: Operand, place: Place, stype: str | None = None) -> Any:
    if isinstance(contents, Tensor):
        array = wrap(contents.data.to_dense().contiguous(), place)
    else:
        array = wrap_contents(contents.data, place)
    array = array if stype in (None, array.stype) else array.tostype(stype)
    array.writable = False
    return array


class PropDefinition(Definition):
    """The definition that an instance of a CustomOpProp subclass gives."""

    def __init__(self, op_type: str, prop_class: Any, options: Mapping[str, Any]) -> None:
        with _reporting_failure(op_type, prop_class.__name__):
            self.prop = prop = prop_class(**options)
            names = prop.list_arguments(), prop.list_outputs(), prop.list_auxiliary_states()
            super().__init__(op_type, *map(tuple, names))

    def ask(self, method: str, given: Sequence[Any]) -> tuple[list[Any], list[Any]]:
        """What an `infer_*` method says of the inputs, states included, and of the outputs."""
        with _reporting_failure(self.op_type, method):
            parts = list(getattr(self.prop, method)(list(given[: len(self.arguments)])))
            parts += [[]] * (len(parts) == 2)
            found = [len(part) for part in parts]
            wanted = [len(self.arguments), len(self.outputs), len(self.auxiliary)]
            if found != wanted:
                raise ValueError(f"it must return lists of the lengths {wanted}, not {found}")
        return [*parts[0], *parts[2]], list(parts[1])

    def _inference_results(
        self, method: str, inputs: Sequence[ShapeCell | TypeCell], given: Sequence[Any]
    ) -> list[Any]:
        """An answer for each input and output, or none if it was too early to ask."""
        try:
            for_inputs, for_outputs = self.ask(method, given)
        except MXNetError:
            if inputs and not inputs[0].complete:
                return []
            raise
        return for_inputs + for_outputs

    def infer_shapes(self, inputs: Shapes, outputs: Shapes) -> None:
        given = [[n if known(n) else -1 for n in x.dims] if x.ranked else [] for x in inputs]
        answers = self._inference_results("infer_shape", inputs, given)
        for cell, shape in zip((*inputs, *outputs), answers, strict=False):
            with _reporting_failure(self.op_type, "infer_shape"):
                dims = declared([max(size, -1) for size in shape])
            # In NumPy shape mode, a shape that was not known comes back looking like a scalar's.
            if dims is not None and (dims or cell.ranked or all(x.ranked for x in inputs)):
                cell.unify(dims)

    def infer_types(self, inputs: Types, outputs: Types) -> None:
        given = [dtypes.NUMPY[cell.dtype] if cell.complete else None for cell in inputs]
        answers = self._inference_results("infer_type", inputs, given)
        for cell, dtype in zip((*inputs, *outputs), answers, strict=False):
            if dtype is not None:
                cell.unify(dtypes.to_torch(dtype))

    def run(self, inputs: Sequence[Operand], training: bool, site: Site) -> Sequence[Operand]:
        count = len(self.arguments)
        arguments = [gradients.dense(x) if site.in_graph else x for x in inputs[:count]]
        states = [wrap_contents(x, site.place) for x in inputs[count:]]
        run = Run(self, site, [*(_read_only(x, site.place) for x in arguments), *states])
        run.forward(training)
        proxies = _CustomFunction.apply(run, *map(proxy_of, arguments))
        pairs = zip(run.out_data, proxies, strict=True)
        results = [with_proxy(array._contents, proxy) for array, proxy in pairs]
        return list(map(gradients.dense, results)) if site.in_graph else results


def _layouts(definition: PropDefinition, inputs: Sequence[Any]) -> list[tuple[Any, torch.dtype]]:
    """The shape and the dtype of each output."""
    shapes = [ShapeCell() for _ in definition.outputs]
    types = [TypeCell() for _ in definition.outputs]
    definition.infer_shapes([ShapeCell(x.shape) for x in inputs], shapes)
    definition.infer_types([TypeCell(dtypes.to_torch(x.dtype)) for x in inputs], types)
    for name, shape, dtype in zip(definition.outputs, shapes, types, strict=True):
        if not (shape.complete and dtype.complete):
            raise MXNetError(
                f"the custom operator {definition.op_type!r} must infer its output {name} in "
                f"full, but gives the shape {shape} and the dtype {dtype}"
            )
    return [(shape.dims, dtype.dtype) for shape, dtype in zip(shapes, types, strict=True)]


class Run:
    """One forward pass of a custom operator, and the arrays that its backward pass will see."""

    def __init__(self, definition: PropDefinition, site: Site, arrays: Sequence[Any]) -> None:
        self.definition, self.place = definition, site.place
        self.modes = state.np_shape, state.np_array
        count = len(definition.arguments)
        self.in_data, self.aux = list(arrays[:count]), list(arrays[count:])
        key = [(x.shape, x.dtype, x.stype) for x in arrays]
        if site.memory.get("key") != key:
            layouts = _layouts(definition, arrays)
            stypes = definition.ask("infer_storage_type", [x.stype for x in arrays])[1]
            shapes = [list(x.shape) for x in arrays]
            flags = [dtypes.FLAG[dtypes.to_torch(x.dtype)] for x in arrays]
            with (
                _reporting_failure(definition.op_type, "create_operator"),
                self._modes(state.training),
            ):
                op = definition.prop.create_operator(self.place.context, shapes, flags)
            site.memory.update(key=key, op=op, outputs=list(zip(stypes, layouts, strict=True)))
        self.op = site.memory["op"]
        self.out_data = [
            saving.zeros(stype, shape, dtype, self.place)
            for stype, (shape, dtype) in site.memory["outputs"]
        ]

    def _modes(self, training: bool) -> contextlib.AbstractContextManager[None]:
        return _user_code_modes(self.place, training, self.modes)

    def forward(self, training: bool) -> None:
        """Fill `out_data`."""
        self.training = training
        with _reporting_failure(self.definition.op_type, "forward"), self._modes(training):
            self.op.forward(
                is_train=training,
                req=["write"] * len(self.out_data),
                in_data=in_mode(list(self.in_data)),
                out_data=in_mode(list(self.out_data)),
                aux=in_mode(list(self.aux)),
            )

    def _gradient_storage(self) -> tuple[Sequence[str], Sequence[str]]:
        """The storage types of the output gradients and of the input gradients."""
        inputs, outputs, aux = (
            [x.stype for x in xs] for xs in (self.in_data, self.out_data, self.aux)
        )
        if set(inputs + outputs) == {"default"}:
            return outputs, inputs
        with _reporting_failure(self.definition.op_type, "infer_storage_type_backward"):
            # An output's gradient is offered in the storage of that output.
            answer = self.definition.prop.infer_storage_type_backward(
                list(outputs), inputs, outputs, ["undefined"] * len(inputs), aux
            )
        return answer[0], answer[3]

    def backward(self, grads: Sequence[Tensor], wanted: Sequence[bool]) -> list[Tensor | None]:
        """The gradient of each argument that wants one."""
        out_stypes, in_stypes = self._gradient_storage()
        out_grad = [
            _read_only(convert(grad, output._contents.dtype), self.place, stype)
            for grad, output, stype in zip(grads, self.out_data, out_stypes, strict=True)
        ]
        in_grad = [
            saving.zeros(stype, x.shape, dtypes.to_torch(x.dtype), self.place)
            for x, stype in zip(self.in_data, in_stypes, strict=True)
        ]
        with _reporting_failure(self.definition.op_type, "backward"), self._modes(self.training):
            self.op.backward(
                req=["write" if each else "null" for each in wanted],
                out_grad=in_mode(out_grad),
                in_data=in_mode(list(self.in_data)),
                out_data=in_mode(list(self.out_data)),
                in_grad=in_mode(list(in_grad)),
                aux=in_mode(list(self.aux)),
            )
        return [
            x._contents.to_dense().to(new_proxy(x._contents).dtype) if each else None
            for x, each in zip(in_grad, wanted, strict=True)
        ]


class _CustomFunction(torch.autograd.Function):
    """Puts outputs that are already computed into PyTorch's graph."""

    @staticmethod
    def forward(ctx: Any, run: Run, *arguments: Tensor) -> tuple[Tensor, ...]:
        save_object(ctx, (run, arguments))
        return tuple(new_proxy(array._contents) for array in run.out_data)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor | None, ...]:
        run, arguments = saved_object(ctx)
        results = run.backward(grads, ctx.needs_input_grad[1:])
        if torch.is_grad_enabled():
            sources = *arguments, *grads
            results = [x if x is None else _FirstOrderOnly.apply(x, *sources) for x in results]
        return None, *results


class _FirstOrderOnly(torch.autograd.Function):
    """Keeps a gradient that the user computed from passing for a constant."""

    @staticmethod
    def forward(ctx: Any, grad: Tensor, *sources: Tensor) -> Tensor:
        return grad.data

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> None:
        raise MXNetError("Custom has no second-order gradient")

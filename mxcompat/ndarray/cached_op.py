"""CachedOp: a symbol that is called like an operator."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import torch

from .._array import tape
from .._array.base import check_places, wrap
from .._array.invoke import execute
from .._array.ndarray import NDArray
from .._array.outputs import as_list
from .._core.errors import MXNetError
from .._core.handles import Handled
from .._core.places import Place, place_of
from .._core.state import state
from .._graph.common_subexpressions import eliminate_common_subexpressions
from .._graph.loss_heads import is_loss_head
from .._graph.monitoring import Observer, monitor
from .._graph.nested import check_flags, recorded_as
from .._graph.nodes import Graph
from .._graph.plan import Plans
from .._graph.storage_types import SparsePlans


class CachedOp(Handled):
    """Runs `sym` on arrays given in the order of its `list_inputs()`, as one node on the tape."""

    def __init__(self, sym: Any, flags: Iterable[tuple[str, Any]] = ()) -> None:
        settings = dict(flags)
        check_flags(settings)
        self.is_np_sym: bool = sym._numpy
        self._graph: Graph = sym._graph.copy()
        self._op = recorded_as(self._graph, settings)
        self._has_loss_head = any(map(is_loss_head, self._graph.nodes))
        self._make_plans()

    def _make_plans(self, observer: Observer | None = None) -> None:
        graph = eliminate_common_subexpressions(self._graph)
        self._plans, self._sparse = Plans(graph, observer), SparsePlans(graph, observer)

    def _register_op_hook(self, callback: Callable[..., Any], monitor_all: bool = False) -> None:
        """Have `callback(name, operator, handle)` see each output, and each input if asked."""

        def report(name: str, node: Any, tensor: torch.Tensor, place: Place) -> None:
            array = wrap(tensor.data.contiguous(), place)
            callback(name.encode(), node.op.name.encode(), array.handle.value)

        self._make_plans(monitor(report, monitor_all, with_variables=False))

    def __call__(self, *args: NDArray, out: Any = None, name: str | None = None) -> Any:
        """The outputs: an array, or a list of several. `name` is for code shared with `sym`."""
        place = args[0]._place.results if args else place_of()
        check_places("the graph", place, args)
        operands = [array._contents for array in args]
        is_sparse = self._sparse.always or any(array._is_sparse for array in args)
        plan = (self._sparse if is_sparse else self._plans).find(operands, place)
        recorded = state.recording and any(map(tape.on_tape, args))
        outputs = as_list(
            execute(lambda *xs: plan(xs, state.training, recorded), self._op, args, operands, place)
        )
        if self._has_loss_head:
            tape.mark_loss_head(outputs)
        if self.is_np_sym:
            outputs = [output.as_np_ndarray() for output in outputs]
        if out is None:
            return outputs[0] if len(outputs) == 1 else list(outputs)
        if len(as_list(out)) != len(outputs):
            raise MXNetError(
                f"the graph has {len(outputs)} output(s), but out holds another number"
            )
        for output, target in zip(outputs, as_list(out), strict=True):
            output.copyto(target)
        return out

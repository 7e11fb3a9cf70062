"""CachedOp: a symbol that is called like an operator."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch

from .._array import tape
from .._array.base import ensure_owned, wrap
from .._array.invoke import as_list, check_places
from .._array.ndarray import NDArray
from .._array.sparse.dispatch import run_on_contents
from .._core.errors import MXNetError
from .._core.handles import Handled
from .._core.places import Place, place_of
from .._core.state import state
from .._graph.common_subexpressions import eliminate_common_subexpressions
from .._graph.monitoring import Observer, monitor
from .._graph.nested import check_flags, recorded_as
from .._graph.nodes import Graph
from .._graph.plan import Plans
from .._graph.storage_types import SparsePlans


class CachedOp(Handled):
    """Runs `sym` on arrays given in the order of its `list_inputs()`, as one step on the tape."""

    def __init__(self, sym: Any, flags: Iterable[tuple[str, Any]] = ()) -> None:
        settings = dict(flags)
        check_flags(settings)
        self.is_np_sym: bool = sym._numpy
        self._graph: Graph = sym._graph.copy()
        self._op = recorded_as(self._graph, settings)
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

    def _run_dense(self, args: Sequence[NDArray], place: Place) -> list[Any]:
        tracked = tape.track(args) if state.recording else None
        tensors = tracked[0] if tracked else [array._data for array in args]
        results = self._plans.find(tensors, place)(tensors, state.training, tracked is not None)
        taken = list(tensors)
        with torch.set_grad_enabled(tracked is not None):
            for result in results:
                taken.append(ensure_owned(result, taken))
        results = taken[len(tensors) :]
        outputs = [wrap(result.data, place) for result in results]
        if tracked:
            tape.record(tape.Node(self._op, tracked[1]), outputs, results)
        return outputs

    def __call__(self, *args: NDArray, out: Any = None, name: str | None = None) -> Any:
        """The outputs: an array, or a list of several. `name` is for code shared with `sym`."""
        place = args[0]._place.results if args else place_of()
        check_places("the graph", place, args)
        if self._sparse.always or any(array._is_sparse for array in args):
            run = functools.partial(self._sparse.run, place)
            outputs = run_on_contents(run, args, self._op, place)
        else:
            outputs = self._run_dense(args, place)
        if self.is_np_sym:
            outputs = [output.as_np_ndarray() for output in outputs]
        if out is None:
            return outputs[0] if len(outputs) == 1 else outputs
        if len(as_list(out)) != len(outputs):
            raise MXNetError(
                f"the graph has {len(outputs)} output(s), but out holds another number"
            )
        for output, target in zip(outputs, as_list(out), strict=True):
            output.copyto(target)
        return out

"""Loops and branches in graphs. Each body is called once, on placeholders, to build a subgraph."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .._array import loops
from .._graph.cutting import SCOPE_KEY, cut
from .._graph.nodes import Entry, Node
from ..attribute import AttrScope
from .core import Symbol
from .functions import call, symbol_of
from .symbol import var


def _ungrouped(tree: Any) -> Any:
    """`tree` with a list in place of each symbol that has several outputs."""
    if isinstance(tree, (list, tuple)):
        return [_ungrouped(item) for item in tree]
    return list(tree) if isinstance(tree, Symbol) and len(tree) > 1 else tree


def _entries(tree: Any, what: str) -> list[Entry]:
    return [entry for symbol in loops.leaves(tree, Symbol, what) for entry in symbol._outputs]


def _shaped_like(tree: Any, entries: Sequence[Entry]) -> Any:
    return loops.shaped_like(_ungrouped(tree), (symbol_of([entry]) for entry in entries))


class _Body(AttrScope):
    """The scope in which one subgraph is built."""

    def __init__(self, name: str) -> None:
        around = AttrScope._current.value.get(None).get(SCOPE_KEY)
        name = f"{around}${name}" if around else name
        self.name = f"{name}{self._subgraph_names[name]}"
        self._subgraph_names[name] += 1
        super().__init__(**{SCOPE_KEY: self.name})
        self.placeholders: list[Node] = []

    def stand_ins(self, tree: Any, what: str) -> Any:
        """A placeholder for each symbol in `tree`."""
        made = [var(f"{node.name}-{output}")._outputs[0] for node, output in _entries(tree, what)]
        self.placeholders += [entry.node for entry in made]
        return _shaped_like(tree, made)

    def finish(self, outputs: Sequence[Entry], states: Sequence[Entry] = ()) -> None:
        """Set `graph`, and `sources`: for each of its variables, what that stands for."""
        results, taken = [], {entry.node for entry in outputs}
        for index, entry in enumerate((*outputs, *states)):
            # MXNet needs each output to be computed inside the subgraph, into memory of its own.
            node = entry.node
            shared = index >= len(outputs) and node in taken
            if node.op is None or node.attrs.get(SCOPE_KEY) != self.name or shared:
                entry = call("identity", symbol_of([entry]))._outputs[0]
            results.append(entry)
        graph, self.sources = cut(results, self.name, self.placeholders)
        self.graph = symbol_of(graph.outputs)

    def positions(self, error: type[Exception]) -> list[int]:
        """Where each placeholder is among the subgraph's variables."""
        for node in self.placeholders:
            if Entry(node) not in self.sources:
                name = node.name.rpartition("-")[0]
                raise error(f"the body of {self.name} must use each of its inputs, but not {name}")
        return [self.sources.index(Entry(node)) for node in self.placeholders]


def _node(op: str, bodies: Sequence[_Body], inputs: Sequence[Entry], **params: Any) -> list[Entry]:
    graphs = [body.graph for body in bodies]
    return list(call(op, *graphs, *(symbol_of([entry]) for entry in inputs), **params)._outputs)


def foreach(
    body: Callable[[Any, Any], Any], data: Any, init_states: Any, name: str = "foreach"
) -> tuple[Any, Any]:
    """A loop of `outputs, states = body(slices, states)` along the first axis of `data`.

    Each of these may be a symbol or nested lists of symbols. Returns the outputs, stacked, and
    the last states.
    """
    sequences, states = _entries(data, "data"), _entries(init_states, "init_states")
    with _Body(name) as loop:
        given = loop.stand_ins(data, "data"), loop.stand_ins(init_states, "init_states")
        outputs, after = body(*given)
        stacked, carried = _entries(outputs, "the outputs"), _entries(after, "the states")
        blank = [None] * max(len(states), len(carried))
        if loops.shaped_like(_ungrouped(after), blank) != loops.shaped_like(given[1], blank):
            raise AssertionError("body must return its states nested as init_states are")
        loop.finish(stacked, carried)
    locs = loop.positions(AssertionError)
    others = [i for i in range(len(loop.sources)) if i not in locs]
    results = _node(
        "_foreach",
        [loop],
        sequences + states + [loop.sources[i] for i in others],
        num_outputs=len(stacked) + len(carried),
        num_out_data=len(stacked),
        in_data_locs=locs[: len(sequences)],
        in_state_locs=locs[len(sequences) :],
        remain_locs=others,
    )
    return _shaped_like(outputs, results), _shaped_like(after, results[len(stacked) :])


def _number(keys: Sequence[Sequence[Any]]) -> tuple[list[Any], list[list[int]]]:
    """The distinct keys of all subgraphs' variables, and each variable's position among them."""
    positions: dict[Any, int] = {}
    locs = [[positions.setdefault(key, len(positions)) for key in each] for each in keys]
    return list(positions), locs


def while_loop(
    cond: Callable[..., Any],
    func: Callable[..., Any],
    loop_vars: Any,
    max_iterations: Any = None,
    name: str = "while_loop",
) -> tuple[Any, Any]:
    """A loop of `outputs, loop_vars = func(*loop_vars)` for as long as `cond(*loop_vars)` holds.

    Returns the outputs, stacked and padded with zeros to `max_iterations` rows, and the last loop
    variables.
    """
    limit = loops.iteration_limit(max_iterations, loop_vars)
    initial = _entries(loop_vars, "loop_vars")
    with _Body(f"{name}_cond") as test:
        verdict = cond(*loops.as_arguments(test.stand_ins(loop_vars, "loop_vars")))
        if not isinstance(verdict, Symbol) or len(verdict) != 1:
            raise ValueError(f"cond must return a Symbol with one output, not {verdict!r}")
        test.finish(verdict._outputs)
    with _Body(f"{name}_func") as loop:
        given = loops.as_arguments(loop.stand_ins(loop_vars, "loop_vars"))
        outputs, after = loops.take_step(func, given)
        stacked, carried = _entries(outputs, "the outputs"), _entries(after, "the loop variables")
        loop.finish(stacked + carried)

    def key(body: _Body, source: Entry) -> tuple[Entry, Any]:
        # The two share only the loop variables. Whatever else they read is constant.
        if source.node not in body.placeholders:
            return source, body
        index = body.placeholders.index(source.node)
        return initial[index], index

    keys, locs = _number([[key(body, x) for x in body.sources] for body in (test, loop)])
    results = _node(
        "_while_loop",
        [test, loop],
        [entry for entry, _ in keys],
        max_iterations=limit,
        cond_input_locs=locs[0],
        func_input_locs=locs[1],
        func_var_locs=loop.positions(ValueError),
        num_out_data=len(stacked),
        num_outputs=len(stacked) + len(carried),
    )
    return _shaped_like(outputs, results), _shaped_like(loop_vars, results[len(stacked) :])


def cond(
    pred: Symbol, then_func: Callable[[], Any], else_func: Callable[[], Any], name: str = "cond"
) -> Any:
    """The symbols of `then_func()` where the one element of `pred` is not 0, else `else_func()`."""
    bodies, trees = [], []
    for part, build in (("pred", lambda: pred), ("then", then_func), ("else", else_func)):
        with _Body(f"{name}_{part}") as body:
            trees.append(build())
            body.finish(_entries(trees[-1], f"the {part} part of cond"))
        bodies.append(body)
    counts = [len(body.graph) for body in bodies]
    if counts[0] != 1 or counts[1] != counts[2]:
        raise ValueError(f"pred needs one output, and both branches as many; they have {counts}")
    inputs, locs = _number([body.sources for body in bodies])
    results = _node(
        "_cond",
        bodies,
        inputs,
        cond_input_locs=locs[0],
        then_input_locs=locs[1],
        else_input_locs=locs[2],
        num_outputs=counts[1],
    )
    return _shaped_like(trees[1], results)

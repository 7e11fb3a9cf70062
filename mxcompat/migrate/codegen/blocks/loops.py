"""Rolling an unrolled recurrence back into a loop.

The calls of one layer with shared weights mark the steps. A column holds the statement that each
step has for one purpose, and columns are grown from those calls along the values that they read
and write. A column stays only if each of its operands is one of the kinds that a loop can express.
"""

from __future__ import annotations

import ast
import dataclasses
import itertools
from collections.abc import Hashable, Sequence

from .. import text
from ..method import Method, Statement, substitute
from .dataflow import Dataflow, progression, rewrite

_FEWEST_STEPS = 3

Column = tuple[Statement, ...]


def _purpose(flow: Dataflow, statement: Statement) -> Hashable:
    """What must be the same in each step: the expression, and the very weights."""
    layers = [x.identity for x in flow.members([statement])]
    return flow.outline(statement).text, *layers


def _operand_columns(flow: Dataflow, column: Column) -> list[tuple[str, ...]]:
    return list(zip(*(flow.outline(x).values for x in column), strict=True))


def _result_columns(column: Column) -> list[tuple[str, ...]]:
    return list(zip(*(x.targets for x in column), strict=True))


def _grow(flow: Dataflow, calls: Column) -> list[Column]:
    columns, taken = [calls], set(calls)

    def accept(found: Sequence[Statement | None]) -> None:
        column = tuple(x for x in found if x and x not in taken and flow.is_movable(x))
        if len(set(column)) == len(calls) and len({_purpose(flow, x) for x in column}) == 1:
            columns.append(column)
            taken.update(column)

    def reader_like(model: Statement, slot: int, value: str) -> Statement | None:
        alike = (x for x in flow.readers[value] if _purpose(flow, x) == _purpose(flow, model))
        return next((x for x in alike if x not in taken and flow.operands(x)[slot] == value), None)

    # Forward first: going back from a state would lead into the step before.
    for column in columns:
        for values in _result_columns(column):
            for last in flow.readers[values[-1]]:
                if flow.is_movable(last):
                    slot = flow.operands(last).index(values[-1])
                    accept([reader_like(last, slot, value) for value in values])
    for column in columns:
        for values in _operand_columns(flow, column):
            accept([flow.producer.get(value) for value in values])
    return columns


def _dependents(flow: Dataflow, members: set[Statement]) -> set[Statement]:
    """`members`, and all that needs their results."""
    found = set(members)
    for statement in flow.statements:
        if any(flow.producer.get(name) in found for name in flow.operands(statement)):
            found.add(statement)
    return found


def _prune(flow: Dataflow, columns: list[Column]) -> list[Column]:
    """The columns whose operands come from the same step, the one before, or before the loop."""
    while True:
        late = _dependents(flow, {x for column in columns for x in column})
        results = {values for column in columns for values in _result_columns(column)}
        states = {values[:-1] for values in results}
        kept = []
        for column in columns:
            outside = [
                name
                for values in _operand_columns(flow, column)
                if values not in results
                for name in (values[:1] if values[1:] in states else values)
            ]
            numbers = zip(*(flow.outline(x).numbers for x in column), strict=True)
            regular = all(progression(x, "t") for x in numbers)
            if regular and not any(flow.producer.get(name) in late for name in outside):
                kept.append(column)
        if len(kept) == len(columns):
            return sorted(kept, key=lambda column: flow.position[column[-1]])
        columns = kept


class _Sequences(ast.NodeTransformer):
    """Writes `steps` for `[steps[0], steps[1], ...]`, where that is all of `steps`."""

    def __init__(self, lengths: dict[str, int]) -> None:
        self._lengths = lengths

    def _whole(self, items: Sequence[ast.expr]) -> ast.expr | None:
        name = getattr(getattr(items[0], "value", None), "id", "") if items else ""
        every = [f"{name}[{i}]" for i in range(self._lengths.get(name, 0))]
        found = [ast.unparse(item) for item in items] if every else None
        if found in (every, every[::-1]):
            return text.parse(name if found == every else f"{name}[::-1]")
        return None

    def visit_List(self, node: ast.List) -> ast.AST:
        return self._whole(node.elts) or self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if whole := self._whole(node.args):
            node.args = [ast.Starred(whole)]
        return self.generic_visit(node)


class _Loop:
    """Writes one loop. The statements of the last step become its body."""

    def __init__(
        self, flow: Dataflow, method: Method, columns: list[Column], lengths: dict[str, int]
    ) -> None:
        self._flow, self._method, self._columns, self._lengths = flow, method, columns, lengths
        self._steps = len(columns[0])
        self._members = {x for column in columns for x in column}
        self._results = [values for column in columns for values in _result_columns(column)]
        self._previous = {values[:-1]: values for values in self._results}
        self._index = method.placeholder("t", fixed=True)
        #: The loop's variable for each sequence that it runs through.
        self._items: dict[str, str] = {}
        #: For each state, by its value in each step: its variable, and the result that follows it.
        self.states: dict[tuple[str, ...], tuple[str, str]] = {}
        self._body = [self._statement(column) for column in columns]

    def _item(self, sequence: str) -> str:
        if sequence not in self._items:
            self._items[sequence] = self._method.placeholder("step", fixed=True)
        return self._items[sequence]

    def _operand(self, values: tuple[str, ...]) -> str:
        if values in self._results or len(set(values)) == 1:
            return values[-1]
        if values[1:] not in self._previous:
            return self._item(f"[{', '.join(values)}]")
        if values not in self.states:
            following = self._previous[values[1:]][-1]
            label = self._method.label(following)
            state = self._method.placeholder(label if len(label) == 1 else "state", fixed=True)
            self.states[values] = state, following
        return self.states[values][0]

    def _statement(self, column: Column) -> Statement:
        operands = map(self._operand, _operand_columns(self._flow, column))
        numbers = zip(*(self._flow.outline(x).numbers for x in column), strict=True)
        value = rewrite(
            column[-1].value,
            value=lambda _: ast.Name(next(operands)),
            number=lambda *_: text.parse(str(progression(next(numbers), self._index))),
        )
        source = ast.unparse(value)
        for name, length in self._lengths.items():
            orders = {self._index: name, f"{length - 1} - {self._index}": f"reversed({name})"}
            for index, sequence in orders.items():
                if length == self._steps and f"{name}[{index}]" in source:
                    source = source.replace(f"{name}[{index}]", self._item(sequence))
        return dataclasses.replace(column[-1], value=text.parse(source))

    def _carry_states(self) -> tuple[dict[Statement, Statement], dict[str, str]]:
        """Have each state updated. Gives what starts them, and the results that became states."""
        starts, aliases = {}, dict[str, str]()
        for values, (state, following) in self.states.items():
            source = self._flow.producer.get(values[0])
            readers = self._flow.readers[values[0]]
            private = len(readers) == 1 and self._flow.operands(readers[0]).count(values[0]) == 1
            if source and private and len(source.targets) == 1 and self._flow.is_movable(source):
                starts[source] = dataclasses.replace(source, targets=[state])
            else:
                copy = Statement([state], ast.Name(values[0]))
                starts[copy] = copy
            written = next(i for i, x in enumerate(self._body) if following in x.targets)
            if following in aliases or any(state in x.reads for x in self._body[written + 1 :]):
                self._body.append(Statement([state], ast.Name(following)))
            else:
                aliases[following] = state
        return starts, aliases

    def _collect(self) -> tuple[list[Statement], dict[str, str]]:
        """Have the results that are read later kept. Gives the new lists, and what reads them."""
        lists, reads = [], dict[str, str]()
        for values in self._results:
            if any(x not in self._members for v in values[:-1] for x in self._flow.readers[v]):
                name = self._method.placeholder("outputs", fixed=True)
                self._lengths[name] = self._steps
                lists.append(Statement([name], text.parse("[]")))
                append = text.parse(f"{name}.append({values[-1]})")
                self._body.append(Statement([], append, keyword=""))
                reads |= {value: f"{name}[{step}]" for step, value in enumerate(values)}
        return lists, reads

    def _header(self) -> Statement:
        items = dict(self._items)
        if not items or any(self._index in x.reads for x in self._body):
            items = {f"range({self._steps})": self._index} | items
        return Statement.loop(
            list(items.values()), text.parse(text.zipped(list(items))), self._body
        )

    def write(self) -> None:
        """Put the loop in place of the statements of all steps."""
        flow = self._flow
        lists, reads = self._collect()
        starts, aliases = self._carry_states()
        names = {old: text.parse(new) for old, new in aliases.items()}
        self._body = [
            dataclasses.replace(
                x, targets=[aliases.get(y, y) for y in x.targets], value=substitute(x.value, names)
            )
            for x in self._body
        ]
        names |= {old: text.parse(new) for old, new in reads.items()}
        sequences = _Sequences(self._lengths)

        def revised(statement: Statement) -> Statement:
            value = sequences.visit(substitute(statement.value, names))
            return dataclasses.replace(statement, value=value, body=[*map(revised, statement.body)])

        late = _dependents(flow, self._members)
        end = max(flow.position[x] for x in self._members)
        early = [x for x in flow.statements[:end] if x not in late]
        loop = self._header()
        loop.value = sequences.visit(loop.value)
        loop.targets += [x.targets[0] for x in lists]
        done = {*early, *self._members}
        after = [revised(x) for x in flow.statements if x not in done]
        flow.update(
            [*(x for x in early if x not in starts), *starts.values(), *lists, loop, *after]
        )


def _free_the_length(flow: Dataflow, lengths: dict[str, int]) -> None:
    """Drop the check of a sequence's length, if only loops read it and no number depends on it."""
    statements = [x for outer in flow.statements for x in (outer, *outer.body)]
    for name, length in lengths.items():
        split = flow.producer.get(name)
        if split is None or split.node is None or not all(x.body for x in flow.readers[name]):
            continue
        others = (n for x in statements if x is not split for n in flow.outline(x).numbers)
        indexed = any(f"{y}[" in ast.unparse(x.value) for x in statements for y in lengths)
        if not indexed and not any(n and n % length == 0 for n in others):
            check = f".unflatten({split.node.call.params.axis}, ({length},))"
            value = text.parse(ast.unparse(split.value).replace(check, ""))
            flow.replace({split: [dataclasses.replace(split, value=value)]})


def roll_loops(flow: Dataflow, method: Method) -> None:
    """Write each recurrence with shared weights as a loop."""
    lengths = {
        x.targets[0]: len(x.node.outputs)
        for x in flow.statements
        if x.node is not None and len(x.targets) == 1 < len(x.node.outputs)
    }
    for attribute, count in list(flow.uses.items()):
        if count < _FEWEST_STEPS or not attribute.has_weights:
            continue
        users = [
            x for x in flow.statements if attribute in flow.members([x]) and flow.is_movable(x)
        ]
        runs = (tuple(run) for _, run in itertools.groupby(users, lambda x: _purpose(flow, x)))
        group = max(runs, key=len, default=())
        columns = _prune(flow, _grow(flow, group)) if len(group) >= _FEWEST_STEPS else []
        if group in columns and (loop := _Loop(flow, method, columns, lengths)).states:
            loop.write()
    _free_the_length(flow, lengths)

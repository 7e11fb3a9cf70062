"""Gathering layers into `nn.Sequential` and `nn.ModuleList`."""

from __future__ import annotations

import ast
import collections
import dataclasses
import itertools
import re
from collections.abc import Hashable, Sequence

from .. import text
from ..attributes import Attribute
from ..method import Method, Statement
from ..naming import common_prefix
from .classes import Instance, kind_of
from .dataflow import Dataflow, Function, progression, rewrite

#: The fewest parts of a concatenation that are worth a comprehension.
_FEWEST_PARTS = 4
_LONGEST_ELEMENT = 100


@dataclasses.dataclass(eq=False, kw_only=True)
class Container(Attribute):
    """An `nn.Sequential`, `nn.ModuleList` or `nn.ParameterList`, as `constructor` says."""

    items: list[Attribute]

    @property
    def has_weights(self) -> bool:
        """Whether any of its items has weights."""
        return any(item.has_weights for item in self.items)


def _is_private(flow: Dataflow, layers: Sequence[Attribute], uses: int = 1) -> bool:
    return all(flow.uses[x] == uses for x in layers if x.has_weights)


def _differ(attributes: Sequence[Attribute]) -> bool:
    return len({x.identity for x in attributes}) > 1


class _Comprehension:
    """Writes a list whose items are computed alike as `[element for ... in ...]`."""

    def __init__(self, flow: Dataflow, parts: Sequence[str]) -> None:
        self._flow = flow
        self.inlined: list[Statement] = []
        #: What each variable runs through: the values or the attributes.
        self.values: dict[str, tuple[str, ...]] = {}
        self.attributes: dict[str, list[Attribute]] = {}
        self.counts = False
        self.element = self._expression(tuple(parts))

    def _sources(self, values: tuple[str, ...]) -> list[Statement] | None:
        """The statements that make `values`, if one expression can stand for them all."""
        flow = self._flow
        found = [flow.producer[name] for name in set(values) if name in flow.producer]
        if len(found) != len(values) or any(len(flow.readers[name]) != 1 for name in values):
            return None
        found = [flow.producer[name] for name in values]
        kinds = {(flow.outline(x).text, *map(kind_of, flow.members([x]))) for x in found}
        if len(kinds) != 1 or not all(flow.is_movable(x) and len(x.targets) == 1 for x in found):
            return None
        if any(flow.operands(flow.readers[name][0]).count(name) > 1 for name in values):
            return None
        for members in zip(*(flow.members([x]) for x in found), strict=True):
            listed = members[0].kind in ("layer", "parameter") and _is_private(flow, members)
            if _differ(members) and (
                self.attributes or not listed or isinstance(members[0], Function)
            ):
                return None
        numbers = zip(*(flow.outline(x).numbers for x in found), strict=True)
        return found if all(progression(x, "i") for x in numbers) else None

    def _expression(self, values: tuple[str, ...]) -> ast.expr:
        if len(set(values)) == 1:
            return ast.Name(values[0])
        if (found := self._sources(values)) is None:
            known = (name for name, others in self.values.items() if others == values)
            name = next(known, f"feature{len(self.values) or ''}")
            self.values[name] = values
            return ast.Name(name)
        self.inlined += found
        outlines = [self._flow.outline(x) for x in found]
        operands = zip(*(x.values for x in outlines), strict=True)
        members = zip(*(self._flow.members([x]) for x in found), strict=True)
        numbers = zip(*(x.numbers for x in outlines), strict=True)

        if isinstance(function := self._flow.layer(found[0]), Function):
            return text.parse(
                function.call.format(f"({ast.unparse(self._expression(next(operands)))})")
            )

        def attribute(_: str) -> ast.expr | None:
            if not _differ(column := next(members)):
                return None
            name = f"{column[0].kind}{len(self.attributes) or ''}"
            self.attributes[name] = list(column)
            return ast.Name(name)

        def number(*_: object) -> ast.expr:
            self.counts |= len(set(column := next(numbers))) > 1
            return text.parse(str(progression(column, "i")))

        return rewrite(
            found[0].value, lambda _: self._expression(next(operands)), attribute, number
        )


def _list_label(items: Sequence[Attribute]) -> str:
    """`anchors` for `anchor_0`, `anchor_1` and so on: the longest word that all of them have."""
    words = [re.findall("[A-Za-z]{3,}", item.label) for item in items]
    shared = [word for word in words[0] if all(word in others for others in words)]
    last = shared[-1:] if items[0].kind == "parameter" else shared
    return f"{max(last, key=len, default=items[0].kind).rstrip('s')}s"


def write_comprehensions(flow: Dataflow, method: Method) -> None:
    """Write the parts of each long `torch.cat` or `torch.stack` once, if they are alike."""
    lists: dict[tuple[str, ...], str] = {}
    for statement in list(flow.statements):
        call = statement.value
        if not isinstance(call, ast.Call) or not call.args or statement not in flow.position:
            continue
        parts = [getattr(x, "id", "") for x in getattr(call.args[0], "elts", ())]
        if len(parts) < _FEWEST_PARTS or not all(parts) or not isinstance(call.args[0], ast.List):
            continue
        found = _Comprehension(flow, parts)
        saves = len(found.inlined) >= len(parts) * (2 if found.values else 1)
        if not saves or len(ast.unparse(found.element)) > _LONGEST_ELEMENT:
            continue
        sequences, new = {}, []
        for name, items in found.attributes.items():
            kind = "nn.ModuleList" if items[0].kind == "layer" else "nn.ParameterList"
            sequences[name] = flow.add(Container("", kind, label=_list_label(items), items=items))
        for name, values in found.values.items():
            if values not in lists:
                lists[values] = method.placeholder("features", fixed=True)
                new.append(Statement([lists[values]], text.parse(f"[{', '.join(values)}]")))
            sequences[name] = lists[values]
        if found.counts or not sequences:
            sequences = {"i": f"range({len(parts)})"} | sequences
        method.reserved.update(sequences)
        source = text.zipped(list(sequences.values()))
        name = method.placeholder("parts", fixed=True)
        listed = f"[{ast.unparse(found.element)} for {', '.join(sequences)} in {source}]"
        new.append(Statement([name], text.parse(listed)))
        value = ast.Call(call.func, [ast.Name(name), *call.args[1:]], call.keywords)
        new.append(dataclasses.replace(statement, value=value))
        flow.replace({x: [] for x in found.inlined} | {statement: new})


def _stages(layers: Sequence[Attribute]) -> list[tuple[str, int]]:
    """Runs of layers by the first word in which their names differ: its label, and its length."""
    prefix = common_prefix(x.label for x in layers if x.has_weights)
    depth, labels = len(prefix.split("_")) if prefix else 0, list[str]()
    for layer in layers:
        words = layer.label.split("_")
        label = "_".join(words[: depth + 1]) if len(words) > depth + 1 else ""
        labels.append(labels[-1] if isinstance(layer, Function) and labels else label)
    runs: list[tuple[str, int]] = []
    for label, group in itertools.groupby(zip(labels, layers, strict=True), lambda pair: pair[0]):
        members = [layer for _, layer in group]
        blocks = [x for x in members if isinstance(x, Instance)]
        is_stage = len(blocks) > 1 or sum(x.has_weights for x in members) > 2
        runs.append((label if is_stage else "", len(members)))
    if sum(bool(label) for label, _ in runs) < 2:
        return [(prefix, len(layers))]
    merged = itertools.groupby(runs, lambda run: run[0])
    return [(label, sum(size for _, size in group)) for label, group in merged]


def _sequences(flow: Dataflow, chain: Sequence[Statement]) -> list[tuple[str, list[Statement]]]:
    """The parts of a chain that are worth a container, each with a label if it has one."""
    found = []
    for extra, group in itertools.groupby(chain, lambda x: flow.operands(x)[1:]):
        run = list(group)
        layers = flow.members(run)
        for label, size in [("", len(run))] if extra else _stages(layers):
            part, run = run[:size], run[size:]
            weighted = [x for x in flow.members(part) if x.has_weights]
            repeats = len(weighted) > 1 and all(isinstance(x, Instance) for x in weighted)
            if repeats or (len(weighted) > 1 and len(part) > 3):
                found.append((label, part))
    return found


def write_sequences(flow: Dataflow, method: Method) -> None:
    """Put each long run of layers into a container. Runs of the same layers share one."""
    groups: dict[tuple[Hashable, ...], list[list[Statement]]] = collections.defaultdict(list)
    labels: dict[tuple[Hashable, ...], str] = {}
    for chain in flow.chains():
        for label, run in _sequences(flow, chain):
            key: tuple[Hashable, ...] = tuple(x.identity for x in flow.members(run))
            groups[key].append(run)
            labels[key] = label
    replacements: dict[Statement, list[Statement]] = {}
    for key, runs in groups.items():
        items = flow.members(runs[0])
        if not _is_private(flow, items, len(runs)):
            continue
        takes_more = len(flow.operands(runs[0][0])) > 1
        kind = "nn.ModuleList" if takes_more else "nn.Sequential"
        container = flow.add(Container("", kind, label=labels[key], items=items))
        for run in runs:
            (first, *extra), (result,) = flow.operands(run[0]), run[-1].targets
            new = [Statement([result], text.parse(f"{container}({first})"))]
            if takes_more:
                layer = method.placeholder("layer", fixed=True)
                step = Statement([result], text.parse(text.call(layer, result, *extra)))
                loop = Statement.loop([layer], text.parse(container), [step])
                new = [Statement([result], ast.Name(first)), loop]
            replacements |= {statement: [] for statement in run} | {run[-1]: new}
    flow.replace(replacements)

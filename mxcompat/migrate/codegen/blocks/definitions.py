"""The source of block classes, and of the calls that make their instances."""

from __future__ import annotations

import ast
import dataclasses
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence

from torch import nn

from .. import text
from ..attributes import MODULE_NAMES, Attribute, declaration, join_path
from ..method import Method, Statement
from .arguments import Setting, choose_arguments, name_ends
from .classes import Block, Instance, bypass, is_residual, joins_branches
from .constructors import Constructor, parse_constructor, shape_of, with_shape
from .containers import Container
from .dataflow import Dataflow, Function, progression, rewrite
from .names import class_name, member_names


def with_names(flow: Dataflow, statement: Statement, names: Mapping[Attribute, str]) -> Statement:
    """`statement` with its attributes renamed. A function that has no name is called as before."""
    layer, body = flow.layer(statement), [with_names(flow, x, names) for x in statement.body]
    if isinstance(layer, Function) and layer not in names:
        value = text.parse(layer.call.format(*flow.operands(statement)))
    else:
        renamed = {
            x.name: text.parse(f"self.{names[x]}") for x in flow.members([statement]) if x in names
        }
        value = rewrite(statement.value, attribute=renamed.get)
    return dataclasses.replace(statement, value=value, body=body)


def _generalized(calls: Sequence[str]) -> str | None:
    """One call in terms of `i` for all of `calls`, if their numbers grow in even steps."""
    parts = [re.split(r"(?<![\w.-])(\d+)(?![\w.])", call) for call in calls]
    if len({tuple(x[::2]) for x in parts}) > 1:
        return None
    numbers = [
        progression([*map(int, x)], "i") for x in zip(*(x[1::2] for x in parts), strict=True)
    ]
    if None in numbers:
        return None
    return "".join(f"{a}{b}" for a, b in zip(parts[0][::2], [*numbers, ""], strict=True))


def _runs(calls: Sequence[str]) -> Iterator[str]:
    """The items of a container, with a generator for each run of calls that are alike."""
    while calls:
        count = 1
        while count < len(calls) and _generalized(calls[: count + 1]):
            count += 1
        if count > 1 and calls[0] == calls[1]:
            yield f"*({calls[0]} for _ in range({count}))"
        elif count > 3:
            yield f"*({_generalized(calls[:count])} for i in range({count}))"
        else:
            count = 1
            yield calls[0]
        calls = calls[count:]


def _factory(function: Attribute | None) -> str:
    """What makes an activation when it is called with no arguments."""
    kind, _, arguments = (function.constructor if function else "nn.Identity()").partition("(")
    return kind if arguments == ")" else f"partial({kind}, {arguments}"


def _flag(label: str, column: Sequence[object]) -> Setting | None:
    """The setting that says whether an optional part is there."""
    return Setting("", label, [str(x is not None) for x in column]) if None in column else None


class _Member:
    """A member of a class. `column` has it in each instance, or None."""

    def __init__(
        self, name: str, column: Sequence[Attribute | None], calls: Mapping[Attribute, Constructor]
    ) -> None:
        self.name, self.example = name, next(filter(None, column))
        self._call: Constructor | None = None
        label = {"downsample": name, "act": "activate"}.get(name, f"use_{name}")
        self._flag, self._settings = _flag(label, column), list[Setting]()
        if isinstance(self.example, Function):
            if len({x.constructor for x in column if x}) > 1:
                self._flag, self._settings = (
                    None,
                    [Setting(name, "activation", [*map(_factory, column)])],
                )
        elif self.example.kind != "layer":
            self._settings = [
                Setting(name, "shape", [shape_of(x.constructor) if x else None for x in column])
            ]
        else:
            made = [
                (calls.get(x) or parse_constructor(x.constructor)) if x else None for x in column
            ]
            self._call = next(filter(None, made))
            for keyword in self._call.arguments:
                self._settings.append(
                    Setting(name, keyword, [x.arguments[keyword] if x else None for x in made])
                )

    @property
    def settings(self) -> list[Setting]:
        """All in which this member may differ between instances."""
        return [*self._settings, *filter(None, [self._flag])]

    def declaration(self) -> list[str]:
        """Its lines in `__init__`, once the settings have their expressions."""
        source = self.example.constructor
        if self._call is not None:
            arguments = {x.keyword: x.expression for x in self._settings}
            source = str(dataclasses.replace(self._call, arguments=arguments))
        elif isinstance(self.example, Function):
            source = f"{self._settings[0].expression}()" if self._settings else source
        elif len(set(self._settings[0].values)) > 1:
            source = with_shape(source, self._settings[0].expression)
        if self._flag is not None:
            source = f"{source} if {self._flag.expression} else nn.Identity()"
        return declaration(self.name, self.example.kind, source)


class Definitions:
    """Writes each class when its first instance is asked for, and so after those that it uses."""

    def __init__(self, flow: Dataflow, forward: Method, taken: set[str]) -> None:
        self._flow, self._forward, self._taken = flow, forward, taken
        self._classes: list[tuple[list[str], Method | None]] = []
        self._calls: dict[Attribute, Constructor] = {}
        self._members: dict[Attribute, dict[str, Attribute]] = {}

    def constructor(self, attribute: Attribute) -> str:
        """The source that makes an attribute."""
        if isinstance(attribute, Instance):
            if attribute not in self._calls:
                self._define(attribute.block)
            return str(self._calls[attribute])
        if not isinstance(attribute, Container):
            return attribute.constructor
        items = list(_runs([self.constructor(item) for item in attribute.items]))
        listed = ", ".join(items)
        if attribute.constructor != "nn.Sequential":
            listed = listed[2:-1] if len(items) == 1 else f"[{listed}]"
        return f"{attribute.constructor}({listed})"

    def paths(self, attribute: Attribute, path: str) -> Iterator[tuple[Attribute, str]]:
        """The attribute at `path` and all within it, each with its own path."""
        yield attribute, path
        items = attribute.items if isinstance(attribute, Container) else []
        inner = self._members.get(attribute, {str(i): x for i, x in enumerate(items)})
        for name, member in inner.items():
            yield from self.paths(member, join_path(path, name))

    def sources(self, reserved: set[str]) -> list[str]:
        """The definition of each class. Its local names avoid those in `reserved`."""
        return [
            "\n".join([*start, "", *forward.render(reserved)] if forward else start)
            for start, forward in self._classes
        ]

    def _columns(self, block: Block) -> dict[Attribute, list[Attribute | None]]:
        """For each attribute of the template, that of each instance in its place."""
        columns: dict[Attribute, list[Attribute | None]] = {}
        for position, statement in enumerate(block.template.statements):
            rows = [instance.statements[position] for instance in block.instances]
            for index, member in enumerate(self._flow.members([statement])):
                columns[member] = [
                    self._flow.members([row])[index] if row else None for row in rows
                ]
        return columns

    def _is_sequence(self, block: Block) -> bool:
        flow, statements = self._flow, block.template.statements
        values = [*block.template.inputs, *(x.targets[0] for x in statements[:-1])]
        is_chain = [flow.operands(x) for x in statements] == [[value] for value in values]
        return is_chain and all(map(flow.layer, statements))

    def _varying(
        self, block: Block, position: int, names: text.Names, stored: dict[str, Setting]
    ) -> Statement:
        """A statement that reads from `self` what differs between instances. That is `stored`."""
        flow, template = self._flow, block.template
        statement = template.statements[position]
        rows = [instance.statements[position] for instance in block.instances]
        indices = itertools.count()

        def number(_: object, role: str) -> ast.expr | None:
            index = next(indices)
            values = [repr(flow.outline(row).numbers[index]) if row else None for row in rows]
            if len(set(values) - {None}) == 1:
                return None
            known = (name for name, x in stored.items() if (x.keyword, x.values) == (role, values))
            name = next(known, None) or names.new(role, "size")
            stored.setdefault(name, Setting("", role, values))
            return ast.Attribute(ast.Name("_self"), name)

        source = ast.unparse(rewrite(statement.value, number=number))
        if is_residual(flow, template, statement) and (flag := _flag("residual", rows)):
            stored[name := names.new("residual", "flag")] = flag
            source += f" if _self.{name} else {bypass(flow, template, statement)}"
        return dataclasses.replace(statement, value=text.parse(source))

    def _define(self, block: Block) -> None:
        flow, is_sequence = self._flow, self._is_sequence(block)
        columns = self._columns(block)
        for column in columns.values():
            self.constructor(next(filter(None, column)))
        columns = {
            member: column
            for member, column in columns.items()
            if is_sequence
            or not isinstance(member, Function)
            or len({x and x.constructor for x in column}) > 1
        }
        names = text.Names({*MODULE_NAMES, *dir(nn.Sequential)})
        named = dict(
            zip(columns, member_names(flow, block, [*columns.values()], names), strict=True)
        )
        members = [_Member(name, columns[member], self._calls) for member, name in named.items()]
        statements, stored = [], dict[str, Setting]()
        for position in range(len(block.template.statements)):
            statement = self._varying(block, position, names, stored)
            statements.append(with_names(flow, statement, named))

        self._taken.add(name := class_name(flow, block, self._taken))
        everything = [*(x for member in members for x in member.settings), *stored.values()]
        any_width = not any(flow.outline(x).numbers for x in block.template.statements)
        ends = name_ends(everything, joins_branches(flow, block))
        calls = choose_arguments(name, everything, ends, len(block.instances), any_width)
        for index, (instance, call) in enumerate(zip(block.instances, calls, strict=True)):
            self._calls[instance] = call
            inner = ((label, columns[member][index]) for member, label in named.items())
            self._members[instance] = {label: x for label, x in inner if x is not None}
        parameters = [x if y is None else f"{x}={y}" for x, y in calls[0].defaults.items()]
        start = [
            f"class {name}(nn.{'Sequential' if is_sequence else 'Module'}):",
            *text.signature(4, "__init__", ["self", *(x.replace("'", '"') for x in parameters)]),
            "        super().__init__()",
            *(f"        self.{label} = {x.expression}" for label, x in stored.items()),
            *(row for member in members for row in member.declaration()),
        ]
        forward = self._forward.for_block(block.template.inputs, statements)
        forward.replace({"_self": "self"})
        for statement in block.template.statements:
            if flow.layer(statement) and joins_branches(flow, block):
                forward.relabel(statement.targets[0], "branch")
        self._classes.append((start, None if is_sequence else forward))

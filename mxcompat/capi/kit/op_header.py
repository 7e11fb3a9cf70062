"""The functions of `mxnet-cpp/op.h`, from the operator registry.

Their names, their enums and the order of their parameters are what programs for MXNet expect.
"""

from __future__ import annotations

import dataclasses
import json
import re
import textwrap

from ..._ops.framework.registry import OPERATORS, Argument, Operator
from ..descriptions import describe
from .c_headers import wrapped_call

_SYMBOL, _SYMBOLS = "const Symbol&", "const std::vector<Symbol>&"
_TYPES = {
    "boolean": "bool",
    "int": "int",
    "int (non-negative)": "uint32_t",
    "long": "int64_t",
    "long (non-negative)": "uint64_t",
    "float": "mx_float",
    "double": "double",
    "string": "const std::string&",
    "Shape(tuple)": "const Shape&",
    "tuple of <float>": "const nnvm::Tuple<mx_float>&",
    "boolean or None": "dmlc::optional<bool>",
    "int or None": "dmlc::optional<int>",
    "float or None": "dmlc::optional<float>",
    "double or None": "dmlc::optional<double>",
    "Shape or None": "dmlc::optional<Shape>",
}


@dataclasses.dataclass
class _Parameter:
    """One parameter of a C++ function."""

    name: str
    type: str
    default: str | None = None
    #: The texts that an enum's values stand for.
    choices: tuple[str, ...] = ()

    def declaration(self) -> str:
        return f"{self.type} {self.name}" + (f" = {self.default}" if self.default else "")


def _capitalized(word: str) -> str:
    return word[0].upper() + word[1:]


def _default(text: str, cpp_type: str) -> str:
    """MXNet's text for a default as a C++ expression."""
    if cpp_type == _TYPES["string"]:
        return json.dumps(text)
    if text in ("None", "[]"):
        return "{}"
    if "bool" in cpp_type:
        text = "true" if text in ("1", "True") else "false"
    bare = cpp_type.removeprefix("const ").removesuffix("&")
    if text[0] in "([":
        return f"Shape({text[1:-1]})" if bare == "Shape" else f"{{{text[1:-1]}}}"
    return f"{bare}({text})" if bare.startswith("dmlc::") else text


def _parameter(op: Operator, argument: Argument) -> _Parameter:
    info = argument.type_info or ""
    if argument.kind is None:
        return _Parameter(argument.name, _SYMBOLS if info.endswith("[]") else _SYMBOL)
    _, optional, text = info.partition("default=")
    text = text.strip("'")
    if not info.startswith("{"):
        cpp_type = _TYPES[info.partition(",")[0]]
        return _Parameter(argument.name, cpp_type, optional and _default(text, cpp_type))
    enum = "".join(map(_capitalized, [op.name, *argument.name.split("_")]))
    choices = tuple(re.findall(r"\w+", info.partition("}")[0]))
    return _Parameter(argument.name, enum, optional and f"{enum}::k{_capitalized(text)}", choices)


def _enum(parameter: _Parameter) -> str:
    """An enum, and the `<<` that gives the text of its values."""
    members = ", ".join(f"k{_capitalized(choice)}" for choice in parameter.choices)
    texts = ", ".join(map(json.dumps, parameter.choices))
    return (
        f"enum class {parameter.type} {{ {members} }};\n"
        f"inline std::ostream& operator<<(std::ostream& out, {parameter.type} choice) {{\n"
        f"  static const char* const texts[] = {{{texts}}};\n"
        "  return out << texts[static_cast<int>(choice)];\n"
        "}"
    )


def _functions_of(op: Operator) -> str:
    parameters = [_parameter(op, argument) for argument in op.arguments]
    parameters.sort(key=lambda parameter: bool(parameter.default))
    comments = textwrap.wrap(op.doc.partition("\n\n")[0], 96)
    comments += [f"- {x.name}: {describe(op.name, x.name)}" for x in parameters]
    declared = [parameter.declaration() for parameter in parameters]
    head, names = f"inline Symbol {op.name}", [parameter.name for parameter in parameters]
    pairs = "{" + ", ".join(f'{{"{name}",{name}}}' for name in names) + "}"
    return "\n".join(
        [
            *(_enum(parameter) for parameter in parameters if parameter.choices),
            *(f"/// {comment}" for comment in comments),
            wrapped_call(head, ["const std::string& symbol_name", *declared], " {"),
            wrapped_call("  return detail::Node", [f'"{op.name}"', "symbol_name", pairs], ";"),
            "}",
            wrapped_call(head, declared, " {"),
            wrapped_call(f"  return cpp::{op.name}", ["std::string()", *names], ";"),
            "}",
        ]
    )


def functions() -> str:
    """Two functions for each operator whose own name does not begin with an underscore."""
    public = {op.name: op for op in OPERATORS.values() if not op.name.startswith("_")}
    return "\n\n".join(_functions_of(public[name]) for name in sorted(public))

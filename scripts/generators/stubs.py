"""Type stubs for the functions and methods that are made at run time."""

import inspect
import json
import re
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import torch

import mxcompat.contrib
import mxcompat.numpy
from mxcompat._ops.framework import namespaces
from mxcompat._ops.framework.call import HIDDEN_KEYS
from mxcompat._ops.framework.registry import OPERATORS, Operator

from .common import NOTICE, ROOT, summary

#: Where each name that a stub may use comes from.
IMPORTS = {
    "collections.abc": "Callable Iterable Sequence",
    "typing": "Any Literal TypedDict",
    "typing_extensions": "Unpack",
    "mxcompat._array.ndarray": "NDArray",
    "mxcompat._core.annotations": "DTypeLike Flag Integer Number Numbers ShapeLike SliceBounds",
    "mxcompat._core.context": "Context",
    "mxcompat._array.numpy.array": "ArrayLike ndarray",
    "mxcompat._array.numpy.functions._common": "Axes",
    "mxcompat.symbol._stubs": "NodeAttributes",
    "mxcompat.symbol.core": "Symbol",
}
#: What a caller may pass, by the type to which an operator's parameter is parsed.
ACCEPTED = {
    bool: "Flag",
    int: "Integer",
    float: "Number",
    str: "str",
    type(None): "None",
    torch.dtype: "DTypeLike",
    torch.device: "Context | str",
    tuple[int, ...]: "ShapeLike | None",
    tuple[float, ...]: "Numbers | None",
    tuple[int | None, ...]: "SliceBounds",
}


def accepted(annotation: object) -> str:
    """The type of a parameter in a stub, from its annotation in the operator's function."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return accepted(arguments[0])
    if origin is typing.Literal:
        # Editors offer the choices. Scripts also keep them in variables, which are plain strings.
        return f"Literal{json.dumps(arguments)} | str"
    if origin in (typing.Union, types.UnionType):
        parts = (part for member in arguments for part in accepted(member).split(" | "))
        return " | ".join(dict.fromkeys(parts))
    return ACCEPTED.get(annotation, "Any")


def gives_one_output(op: Operator) -> bool:
    """Whether `op` has one output when its parameters are at their defaults."""
    if not callable(op.outputs):
        return (op.outputs if isinstance(op.outputs, int) else len(op.outputs)) == 1
    defaults = {name: x.default for name, x in op.signature.params.items()}
    try:
        outputs = op.outputs(types.SimpleNamespace(**defaults))
    except (AttributeError, TypeError):  # The count follows from a required parameter.
        return False
    return outputs == 1 or (isinstance(outputs, (list, tuple)) and len(outputs) == 1)


@dataclass(frozen=True)
class Frontend:
    """Arrays or symbols: their class, and the parameters that all their operators take."""

    kind: str
    common: tuple[str, ...]
    #: Whether results are sparse arrays, whose class follows from the inputs.
    is_sparse: bool = False

    def result(self, op: Operator) -> str:
        if self.kind == "Symbol":
            return self.kind
        # A storage type decides the class of a result, and a custom operator their number.
        if self.is_sparse or "stype" in op.signature.params or op.signature.open_ended:
            return "Any"
        usual = self.kind if gives_one_output(op) else f"list[{self.kind}]"
        # Where the parameters decide the count, `| Any` allows the other use too.
        return f"{usual} | Any" if callable(op.outputs) else usual

    def parameters(self, op: Operator) -> list[str]:
        signature, is_symbolic = op.signature, self.kind == "Symbol"
        hints = inspect.get_annotations(op.function, eval_str=True)
        inputs = [f"{x.name}: {self.kind} | None = ..." for x in signature.inputs]
        listed, hidden = [], []
        for name, argument in signature.params.items():
            row = f"{name}: {accepted(hints[name])} = ..."
            (listed if argument.type_info else hidden).append(row)
        # A variadic symbol also takes its inputs by name.
        if signature.open_ended or (is_symbolic and signature.variadic):
            hidden.append("**kwargs: Any")
        elif is_symbolic:
            hidden.append("**kwargs: Unpack[NodeAttributes]")
        if signature.variadic:
            return [f"*data: {self.kind}", *listed, *self.common, *hidden]
        # With the rest by keyword only, `op(*inputs)` is not taken to fill `name` too.
        return [*inputs, *listed, "*", *self.common, *hidden]

    def function(self, name: str, op: Operator) -> str:
        return definition(name, self.parameters(op), self.result(op), summary(op))

    def method(self, name: str) -> str:
        op = OPERATORS[name]
        return definition(name, ["self", *self.parameters(op)[1:]], self.result(op), summary(op))


def array_frontend(kind: str) -> Frontend:
    return Frontend(
        kind, (f"out: {kind} | Sequence[{kind}] | None = ...", "name: str | None = ...")
    )


ARRAYS, NUMPY_ARRAYS = array_frontend("NDArray"), array_frontend("ndarray")
SYMBOLS = Frontend(
    "Symbol", ("name: str | None = ...", "attr: dict[str, str] | None = ...", "out: None = ...")
)


def definition(name: str, parameters: Iterable[str], result: str, doc: str) -> str:
    return f"def {name}({', '.join(parameters)}) -> {result}:\n    {json.dumps(doc)}\n"


def stub_file(body: str) -> str:
    """`body`, after the imports that it needs."""
    code = re.sub(r'".*?(?<!\\)"', "", body)
    used = set(re.findall(r"\w+", code)) - set(re.findall(r"class (\w+)", code))
    wanted = {module: [x for x in names.split() if x in used] for module, names in IMPORTS.items()}
    rows = [
        f"from {module} import {', '.join(names)}\n" for module, names in wanted.items() if names
    ]
    return f"# {NOTICE}\n{''.join(rows)}\n{body}"


def module_stub(members: Mapping[str, object], write: Callable[[str, object], str]) -> str:
    """A module's stub. Each member is written once, and its other names are aliases."""
    first: dict[object, str] = {}
    rows = []
    for name, member in sorted(members.items()):
        same = first.setdefault(member, name)
        rows.append(write(name, member) if same == name else f"{name} = {same}\n")
    return stub_file(f"__all__ = {json.dumps(sorted(members))}\n\n{''.join(rows)}")


def operators_stub(frontend: Frontend, namespace: str, without: Iterable[str] = ()) -> str:
    names = namespaces.members(namespace)
    members = {name: OPERATORS[names[name]] for name in names.keys() - without}
    return module_stub(members, frontend.function)


def methods_stub(frontend: Frontend) -> str:
    names = [name for name in vars(namespaces.OperatorMethods) if name[0] != "_"]
    lines = "".join(map(frontend.method, names)).splitlines(keepends=True)
    return stub_file("class OperatorMethods:\n" + "".join(f"    {line}" for line in lines))


def node_attributes_stub() -> str:
    keys = [*HIDDEN_KEYS, *(f"__{key}__" for key in (*HIDDEN_KEYS, "layout"))]
    rows = "".join(f"    {key}: str | float\n" for key in keys)
    return stub_file(f"class NodeAttributes(TypedDict, total=False):\n{rows}")


def numpy_function(name: str, function: Callable[..., object]) -> str:
    """A function of `mx.np` as users call it. In the source, its `Array` may also be a symbol."""
    if not function.__module__.startswith("mxcompat."):
        return f"{name}: Callable[..., Any]\n"
    signature, rows = inspect.signature(function), []
    for parameter in signature.parameters.values():
        star = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        if parameter.kind is parameter.KEYWORD_ONLY and not any(x[0] == "*" for x in rows):
            rows.append("*")
        kind = "ndarray" if parameter.name == "out" else "ArrayLike"
        hint = re.sub(r"\bArray\b", kind, parameter.annotation)
        if parameter.default is None and parameter.annotation == "Array":
            hint += " | None"
        default = "" if parameter.default is parameter.empty else " = ..."
        rows.append(f"{star}{parameter.name}: {hint}{default}")
    result = re.sub(r"\bArray\b", "ndarray", signature.return_annotation)
    return definition(name, rows, result, " ".join(function.__doc__.partition("\n\n")[0].split()))


def numpy_stub(module: types.ModuleType) -> str:
    return module_stub({name: getattr(module, name) for name in module.__all__}, numpy_function)


def fallback_stub() -> str:
    """The functions that `mx.np` takes from NumPy, whose own types do not know our arrays."""
    names = sorted(mxcompat.numpy.fallback.__all__)
    return stub_file("".join(f"{name}: Callable[..., Any]\n" for name in names))


def lazy_package_stub(package: types.ModuleType) -> str:
    """A package whose members load on first use, with each of them declared."""
    members, rows = getattr(package, "_MEMBERS", {}), []
    for name in package.__all__:
        if name in members:
            rows.append(f"from .{members[name]} import {name} as {name}\n")
        else:
            rows.append(f"from . import {package._SHORT_NAMES.get(name, name)} as {name}\n")
    version = "__version__: str\n" if package is mxcompat else ""
    return f"# {NOTICE}\n{''.join(rows)}\n{version}__all__ = {json.dumps(package.__all__)}\n"


def outputs() -> dict[Path, str]:
    """The text of each stub file."""
    texts = {
        "_array/methods": methods_stub(ARRAYS),
        "symbol/methods": methods_stub(SYMBOLS),
        "symbol/__init__": node_attributes_stub(),
        "numpy/functions": numpy_stub(mxcompat._array.numpy.functions),
        "numpy/linalg": numpy_stub(mxcompat.numpy.linalg),
        "numpy/random": numpy_stub(mxcompat.numpy.random),
        "numpy/fallback": fallback_stub(),
        "numpy_extension/op": operators_stub(
            NUMPY_ARRAYS, "numpy_extension", without=("constraint_check", "nonzero")
        ),
    }
    for package, frontend in {"ndarray": ARRAYS, "symbol": SYMBOLS}.items():
        for namespace in ("op", "_internal", *namespaces.SUBMODULES):
            texts[f"{package}/{namespace}"] = operators_stub(frontend, namespace)
    texts["ndarray/sparse"] = operators_stub(replace(ARRAYS, is_sparse=True), "sparse")
    files = {
        Path(package.__file__).with_suffix(".pyi"): lazy_package_stub(package)
        for package in (mxcompat, mxcompat.contrib)
    }
    for key, text in texts.items():
        package, name = key.split("/")
        folder = ROOT / "mxcompat" / package / "_stubs"
        files.setdefault(folder / "__init__.pyi", f"# {NOTICE}\n")
        files[folder / f"{name}.pyi"] = text
    return files

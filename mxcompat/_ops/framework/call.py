"""An operator with its parameters parsed: what arrays invoke and what graph nodes hold."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, ClassVar

import torch

from ..._core import dtypes, fast_paths
from ..._core.errors import MXNetError, MXValueError, explain
from ..._core.state import state
from .cells import Mismatch, NotInferred, ShapeCell, TypeCell
from .params import format_value
from .registry import REQUIRED, Operator, Site, find
from .rules import all_alike

#: Attributes that any node may carry. They are stored as `__key__`.
HIDDEN_KEYS = ("ctx_group", "lr_mult", "wd_mult", "force_mirroring", "mirror_stage")

#: The most inputs or outputs of one operator, so that a false count in a file allocates little.
MAX_ARRAYS = 1_000_000
_COUNTS = {"num_args", "num_outputs", "num_arrays", "num_weights", "num_tensors", "sections"}

# Caches are emptied at this size, so that a learning rate that changes at each step is no leak.
_CACHE_LIMIT = 512


class _NotGiven:
    def __repr__(self) -> str:
        return "_Null"


NOT_GIVEN: Any = _NotGiven()


def is_annotation(key: str) -> bool:
    """Whether `key` is a note on a node, and no parameter of its operator."""
    return len(key) > 4 and key.startswith("__") and key.endswith("__")


def _parse(op: Operator, attrs: Mapping[str, str]) -> dict[str, Any]:
    declared, values = op.signature.params, {}
    for key, text in attrs.items():
        if key in declared:
            kind = declared[key].kind
            assert kind is not None
            try:
                values[key] = kind.parse(text)
            except (ValueError, LookupError):
                raise MXValueError(
                    f"{op.name}: parameter {key} must be {kind.label}, not {text!r}"
                ) from None
        elif is_annotation(key) or key in HIDDEN_KEYS or key == op.count_key:
            continue
        elif op.signature.open_ended:
            values[key] = text
        elif declared:  # MXNet does not look at the attributes of an operator that has none.
            raise MXNetError(f"{op.name} has no parameter {key!r}; it takes {', '.join(declared)}")
    for key in _COUNTS.intersection(declared, values):
        if not 0 <= values[key] <= MAX_ARRAYS:
            raise MXValueError(f"{op.name}: {key} must be 0 to {MAX_ARRAYS}, not {values[key]}")
    for key, argument in declared.items():
        if values.setdefault(key, argument.default) is REQUIRED:
            raise MXNetError(f"{op.name}: the parameter {key} ({argument.type_info}) is missing")
    return values


def _decided(option: Any, params: SimpleNamespace) -> Any:
    return option(params) if callable(option) else option


def _switched(fast: Callable[..., Any], plain: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *tensors, **more: (fast if fast_paths.enabled else plain)(*tensors, **more)


class Call:
    """`op` with the attributes `attrs`. `run(*tensors, **supplied)` computes it."""

    #: What `watch` has put in force.
    watcher: ClassVar[Any] = None

    def __init__(self, op: Operator, attrs: Mapping[str, str]) -> None:
        self.op, self.attrs = op, dict(attrs)
        values = _parse(op, attrs)
        if op.resolve is not None:
            values = op.resolve(values)
        self.params = params = SimpleNamespace(**values)
        self.supplied = op.signature.supplied
        try:
            self.input_names = self._input_names()
            outputs, mutates = _decided(op.outputs, params), _decided(op.mutates, params)
        except (ValueError, TypeError) as error:
            raise explain(error, op.name) from error
        if isinstance(outputs, int):
            outputs = ["output"] if outputs == 1 else [f"output{i}" for i in range(outputs)]
        self.output_names: tuple[str, ...] = tuple(outputs)
        self.mutated = tuple(i for i, name in enumerate(self.input_names or ()) if name in mutates)
        #: `function` without any fast path.
        self.plain = bound = self._bind(functools.partial(op.function, **values))
        #: `run`, but never watched.
        self.function = op.fast_path(params, bound) if op.fast_path else bound
        self.run = _switched(self.function, bound) if op.fast_path else bound
        any_dtype = op.dtype is all_alike or op.any_dtype
        #: True where any one input suits, which spares scalar arithmetic the check.
        self.unchecked = op.shape is all_alike and any_dtype and len(self.input_names or ()) == 1
        #: The combinations of shapes and dtypes that have passed `check`.
        self.checked: set[Any] = set()

    def _input_names(self) -> tuple[str, ...] | None:
        """None where any number of inputs will do."""
        op = self.op
        if op.inputs is not None:
            return tuple(op.inputs(self.params))
        if not op.signature.variadic:
            return tuple(argument.name for argument in op.signature.inputs)
        if op.count_key in self.attrs:
            count = int(self.attrs[op.count_key])
            if not 0 < count <= MAX_ARRAYS:
                raise ValueError(f"{op.count_key} cannot be {count}")
            return tuple(f"arg{i}" for i in range(count))
        return None

    def _bind(self, function: Callable[..., Any]) -> Callable[..., Any]:
        names = self.input_names or ()
        leading = tuple(argument.name for argument in self.op.signature.inputs[: len(names)])
        if self.op.signature.variadic or names == leading:
            return function
        return lambda *tensors, **more: function(**dict(zip(names, tensors, strict=True)), **more)

    @property
    def all_outputs(self) -> int:
        """The number of outputs that MXNet counts in a saved graph."""
        return max(_decided(self.op.all_outputs, self.params), len(self.output_names))

    def filled(self, shape: Sequence[int], dtype: torch.dtype) -> Call:
        """This call with the parameters that follow from its output's shape and dtype."""
        assert self.op.fill is not None
        return prepare(self.op, {**self.attrs, **self.op.fill(self.params, tuple(shape), dtype)})

    def check_count(self, count: int) -> None:
        """Raise unless this call takes `count` inputs."""
        names = self.input_names
        if names is not None and len(names) != count:
            raise MXNetError(
                f"{self.op.name} takes {len(names)} input(s) ({', '.join(names)}), got {count}"
            )

    def describe(self, inputs: Sequence[Any]) -> str:
        """The operator's name with each input's name and description, for errors."""
        names = self.input_names or [f"arg{i}" for i in range(len(inputs))]
        listed = ", ".join(f"{name}: {x}" for name, x in zip(names, inputs, strict=False))
        return f"{self.op.name}({listed})"

    def apply(self, rule: Any, inputs: Sequence[Any], outputs: Sequence[Any]) -> None:
        """Run a shape or dtype rule as far as it can go."""
        try:
            rule(inputs, outputs, self.params)
        except NotInferred:
            return
        except Mismatch as error:
            names = (*(self.input_names or ["an input"] * len(inputs)), *self.output_names)
            cells = zip(names, (*inputs, *outputs), strict=False)
            culprit = next((name for name, cell in cells if cell is error.cell), "an array")
            raise MXNetError(f"{self.describe(inputs)}: {culprit} {error}") from None
        except (ValueError, IndexError, ZeroDivisionError) as error:
            raise explain(ValueError(error), self.describe(inputs)) from error

    def infer(
        self, shapes: Sequence[Sequence[int]], types: Sequence[torch.dtype]
    ) -> tuple[list[ShapeCell], list[TypeCell]]:
        """Check inputs against the rules, and give what the rules say of the outputs."""
        if self.op.signature.subgraphs:
            raise MXNetError(f"{self.op.name} is only for graphs; on arrays, use mx.nd.contrib")
        self.check_count(len(shapes))
        out_shapes = [ShapeCell() for _ in self.output_names]
        out_types = [TypeCell() for _ in self.output_names]
        if self.op.shape is not None:
            self.apply(self.op.shape, [ShapeCell(tuple(shape)) for shape in shapes], out_shapes)
        self.apply(self.op.dtype, [TypeCell(dtype) for dtype in types], out_types)
        return out_shapes, out_types

    def check(self, key: tuple[Any, ...]) -> None:
        """Check inputs, given as (shape, dtype, shape, dtype, ...), and remember that they pass."""
        self.infer(key[::2], key[1::2])
        if len(self.checked) >= _CACHE_LIMIT:
            self.checked.clear()
        self.checked.add(key)

    def supply(self, place: Any) -> dict[str, Any]:
        """The keywords that the function expects from its caller, for running on `place`."""
        values = {"training": state.training, "ctx": place.device}
        if "generator" in self.supplied:
            values["generator"] = place.generator
        if "site" in self.supplied:
            values["site"] = Site(place)
        return {key: values[key] for key in self.supplied}


def watch(watcher: Callable[..., Any] | None) -> None:
    """Send every `call.run(...)` through `watcher(call, function, ...)`; None ends that."""
    # A property hides each call's own `run` while it exists, so nothing is paid at other times.
    if Call.watcher is not None:
        delattr(Call, "run")
    Call.watcher = watcher
    if watcher is not None:
        Call.run = property(  # type: ignore[assignment]
            lambda call: functools.partial(watcher, call, call.function),
            lambda call, run: vars(call).update(run=run),
        )


def format_attrs(op: Operator, values: Mapping[str, Any]) -> dict[str, str]:
    """Python keyword arguments as the attribute strings of `op`."""
    attrs = {key: format_value(x) for key, x in values.items() if x is not NOT_GIVEN}
    if "dtype" in attrs and "dtype" in op.signature.params and not isinstance(values["dtype"], str):
        attrs["dtype"] = dtypes.name_of(values["dtype"])
    elif attrs.get("dtype") in ("float", "int", "double"):
        attrs["dtype"] = dtypes.name_of(attrs["dtype"])
    return attrs


def remember(op: Operator, key: Any, values: Mapping[str, Any]) -> Call:
    """Parse `values`, and keep the result in `op.calls` under `key` if that can be hashed."""
    call = Call(op, format_attrs(op, values))
    # An open-ended operator may be redefined by the user between two calls.
    if not op.signature.open_ended:
        if len(op.calls) >= _CACHE_LIMIT:
            op.calls.clear()
        try:
            op.calls[key] = call
        except TypeError:
            return call
    return call


def prepare(op: Operator | str, values: Mapping[str, Any] | None = None) -> Call:
    """The call of `op` with these parameters, given as Python values or as strings."""
    op = find(op) if isinstance(op, str) else op
    values = values or {}
    key = "named", *((name, tuple(x) if type(x) is list else x) for name, x in values.items())
    try:
        return op.calls[key]
    except (KeyError, TypeError):
        return remember(op, key, values)

"""An operator with its parameters parsed: what arrays invoke and what graph nodes hold."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import torch

from ..._core import dtypes, fast_paths
from ..._core.errors import MXNetError, MXValueError, explain
from ..._core.places import Place, gpu_lacks_float64
from ..._core.state import state
from ..sparse.layout import DENSE, Operand, Sparse
from .cells import Mismatch, NotInferred, ShapeCell, TypeCell
from .devices import with_float64_on_cpu, with_gpu_form
from .params import format_value
from .registry import REQUIRED, Operator, Site, find
from .rules import all_alike
from .traits import Kernel, Update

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


def _shape_or_value(value: Any) -> Any:
    if isinstance(value, Sparse):
        return f"{value.stype} {value.shape}"
    return tuple(value.shape) if isinstance(value, torch.Tensor) else value


def _resolve_option(option: Any, params: SimpleNamespace) -> Any:
    return option(params) if callable(option) else option


def _fast_or_plain(fast: Kernel, plain: Kernel) -> Kernel:
    if fast is plain:
        return plain
    return lambda *tensors, **more: (fast if fast_paths.enabled else plain)(*tensors, **more)


def _on_copies(update: Update, step: Kernel, *tensors: torch.Tensor) -> list[torch.Tensor]:
    inputs, where = [tensor.detach() for tensor in tensors], update.weights(len(tensors))
    inputs[where] = [weight.clone() for weight in inputs[where]]
    step(*inputs)
    return inputs[where]


@functools.lru_cache(_CACHE_LIMIT)
def _checked_updates(op: Operator, input_names: tuple[str, ...] | None) -> dict[Any, bool]:
    """Shared by an update's calls, so that a rate that changes at each step costs no new checks."""
    return {}


class Call:
    """`op` with the attributes `attrs`. `run(*tensors, **supplied)` computes it."""

    def __init__(self, op: Operator, attrs: Mapping[str, str]) -> None:
        self.op, self.attrs = op, dict(attrs)
        values = _parse(op, attrs)
        if op.resolve is not None:
            values = op.resolve(values)
        self.params = params = SimpleNamespace(**values)
        self.supplied = op.signature.supplied
        try:
            self.input_names = names = self._input_names()
            outputs, mutates = (
                _resolve_option(op.outputs, params),
                _resolve_option(op.mutates, params),
            )
        except (ValueError, TypeError) as error:
            raise explain(error, op.name) from error
        if isinstance(outputs, int):
            outputs = ["output"] if outputs == 1 else [f"output{i}" for i in range(outputs)]
        self.output_names: tuple[str, ...] = tuple(outputs)
        self.mutated = tuple(i for i, name in enumerate(names or ()) if name in mutates)
        self.is_loss_head: bool = _resolve_option(op.loss_head, params)
        self.allocates, count = op.allocates, len(names or ())
        #: Whether the result is sparse even if every input is dense.
        self.makes_sparse = bool(count) and op.sparse.storage([DENSE] * count, params) != DENSE
        any_dtype = op.dtype is all_alike or op.any_dtype
        #: True where any one input suits, which spares scalar arithmetic the check.
        self.takes_any_input = op.shape is all_alike and any_dtype and count == 1
        #: For the shapes and dtypes that have passed `check`, its answer.
        self.checked = _checked_updates(op, names) if op.update else {}

        plain = self._bind(functools.partial(op.function, **values) if values else op.function)
        if op.on_gpu is not None:
            plain = with_gpu_form(op.on_gpu, params, plain)
        if gpu_lacks_float64():
            plain = with_float64_on_cpu(plain)
        fast = op.fast_path(params, plain) if op.fast_path else plain
        if op.update is not None:
            #: An update that changes the weights themselves, and the positions of all it changes.
            self.in_place = _fast_or_plain(fast, plain)
            self.updated = (*range(count)[op.update.weights(count)], *self.mutated)
            if op.update.on_copies is not None:
                fast = plain = functools.partial(op.update.on_copies, **values)
            fast, plain = (functools.partial(_on_copies, op.update, x) for x in (fast, plain))
        #: The definition, the fast path, and whichever of them the switch calls for.
        self.plain, self.function, self.run = plain, fast, _fast_or_plain(fast, plain)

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
        return max(_resolve_option(self.op.all_outputs, self.params), len(self.output_names))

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
        """The operator's name with each input's name and shape, for errors."""
        names = self.input_names or [f"arg{i}" for i in range(len(inputs))]
        listed = ", ".join(
            f"{name}: {_shape_or_value(x)}" for name, x in zip(names, inputs, strict=False)
        )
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

    def check(self, operands: Sequence[Operand]) -> bool:
        """Raise unless `operands` pass the rules. True if an input or output may be an integer."""
        parts: list[Any] = [state.np_shape]
        for operand in operands:
            parts += operand.shape, operand.dtype
        answer = self.checked.get(key := tuple(parts))
        if answer is None:
            cells = [*map(TypeCell, key[2::2]), *self.infer(key[1::2], key[2::2])[1]]
            answer = not all(cell.complete and cell.dtype.is_floating_point for cell in cells)
            if len(self.checked) >= _CACHE_LIMIT:
                self.checked.clear()
            self.checked[key] = answer
        return answer

    def supply(self, place: Place) -> dict[str, Any]:
        """The keywords that the function expects from its caller, for running on `place`."""
        values = {"training": state.training, "ctx": place.device}
        if "generator" in self.supplied:
            values["generator"] = place.generator
        if "site" in self.supplied:
            values["site"] = Site(place)
        return {key: values[key] for key in self.supplied}


def format_attrs(op: Operator, values: Mapping[str, Any]) -> dict[str, str]:
    """Python keyword arguments as the attribute strings of `op`."""
    attrs = {key: format_value(x) for key, x in values.items() if x is not NOT_GIVEN}
    if "dtype" in attrs and "dtype" in op.signature.params and not isinstance(values["dtype"], str):
        attrs["dtype"] = dtypes.name_of(values["dtype"])
    elif attrs.get("dtype") in ("float", "int", "double"):
        attrs["dtype"] = dtypes.name_of(attrs["dtype"])
    return attrs


def _are_interchangeable(firsts: tuple[Any, ...], seconds: tuple[Any, ...]) -> bool:
    """Of equal values, whether they read the same: 2, 2.0 and True do not, nor 0.0 and -0.0."""
    for first, second in zip(firsts, seconds):  # noqa: B905 (a keyword costs 0.2 µs)
        if first is second:
            continue
        if type(first) is not type(second):
            return False
        if type(first) is tuple:
            if not _are_interchangeable(first, second):
                return False
        elif first == 0 and str(first) != str(second):
            return False
    return True


def _new_call(op: Operator, names: tuple[str, ...], values: tuple[Any, ...]) -> Call:
    return Call(op, format_attrs(op, dict(zip(names, values, strict=True))))


def find_call(op: Operator, names: tuple[str, ...], values: tuple[Any, ...]) -> Call:
    """The call of `op` with these parameters, parsed once."""
    try:
        equals = op.calls.get(values, ())
    except TypeError:
        if op.signature.open_ended or list not in map(type, values):
            return _new_call(op, names, values)
        return find_call(op, names, tuple([tuple(x) if type(x) is list else x for x in values]))
    for seen_names, seen, call in equals:
        if seen_names == names and (not values or _are_interchangeable(values, seen)):
            return call
    call = _new_call(op, names, values)
    if not op.signature.open_ended:  # The user may redefine such an operator between two calls.
        if len(op.calls) >= _CACHE_LIMIT:
            op.calls.clear()
        op.calls[values] = (*equals, (names, values, call))
    return call


def prepare(op: Operator | str, values: Mapping[str, Any] | None = None) -> Call:
    """The call of `op` with these parameters, given as Python values or as strings."""
    op = find(op) if isinstance(op, str) else op
    return find_call(op, tuple(values), tuple(values.values())) if values else find_call(op, (), ())

"""The operator registry. An operator is one typed function, declared with `@operator`.

Its positional parameters are the input tensors, and its keyword-only parameters are MXNet's
parameters, in MXNet's order. Three keywords are supplied by the caller instead: `training`,
`generator` and `site`. Leading parameters of type `Subgraph` get the subgraphs of the node.
"""

from __future__ import annotations

import dataclasses
import difflib
import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar

import torch

from ..._core.errors import MXNetError
from ..._core.places import Place
from .params import Declared, Kind, kind_of
from .rules import Params, ShapeRule, TypeRule, all_alike
from .traits import AmpClass, Kernel, SparseSupport, Update

F = TypeVar("F", bound=Callable[..., Any])

SUPPLIED = ("training", "generator", "site")
REQUIRED = inspect.Parameter.empty

#: A graph as a function: from a tensor for each of its variables to the list of its outputs.
Subgraph = Annotated[Callable[..., list[torch.Tensor]], Declared("Symbol")]


@dataclasses.dataclass(frozen=True)
class Site:
    """Where a call runs. An executor keeps one for each node; other callers make one each time."""

    place: Place
    #: Whether the call is a node of a graph, which has one storage type for all its outputs.
    in_graph: bool = False
    memory: dict[str, Any] = dataclasses.field(default_factory=dict)


@dataclasses.dataclass(frozen=True)
class Argument:
    """One input or parameter. `type_info` is MXNet's description of it; None if it lists none."""

    name: str
    type_info: str | None
    kind: Kind | None = None
    default: Any = REQUIRED


@dataclasses.dataclass(frozen=True)
class Signature:
    """What an operator's annotations say."""

    inputs: tuple[Argument, ...]
    params: dict[str, Argument]
    supplied: tuple[str, ...]
    variadic: bool
    open_ended: bool
    #: How many of the inputs, at the front, are graphs.
    subgraphs: int
    gives_one_tensor: bool


def _argument(parameter: inspect.Parameter, annotation: Any) -> Argument:
    kind, default = None, parameter.default
    if parameter.kind is not parameter.KEYWORD_ONLY:
        text = "NDArray-or-Symbol" + "[]" * (parameter.kind is parameter.VAR_POSITIONAL)
    elif (kind := kind_of(annotation)) and default is REQUIRED:
        text = f"{kind.label}, required"
    else:
        gap = "" if kind.label.startswith("{") else " "
        text = f"{kind.label},{gap}optional, default={kind.show(default)}"
    notes = [x.text for x in getattr(annotation, "__metadata__", ()) if isinstance(x, Declared)]
    return Argument(parameter.name, notes[-1] if notes else text, kind, default)


_DENSE_ONLY = SparseSupport()


@dataclasses.dataclass(eq=False)
class Operator:
    """An operator and its rules. Callables here take the parsed parameters."""

    name: str
    function: Callable[..., Any]
    aliases: tuple[str, ...] = ()
    #: The names under which `mx.np` and `mx.npx` use this classic operator.
    numpy_names: Sequence[str] = ()
    #: Without one, shapes are found by running the function on meta tensors.
    shape: ShapeRule | None = None
    dtype: TypeRule = all_alike
    #: True if `dtype` suits any input, so that imperative calls need not run it.
    any_dtype: bool = False
    #: The names of the inputs in use, where the parameters decide that.
    inputs: Callable[[Params], Sequence[str]] | None = None
    #: The number of outputs that users see, or their names.
    outputs: int | Sequence[str] | Callable[[Params], int | Sequence[str]] = 1
    #: The number of outputs, with those that MXNet hides. Only saved graphs show it.
    all_outputs: int | Callable[[Params], int] = 0
    #: The inputs that the function changes in place. In a graph they are auxiliary states.
    mutates: Sequence[str] | Callable[[Params], Sequence[str]] = ()
    #: The `__init__` attribute that variables get when they feed these inputs.
    initializers: Mapping[str, str] = dataclasses.field(default_factory=dict)
    #: Parameters that follow from the first output's shape and dtype, when those are inferred
    #: or given by `out=`.
    fill: Callable[[Params, tuple[int, ...], torch.dtype], Mapping[str, Any]] | None = None
    #: The attribute that counts variadic inputs. It is `num_args` if there is such a parameter.
    counted_by: str = ""
    #: The order in which MXNet lists the arguments, where inputs do not all come first.
    order: Sequence[str] = ()
    #: Turns the parsed attributes into the keywords that the function and the rules get.
    resolve: Callable[[dict[str, Any]], dict[str, Any]] | None = None
    #: From the parameters and the plain kernel, a kernel that gives the same sooner. Converted
    #: models do without it.
    fast_path: Callable[[Params, Kernel], Kernel] | None = None
    #: Off the CPU, the operator runs as `on_gpu(params, plain kernel, *inputs)`.
    on_gpu: Kernel | None = None

    #: True if the result is always in new memory, so that it needs no check for aliases.
    allocates: bool = False

    sparse: SparseSupport = _DENSE_ONLY
    update: Update | None = None
    #: Its precision under AMP with float16.
    amp: AmpClass = "any"
    #: The same with bfloat16. By default that is float32, unless `amp` is `widest`.
    amp_bfloat16: AmpClass | None = None
    #: A parameter, and the values of it for which AMP runs the operator in float32.
    amp_float32_if: tuple[str, Sequence[str]] | None = None
    #: Whether it gives a gradient even where none reaches it, as behind `BlockGrad`.
    loss_head: bool | Callable[[Params], bool] = False
    #: Whether its second input is a label that only its gradient reads.
    reads_label: bool = False
    #: False where no gradient passes at all, and "floats" where none passes between integers.
    differentiable: bool | Literal["floats"] = True
    #: False where values or sizes steer its code, so that `torch.export` cannot leave them free.
    exportable: bool = True
    #: Whether `out` may have another dtype or device than the result.
    casts_to_output: bool = False
    #: From the parameters, the result and what `out` holds, what to store in `out`.
    merge_with_output: Callable[[Params, torch.Tensor, torch.Tensor], torch.Tensor] | None = None

    #: Parsed calls, by the values that they were parsed from. See `call.prepare`.
    calls: dict[Any, Any] = dataclasses.field(default_factory=dict, repr=False)

    @functools.cached_property
    def signature(self) -> Signature:
        """The analysed annotations. Waiting for first use keeps the import fast."""
        # Not get_type_hints: Python 3.10 would make each parameter that defaults to None optional.
        hints = inspect.get_annotations(self.function, eval_str=True)
        found = inspect.signature(self.function).parameters.values()
        arguments = [
            _argument(p, hints[p.name])
            for p in found
            if p.name not in SUPPLIED and p.kind is not p.VAR_KEYWORD
        ]
        return Signature(
            inputs=tuple(a for a in arguments if a.kind is None),
            params={a.name: a for a in arguments if a.kind is not None},
            supplied=tuple(p.name for p in found if p.name in (*SUPPLIED, "ctx")),
            variadic=any(p.kind is p.VAR_POSITIONAL for p in found),
            open_ended=any(p.kind is p.VAR_KEYWORD for p in found),
            subgraphs=sum(hints.get(p.name) == Subgraph for p in found),
            gives_one_tensor=hints.get("return") is torch.Tensor,
        )

    @functools.cached_property
    def count_key(self) -> str:
        """The attribute that callers set to the number of variadic inputs, if any."""
        return self.counted_by or ("num_args" if "num_args" in self.signature.params else "")

    @property
    def arguments(self) -> list[Argument]:
        """The inputs and parameters that MXNet lists, in its order."""
        listed = [
            a for a in (*self.signature.inputs, *self.signature.params.values()) if a.type_info
        ]
        return sorted(listed, key=lambda a: self.order.index(a.name)) if self.order else listed

    @property
    def doc(self) -> str:
        """The function's docstring."""
        return inspect.getdoc(self.function) or ""

    def __repr__(self) -> str:
        return f"<operator {self.name}>"


#: Every operator, under its name and each alias.
OPERATORS: dict[str, Operator] = {}

#: Names that are left out on purpose, by prefix.
LEFT_OUT = {
    "_contrib_intgemm_": "an intgemm kernel",
    "_npx_intgemm_": "an intgemm kernel",
    "_CachedOpThreadSafe": "the C API's own record of a thread-safe CachedOp",
    "_CustomFunction": "the tape's record of an `autograd.Function`",
    "_NoGradient": "a marker from MXNet's own gradient graphs",
    "_imdecode": "the decoder from before `_cvimdecode`",
    "_Native": "MXNet's pointer to a `NumpyOp` in one process",
    "_NDArray": "MXNet's pointer to an `NDArrayOp` in one process",
}


def operator(name: str, *aliases: str, **rules: Any) -> Callable[[F], F]:
    """Register a function under MXNet's names. `rules` are the fields of `Operator`."""

    def register(function: F) -> F:
        op = Operator(name, function, aliases, **rules)
        for key in (name, *aliases, *op.numpy_names):
            if OPERATORS.setdefault(key, op) is not op:
                raise MXNetError(f"operator {key} is registered twice")
        return function

    return register


def fast_path(function: Callable[..., Any]) -> Callable[[F], F]:
    """Register the `fast_path` of each operator whose function is `function`."""

    def register(make: F) -> F:
        for op in OPERATORS.values():
            if op.function is function:
                op.fast_path = make
        return make

    return register


def on_gpu(*functions: Callable[..., Any]) -> Callable[[F], F]:
    """Register the `on_gpu` of the operators that have these functions."""

    def register(adapter: F) -> F:
        for op in OPERATORS.values():
            if op.function in functions:
                op.on_gpu = adapter
        return adapter

    return register


def find(name: str) -> Operator:
    """The operator called `name`."""
    if name in OPERATORS:
        return OPERATORS[name]
    for prefix, kind in LEFT_OUT.items():
        if name.startswith(prefix):
            raise MXNetError(f"operator {name} is {kind}, which mxcompat does not support")
    close = difflib.get_close_matches(name, OPERATORS, n=1, cutoff=0.75)
    hint = f" (the nearest name is {close[0]})" if close else ""
    raise MXNetError(
        f"operator {name!r} is not known to mxcompat{hint}. If it comes from a plug-in or a fork "
        "of MXNet, convert the graph up to it with `mxcompat convert --output LAYER`, or write it "
        "as a `Custom` operator"
    )

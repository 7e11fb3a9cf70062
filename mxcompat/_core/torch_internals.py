"""Every call of PyTorch's private API, each with its capability check and its fallback.

These were seen to work in PyTorch 2.4, 2.13 and 2.14, and oneDNN's matrix products in 2.13 alone.
Where a name is missing, either the public function stands in, or the `has_*` check turns off the
fast path that needs it.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

from .errors import MXNetError

_C: Any = torch._C

# Tensors and autograd


def _same_storage(first: Tensor, second: Tensor) -> bool:
    return first.untyped_storage() is second.untyped_storage()


#: Whether two tensors share a storage.
is_alias_of: Callable[[Tensor, Tensor], bool] = getattr(_C, "_is_alias_of", _same_storage)

#: Whether autocast is on in this thread, for any device.
is_autocast_enabled: Callable[[], bool] = getattr(
    _C,
    "_is_any_autocast_enabled",
    lambda: any(map(torch.is_autocast_enabled, ("cpu", "cuda"))),
)


@contextlib.contextmanager
def _public_no_autocast() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for device in filter(torch.is_autocast_enabled, ("cpu", "cuda")):
            stack.enter_context(torch.autocast(device, enabled=False))
        yield


#: A scope in which autocast is off for every device.
no_autocast: Callable[[], contextlib.AbstractContextManager[Any]] = getattr(
    _C, "_DisableAutocast", _public_no_autocast
)

#: A scope in which tensor subclasses act as plain tensors. PyTorch's own
#: `Tensor.__torch_function__` is written with it, and there is no public form.
no_subclass_dispatch: Callable[[], contextlib.AbstractContextManager[Any]] = (
    _C.DisableTorchFunctionSubclass
)


#: How often PyTorch has changed a tensor or a view of it in place. There is no public form.
write_count: Callable[[Tensor], int] = operator.attrgetter("_version")


def run_backward(
    roots: Sequence[Tensor],
    seeds: Sequence[Tensor],
    leaves: Sequence[Tensor],
    retain_graph: bool,
    create_graph: bool,
) -> list[Tensor | None]:
    """`torch.autograd.grad`, which itself imports sympy, for half a second, to compare shapes."""
    arguments = tuple(roots), tuple(seeds), retain_graph, create_graph
    engine = getattr(torch.autograd.Variable, "_execution_engine", None)
    if engine is None:
        options = {"retain_graph": retain_graph, "create_graph": create_graph}
        found = torch.autograd.grad(roots, leaves, seeds, allow_unused=True, **options)
    else:
        found = engine.run_backward(*arguments, tuple(leaves), True, False)
    return [x.clone() if x is not None and _is_unallocated(x) else x for x in found]


#: Whether a gradient is of the zeros that PyTorch gives no memory.
_is_unallocated: Callable[[Tensor], bool] = getattr(Tensor, "_is_zerotensor", lambda tensor: False)


def swap_cudnn_benchmark(wanted: bool) -> bool:
    """Set `cudnn.benchmark`, even where a test framework has frozen it, and return what it was."""
    before = torch.backends.cudnn.benchmark
    if hasattr(_C, "_set_cudnn_benchmark"):
        _C._set_cudnn_benchmark(wanted)
    else:
        torch.backends.cudnn.benchmark = wanted
    return before


def _allow_cudnn_tf32(allowed: bool) -> None:
    if hasattr(_C, "_set_cudnn_allow_tf32"):
        _C._set_cudnn_allow_tf32(allowed)
    else:
        torch.backends.cudnn.allow_tf32 = allowed


@contextlib.contextmanager
def cudnn_tf32(allowed: bool) -> Iterator[None]:
    """A scope in which cuDNN may round float32 to TF32, or may not."""
    # From PyTorch 2.9 these have settings of their own, which the old switch overwrites.
    layers = (getattr(torch.backends.cudnn, name, None) for name in ("conv", "rnn"))
    precisions = [(x, x.fp32_precision) for x in layers if x and hasattr(x, "fp32_precision")]
    try:
        before = torch.backends.cudnn.allow_tf32
    except RuntimeError:  # The program has used the new settings, so the old switch is untouched.
        before = True
    _allow_cudnn_tf32(allowed)
    try:
        yield
    finally:
        _allow_cudnn_tf32(before)
        for layer, precision in precisions:
            layer.fp32_precision = precision


def where_between(data: Tensor, low: float, high: float, values: Tensor) -> Tensor:
    """`values` where `low < data < high`, and 0 elsewhere, by hardtanh's gradient."""
    kernel = getattr(torch.ops.aten, "hardtanh_backward", None)
    if kernel is None:
        return values.where((low < data) & (data < high), 0)
    return kernel.default(values, data, low, high)


def has_lapack() -> bool:
    """Whether this build can factorize matrices on a CPU. Every published one can."""
    return bool(getattr(_C, "has_lapack", True))


# One-pass optimizer kernels


def fused_sgd(
    weight: Tensor, grad: Tensor, momentum_buffer: Tensor, **settings: float | bool
) -> None:
    """A later step of `torch.optim.SGD`, with its lr, momentum, dampening and weight_decay."""
    fixed = {"nesterov": False, "maximize": False, "is_first_step": False}
    torch._fused_sgd_([weight], [grad], [momentum_buffer], **fixed, **settings)  # type: ignore[call-overload]


def fused_adam(weight: Tensor, grad: Tensor, mean: Tensor, var: Tensor, **settings: float) -> None:
    """A step of `torch.optim.Adam` with no bias correction, given lr, beta1, beta2 and eps."""
    steps = torch.full((), math.inf, dtype=torch.float32, device=weight.device)
    fixed = {"weight_decay": 0.0, "amsgrad": False, "maximize": False}
    torch._fused_adam_([weight], [grad], [mean], [var], [], [steps], **fixed, **settings)  # type: ignore[call-overload]


def _capability(check: Callable[[], bool]) -> Callable[[], bool]:
    """Run `check` once. A name that is gone, or takes other arguments, counts as absent."""

    @functools.cache
    @functools.wraps(check)
    def checked() -> bool:
        try:
            with torch.inference_mode(False), no_autocast():
                return check()
        except (AttributeError, RuntimeError, TypeError):
            return False

    return checked


def _numbers(*values: float) -> Tensor:
    return torch.tensor(values, dtype=torch.float32, device="cpu")


@_capability
def has_fused_sgd() -> bool:
    """Whether `fused_sgd` works."""
    weight, grad, buffer = map(_numbers, (1, 2, 4))
    fused_sgd(weight, grad, buffer, lr=0.5, momentum=0.5, dampening=0.0, weight_decay=0.0)
    return weight.item() == -1


@_capability
def has_fused_adam() -> bool:
    """Whether `fused_adam` works."""
    weight, grad, mean, var = map(_numbers, (1, 2, 0, 4))
    fused_adam(weight, grad, mean, var, lr=1.0, beta1=0.5, beta2=0.5, eps=0.0)
    return weight.item() == 0.5


# oneDNN's convolutions, on channels-last float32 data

#: Padding, stride, dilation and the number of groups.
Geometry = tuple[Sequence[int], Sequence[int], Sequence[int], int]
#: Packs a weight for a geometry and the shape of the data.
Packer = Callable[[Tensor, Geometry, Sequence[int]], Tensor]


def pack_convolution_weight(
    weight: Tensor, geometry: Geometry, data_shape: Sequence[int]
) -> Tensor:
    """`weight` in the layout that oneDNN prefers for that data."""
    pack = torch.ops.mkldnn._reorder_convolution_weight
    return pack(weight.contiguous(), *geometry, list(data_shape))


@functools.lru_cache(2**14)
def preferred_layout(
    weight_shape: Sequence[int],
    geometry: Geometry,
    data_shape: Sequence[int],
    pack: Packer = pack_convolution_weight,
) -> int:
    """A key for the layout that `pack` gives. Learning it costs as much as packing.

    A convolution takes a weight in any layout, but with AVX-512 it converts one packed layout to
    another thirty times as slowly as it packs a plain weight (seen in 2.13).
    """
    blank = torch.empty(weight_shape, dtype=torch.float32, device="cpu")
    packed = pack(blank, geometry, data_shape)
    description = torch.ops.mkldnn._get_mkldnn_serialized_md(packed).tolist()
    # It is a C struct of 8-byte fields. The upper half of some is padding, which holds anything.
    return hash(tuple(x for offset, x in enumerate(description) if offset % 8 < 4))


def fused_convolution(data: Tensor, weight: Tensor, bias: Tensor | None, *settings: Any) -> Tensor:
    """`activation(convolution(data))`. The settings are the geometry, then the activation's."""
    return torch.ops.mkldnn._convolution_pointwise.default(data, weight, bias, *settings)


def fused_convolution_add(data: Tensor, residual: Tensor, in_place: bool, *rest: Any) -> Tensor:
    """`activation(convolution(data) + residual)`, with `in_place` in the residual's memory."""
    if in_place:
        return torch.ops.mkldnn._convolution_pointwise_.binary(residual, data, *rest)
    return torch.ops.mkldnn._convolution_pointwise.binary(data, residual, *rest)


@_capability
def has_fused_convolution() -> bool:
    """Whether the four functions above work."""
    data, weight = _numbers(*range(-9, 9)).view(1, 2, 3, 3), _numbers(0, 1, 2, 3).view(2, 2, 1, 1)
    plain, data = torch.conv2d(data, weight), data.to(memory_format=torch.channels_last)
    geometry = (0, 0), (1, 1), (1, 1), 1
    preferred_layout(weight.shape, geometry, data.shape)
    weights = pack_convolution_weight(weight, geometry, data.shape), _numbers(0, 0)
    sums = (
        fused_convolution_add(
            data, data.clone(), x, *weights, *geometry, "add", None, "relu", [], None
        )
        for x in (False, True)
    )
    alone = fused_convolution(data, *weights, *geometry, "relu", [], "")
    return alone.equal(plain.relu()) and all(x.equal((plain + data).relu()) for x in sums)


# oneDNN's matrix products


def onednn_linear(data: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """`F.linear` of float32 matrices, with no gradient."""
    if not weight.T.is_contiguous():  # It has fast kernels for these two layouts only.
        weight = weight.contiguous()
    bias = None if bias is None else bias.contiguous()
    return torch.ops.mkldnn._linear_pointwise.default(data, weight, bias, "none", [], "")


@_capability
def has_onednn_linear() -> bool:
    """Whether `onednn_linear` works."""
    data = _numbers(1, 2, 3, 4).view(2, 2)
    return onednn_linear(data, data.T, data[0]).equal(data @ data + data[0])


@_capability
def has_faster_onednn_linear() -> bool:
    """Whether it also beats MKL, as it does on AMD's cores from Zen 5."""
    cpu = torch.cpu.get_capabilities()
    # Only AMD has the first of these, and its earlier cores lack the second.
    return bool(cpu.get("sse4a") and cpu.get("avx512_vp2intersect")) and has_onednn_linear()


# oneDNN's convolutions of 8-bit integers


def _unit_scales(filters: int) -> Tensor:
    return torch.ones(filters, dtype=torch.float32, device="cpu")


def pack_integer_weight(weight: Tensor, geometry: Geometry, data_shape: Sequence[int]) -> Tensor:
    """`pack_convolution_weight` for `integer_convolution`. The weight holds whole numbers."""
    pad, stride, *rest = geometry
    integers, scales = weight.to(torch.int8).contiguous(), _unit_scales(len(weight))
    return torch.ops.onednn.qconv_prepack(integers, scales, 1.0, 0, stride, pad, *rest, data_shape)


def integer_convolution(
    data: Tensor, weight: Tensor, bias: Tensor | None, geometry: Geometry
) -> Tensor:
    """The sums as float32, for uint8 images."""
    (pad, stride, *rest), scales = geometry, _unit_scales(len(weight))
    weights, result = (weight, scales, (scales * 0).long(), bias), (1.0, 0, torch.float32)
    convolve = torch.ops.onednn.qconv_pointwise.default
    return convolve(data, 1.0, 0, *weights, stride, pad, *rest, *result, "none", [], "")


@_capability
def has_integer_convolution() -> bool:
    """Whether those two work, and exactly: without VNNI, pairs of products overflow 16 bits."""
    data, weight = (_numbers(x).expand(32, 32, 3, 3).contiguous() for x in (255, 127))
    geometry = (0, 0), (1, 1), (1, 1), 1
    preferred_layout(weight.shape, geometry, data.shape, pack_integer_weight)
    packed = pack_integer_weight(weight, geometry, data.shape)
    return bool((integer_convolution(data.byte(), packed, None, geometry) == 288 * 255 * 127).all())


# TorchScript, which PyTorch is retiring


class ScriptBuilder:
    """Writes a TorchScript function of tensors, one operator at a time."""

    def __init__(self) -> None:
        self._graph = _C.Graph()

    def input(self) -> Any:
        """One more argument of the function."""
        return self._graph.addInput()

    def _list(self, values: Sequence[Any], item_type: Any) -> Any:
        node = self._graph.insertNode(self._graph.create("prim::ListConstruct", values))
        return node.output().setType(torch.ListType(item_type))

    def _value(self, value: Any) -> Any:
        if isinstance(value, _C.Value):
            return value
        return self._graph.insertConstant(list(value) if isinstance(value, tuple) else value)

    def tensors(self, values: Sequence[Any]) -> Any:
        """A `Tensor[]`."""
        return self._list(values, _C.TensorType.get())

    def numbers(self, values: Sequence[float]) -> Any:
        """A `Scalar?[]`."""
        items = [self._value(float(x)) for x in values]
        return self._list(items, _C.OptionalType(_C.NumberType.get()))

    def call(self, name: str, *arguments: Any) -> Any:
        """The result of an operator, whose arguments are earlier values or constants."""
        return self._graph.insert(name, [self._value(x) for x in arguments])

    def fused_convolution(self, *arguments: Any) -> Any:
        """`fused_convolution`, or `fused_convolution_add` if there is a residual."""
        return self.call("mkldnn::_convolution_pointwise", *arguments)

    def compile(self, results: Sequence[Any], *samples: Tensor) -> Callable[..., list[Tensor]]:
        """The function that gives `results`, fused by oneDNN for arguments like `samples`."""
        self._graph.registerOutput(self.tensors(results))
        function = _C._create_function_from_graph("chain", self._graph)
        # The fuser is chosen by a global switch, which is read during the first two calls.
        was_on = _C._jit_set_llga_enabled(True)
        try:
            for _ in range(2):
                function(*samples)
        finally:
            _C._jit_set_llga_enabled(was_on)
        return function


@_capability
def has_script_fuser() -> bool:
    """Whether `ScriptBuilder` works, with the convolutions that it is for."""
    script, data = ScriptBuilder(), _numbers(-1, 2)
    function = script.compile([script.call("aten::relu", script.input())], data)
    return has_fused_convolution() and function(data)[0].equal(data.relu())


# Shared memory by file descriptor, which has no public form and so no fallback


def _storage_method(name: str) -> Callable[..., Any]:
    if not hasattr(torch.UntypedStorage, name):
        raise MXNetError(f"PyTorch {torch.__version__} cannot share memory by file descriptor")
    return getattr(torch.UntypedStorage, name)


def share_memory(tensor: Tensor) -> int:
    """Move a CPU tensor's storage to shared memory, and return a descriptor of that."""
    return _storage_method("_share_fd_cpu_")(tensor.untyped_storage())[0]


def open_shared_memory(descriptor: int, size: int) -> torch.UntypedStorage:
    """A storage over the first `size` bytes behind a descriptor from `share_memory`."""
    return _storage_method("_new_shared_fd_cpu")(descriptor, size)


# torch.compile


def compiler_errors() -> tuple[type[Exception], ...]:
    """What `torch.compile` raises when it cannot compile a function."""
    errors = importlib.import_module("torch._dynamo.exc")
    return getattr(errors, "TorchDynamoException", RuntimeError), ImportError, OSError


def repeatable_backward() -> contextlib.AbstractContextManager[Any]:
    """A scope for compiled calls whose backward pass may run twice, as an executor's may."""
    config = importlib.import_module("torch._functorch.config")
    return config.patch({"donated_buffer": False} if hasattr(config, "donated_buffer") else {})


# torch.export


@contextlib.contextmanager
def without_size_solver() -> Iterator[None]:
    """A scope in which an export does not solve its conditions on free sizes.

    The solution only words advice, and the solver raises on sizes that were halved twice and must
    agree (seen in 2.13). A PyTorch that has no such solver is left as it is.
    """
    shapes = importlib.import_module("torch.fx.experimental.symbolic_shapes")
    solver: Any = getattr(shapes, "DimConstraints", None)
    if (solve := getattr(solver, "solve", None)) is None:
        yield
        return
    solver.solve = lambda self: None
    try:
        yield
    finally:
        solver.solve = solve

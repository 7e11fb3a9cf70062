"""Running fused convolutions that follow one another, without Python between them.

A small layer takes less time than PyTorch needs to describe it to oneDNN, which it does at every
call. Only TorchScript's oneDNN fuser keeps those descriptions, so a chain that is in steady use
becomes a TorchScript function. The weights stay its inputs: as constants they would be copied
into a cache that is never emptied, and each change would mean compiling again.
"""

from __future__ import annotations

import contextlib
import math
import threading
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..._core.fast_paths import COMPILED_CHAINS
from ..._core.torch_internals import ScriptBuilder
from .layers import FusedConvolution, Plain, Run
from .packing import Weights

# With more multiplications than this in the average layer, the time between layers is no matter.
_LARGE = 2**28

_compiling = threading.Lock()

#: Runs a layer on its tensors.
_LayerRunner = Callable[..., Tensor]


class Link(NamedTuple):
    """A layer, and where what it reads is among the chain's inputs and results."""

    kernel: FusedConvolution | Plain
    reads: tuple[int, ...]


def _write_layer(
    script: ScriptBuilder, kernel: FusedConvolution | Plain, tensors: Sequence[Any]
) -> Any:
    """Add a layer to `script`, with inputs for any weight and bias, and give its result."""
    if isinstance(kernel, Plain):
        data = script.tensors(tensors) if tensors[1:] else tensors[0]
        return script.call(kernel.name, data, *kernel.settings)
    weights = script.input(), script.input()
    if not kernel.folding.light:
        *settings, numbers, last = kernel.settings
        return script.fused_convolution(
            *tensors, *weights, *settings, script.numbers(numbers), last
        )
    pad, stride, dilation, groups = kernel.geometry
    result = script.call("aten::conv2d", tensors[0], *weights, stride, pad, dilation, groups)
    if kernel.has_residual:
        result = script.call("aten::add", result, tensors[1])
    name, numbers = kernel.activation
    return result if name == "none" else script.call(f"aten::{name}", result, *map(float, numbers))


def _agree(got: Tensor, wanted: Tensor) -> bool:
    same_kind = got.layout is wanted.layout and got.shape == wanted.shape
    return same_kind and bool((got - wanted).abs().max() <= 1e-5 * wanted.abs().max())


class _Tuning(NamedTuple):
    """What a chain keeps for input shapes that are in steady use."""

    #: The shape of each layer's data.
    shapes: list[torch.Size]
    #: The compiled function, if there is one, and the number of threads that it was made for.
    script: Callable[..., list[Tensor]] | None
    threads: int


class Chain:
    """Runs `links` in turn, on `inputs` tensors, and gives the values at `outputs`."""

    def __init__(self, inputs: int, links: Sequence[Link], outputs: Sequence[int]) -> None:
        self._inputs, self._links, self._outputs = inputs, links, outputs
        last_use = {index: link for link in links for index in link.reads if index not in outputs}
        self._spent = [[i for i in link.reads if last_use.get(i) is link] for link in links]
        self.tunings: dict[tuple[torch.Size, ...], _Tuning] = {}
        self._last_weights: tuple[object, _Tuning | None, list[Tensor]] = None, None, []

    def _one_by_one(self, layer: _LayerRunner, tensors: Sequence[Tensor]) -> list[Tensor]:
        values: list[Any] = list(tensors)
        for (kernel, reads), spent in zip(self._links, self._spent, strict=True):
            values.append(layer(kernel, *[values[index] for index in reads]))
            for index in spent:
                values[index] = None
        return [values[index] for index in self._outputs]

    def _as_script(self, samples: Sequence[Tensor]) -> Callable[..., list[Tensor]]:
        script = ScriptBuilder()
        values = [script.input() for _ in range(self._inputs)]
        for kernel, reads in self._links:
            values.append(_write_layer(script, kernel, [values[index] for index in reads]))
        return script.compile([values[index] for index in self._outputs], *samples)

    def _tune(self, run: Run, tensors: Sequence[Tensor]) -> _Tuning:
        """Compile the chain, if that pays, and agrees on random data with the separate layers."""
        generator = torch.Generator().manual_seed(0)
        shapes: list[torch.Size] = []
        products: list[float] = []

        def noise(like: Tensor) -> Tensor:
            return torch.empty_like(like).normal_(generator=generator)

        def layer(kernel: FusedConvolution | Plain, data: Tensor, *more: Tensor) -> Tensor:
            shapes.append(data.shape)
            if isinstance(kernel, Plain):
                return kernel(data, *more)
            if (result := kernel.by_winograd(run, data, *more)) is not None:
                products.append(math.inf)  # TorchScript would undo that gain.
                return result
            # Real weights may be zeros today, and so hide a fault until they are trained.
            own = kernel.weights(run, data.shape)
            if not own.plain.is_mkldnn:
                weight = noise(own.plain).div_(own.plain[0].numel() ** 0.5)
                own = Weights(weight, weight, own.bias)
            own = own._replace(bias=noise(own.bias))
            arguments.extend(own[1:])
            result = kernel(data, own, *more)
            products.append(kernel.products(result))
            return result

        arguments = list(map(noise, tensors))
        wanted = self._one_by_one(layer, [x.clone() for x in arguments])
        script = None
        if sum(products) < _LARGE * len(products) and COMPILED_CHAINS.is_active:
            with contextlib.suppress(RuntimeError):  # TorchScript may refuse a layer.
                function = self._as_script(arguments)
                script = function if all(map(_agree, function(*arguments), wanted)) else None
        return _Tuning(shapes, script, torch.get_num_threads())

    def _script_weights(self, run: Run, tuning: _Tuning) -> list[Tensor]:
        version, tuned, weights = self._last_weights
        if version is not run.weights_version or tuned is not tuning:
            weights = []
            for (kernel, _), shape in zip(self._links, tuning.shapes, strict=True):
                if isinstance(kernel, FusedConvolution):
                    weights += kernel.weights(run, shape)[1:]
            self._last_weights = run.weights_version, tuning, weights
        return weights

    def __call__(self, run: Run, *inputs: Tensor) -> list[Tensor]:
        tensors = [x.contiguous(memory_format=torch.channels_last) for x in inputs]
        tuning = self.tunings.get(key := tuple([x.shape for x in tensors]))
        if tuning is None and run.steady and _compiling.acquire(blocking=False):
            try:
                tuning = self.tunings[key] = self._tune(run, tensors)
            finally:
                _compiling.release()

        # In a forked child, kernels that were made for more threads would wait for them for ever.
        if tuning and tuning.script and tuning.threads == torch.get_num_threads():
            COMPILED_CHAINS.hits += 1
            return tuning.script(*tensors, *self._script_weights(run, tuning))

        def layer(kernel: FusedConvolution | Plain, data: Tensor, *more: Tensor) -> Tensor:
            if isinstance(kernel, Plain):
                return kernel(data, *more)
            if (result := kernel.by_winograd(run, data, *more)) is not None:
                return result
            return kernel(data, kernel.weights(run, data.shape), *more)

        return self._one_by_one(layer, tensors)

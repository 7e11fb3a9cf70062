"""Running fused convolutions that follow one another, without Python between them.

A small layer takes less time than PyTorch needs to describe it to oneDNN, which it does at every
call. Only TorchScript's oneDNN fuser keeps those descriptions, so a chain that is in steady use
becomes a TorchScript function. The weights stay its inputs: as constants they would be copied
into a cache that is never emptied, and each change would mean compiling again.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..._core.fast_paths import COMPILED_CHAINS
from ..._core.torch_internals import ScriptBuilder
from .layers import FusedConvolution, Plain, Weights

# With more multiplications than this in the average layer, the time between layers is no matter.
_LARGE = 2**28

_compiling = threading.Lock()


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
    if not kernel.light:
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


class Chain:
    """Runs `links` in turn, on `inputs` tensors, and gives the values at the positions `outputs`.

    It is called with the `Weights` of each link, or None, and then the tensors.
    `in_steady_use` says whether compiling is likely to pay.
    """

    def __init__(
        self,
        inputs: int,
        links: Sequence[Link],
        outputs: Sequence[int],
        in_steady_use: Callable[[], bool],
    ) -> None:
        self._inputs, self._links, self._outputs = inputs, links, outputs
        self._in_steady_use = in_steady_use
        last_use = {index: link for link in links for index in link.reads if index not in outputs}
        self._spent = [[i for i in link.reads if last_use.get(i) is link] for link in links]
        sizes = [x.products for x, _ in links if isinstance(x, FusedConvolution)]
        self._undecided = sum(sizes) < _LARGE * len(sizes)
        #: The compiled function, and the number of threads that its kernels were made for.
        self.script: tuple[Any, int] | None = None

    def _one_by_one(self, weights: Sequence[Any], tensors: Sequence[Tensor]) -> list[Tensor]:
        values: list[Any] = list(tensors)
        for (kernel, reads), own, spent in zip(self._links, weights, self._spent, strict=True):
            values.append(kernel(values[reads[0]], own, *(values[i] for i in reads[1:])))
            for index in spent:
                values[index] = None
        return [values[index] for index in self._outputs]

    def _as_script(self, samples: Sequence[Tensor]) -> Callable[..., list[Tensor]]:
        script = ScriptBuilder()
        values = [script.input() for _ in range(self._inputs)]
        for kernel, reads in self._links:
            values.append(_write_layer(script, kernel, [values[index] for index in reads]))
        return script.compile([values[index] for index in self._outputs], *samples)

    def _compile(self, weights: Sequence[Any], tensors: Sequence[Tensor]) -> None:
        """Set `script`, if this PyTorch can make one that agrees with the layers run one by one."""
        generator = torch.Generator().manual_seed(0)

        def noise(like: Tensor) -> Tensor:
            return torch.empty_like(like).normal_(generator=generator)

        def random_like(own: Weights) -> Weights:
            """Real weights may be zeros today, and so hide a fault until they are trained."""
            if own.plain.is_mkldnn:
                return own._replace(bias=noise(own.bias))
            weight = noise(own.plain).div_(own.plain[0].numel() ** 0.5)
            return Weights(weight, weight, noise(own.bias))

        samples, weights = list(map(noise, tensors)), [own and random_like(own) for own in weights]
        wanted = self._one_by_one(weights, [x.clone() for x in samples])
        arguments = *samples, *(x for own in weights if own for x in own[1:])
        function = self._as_script(arguments)
        if all(map(_agree, function(*arguments), wanted)):
            self.script = function, torch.get_num_threads()

    def __call__(self, weights: Sequence[Any], *inputs: Tensor) -> list[Tensor]:
        tensors = [x.contiguous(memory_format=torch.channels_last) for x in inputs]
        if self._undecided and self._in_steady_use() and _compiling.acquire(blocking=False):
            self._undecided = False
            try:
                if COMPILED_CHAINS.is_active:
                    self._compile(weights, tensors)
            except RuntimeError:  # TorchScript refuses some layer, so they run one by one.
                self.script = None
            finally:
                _compiling.release()
        # In a forked child, kernels that were made for more threads would wait for them for ever.
        if self.script is None or self.script[1] != torch.get_num_threads():
            return self._one_by_one(weights, tensors)
        COMPILED_CHAINS.hits += 1
        return self.script[0](*tensors, *[x for own in weights if own for x in own[1:]])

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

from .layers import FusedConvolution, Plain, Weights

# With more multiplications than this in the average layer, the time between layers is no matter.
_LARGE = 2**28

_compiling = threading.Lock()


class Link(NamedTuple):
    """A layer, and where what it reads is among the chain's inputs and results."""

    kernel: FusedConvolution | Plain
    reads: tuple[int, ...]


def _list(graph: Any, values: Sequence[Any], item_type: Any) -> Any:
    node = graph.insertNode(graph.create("prim::ListConstruct", values))
    return node.output().setType(torch.ListType(item_type))


def _constant(graph: Any, value: Any) -> Any:
    return graph.insertConstant(list(value) if isinstance(value, tuple) else value)


def _write_layer(graph: Any, kernel: FusedConvolution | Plain, tensors: Sequence[Any]) -> Any:
    """Add a layer to `graph`, with inputs for any weight and bias, and give its result."""
    types: Any = torch._C
    if isinstance(kernel, Plain):
        data = _list(graph, tensors, types.TensorType.get()) if tensors[1:] else tensors[0]
        return graph.insert(kernel.name, [data, *(_constant(graph, x) for x in kernel.settings)])
    weights = graph.addInput(), graph.addInput()
    if not kernel.light:
        *settings, numbers, last = kernel.settings
        numbers = [_constant(graph, float(x)) for x in numbers]
        arguments = [*tensors, *weights, *(_constant(graph, x) for x in settings)]
        arguments.append(_list(graph, numbers, types.OptionalType(types.NumberType.get())))
        return graph.insert("mkldnn::_convolution_pointwise", [*arguments, _constant(graph, last)])
    pad, stride, dilation, groups = (_constant(graph, x) for x in kernel.geometry)
    result = graph.insert("aten::conv2d", [tensors[0], *weights, stride, pad, dilation, groups])
    if kernel.has_residual:
        result = graph.insert("aten::add", [result, tensors[1]])
    name, numbers = kernel.activation
    if name == "none":
        return result
    return graph.insert(f"aten::{name}", [result, *(_constant(graph, float(x)) for x in numbers)])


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

    def _written(self) -> Any:
        graph: Any = torch._C.Graph()
        values = [graph.addInput() for _ in range(self._inputs)]
        for kernel, reads in self._links:
            values.append(_write_layer(graph, kernel, [values[index] for index in reads]))
        results = [values[index] for index in self._outputs]
        graph.registerOutput(_list(graph, results, torch.TensorType.get()))
        return torch._C._create_function_from_graph("convolutions", graph)

    def _compile(self, weights: Sequence[Any], tensors: Sequence[Tensor]) -> None:
        """Set `script`, if this PyTorch can make one that agrees with the layers run one by one."""
        generator = torch.Generator().manual_seed(0)

        def noise(like: Tensor) -> Tensor:
            return torch.empty_like(like).normal_(generator=generator)

        def stand_in(own: Weights) -> Weights:
            """Real weights may be zeros today, and so hide a fault until they are trained."""
            if own.plain.is_mkldnn:
                return own._replace(bias=noise(own.bias))
            weight = noise(own.plain).div_(own.plain[0].numel() ** 0.5)
            return Weights(weight, weight, noise(own.bias))

        samples, weights = list(map(noise, tensors)), [own and stand_in(own) for own in weights]
        wanted = self._one_by_one(weights, [x.clone() for x in samples])
        arguments = *samples, *(x for own in weights if own for x in own[1:])
        function = self._written()
        # The fuser is chosen by a switch of PyTorch's, which it reads during the first two calls.
        was_on = torch._C._jit_set_llga_enabled(True)
        try:
            for _ in range(2):
                function(*arguments)
        finally:
            torch._C._jit_set_llga_enabled(was_on)
        if all(map(_agree, function(*arguments), wanted)):
            self.script = function, torch.get_num_threads()

    def __call__(self, weights: Sequence[Any], *inputs: Tensor) -> list[Tensor]:
        tensors = [x.contiguous(memory_format=torch.channels_last) for x in inputs]
        if self._undecided and self._in_steady_use() and _compiling.acquire(blocking=False):
            self._undecided = False
            try:
                self._compile(weights, tensors)
            except (AttributeError, RuntimeError, TypeError):
                self.script = (
                    None  # The calls above are private, and TorchScript is on its way out.
                )
            finally:
                _compiling.release()
        # In a forked child, kernels that were made for more threads would wait for them for ever.
        if self.script is None or self.script[1] != torch.get_num_threads():
            return self._one_by_one(weights, tensors)
        return self.script[0](*tensors, *[x for own in weights if own for x in own[1:]])

"""The recurrent layers' own backward passes give the definition's first and second gradients."""

import random

import pytest
import torch

from mxcompat._core.fast_paths import WHOLE_SEQUENCES
from mxcompat._ops.framework.call import prepare
from mxcompat._ops.sparse.kernels import as_sequence


def observed(kernel, inputs, second_order):
    noise = torch.Generator().manual_seed(1)
    outputs = as_sequence(kernel(*inputs, training=True, generator=noise))
    heads = [torch.randn(x.shape[::-1], generator=noise).permute(2, 1, 0) for x in outputs]
    wanted = [x for x in inputs if x.requires_grad]
    first = torch.autograd.grad(outputs, wanted, heads, retain_graph=True)
    again = torch.autograd.grad(outputs, wanted, heads, create_graph=second_order)
    second = torch.autograd.grad(again[0].square().sum(), wanted) if second_order else ()
    return [*outputs, *first, *again, *second]


@pytest.mark.parametrize(("mode", "gates"), [("gru", 3), ("rnn_tanh", 1), ("rnn_relu", 1)])
def test_against_the_definition(mode, gates):
    draw, noise, before = random.Random(0), torch.Generator().manual_seed(0), WHOLE_SEQUENCES.hits
    for _ in range(60):
        steps, batch, features, size = (draw.choice([1, 2, 3, 9]) for _ in range(4))
        layers, directions = draw.randint(1, 3), draw.randint(1, 2)
        params = {"state_size": size, "num_layers": layers, "bidirectional": directions == 2}
        params |= {"p": draw.choice([0, 0.3]), "state_outputs": draw.random() < 0.5}
        call = prepare("RNN", {"mode": mode, **params})
        widths = [features] + [size * directions] * (layers - 1)
        count = sum(directions * gates * size * (width + size + 2) for width in widths)
        shapes = (batch, steps, features), (count,), (layers * directions, batch, size)
        data, weights, state = (torch.randn(x, generator=noise) / 2 for x in shapes)
        inputs = data.transpose(0, 1), weights, state
        for tensor in inputs:
            tensor.requires_grad_(tensor is weights or draw.random() < 0.7)
        second_order = draw.random() < 0.3
        got, wanted = (observed(x, inputs, second_order) for x in (call.function, call.plain))
        for ours, plain in zip(got, wanted, strict=True):
            torch.testing.assert_close(ours, plain, rtol=1e-4, atol=1e-4 * plain.abs().max().item())
    assert WHOLE_SEQUENCES.hits > before

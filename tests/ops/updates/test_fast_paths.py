"""The fused optimizer kernels give what the updates' definitions give."""

import random

import pytest
import torch

from mxcompat._core.fast_paths import FUSED_ADAM, FUSED_SGD
from mxcompat._ops.framework.call import prepare


@pytest.mark.parametrize(
    ("name", "states", "path", "more"),
    [("sgd_mom_update", 1, FUSED_SGD, "momentum"), ("adam_update", 2, FUSED_ADAM, "beta1")],
)
def test_a_fused_update_agrees_with_its_definition(name, states, path, more):
    draw, noise, before = random.Random(0), torch.Generator().manual_seed(0), path.hits
    for _ in range(150):
        shape = [draw.choice([1, 1, 2, 7, 33]) for _ in range(draw.randint(1, 3))]
        params = {
            "lr": draw.choice([0, 1e-7, 1e-5, 0.1, 2]),
            "wd": draw.choice([0, 1e-4, 0.1]),
            "rescale_grad": draw.choice([1, 1 / 256, 2**-24, -3]),
            "clip_gradient": draw.choice([-1, -1, 0, 0.3]),
            more: draw.choice([0, 0.5, 0.9]),
        }
        call = prepare(name, params)
        weight, grad = (torch.randn(shape, generator=noise) for _ in range(2))
        # States as small as a step, so that a rate that is rounded away would show.
        scale = draw.choice([0, 1]) * max(params["lr"], 1e-7)
        start = [torch.rand(shape, generator=noise) * scale for _ in range(states)]
        results = []
        for kernel in (call.function, call.plain):
            copies = [state.clone() for state in start]
            results.append([*kernel(weight, grad, *copies), *copies])
        for got, wanted in zip(*results, strict=True):
            torch.testing.assert_close(got, wanted, rtol=1e-5, atol=1e-5 * wanted.abs().max())
    assert path.hits > before or not path.is_active

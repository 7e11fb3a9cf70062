"""Each way to combine an array with numbers gives what the definition gives, bit for bit."""

import math
import random

import pytest
import torch

from mxcompat._core.fast_paths import CLIP_GRADIENT
from mxcompat._ops.framework.call import prepare
from mxcompat._ops.framework.registry import OPERATORS

NUMBERS = [0.0, -0.0, 1, -3, 0.1, 1e-46, 7e4, 1e39, -1e300, math.inf, math.nan]


@pytest.mark.parametrize("name", ["plus", "minus", "rminus", "mul", "div"])
def test_arithmetic_with_a_number(name):
    draw, noise = random.Random(0), torch.Generator().manual_seed(0)
    for number in (*NUMBERS, *(draw.gauss(0, 100) for _ in range(30))):
        shape = [draw.choice([1, 2, 19]) for _ in range(draw.randint(0, 3))]
        data, head = (torch.randn(shape, generator=noise).requires_grad_() for _ in range(2))
        call = prepare(f"_{name}_scalar", {"scalar": number})
        results = [kernel(data) for kernel in (call.function, call.plain)]
        grads = [torch.autograd.grad(result, data, head)[0] for result in results]
        for got, wanted in (results, grads):
            torch.testing.assert_close(got, wanted, rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize("op", sorted({op.name for op in OPERATORS.values() if op.allocates}))
def test_what_claims_to_allocate_does(op):
    for dtype in (torch.float32, torch.float16, torch.int32):
        for number in (0, 1):
            call = prepare(op, {"scalar": number} if op.endswith("scalar") else {})
            inputs = [torch.ones(2, 1, 3, dtype=dtype) for _ in call.input_names]
            if not (number == 0 and "div" in op):
                result = call.run(*inputs)
                assert result.is_contiguous()
                assert result.data_ptr() not in [x.data_ptr() for x in inputs]


def test_clip_and_its_gradient():
    draw, noise, before = random.Random(0), torch.Generator().manual_seed(0), CLIP_GRADIENT.hits
    for _ in range(60):
        shape = draw.choice([1, 3]), draw.choice([1, 67]), draw.choice([1, 2051])
        data, head = (torch.randn(shape, generator=noise).mul(2).round() for _ in "xy")
        data[-1] = data[-1].nextafter(head[-1]).where(data[-1] != 0, 1e-30 * head[-1])
        data[0, 0, -1], head[0, 0, 0] = draw.choice([math.nan, math.inf]), math.inf
        data = data.permute(draw.sample(range(3), 3)).requires_grad_()
        call = prepare("clip", {"a_min": draw.choice([-1, 0, -1e9]), "a_max": draw.choice([0, 2])})
        results = [kernel(data) for kernel in (call.function, call.plain)]
        grads = [torch.autograd.grad(y, data, head.view(y.shape))[0] for y in results]
        for got, wanted in (results, grads):
            torch.testing.assert_close(got, wanted, rtol=0, atol=0, equal_nan=True)
    assert CLIP_GRADIENT.hits > before

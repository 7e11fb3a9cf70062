"""Products by oneDNN give what the plain definitions give, on any CPU that has it."""

import random

import pytest
import torch

from mxcompat._core import fast_paths, torch_internals
from mxcompat._ops.framework.call import prepare
from mxcompat._ops.nn import fast_products
from mxcompat._ops.nn.recurrent import rnn_weight_shapes

PATH = fast_paths.ONEDNN_PRODUCTS

pytestmark = pytest.mark.skipif(
    not (fast_paths.enabled and torch_internals.has_onednn_linear()), reason="needs oneDNN"
)


@pytest.fixture(autouse=True)
def for_small_shapes_too(monkeypatch):
    monkeypatch.setattr(PATH, "is_supported", lambda: True)
    monkeypatch.setattr(fast_products, "_LEAST_MULTIPLICATIONS", 1)
    monkeypatch.setattr(fast_products, "_shapes", set())


def strided(draw, *shape):
    noise = torch.Generator().manual_seed(draw.getrandbits(32))
    return draw.choice(
        [
            torch.randn(shape, generator=noise),
            torch.randn(shape[::-1], generator=noise).permute(*reversed(range(len(shape)))),
            torch.randn((*shape, 2), generator=noise)[..., 1],
            torch.randn(shape[1:], generator=noise).expand(shape),
        ]
    )


def assert_like_plain(draw, name, params, tensors, taken=True):
    """Compare results, and gradients of the first and second order."""
    call, before = prepare(name, params), PATH.hits
    wanted = [x for x in tensors if x.requires_grad]
    found = [[run(*tensors)] for run in (call.run, call.plain)]
    assert (PATH.hits > before) == taken
    head = strided(draw, *found[0][0].shape).requires_grad_()
    for results in found if wanted else ():
        results += torch.autograd.grad(results[0], wanted, head, retain_graph=True)
        grads = torch.autograd.grad(results[0], wanted, head, create_graph=True)
        total = sum(x.square().sum() for x in grads)
        results += torch.autograd.grad(total, [head, *wanted], materialize_grads=True)
    for got, plain in zip(*found, strict=True):
        torch.testing.assert_close(got, plain, rtol=0, atol=1e-4 * plain.abs().max().item())


@pytest.mark.parametrize("seed", range(80))
def test_dense_layers(seed):
    draw = random.Random(seed)
    rows, width, hidden = (draw.choice([1, 8, 9, 17, 64, 131, 300]) for _ in range(3))
    shape, flatten = draw.choice(
        [((rows, width), True), ((rows, 1, width), True), ((2, rows, width), False)]
    )
    shapes = [shape, (hidden, width), (hidden,)][: draw.choice([2, 3])]
    tensors = [strided(draw, *x).requires_grad_(draw.random() < 0.7) for x in shapes]
    params = {"num_hidden": hidden, "flatten": flatten, "no_bias": len(shapes) == 2}
    assert_like_plain(draw, "FullyConnected", params, tensors, 1 not in (rows, width, hidden))


@pytest.mark.parametrize("seed", range(5))
def test_convolutions_of_few_pixels(seed):
    draw = random.Random(seed)
    channels, filters = draw.randint(1, 20), draw.randint(48, 90)
    shapes = (2, channels, 3, 4), (filters, channels, 3, 3), (filters,)
    params = {"kernel": (3, 3), "pad": (1, 1), "num_filter": filters}
    tensors = [strided(draw, *x).requires_grad_() for x in shapes]
    assert_like_plain(draw, "Convolution", params, tensors)


@pytest.mark.parametrize("mode", ["gru", "rnn_tanh", "rnn_relu"])
def test_recurrent_layers(mode):
    draw = random.Random(mode)
    batch, width, size = (draw.randint(8, 20) for _ in range(3))
    cells = rnn_weight_shapes(mode, width, size, 1, 1, None)
    count = sum(rows * (columns + 1) for rows, columns in cells[0])  # Each has a bias.
    shapes = (4, batch, width), (count,), (1, batch, size)
    tensors = [(strided(draw, *x) / 4).requires_grad_() for x in shapes]
    assert_like_plain(draw, "RNN", {"mode": mode, "state_size": size, "num_layers": 1}, tensors)


def test_only_the_first_shapes_get_kernels_and_they_keep_them():
    weight, before = torch.ones(8, 8), PATH.hits
    for rows in [*range(8, 108)] * 2:
        assert fast_products.linear(torch.ones(rows, 8), weight).eq(8).all()
    assert PATH.hits - before == 2 * fast_products._MOST_SHAPES

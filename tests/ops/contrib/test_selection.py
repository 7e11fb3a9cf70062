"""The batched selections against the plain greedy loops, on seeded random input."""

import mxnet as mx
import numpy as np
import pytest
import torch
from numpy.testing import assert_array_equal

from mxcompat._core import fast_paths
from mxcompat._ops.contrib import fast_selection, selection
from mxcompat._ops.contrib.geometry import pairwise_iou

SEEDS = pytest.mark.parametrize("seed", range(12))


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def device(request, monkeypatch):
    """With blocks so small that little input needs several."""
    small = {"CPU_BLOCK": 8, "CPU_PAIRS": 150, "GPU_BLOCK": 16, "GPU_PASSES": 1}
    for name, value in small.items():
        monkeypatch.setattr(fast_selection, name, value)
    return request.param


@pytest.fixture(params=[True, False], ids=["fast", "plain"], autouse=True)
def _either_path(request, monkeypatch):
    monkeypatch.setattr(fast_paths, "enabled", request.param)


def greedy_survivors(clash, valid):
    kept = np.zeros_like(valid)
    for index in np.flatnonzero(valid):
        kept[index] = not clash[index, kept].any()
    return kept


@SEEDS
def test_suppression(device, seed):
    random = np.random.RandomState(seed)
    shape = random.randint(1, 4), random.choice([1, 4, 30, 90, 300])
    low = random.randint(0, 6, (*shape, 2))  # On a grid, overlaps often equal the threshold.
    boxes = torch.tensor(np.concatenate([low, low + random.randint(0, 5, low.shape)], -1)).float()
    valid, classes = random.rand(*shape) < 0.8, random.geometric(0.4, shape) - 2
    by_class, inclusive, enough = seed % 2, seed % 3 == 0, 5 if seed % 4 == 0 else np.inf
    iou = pairwise_iou(boxes, boxes).numpy()
    clash = iou >= 0.25 if inclusive else iou > 0.25
    if by_class:
        clash &= classes[:, None] == classes[..., None]
    groups = torch.tensor(classes, device=device).float() if by_class else None
    inputs = boxes.to(device), torch.tensor(valid, device=device), 0.25, groups
    found = selection.suppress(*inputs, inclusive=inclusive, enough=enough).cpu().numpy()
    for got, wanted in zip(found, map(greedy_survivors, clash, valid), strict=True):
        count = int(min(enough, len(got)))
        assert_array_equal(np.flatnonzero(got)[:count], np.flatnonzero(wanted)[:count])


def test_a_chain_in_which_each_box_depends_on_the_one_before(device):
    left = torch.arange(70.0, device=device)
    boxes = torch.stack([left, 0 * left, left + 3, 0 * left + 1], 1)[None]
    kept = selection.suppress(boxes, left[None] >= 0, 0.4)
    assert kept[0].tolist() == [True, False] * 35


@SEEDS
def test_matching(device, seed):
    random = np.random.RandomState(seed)
    scores = random.randint(0, 1 + seed, (2, *random.randint(1, 12, 2))).astype("float32")
    wanted = np.full(scores.shape[:2], -1)
    for matrix, matches in zip(scores, wanted, strict=True):
        for flat in np.argsort(-matrix.ravel(), kind="stable"):
            row, column = divmod(flat, matrix.shape[1])
            if matrix[row, column] > 0.5 and matches[row] < 0 and column not in matches:
                matches[row] = column
    data = mx.nd.array(scores, mx.cpu() if device == "cpu" else mx.gpu())
    assert_array_equal(mx.nd.contrib.bipartite_matching(data, threshold=0.5)[0].asnumpy(), wanted)


@SEEDS
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_the_best_come_first_and_ties_in_order(device, seed, dtype):
    random = np.random.RandomState(seed)
    scores = random.choice([-np.inf, -2.5, -1e-3, -0.0, 0.0, 1e-3, 7, np.inf], (3, 40)).astype(
        dtype
    )
    valid, count = random.rand(3, 40) < 0.7, random.randint(1, 41)
    inputs = (torch.tensor(x, device=device) for x in (scores, valid))
    found = selection.best_first(next(inputs), count, next(inputs))
    assert_array_equal(found.cpu(), np.lexsort((np.where(valid, -scores, 0), ~valid))[:, :count])

"""How often the host waits for a GPU: never in a fill, and a few times for a batch of boxes."""

import mxnet as mx
import numpy as np
import pytest
from mxnet import nd

pytestmark = pytest.mark.gpu
contrib = nd.contrib
IMAGES, BOXES = 8, 600


@pytest.mark.parametrize("numpy", [False, True])
@pytest.mark.parametrize("key", [np.s_[:], 1, np.s_[:, 0], np.s_[::-2], [0, 2], np.s_[..., [1]]])
def test_a_fill_never_waits(key, numpy, waits):
    x, wanted = (mx.np.ones if numpy else nd.ones)((3, 3), ctx=mx.gpu()), np.ones((3, 3))
    with waits() as found:
        x[key] = wanted[key] = 7
    assert not found
    np.testing.assert_array_equal(x.asnumpy(), wanted)


def uniform(*shape):
    return np.random.RandomState(sum(shape)).rand(*shape)


def boxes(*shape, before=0):
    rows = uniform(*shape, before + 4)
    rows[..., -2:] = rows[..., -4:-2] + 0.4 * rows[..., -2:] + 0.05
    return rows


def labels():
    rows = boxes(IMAGES, 20, before=1)
    rows[..., 0] //= 0.34
    rows[np.arange(20) >= 3 * np.arange(IMAGES)[:, None]] = -1
    return rows


def chain():
    """Each box clashes with the next, which is the worst case."""
    left = np.arange(BOXES)
    return np.stack([0 * left, BOXES - left, left, 0 * left, left + 3, 0 * left + 1], 1)


def regions():
    return boxes(60, before=1) * [2, 30, 30, 30, 30]


DETECTIONS = {
    "box_nms": (contrib.box_nms, [boxes(IMAGES, BOXES, before=2)], {"topk": 400}),
    "box_nms by class": (contrib.box_nms, [boxes(2, BOXES, before=2) * 3], {"id_index": 0}),
    "box_nms of a chain": (contrib.box_nms, [chain()], {"overlap_thresh": 0.4}),
    "bipartite_matching": (
        contrib.bipartite_matching,
        [np.add.outer(np.arange(200), np.arange(100))],
        {"threshold": 0},
    ),
    "MultiBoxTarget": (
        contrib.MultiBoxTarget,
        [boxes(1, BOXES), labels(), uniform(IMAGES, 4, BOXES)],
        {"negative_mining_ratio": 3},
    ),
    "MultiBoxDetection": (
        contrib.MultiBoxDetection,
        [uniform(IMAGES, 4, BOXES), uniform(IMAGES, 4 * BOXES), boxes(1, BOXES)],
        {"threshold": 0.8, "nms_topk": 200},
    ),
    "MultiProposal": (
        contrib.MultiProposal,
        [uniform(IMAGES, 24, 6, 8), uniform(IMAGES, 48, 6, 8) / 4, [[96, 128, 1]] * IMAGES],
        {"rpn_post_nms_top_n": 30},
    ),
    "ROIAlign": (
        contrib.ROIAlign,
        [uniform(2, 2, 30, 30), regions()],
        {"pooled_size": (2, 2), "spatial_scale": 1},
    ),
    "ROIPooling": (
        nd.ROIPooling,
        [uniform(2, 1, 1200, 1200), regions()],
        {"pooled_size": (2, 2), "spatial_scale": 1},
    ),
}


@pytest.mark.parametrize("name", DETECTIONS)
def test_a_batch_of_detections_waits_a_few_times(name, waits):
    operator, inputs, params = DETECTIONS[name]
    on_gpu = [nd.array(x, mx.gpu()) for x in inputs]
    with waits() as found:
        results = operator(*on_gpu, **params)
    assert len(found) <= 16, found
    wanted = operator(*map(nd.array, inputs), **params)
    for x, y in zip(*map(mx.base._as_list, (results, wanted)), strict=True):
        np.testing.assert_allclose(x.asnumpy(), y.asnumpy(), rtol=1e-4, atol=1e-4)

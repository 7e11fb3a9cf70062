"""Box operators, where MXNet is wrong."""

import mxnet as mx
from numpy.testing import assert_array_equal

contrib = mx.nd.contrib


def test_box_nms_converts_a_box_that_starts_left_of_zero():
    found = contrib.box_nms(mx.nd.array([[0, 1, -2, 0, 2, 2]]), out_format="center")
    assert_array_equal(found.asnumpy(), [[0, 1, 0, 1, 4, 2]])


def test_matching_stops_at_topk():
    scores = mx.nd.array([[0, 1, 0], [0, 0, 3], [2, 0, 0]])
    rows, columns = contrib.bipartite_matching(scores, threshold=0.5, topk=2)
    assert (rows.asnumpy().tolist(), columns.asnumpy().tolist()) == ([-1, 2, 0], [2, -1, 1])


def test_nothing_to_select_gives_empty_results():
    maps, rois = mx.nd.ones((1, 4, 3, 3)), contrib.boolean_mask(mx.nd.ones((2, 5)), mx.nd.zeros(2))
    assert rois.shape == (0, 5)
    assert contrib.ROIAlign(maps, rois, (2, 2), 1).shape == (0, 4, 2, 2)
    assert mx.nd.ROIPooling(maps, rois, (2, 2), 1).shape == (0, 4, 2, 2)
    assert contrib.box_nms(rois, coord_start=1, score_index=0).shape == (0, 5)

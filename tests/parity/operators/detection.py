"""Boxes, anchors and proposals."""

import numpy as np

from parity.cases import Case, uniform


def boxes(*shape, seed=0):
    random = np.random.RandomState(seed)
    low = random.uniform(0.2, 0.5, (*shape, 2))
    return np.concatenate([low, low + random.uniform(0.2, 0.4, low.shape)], -1).astype("float32")


def detections(*shape):
    """Rows of (class, score, box), with tied scores."""
    random = np.random.RandomState(1)
    labels = [random.randint(-1, 2, shape), random.randint(0, 5, shape) / 4]
    return np.concatenate([np.stack(labels, -1), boxes(*shape)], -1).astype("float32")


def nms(data=None, **params):
    return Case("_contrib_box_nms", detections(8) if data is None else data, **params)


def target(**params):
    labels = np.concatenate([np.arange(9).reshape(3, 3, 1), boxes(3, 3, seed=2)], -1)
    labels[1, 1:] = labels[2] = -1
    inputs = boxes(1, 10), labels.astype("float32"), uniform(3, 3, 10)
    return Case("_contrib_MultiBoxTarget", *inputs, **params).no_grad()


def detect(**params):
    inputs = uniform(2, 3, 6, low=0), uniform(2, 24, low=-3, high=3), boxes(1, 6)
    return Case("_contrib_MultiBoxDetection", *inputs, **params).no_grad()


def propose(op, *images, **params):
    settings = {"scales": (1, 2), "ratios": (0.5, 2), "feature_stride": 8, "rpn_min_size": 6}
    inputs = uniform(len(images), 8, 3, 4, low=0), uniform(len(images), 16, 3, 4), list(images)
    params = {**settings, "rpn_post_nms_top_n": 6, **params}
    return Case(f"_contrib_{op}", *inputs, **params).no_grad()


TIED = [[1, 1, 0], [1, 1, 1], [0, 1, 1], [1, 0, 1]]
GREEDY = [
    nms(),
    nms(detections(2, 1, 6), id_index=0, overlap_thresh=0.2),
    nms(id_index=0, background_id=1, force_suppress=True, overlap_thresh=0.3),
    nms(topk=3, overlap_thresh=0.9),
    nms(topk=0),
    nms(valid_thresh=0.5),
    nms(valid_thresh=2),
    nms(detections(8)[:, [2, 3, 4, 5, 1]].astype("float64"), coord_start=0, score_index=4),
    nms(in_format="center", out_format="center"),
    nms(in_format="center").no_grad(),
    nms(out_format="center").no_grad(),
    nms(score_index=3).raises(),
    nms(coord_start=3).raises(),
    nms(uniform(6)).raises(),
    Case("_contrib_bipartite_matching", uniform(2, 4, 3), threshold=-0.2),
    Case("_contrib_bipartite_matching", uniform(3, 5), threshold=0.3, is_ascend=True),
    Case("_contrib_bipartite_matching", TIED, threshold=0),
    Case("_contrib_bipartite_matching", TIED, threshold=2, is_ascend=True),
    Case("_contrib_bipartite_matching", uniform(3), threshold=0).raises(),
    target(),
    target(overlap_threshold=0.3, variances=(1, 2, 3, 4)),
    target(overlap_threshold=0, negative_mining_ratio=1.5, ignore_label=-2),
    target(variances=(1, 2)).raises(),
    detect(),
    detect(threshold=0.6, clip=False, nms_threshold=0.1),
    detect(nms_topk=3, force_suppress=True, nms_threshold=0.1, variances=(0.1, 0.2, 0.3, 0.4)),
    detect(nms_threshold=0, threshold=0.5),
    Case("_contrib_MultiBoxDetection", uniform(1, 2, 3), uniform(1, 8), boxes(1, 3)).raises(),
    propose("Proposal", [24, 32, 1]),
    propose("Proposal", [20, 25, 2], output_score=True, threshold=0.3),
    propose("Proposal", [24, 32, 1], rpn_pre_nms_top_n=4, iou_loss=True),
    propose("Proposal", [24, 32, 1], [24, 32, 1]).raises(),
    propose("Proposal", [24, 32, 1], scales=(1,)).raises(),
    propose("MultiProposal", [24, 32, 1], [17, 30, 1.5], output_score=True, threshold=0.4),
]

ENCODED = [[1, -1, 1], [0, 1, 1]], [[1, 0, 0], [0, 1, 0]], boxes(2, 3), boxes(2, 2, seed=1)
CASES = [
    *(case.reads_values() for case in GREEDY),
    Case("_contrib_box_iou", boxes(2, 2), boxes(3, seed=1)),
    Case("_contrib_box_iou", boxes(2), boxes(3, seed=1), format="center"),
    Case("_contrib_box_iou", [[0, 0, 0, 0], [2, 2, 1, 3]], [[0, 0, 0, 0], [0, 0, 3, 3]]),
    Case("_contrib_box_iou", uniform(2, 3), boxes(3)).raises(),
    Case("_contrib_box_encode", *ENCODED, uniform(4), uniform(4, low=0.1)),
    Case("_contrib_box_encode", *ENCODED, uniform(3), uniform(4)).raises(),
    Case("_contrib_box_decode", uniform(2, 3, 4), boxes(1, 3)),
    Case("_contrib_box_decode", uniform(1, 3, 4), boxes(1, 3), std0=2, std3=3, clip=0.1),
    Case("_contrib_box_decode", uniform(1, 3, 4), boxes(1, 3), std1=2, std2=3, format="corner"),
    Case("_contrib_box_decode", uniform(1, 3, 4), boxes(1, 2)).raises(),
    Case("_contrib_MultiBoxPrior", uniform(1, 1, 2, 3), sizes=(0.5, 0.2), ratios=(2, 1, 0.5)),
    Case(
        "_contrib_MultiBoxPrior", uniform(2, 1, 2, 2), clip=True, steps=(0.3, 0.6), offsets=(0, 1)
    ),
    Case("_contrib_MultiBoxPrior", uniform(1, 1, 2, 2), offsets=(0, 2)).raises(),
    Case("_contrib_MultiBoxPrior", uniform(2, 2)).raises(),
]

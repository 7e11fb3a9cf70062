"""Region pooling, deformable convolutions and the resizing of feature maps."""

import numpy as np

from parity.cases import Case, uniform

MAPS, DEEP = uniform(2, 2, 5, 6), uniform(2, 8, 3, 4)
ROIS = [[0, 1, 1, 9, 7], [1, -5, 2.6, 5, 14], [1, 3, 3, 3.2, 3.4], [0, 30, 30, 35, 35]]
TURNED = [[0, 5, 4, 7, 5, 30], [1, 2, 8, 12, 1, -100]]
HALF = {"pooled_size": (2, 3), "spatial_scale": 0.5}
SENSITIVE = {"spatial_scale": 0.3, "output_dim": 2, "pooled_size": 2}


def deformable_pool(*trans, **params):
    params = {**SENSITIVE, "group_size": 2, **params}
    return Case("_contrib_DeformablePSROIPooling", DEEP, ROIS, *trans, **params)


def convolutions(offset, **params):
    """Both kinds. MXNet has no gradient for the modulated one on a CPU."""
    weights = [uniform(2, 2 // params.get("num_group", 1), 2, 3), uniform(2)]
    weights, data = weights[: 2 - params.get("no_bias", 0)], uniform(2, 2, 3, 4)
    mask = uniform(2, offset.shape[1] // 2, *offset.shape[2:])
    params = {"kernel": (2, 3), "num_filter": 2, **params}
    return [
        Case("_contrib_DeformableConvolution", data, offset, *weights, **params),
        Case(
            "_contrib_ModulatedDeformableConvolution", data, offset, mask, *weights, **params
        ).no_grad(),
    ]


def resize(*like, **params):
    return Case("_contrib_BilinearResize2D", uniform(1, 1, 3, 4), *like, **params)


RAGGED = [
    Case("ROIPooling", MAPS, [*ROIS, [-1, 0, 0, 4, 4], [2, 0, 0, 4, 4]], **HALF),
    Case("ROIPooling", np.ones((1, 1, 5, 6), "float32"), ROIS[:1], **HALF),
    Case("ROIPooling", MAPS, TURNED, **HALF).raises(),
    Case("ROIPooling", MAPS, ROIS, pooled_size=(2,), spatial_scale=1).raises(),
    Case("_contrib_ROIAlign", MAPS, ROIS, **HALF),
    Case("_contrib_ROIAlign", MAPS, ROIS, aligned=True, **HALF),
    Case("_contrib_RROIAlign", MAPS, TURNED, **HALF).no_grad(),
    Case("_contrib_PSROIPooling", DEEP, ROIS, **SENSITIVE),
    Case("_contrib_PSROIPooling", DEEP, ROIS, **{**SENSITIVE, "pooled_size": 3}, group_size=2),
    Case("_contrib_PSROIPooling", DEEP, TURNED, **SENSITIVE).raises(),
]
PARITIES = "to_even_down", "to_even_up", "to_odd_down", "to_odd_up"
CASES = [
    *(case.reads_values() for case in RAGGED),
    Case("_contrib_ROIAlign", MAPS, ROIS, sample_ratio=2, **HALF),
    Case(
        "_contrib_ROIAlign",
        DEEP,
        ROIS,
        pooled_size=(2, 2),
        spatial_scale=0.3,
        sample_ratio=1,
        position_sensitive=True,
    ),
    Case("_contrib_ROIAlign", DEEP, ROIS, position_sensitive=True, **HALF).raises(),
    Case("_contrib_RROIAlign", MAPS, TURNED, sampling_ratio=2, **HALF).no_grad(),
    Case("_contrib_RROIAlign", MAPS, ROIS, **HALF).raises(),
    deformable_pool(no_trans=True, sample_per_part=2),
    deformable_pool(uniform(4, 2, 2, 2), trans_std=0.2, sample_per_part=3),
    deformable_pool(uniform(4, 4, 2, 2), trans_std=0.1, pooled_size=3, part_size=2),
    deformable_pool(np.zeros((4, 2, 2, 2), "float32"), trans_std=0.1, spatial_scale=0.5),
    deformable_pool(uniform(4, 2)).raises(),
    *convolutions(uniform(2, 12, 2, 2, low=-2, high=2)),
    *convolutions(np.zeros((2, 12, 2, 4), "float32"), pad=(0, 1), no_bias=True),
    *convolutions(
        uniform(2, 24, 2, 2), stride=(2, 1), dilate=(2, 1), pad=(1, 0), num_deformable_group=2
    ),
    *convolutions(uniform(2, 12, 2, 2), num_group=2),
    *(case.raises() for case in convolutions(uniform(2, 12, 3, 2))),
    resize(),
    resize(height=5, width=3),
    resize(height=5, width=3, align_corners=False),
    resize(height=1, width=6, align_corners=False),
    resize(scale_height=5 / 3, scale_width=0.6),
    resize(scale_height=2, scale_width=1.5, mode="odd_scale"),
    *(resize(mode=mode) for mode in PARITIES),
    resize(uniform(1, 2, 2, 5), mode="like"),
    resize(height=0).raises(),
    resize(mode="odd_scale").raises(),
    *(
        Case("_contrib_AdaptiveAvgPooling2D", uniform(1, 2, 3, 5), **params)
        for params in ({}, {"output_size": 2}, {"output_size": (4, 3)})
    ),
]

for dtype, tolerance in ("float16", 1e-2), ("float64", 1e-5):
    maps, rois = uniform(2, 4, 3, 4, dtype=dtype), np.array(ROIS[:2], dtype)
    CASES += [
        case.within(tolerance).reads_values()
        for case in (
            Case("ROIPooling", maps, rois, pooled_size=(2, 2), spatial_scale=0.25),
            Case("_contrib_ROIAlign", maps, rois, pooled_size=(2, 2), spatial_scale=0.25),
            Case(
                "_contrib_PSROIPooling", maps, rois, spatial_scale=0.25, output_dim=1, pooled_size=2
            ),
            Case("_contrib_BilinearResize2D", uniform(1, 1, 2, 2, dtype=dtype), height=3, width=4),
        )
    ]

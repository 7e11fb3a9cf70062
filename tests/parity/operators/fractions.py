"""Lengths, labels and positions that come as floats, with fractions and negatives."""

from parity.cases import Case, uniform

MIXED, NEGATIVE = [1.7, -0.6, 2.5, 0.5], [-1.7, -0.6, -1.2, 1.5]
COLUMN, GRID, SCORES = uniform(4, 1), uniform(4, 3), uniform(4, 2, 4)
MAPS = uniform(2, 1, 4, 4)
ROIS = [[1.7, 0, 0, 1, 1], [-0.5, 0, 0, 1, 1], [0.5, 0.5, -0.5, 1.5, 2.5]]
DETECTIONS = [[[kind, 0.9 - 0.1 * i, 0, 0, 1, 1] for i, kind in enumerate((1.2, 1.7, -0.5, 0.3))]]
BOTH_LENGTHS = {"use_data_lengths": True, "use_label_lengths": True}

READING_VALUES = [
    Case("take", COLUMN, [1.5, 3], mode="raise"),
    Case("CTCLoss", SCORES, [[1.6, 2.5], [1.4, 0.4]]).no_grad(),
    Case("CTCLoss", SCORES, [[1.6, -0.5], [-0.4, 0.5]], blank_label="last").no_grad(),
    Case("CTCLoss", SCORES, [[1, 2], [1, 3]], [2.5, 3.6], [1.5, 1.4], **BOTH_LENGTHS).no_grad(),
    Case("ROIPooling", MAPS, ROIS, pooled_size=(2, 2), spatial_scale=1),
    Case("_contrib_ROIAlign", MAPS, ROIS, pooled_size=(1, 1), spatial_scale=1),
    Case("_contrib_PSROIPooling", MAPS, ROIS, spatial_scale=1, output_dim=1, pooled_size=1),
    Case("_contrib_boolean_mask", COLUMN, [0.5, 0, -0.3, 1.5]).no_grad(),
    Case("_contrib_box_nms", DETECTIONS, id_index=0, background_id=0).no_grad(),
    Case("_npi_delete", COLUMN, [-1, -0.5, 2.5], axis=0).no_shapes().no_grad(),
]

CASES = [
    *(case.reads_values() for case in READING_VALUES),
    *(Case("take", COLUMN, [bad], mode="raise").raises() for bad in (-0.6, 3.5)),
    *(
        case
        for positions in (MIXED, NEGATIVE)
        for case in (
            *(Case("take", COLUMN, positions, mode=mode) for mode in ("clip", "wrap")),
            *(Case("pick", GRID, positions, mode=mode) for mode in ("clip", "wrap")),
            Case("one_hot", positions, depth=3),
            Case("Embedding", positions, COLUMN, input_dim=4, output_dim=1).no_grad(),
            Case("gather_nd", COLUMN, [positions]).no_grad(),
            Case("_ravel_multi_index", [positions, MIXED[::-1]], shape=(3, 4)),
            Case("_unravel_index", positions, shape=(3, 2)),
            Case("SoftmaxOutput", GRID, positions, use_ignore=True, normalization="valid"),
            Case("SoftmaxOutput", GRID, positions, use_ignore=True, ignore_label=1.5),
            Case("SoftmaxOutput", uniform(1, 3, 4), [positions], multi_output=True),
            Case("SVMOutput", GRID, positions),
        )
    ),
    Case("gather_nd", GRID, [[1.5, 0.7], [1.6, 0.5]]),
    Case("scatter_nd", uniform(2), [[1.5, -0.7], [1.6, 0.5]], shape=(3, 3)).no_grad(),
    Case("softmax_cross_entropy", GRID, MIXED).no_grad(),
    Case("_contrib_index_copy", COLUMN, [1.7, 2.5, -0.5], uniform(3, 1)).no_grad(),
    *(
        Case(op, GRID, [1.7, 4.5, 2.5], use_sequence_length=True)
        for op in ("SequenceMask", "SequenceLast", "SequenceReverse")
    ),
    Case("SequenceMask", GRID, [0.5, -0.5, 7], use_sequence_length=True),
]

import numpy as np

from parity.cases import Case, uniform

NORMALIZATIONS = "null", "batch", "valid"
REGRESSIONS = "LinearRegressionOutput", "LogisticRegressionOutput", "MAERegressionOutput"
IGNORING = {"use_ignore": True, "ignore_label": 1, "grad_scale": 2}
SCORES = uniform(4, 2, 3, low=-2, high=2)


def softmax(shape, label, **params):
    return Case("SoftmaxOutput", uniform(*shape), label, **params)


def ctc(label, *lengths, **params):
    return Case("CTCLoss", SCORES, label, *lengths, **params).reads_values()


def integers(*values):
    return np.array(values, "int32")


CASES = [
    softmax((3, 4), [3, 0, 1.7]),
    softmax((3, 2), [-1, 5, 0], normalization="valid"),
    softmax((2, 3), [1, 1], **IGNORING, normalization="valid"),
    softmax((3, 4), [3, 1, -1], **IGNORING, smooth_alpha=0.2),
    softmax((2, 3), uniform(2, 3, low=0), grad_scale=3, normalization="batch"),
    softmax((2, 1, 3), [[2], [0]]),
    softmax((2, 2, 2), [[3, 0], [1, 1]], normalization="batch"),
    Case("Softmax", uniform(2, 3, dtype="float64"), np.array([0, 2], "float64")),
    Case("SoftmaxOutput", uniform(2, 3, dtype="float16"), np.array([0, 2], "float16")).within(2e-3),
    *(
        softmax(shape, label, **IGNORING, normalization=normalization, **params)
        for normalization in NORMALIZATIONS
        for shape, label, params in [
            ((3, 4), [3, 1, 0], {}),
            ((2, 2, 3), [[2, 1], [0, 0]], {"preserve_shape": True}),
            ((2, 3, 2), [[2, 1], [0, 0]], {"multi_output": True}),
        ]
    ),
    *(
        softmax((1, 3, 2, 2), uniform(*shape, low=0, high=3), multi_output=True)
        for shape in [(1, 4), (1, 2, 2), (1, 1, 2, 2), (1, 3, 2, 2)]
    ),
    softmax((2, 3), [1, 2], multi_output=True),
    softmax((2, 3), [1, 2, 0]).raises(),
    softmax((2, 3, 2), uniform(2, 3), multi_output=True).raises(),
    softmax((2, 3), integers(1, 2)).raises(),
    *(
        Case(name, uniform(*shape), uniform(*label), grad_scale=2)
        for name in REGRESSIONS
        for shape, label in [((3, 1), (3,)), ((2, 2, 2), (2, 4)), ((3,), (3, 1))]
    ),
    Case("MAERegressionOutput", [[0, 1, 2]], [[1, 1, 1]]),
    *(Case(name, uniform(2, 3), uniform(2, 2)).raises() for name in REGRESSIONS),
    Case("LinearRegressionOutput", uniform(2, 3), uniform(3, 2)).raises(),
    *(
        Case("MakeLoss", uniform(*shape), normalization=kind, grad_scale=3, valid_thresh=0.1)
        for kind in NORMALIZATIONS
        for shape in [(4,), (2, 3, 2)]
    ),
    Case("MakeLoss", uniform(3), normalization="valid", valid_thresh=5),
    *(
        Case("SVMOutput", uniform(3, 4, low=-2, high=2), [0, 3, 1], use_linear=linear, **params)
        for linear in (False, True)
        for params in ({}, {"margin": 0.5, "regularization_coefficient": 3})
    ),
    Case("SVMOutput", uniform(3, 4), [0, 1]).raises(),
    Case("softmax_cross_entropy", uniform(3, 4), [0, 3, 1]).no_grad(),
    Case("softmax_cross_entropy", [[0, 50], [1, 2]], [0, 1]).no_grad(),
    Case("softmax_cross_entropy", uniform(3, 4), [0, 3]).raises(),
    ctc(integers([1, 2], [2, 0])),
    ctc(integers([1, 1, 0], [0, 2, 1])),
    ctc(integers([0, 1, -1], [1, -1, -1]), blank_label="last"),
    ctc(integers([1, 2], [2, 1]), None, integers(1, 2), use_label_lengths=True),
    ctc([[1, 2], [2, 0]], [3, 2], use_data_lengths=True).no_grad(),
    ctc(
        [[1, 0], [0, 1]],
        [4, 1],
        [2, 1],
        use_data_lengths=1,
        use_label_lengths=1,
        blank_label="last",
    ).no_grad(),
    ctc([[1, 1, 1], [2, 1, 2]]).no_grad(),
    ctc([[1, 2]]).raises(),
    ctc([[1] * 5] * 2).raises(),
]

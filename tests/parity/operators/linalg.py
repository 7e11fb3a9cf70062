import itertools

import numpy as np

from parity.cases import Case, uniform

FLAGS = list(itertools.product((False, True), repeat=2))
SQUARES = uniform(2, 3, 3).draw(0) + 3 * np.eye(3, dtype="float32")
DEFINITE = SQUARES @ SQUARES.transpose(0, 2, 1)
SINGULAR = [[[1, 2], [2, 4]], [[1, 2], [3, 4]]]


def _factors(transpose_a, transpose_b, *batch):
    lhs = uniform(*batch, *((3, 2) if transpose_a else (2, 3)))
    return lhs, uniform(*batch, *((1, 3) if transpose_b else (3, 1)))


def _products(a, b):
    flags = {"transpose_a": a, "transpose_b": b}
    yield Case("dot", *_factors(a, b), **flags)
    yield Case("dot", uniform(2, 1, 2), uniform(2, 3, 2), **flags)
    yield Case("batch_dot", *_factors(a, b, 2), **flags)
    yield Case("_linalg_gemm2", *_factors(a, b, 2), alpha=-2, **flags)
    yield Case("_linalg_gemm", *_factors(a, b), uniform(2, 1), alpha=2, beta=0.5, **flags)


PRODUCTS = [
    *(case for flags in FLAGS for case in _products(*flags)),
    Case("dot", uniform(3), uniform(3)),
    Case("dot", uniform(2, 3), uniform(3)),
    Case("dot", uniform(3, dtype="float64"), uniform(3, 2, dtype="float64")),
    Case("dot", uniform(2, 3), uniform(2, 3)).raises(),
    Case("dot", uniform(3), uniform(3), transpose_a=True).raises(),
    Case("batch_dot", *_factors(False, False, 2, 2)),
    Case("batch_dot", uniform(1, 2, 3), uniform(2, 3, 2)).raises(),
    Case("batch_dot", uniform(2, 3), uniform(3, 2)).raises(),
    Case("_linalg_gemm2", uniform(2, 2, 1, 3), uniform(3, 2, 1, 2), axis=0),
    Case("_linalg_gemm", uniform(3, 2, 2), uniform(2, 2, 1), uniform(3, 2, 1), axis=-3),
    Case("_linalg_gemm", uniform(2, 2), uniform(2, 2), uniform(1, 2)).raises(),
    Case("_linalg_gemm2", uniform(2, 2, 2), uniform(2, 2)).raises(),
    *(Case("_linalg_syrk", uniform(2, 2, 3), transpose=t, alpha=2) for t in (False, True)),
    Case("khatri_rao", uniform(2, 2), uniform(3, 2), uniform(2, 2)).no_grad(),
    Case("khatri_rao", uniform(2, 2)).no_grad(),
    Case("khatri_rao", uniform(2, 2), uniform(2, 3)).raises(),
]

TRIANGLES = [
    *(
        Case(op, SQUARES[0], uniform(3, 3), transpose=t, rightside=right, lower=lower, alpha=2)
        for op in ("_linalg_trmm", "_linalg_trsm")
        for t, right in FLAGS
        for lower in (False, True)
    ),
    Case("_linalg_trsm", SQUARES, uniform(2, 3, 1)),
    Case("_linalg_trmm", SQUARES, uniform(2, 2, 3)).raises(),
    *(Case("_linalg_sumlogdiag", x) for x in (SQUARES, SQUARES[0])),
    *(Case("_linalg_extractdiag", SQUARES, offset=k) for k in (0, 1, -2)),
    *(Case("_linalg_makediag", uniform(2, 2), offset=k) for k in (0, 1, -1)),
    Case("_linalg_extractdiag", SQUARES, offset=3).raises(),
    Case("_linalg_extractdiag", uniform(2, 3)).raises(),
    *(
        Case(op, data, offset=k, lower=lower)
        for op, data in (("_linalg_extracttrian", uniform(4, 4)), ("_linalg_maketrian", uniform(6)))
        for k, lower in ((0, True), (0, False), (1, True), (-1, False))
    ),
    Case("_linalg_maketrian", uniform(2, 3)),
    Case("_linalg_maketrian", uniform(4)).raises(),
]

FACTORIZATIONS = [
    *(Case("_linalg_potrf", DEFINITE, **more) for more in ({}, {"lower": False})),
    *(Case("_linalg_potri", SQUARES, **more) for more in ({}, {"lower": False})),
    Case("_linalg_potrf", SQUARES[0]),
    Case("_linalg_potrf", [[1, 2], [2, 1]]).raises(),
    Case("_linalg_inverse", SQUARES),
    Case("_linalg_inverse", SINGULAR).raises(),
    Case("_linalg_gelqf", uniform(2, 2, 3)),
    Case("_linalg_gelqf", SQUARES[0]),
    Case("_linalg_gelqf", uniform(3, 2)).raises(),
    Case("_linalg_syevd", DEFINITE.astype("float64")),
    Case("_linalg_syevd", SQUARES[0]).within(1e-3),
    *(
        Case(op, data)
        for op in ("_linalg_det", "_linalg_slogdet")
        for data in (SQUARES, -SQUARES[0], SINGULAR)
    ),
    Case("_linalg_det", uniform(2, 3)).raises(),
]

CASES = [*PRODUCTS, *TRIANGLES, *FACTORIZATIONS]

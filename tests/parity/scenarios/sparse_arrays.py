"""Making, copying, assigning and saving sparse arrays."""

import copy
import operator
import pickle
from pathlib import Path

import mxnet as mx
import numpy as np

from parity.recordings import refusal
from parity.sparse_samples import STYPES, parts, sample

nd, sparse = mx.nd, mx.nd.sparse
SPARSE = STYPES[1:]


def csr_constructors():
    made = [
        sparse.csr_matrix(([1, 0, 3], [2, 0, 1], [0, 2, 2, 3])),
        sparse.csr_matrix((np.array([1, 2], "int32"), [1, 0], [0, 1, 2]), shape=(2, 4)),
        sparse.csr_matrix((nd.array([1, 2]), nd.array([1, 0]), nd.array([0, 1, 2])), shape=(2, 2)),
        sparse.csr_matrix(np.eye(2)),
        sparse.csr_matrix([[0, 1]], dtype="float16"),
        sparse.csr_matrix(sample("csr"), dtype="float64"),
        nd.array(sample("csr")),
    ]
    return [parts(x) for x in made]


def row_sparse_constructors():
    made = [
        sparse.row_sparse_array(([[0, 0], [1, 2]], [0, 2])),
        sparse.row_sparse_array((np.ones((1, 2, 1)), [1]), shape=(3, 2, 1)),
        sparse.row_sparse_array([0, 2, 0]),
        sparse.row_sparse_array(sample("row_sparse"), dtype="int32"),
        sparse.row_sparse_array((2, 3)),
        nd.zeros((2, 2), stype="row_sparse", dtype="float64"),
        nd.empty(3, stype="row_sparse"),
    ]
    return [parts(x) for x in made]


def bad_constructions():
    return [
        refusal(sparse.csr_matrix, (2, 2), shape=(3, 2)),
        refusal(sparse.csr_matrix, ([], [], [0, 0])),
        refusal(sparse.csr_matrix, sample("row_sparse")),
        refusal(sparse.csr_matrix, [1, 2]),
        refusal(sparse.row_sparse_array, ([1, 2], [0, 1]), shape=(2, 2)),
        refusal(sparse.row_sparse_array, sample("csr")),
        refusal(sparse.array, np.ones((2, 2))),
        refusal(sparse.zeros, "coo", (2, 2)),
    ]


def format_checks():
    layouts = (
        ([0, 2, 1], [0, 2, 3]),
        ([2, 0, 1], [0, 2, 3]),
        ([0, 3, 1], [0, 2, 3]),
        ([0, 1, 2], [1, 2, 3]),
    )
    made = [sparse.csr_matrix(([1, 2, 3], *layout), shape=(2, 3)) for layout in layouts]
    for rows in ([0, 2], [2, 0], [1, 1], [0, 3], [-1, 0]):
        made.append(sparse.row_sparse_array(([[1], [2]], rows), shape=(3, 1)))
    return [[refusal(x.check_format, full) for full in (True, False)] for x in made]


def python_operators():
    seen = {}
    for stype in SPARSE:
        for name in ("add", "sub", "mul", "truediv"):
            function, dense = getattr(operator, name), sample("default", 2)
            results = [function(sample(stype), x) for x in (2, sample(stype, 2))]
            results.append(getattr(operator, f"i{name}")(sample(stype), sample(stype, 2)))
            if stype == "row_sparse":
                results += [function(sample(stype), dense), function(dense, sample(stype, 2))]
            seen[f"{stype} {name}"] = results
        seen[stype] = [-sample(stype), sample(stype) > 0, sample(stype).T, repr(sample(stype))]
    return seen


def indexing():
    matrix, rows = sample("csr"), sample("row_sparse")
    return [
        [parts(matrix[key]) for key in (0, -2, slice(1, 3), slice(-2, None), slice(None, 1))],
        [matrix[:] is matrix, rows[:] is rows],
        [refusal(matrix.__getitem__, key) for key in ((0, 1), slice(0, 4, 2), 4)],
        [refusal(rows.__getitem__, key) for key in (0, slice(0, 1))],
    ]


def assignment():
    seen = []
    for stype in SPARSE:
        for value in (sample("default", 1), sample(stype, 1), np.eye(4, 3)):
            target = sample(stype)
            target[:] = value
            seen.append(parts(target))
        seen += [refusal(target.__setitem__, key, 1) for key in (0, slice(0, 1), slice(None))]
        seen.append(parts(target))
    return seen


def copies_are_independent():
    seen = []
    for stype in SPARSE:
        array = sample(stype)
        copies = [array.copy(), copy.copy(array), array.astype("float64"), array.tostype(stype)]
        copies += [array.as_in_context(mx.cpu(1)), pickle.loads(pickle.dumps(array))]
        alias, values = array.detach(), array.data
        array *= 2
        values[:] = 7
        seen.append([[type(x).__name__, parts(x)] for x in (array, alias, *copies)])
    return seen


def refusals():
    return [
        [
            refusal(sample(stype).reshape, (3, 4)),
            refusal(sample(stype).flatten, inplace=True),
            refusal(sample(stype).tostype, other),
            refusal(sample(stype).copyto, sample(other)),
            refusal(sample(stype).copyto, sparse.zeros(stype, (2, 3))),
        ]
        for stype, other in (SPARSE, SPARSE[::-1])
    ]


def files():
    nd.save("full", {stype: sample(stype, dtype="float64") for stype in STYPES})
    nd.save("empty", [sparse.zeros(stype, (2, 3)) for stype in SPARSE])
    loaded = [parts(x) for x in nd.load("full").values()]
    return [Path("full").read_bytes().hex(), loaded, nd.load("empty")]

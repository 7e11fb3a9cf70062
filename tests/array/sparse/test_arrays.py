"""Sparse arrays where MXNet cannot be the reference: it refuses, or needs SciPy."""

import mxnet as mx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from parity.sparse_samples import parts, sample

nd = mx.nd


@pytest.mark.parametrize("kind", ["csr_matrix", "coo_matrix", "csc_matrix"])
def test_scipy_round_trip(kind):
    scipy_sparse = pytest.importorskip("scipy.sparse")
    source = getattr(scipy_sparse, kind)(sample("default", dtype="float64").asnumpy())
    array = nd.array(source)
    assert parts(array) == parts(sample("csr", dtype="float64"))
    assert (array.asscipy() != source).nnz == 0


def test_coordinates_are_sorted_and_summed():
    matrix = nd.sparse.csr_matrix(([1.0, 2.0, 4.0], ([1, 0, 1], [0, 2, 0])))
    assert parts(matrix) == ["csr float64 (2, 3) [[0, 1, 2], [2, 0]]", [2, 5]]
    with pytest.raises(ValueError, match="outside"):
        nd.sparse.csr_matrix(([1.0], ([0], [3])), shape=(2, 3))


def test_rows_given_out_of_order_are_found():
    rows = nd.sparse.row_sparse_array(([[3], [1], [2]], [2, 0, 1]), shape=(3, 1))
    assert_array_equal(nd.sparse.retain(rows, nd.array([2, 0])).asnumpy(), [[1], [0], [3]])
    nd.sgd_update(rows, nd.array([[0], [0], [1]]).tostype("row_sparse"), lr=1, out=rows)
    assert_array_equal(rows.asnumpy(), [[1], [2], [2]])


@pytest.mark.parametrize("stype", ["default", "row_sparse"])
def test_embedding_gradients_add_up(stype):
    weight = sample("default", 2)
    weight.attach_grad("add", stype=stype)
    for rows in ([1, 2], [3, 1]):
        with mx.autograd.record():
            result = nd.Embedding(nd.array(rows), weight, input_dim=4, output_dim=3, sparse_grad=1)
        result.backward()
    assert weight.grad.stype == stype
    assert weight.grad.asnumpy()[:, 0].tolist() == [0, 2, 1, 1]


def test_gradient_of_a_csr_matrix_is_that_of_the_dense_one():
    grads = []
    for stype in ("default", "csr"):
        matrix = sample(stype)
        matrix.attach_grad(stype="default")
        with mx.autograd.record():
            result = nd.dot(matrix.copy().astype("float64"), sample("default", 2, "float64").T)
        result.backward()
        grads.append(matrix.grad.asnumpy())
    assert_array_equal(*grads)


def test_grad_returns_rows():
    weight = sample("row_sparse", 2)
    weight.attach_grad()
    with mx.autograd.record():
        result = nd.dot(nd.array([[0, 2, 0, 0]]).tostype("csr"), weight)
    (grad,) = mx.autograd.grad(result, [weight])
    assert parts(grad) == ["row_sparse float32 (4, 3) [[1]]", [2, 2, 2]]


def test_second_derivative_of_a_product():
    weight = nd.array([[1], [2], [3]])
    weight.attach_grad()
    with mx.autograd.record():
        loss = nd.dot(sample("csr"), weight).square().sum()
        (grad,) = mx.autograd.grad(loss, [weight], create_graph=True)
    grad.backward()
    matrix = sample("default").asnumpy()
    assert_allclose(weight.grad.asnumpy(), 2 * matrix.T @ matrix @ np.ones((3, 1)))


def test_products_with_a_vector_and_counts_by_column():
    assert nd.dot(sample("csr"), nd.array([4, 2, 0])).asnumpy().tolist() == [1, 0, 1, 0]
    assert nd.contrib.getnnz(sample("csr", 1), axis=0).asnumpy().tolist() == [2, 1, 0]


def test_operators_that_write_in_place_reach_the_storage():
    rows, matrix = sample("row_sparse"), sample("csr")
    matrix.slice_assign_scalar(5, (1, 0), (2, 1), (1, 1))
    assert matrix.asnumpy()[1].tolist() == [5, 0, 0]
    nd.reset_arrays(rows, matrix, num_arrays=2)
    assert [x.data.size for x in (rows, matrix)] == [0, 0]


def test_update_into_a_new_array_leaves_the_weight():
    weight = sample("row_sparse", 2)
    result = nd.sgd_update(weight, sample("row_sparse", 1), lr=1)
    assert parts(weight) == parts(sample("row_sparse", 2))
    assert_array_equal(result.asnumpy(), (weight - sample("default", 1)).asnumpy())


def test_errors_name_the_operator():
    with pytest.raises(mx.MXNetError, match=r"_sparse_retain.*between 0 and 3"):
        nd.sparse.retain(sample("row_sparse"), nd.array([4]))
    with pytest.raises(mx.MXNetError, match="dot"):
        nd.dot(sample("csr"), nd.ones((4, 2)))
    with pytest.raises(mx.base.NotSupportedForSparseNDArray):
        sample("csr").to_dlpack_for_write()


def test_the_wrong_number_of_row_pointers_is_named():
    with pytest.raises(mx.MXNetError, match="indptr has 2 items, and a matrix of 3 rows needs 4"):
        mx.nd.sparse.csr_matrix(([3.0], [2], [0, 1]), shape=(3, 4))


@pytest.mark.parametrize(
    ("make", "parts", "cause"),
    [
        ("csr_matrix", ([1, 2], [0], [0, 1, 1]), "do not fit 1 indices"),
        ("csr_matrix", ([1], [5], [0, 1, 1]), "between 0 and 0"),
        ("csr_matrix", ([1, 2], [0, 0], [0, 2, 1]), "indptr must rise"),
        ("row_sparse_array", ([[1]], [5]), "between 0 and 1"),
    ],
)
def test_parts_that_do_not_fit_are_named_when_they_are_read(make, parts, cause):
    with pytest.raises(mx.MXNetError, match=cause):
        getattr(mx.nd.sparse, make)(parts, shape=(2, 1)).asnumpy()

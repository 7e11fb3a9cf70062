"""Work on sparse arrays goes by what they store. Nothing here would fit in memory if dense."""

import mxnet as mx
import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

nd = mx.nd
HUGE, WIDTH = 10**12, 4
ROWS = [3, 10**9, HUGE - 1]
SIZES = {"input_dim": HUGE, "output_dim": WIDTH, "sparse_grad": True}


def table():
    values = np.arange(12, dtype="float32").reshape(3, WIDTH)
    return nd.sparse.row_sparse_array((values, ROWS), shape=(HUGE, WIDTH))


def features():
    return nd.sparse.csr_matrix(([2, 1, 3], [3, 7, HUGE - 1], [0, 2, 3]), shape=(2, HUGE))


def numbers(values):
    return nd.array(values, dtype="int64")


def stored(array):
    return array.indices.asnumpy().tolist(), array.data.asnumpy()[:, 0].tolist()


def on_arrays(model, data, weight):
    weight.attach_grad()
    with mx.autograd.record():
        result = model(nd, data, weight)
    result.backward()
    return result, weight.grad


def in_a_cached_graph(model, data, weight):
    graph = nd.CachedOp(model(mx.sym, mx.sym.var("data"), mx.sym.var("weight")))
    return on_arrays(lambda _, *inputs: graph(*inputs), data, weight)


def in_an_executor(model, data, weight):
    symbol = model(mx.sym, mx.sym.var("data"), mx.sym.var("weight"))
    grad = nd.zeros_like(weight)
    executor = symbol.bind(mx.cpu(), [data, weight], {"weight": grad})
    executor.forward(is_train=True)
    executor.backward()
    return executor.outputs[0], grad


ways = pytest.mark.parametrize("run", [on_arrays, in_a_cached_graph, in_an_executor])


@ways
def test_embedding(run):
    data = numbers([HUGE - 1, 5, HUGE - 1])
    result, grad = run(lambda F, x, w: F.Embedding(x, w, **SIZES), data, table())
    assert result.asnumpy()[:, 0].tolist() == [8, 0, 8]
    assert stored(grad) == ([5, HUGE - 1], [1, 2])


@ways
def test_dot(run):
    result, grad = run(lambda F, x, w: F.dot(x, w), features(), table())
    assert result.asnumpy()[:, 1].tolist() == [2, 27]
    assert stored(grad) == ([3, 7, HUGE - 1], [2, 1, 3])


@ways
def test_dot_with_a_sparse_result_in_between(run):
    def model(F, x, w):
        return F.dot(x, F._internal._square_sum(w, axis=1, keepdims=True))

    result, grad = run(model, features(), table())
    assert result.asnumpy()[:, 0].tolist() == [28, 1098]
    assert stored(grad) == ([3, 7, HUGE - 1], [0, 0, 48])


def test_transposed_dot():
    result = nd.dot(features(), nd.array([[1], [10]]), transpose_a=True)
    assert stored(result) == ([3, 7, HUGE - 1], [2, 1, 30])


def test_retain_and_arithmetic():
    kept = table().retain(numbers([10**9, 4]))
    assert stored(kept) == ([4, 10**9], [0, 4])
    total = nd.add_n(kept, table()) - kept / 2
    total *= 2
    assert stored(total.astype("float64")) == ([3, 4, 10**9, HUGE - 1], [0, 0, 12, 16])
    assert table().norm().asscalar() == pytest.approx(np.linalg.norm(np.arange(12)))
    assert stored(nd.zeros_like(total, out=total)) == ([], [])


def test_lazy_update_adds_only_the_rows_that_it_needs():
    weight, mom = table(), nd.zeros((HUGE, WIDTH), stype="row_sparse")
    grad = nd.sparse.row_sparse_array((nd.ones((2, WIDTH)), [5, 10**9]), shape=weight.shape)
    for _ in range(2):
        nd.sgd_mom_update(weight, grad, mom, lr=1, momentum=0.5, out=weight)
    assert stored(weight) == ([3, 5, 10**9, HUGE - 1], [0, -2.5, 1.5, 8])
    assert stored(mom) == ([5, 10**9], [-1.5, -1.5])


def test_files(tmp_path):
    nd.save(tmp_path / "arrays", [table(), features()])
    rows, matrix = nd.load(tmp_path / "arrays")
    assert stored(rows) == stored(table())
    assert matrix[1].indices.asnumpy().tolist() == [HUGE - 1]


class LargestNewTensor(TorchDispatchMode):
    size = 0

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        result = function(*args, **(kwargs or {}))
        if not function.is_view and not function._schema.is_mutable:
            made = [x for x in tree_leaves(result) if isinstance(x, torch.Tensor)]
            sizes = [(x._values() if x.is_sparse else x).numel() for x in made]
            self.size = max([self.size, *sizes])
        return result


@pytest.mark.parametrize("name", ["sgd", "adam", "adagrad"])
def test_training_step_on_a_dense_table(name):
    count, rows = 100_000, nd.arange(100) * 7
    weight, update = nd.ones((count, WIDTH)), mx.optimizer.get_updater(mx.optimizer.create(name))
    weight.attach_grad(stype="row_sparse")
    update(0, weight.grad, weight)
    with LargestNewTensor() as largest:
        with mx.autograd.record():
            result = nd.Embedding(rows, weight, **{**SIZES, "input_dim": count})
        result.backward()
        update(0, weight.grad, weight)
    assert largest.size <= 100 * WIDTH
    assert (weight[:, 0] != 1).sum().asscalar() == 100

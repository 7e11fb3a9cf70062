"""A bad index never reaches a device-side assert. It raises, at the latest when the host waits."""

import mxnet as mx
import numpy as np
import pytest
from mxnet import nd

pytestmark = pytest.mark.gpu
contrib, sparse = nd.contrib, nd.sparse


@pytest.fixture(autouse=True)
def _on_gpu():
    with mx.gpu():
        yield
        assert (nd.ones(1) + 1).asscalar() == 2, "the device is no longer usable"


def assign(array, key):
    array[key] = 5
    return array


def rois(bad, width=4):
    return nd.concat(bad.reshape(3, 1) - 1, nd.ones((3, width)) * nd.arange(width), dim=1)


def maps():
    return nd.ones((2, 4, 5, 5))


#: Each takes a (3, 4) array, and three indices that fit any of its axes, or of which one does not.
USES = {
    "a key": lambda x, i: x[i],
    "a second key": lambda x, i: x[:, i],
    "two keys": lambda x, i: x[i, i],
    "a key of mx.np": lambda x, i: x.as_np_ndarray()[i.astype("int64").as_np_ndarray()],
    "an assignment": lambda x, i: assign(x, i),
    "gather_nd": lambda x, i: nd.gather_nd(x, nd.stack(i, i)),
    "scatter_nd": lambda x, i: nd.scatter_nd(x, i.reshape(1, 3), shape=(3, 4)),
    "fill_element_0index": lambda x, i: nd.fill_element_0index(x, i, i),
    "index_copy": lambda x, i: contrib.index_copy(x, i, x),
    "retain": lambda x, i: sparse.retain(x, i),
    "softmax_cross_entropy": lambda x, i: nd.softmax_cross_entropy(x, i),
    "count_sketch": lambda x, i: contrib.count_sketch(x.T, i[None], i[None], 3),
    "box_encode": lambda x, i: contrib.box_encode(
        nd.ones((1, 3)), i.abs()[None], x[None], x[None], x[0], x[0]
    )[0],
}
#: These may wait in any case: they read sizes or check values, or their key comes from the host.
WAITING_USES = {
    "a list": lambda x, i: x[i.asnumpy().astype(int).tolist()],
    "a key on the CPU": lambda x, i: assign(x, i.as_in_context(mx.cpu())),
    "take": lambda x, i: nd.take(x, i, mode="raise"),
    "SparseEmbedding": lambda x, i: contrib.SparseEmbedding(i, x.tostype("row_sparse"), 3, 4),
    "CTCLoss": lambda x, i: nd.ctc_loss(x.reshape(3, 1, 4), i[None]),
    "ROIAlign": lambda x, i: contrib.ROIAlign(maps(), rois(i.abs()), (2, 2), 1),
    "RROIAlign": lambda x, i: contrib.RROIAlign(maps(), rois(i.abs(), 5), (2, 2), 1),
    "PSROIPooling": lambda x, i: contrib.PSROIPooling(maps(), rois(i), 1, 1, 2),
    "DeformablePSROIPooling": lambda x, i: contrib.DeformablePSROIPooling(
        maps(), rois(i), spatial_scale=1, output_dim=1, group_size=2, pooled_size=2, no_trans=True
    ),
    "row_sparse": lambda x, i: sparse.row_sparse_array((x, i), (3, 4)).tostype("default"),
    "check_format": lambda x, i: (
        sparse.csr_matrix((i, i, [0, 1, 2, 3]), (3, 3)).check_format() or x
    ),
    "csr indices": lambda x, i: nd.dot(sparse.csr_matrix((i, i, [0, 1, 2, 3]), (3, 3)), x),
    "csr indptr": lambda x, i: sparse.csr_matrix(
        (x[0, :2], [0, 1], nd.concat(i[:1] * 0, i, dim=0)), (3, 4)
    ).tostype("default"),
    "a csr array from the CPU": lambda x, i: nd.dot(
        sparse.csr_matrix((i, i, [0, 1, 2, 3]), (3, 3), mx.cpu()).as_in_context(mx.gpu()), x
    ),
}


@pytest.mark.parametrize("bad", [9, -9])
@pytest.mark.parametrize("use", USES | WAITING_USES)
def test_a_bad_index_raises(use, bad):
    function = (USES | WAITING_USES)[use]
    function(nd.ones((3, 4)), nd.array([1, 2, 2])).wait_to_read()
    with pytest.raises(mx.MXNetError):
        function(nd.ones((3, 4)), nd.array([1, bad, 2])).wait_to_read()


@pytest.mark.parametrize("use", USES)
def test_the_check_does_not_wait(use, waits):
    inputs = nd.ones((3, 4)), nd.array([1, 0, 2])
    with waits() as found:
        USES[use](*inputs)
    assert not found


@pytest.mark.parametrize(
    "read",
    [
        lambda y: y.asnumpy(),
        lambda y: nd.waitall(),
        lambda y: y.as_in_context(mx.cpu()),
        lambda y: y.copyto(mx.cpu_pinned()).asnumpy(),
        lambda y: y.tostype("csr").as_in_context(mx.cpu()),
    ],
)
@pytest.mark.parametrize("recording", [False, True])
def test_the_error_comes_once_by_every_way_to_the_host(read, recording):
    x = nd.ones((3, 4))
    x.attach_grad()
    with mx.autograd.record() if recording else mx.autograd.pause():
        y = x[nd.array([3])] + x[nd.array([0])]
        with pytest.raises(IndexError, match=r"out of bounds for an axis of size 3.*gpu|cuda"):
            read(y)
        read(y)


def test_an_assignment_by_a_bad_key_changes_nothing():
    x = assign(nd.ones((3, 4)), nd.array([0, 9]))
    with pytest.raises(IndexError):
        nd.waitall()
    assert (x.asnumpy() == 1).all()


@pytest.mark.parametrize("bad", [-1, np.nan])
@pytest.mark.parametrize(
    "draw",
    [
        lambda x: nd.random.poisson(x),
        lambda x: nd.random.negative_binomial(nd.ones(2), x),
        lambda x: nd.random.generalized_negative_binomial(x, nd.ones(2)),
        lambda x: mx.np.random.choice(2, 3, p=x.as_np_ndarray()),
    ],
)
def test_a_bad_parameter_of_a_sampler_raises(draw, bad):
    draw(nd.array([0.5, 0.5])).wait_to_read()
    with pytest.raises(ValueError):
        draw(nd.array([0.5, bad])).wait_to_read()


@pytest.mark.parametrize("bad", [1e9, -1e9, np.nan])
@pytest.mark.parametrize(
    "use",
    [
        lambda x, i: nd.take(x, i),
        lambda x, i: nd.take(x, i, mode="wrap"),
        lambda x, i: nd.pick(x, i),
        lambda x, i: nd.batch_take(x, i.astype("int32")),
        lambda x, i: nd.one_hot(i, 3),
        lambda x, i: nd.Embedding(i, x, 3, 4),
        lambda x, i: nd.SoftmaxOutput(x, i),
        lambda x, i: nd.SequenceLast(x.T, i, True),
        lambda x, i: nd.SequenceReverse(x.T.reshape(4, 3, 1), i, True),
        lambda x, i: nd.ROIPooling(maps(), rois(i), (2, 2), 1),
    ],
)
def test_operators_that_tolerate_any_index_do_so_here_too(use, bad):
    x = nd.ones((3, 4))
    x.attach_grad()
    with mx.autograd.record():
        y = use(x, nd.array([1, bad, 2])).sum() + x.sum()
    y.backward()
    assert x.grad.asnumpy().shape == (3, 4)


@pytest.mark.parametrize("function", ["eig", "eigvals"])
@pytest.mark.parametrize("ctx", [mx.cpu(), mx.gpu()])
def test_eigenvalues_of_nan_raise(function, ctx):
    with pytest.raises(ValueError, match="NaN"):
        getattr(mx.np.linalg, function)(mx.np.full((3, 3), np.nan, ctx=ctx))

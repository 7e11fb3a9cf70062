"""Keys, row numbers and labels that come as floats, with fractions and negatives."""

import mxnet as mx
import numpy as np
from mxnet import nd

from parity.cases import uniform

MIXED, NEGATIVE = [1.7, -0.6, 2.5, 0.5], [-1.7, -0.6, -1.2, 1.5]


def _grid(*shape):
    return nd.array(uniform(*shape).draw(0))


def keys():
    x = _grid(4, 3)
    found = [x[form(key)] for key in (MIXED, NEGATIVE) for form in (list, np.array, nd.array)]
    found += [x[nd.array(MIXED), nd.array(NEGATIVE)], x[:, nd.array(NEGATIVE)]]
    x[nd.array([1.7, -0.6])] = 7
    x[nd.array([2.7, 3.6]), nd.array([0.5, 1.5])] = 8
    return found, x


@mx.use_np
def numpy_keys():
    x, key = _grid(4, 3).as_np_ndarray(), mx.np.array(NEGATIVE)
    return x[key], x[mx.np.array(MIXED), key], [x.take(key, 0, mode=m) for m in ("wrap", "clip")]


def sparse_rows():
    table, store = _grid(4, 2).tostype("row_sparse"), mx.kv.create()
    store.init(0, table)
    pulled = nd.sparse.zeros("row_sparse", (4, 2))
    store.row_sparse_pull(0, pulled, row_ids=nd.array([2.7, 0.5, 2.1]))
    taken = nd.take(table.tostype("default").tostype("csr"), nd.array(NEGATIVE), mode="wrap")
    return pulled, taken, nd.sparse.retain(table, nd.array([-0.5, 2.7]))


def metric_labels():
    names = ("acc",), ("top_k_accuracy", 2), ("ce",), ("nll_loss",), ("perplexity", 1), ("pcc",)
    metrics = [mx.metric.create(*arguments) for arguments in names]
    for metric in metrics:
        metric.update([nd.array(MIXED)], [_grid(4, 3).softmax()])
    return [float(metric.get()[1]) for metric in metrics]


def ctc_lengths_from_a_division():
    labels, widths = nd.array([[1, 2], [0, 1]]), nd.array([19, 22])
    return mx.gluon.loss.CTCLoss()(_grid(2, 6, 4), labels, widths / 4)

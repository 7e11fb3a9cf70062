"""Pooling, held to an independent formula."""

import itertools

import mxnet as mx
import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.arrays import draw


def pooled_by_hand(values, kind, kernel, stride, pad, count, count_pad):
    results = []
    for start in range(-pad, count * stride - pad, stride):
        window = values[max(start, 0) : max(start + kernel, 0)]
        divisor = min(start + kernel, len(values) + pad) - start if count_pad else len(window)
        if kind == "max":
            results.append(max(window, default=np.finfo("float32").min))
        else:
            results.append(sum(window) / (max(divisor, 1) if kind == "avg" else 1))
    return results


@pytest.mark.parametrize("convention", ["valid", "full", "same"])
@pytest.mark.parametrize(("kind", "count_pad"), [("max", 1), ("sum", 1), ("avg", 1), ("avg", 0)])
def test_pooling_of_every_small_geometry(convention, kind, count_pad):
    pads = [0] if convention == "same" else range(4)
    for size, kernel, stride, pad in itertools.product(range(1, 6), range(1, 5), (1, 2, 3), pads):
        span = size + 2 * pad - kernel
        if span < 0:
            continue
        counts = {"valid": span // stride + 1, "full": -(-span // stride) + 1}
        count = counts.get(convention, -(-size // stride))
        data = draw(1, 1, size)
        window = {"kernel": kernel, "stride": stride, "pad": pad}
        got = mx.nd.Pooling(
            data,
            pool_type=kind,
            pooling_convention=convention,
            count_include_pad=count_pad,
            **window,
        )
        want = pooled_by_hand(data.asnumpy().ravel(), kind, kernel, stride, pad, count, count_pad)
        assert_allclose(got.asnumpy().ravel(), want, atol=1e-6, err_msg=f"{size} {window}")


def test_a_kernel_of_four_axes_is_refused_even_where_it_is_not_read():
    with pytest.raises(mx.MXNetError, match="at most 3 axes"):
        mx.nd.Pooling(mx.nd.ones((1, 2, 2, 2, 1)), kernel=(2, 1, 1, 1), global_pool=True)

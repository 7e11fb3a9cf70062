"""The checks of mx.test_utils pass what is right and catch what is wrong."""

import gzip
import os

import mxnet as mx
import numpy as np
import pytest
from mxnet import test_utils

x = mx.sym.var("x")
POINT = np.array([[1.0, -2.0], [0.5, 3.0]])


@pytest.mark.parametrize(
    ("dtype", "near", "far"),
    [("float16", 0.05, 0.2), ("float32", 5e-4, 5e-3), ("float64", 1e-6, 1e-4), ("int32", 0, 1)],
)
def test_the_tolerance_follows_the_coarser_dtype(dtype, near, far):
    ones = mx.nd.ones(3, dtype=dtype)
    test_utils.assert_almost_equal(ones, np.ones(3) + near)
    with pytest.raises(AssertionError, match=r"1 of 3 elements(.|\n)*at \(1,\)"):
        test_utils.assert_almost_equal(ones, np.array([1, 1 + far, 1]))


def test_nan_differs_unless_allowed():
    test_utils.assert_almost_equal(np.nan, np.nan, equal_nan=True)
    with pytest.raises(AssertionError):
        test_utils.assert_almost_equal(np.nan, np.nan)


@pytest.mark.parametrize("req", ["write", "add"])
def test_gradient_checks(req):
    wrong = x * mx.sym.BlockGrad(x)
    for check in (
        lambda net: test_utils.check_numeric_gradient(
            net, [POINT], rtol=0.01, grad_nodes={"x": req}
        ),
        lambda net: test_utils.check_symbolic_backward(
            net, [POINT], [POINT], [2 * POINT**2], atol=1e-4, grad_req=req
        ),
    ):
        check(x * x)
        with pytest.raises(AssertionError, match="expected dx"):
            check(wrong)


def test_forward_check():
    test_utils.check_symbolic_forward(x * x, {"x": POINT}, [POINT**2])
    with pytest.raises(AssertionError):
        test_utils.check_symbolic_forward(x * x, {"x": POINT}, [POINT])


def test_consistency_check():
    settings = [
        {"ctx": mx.cpu(), "x": (2, 2), "type_dict": {"x": dtype}}
        for dtype in ("float32", "float64")
    ]
    test_utils.check_consistency(x * x, settings)
    unlike = [mx.sym.identity(net, name="y") for net in (x * x, x * mx.sym.BlockGrad(x))]
    with pytest.raises(AssertionError, match="x in training"):
        test_utils.check_consistency(unlike, settings, arg_params={"x": POINT})


def test_optimizer_check():
    make = mx.optimizer.SGD
    test_utils.compare_optimizer(make(momentum=0.9), make(momentum=0.9), (8, 8), "float32")
    with pytest.raises(AssertionError):
        test_utils.compare_optimizer(make(learning_rate=1), make(), (8, 8), "float32")


def test_generator_check():
    pytest.importorskip("scipy")
    draw = np.random.default_rng(0).random
    buckets = test_utils.gen_buckets_probs_with_ppf(lambda p: p, 4)
    test_utils.verify_generator(draw, *buckets, nsamples=1000)
    with pytest.raises(AssertionError, match="do not follow"):
        test_utils.verify_generator(lambda n: draw(n) ** 2, *buckets, nsamples=1000)


def test_environment_is_restored(monkeypatch):
    monkeypatch.setenv("MXNET_KEPT", "1")
    with test_utils.environment({"MXNET_KEPT": None, "MXNET_ADDED": "2"}):
        assert (os.getenv("MXNET_KEPT"), os.getenv("MXNET_ADDED")) == (None, "2")
    assert (os.getenv("MXNET_KEPT"), os.getenv("MXNET_ADDED")) == ("1", None)


def test_mnist_is_read_from_files_that_are_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(mx.gluon.utils, "download")
    for stem in ("train", "t10k"):
        images, labels = bytes(16) + b"\xff" * 784, bytes(8) + b"\x07"
        (tmp_path / f"{stem}-images-idx3-ubyte.gz").write_bytes(gzip.compress(images))
        (tmp_path / f"{stem}-labels-idx1-ubyte.gz").write_bytes(gzip.compress(labels))
    found = test_utils.get_mnist()
    np.testing.assert_array_equal(found["test_data"], np.ones((1, 1, 28, 28), "float32"))
    assert found["train_label"].tolist() == [7]

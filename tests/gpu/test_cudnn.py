"""What cuDNN is told and given. The stand-in has no cuDNN, so these look at the calls."""

import mxnet as mx
import pytest
import torch
from mxnet import nd
from torch.utils._python_dispatch import TorchDispatchMode

from mxcompat._core import cudnn, fast_paths

TUNE, DETERMINISM = "MXNET_CUDNN_AUTOTUNE_DEFAULT", "MXNET_ENFORCE_DETERMINISM"
TF32 = "MXNET_CUDA_TENSOR_OP_MATH_ALLOW_CONVERSION"


def switches():
    """The names of those that are on."""
    backend, deterministic = torch.backends.cudnn, torch.are_deterministic_algorithms_enabled()
    named = {"tuned": backend.benchmark, "tf32": backend.allow_tf32, "deterministic": deterministic}
    return " ".join(name for name, is_on in named.items() if is_on)


class Convolutions(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.seen = []

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        if "convolution" in func.name():
            self.seen.append(switches())
        return func(*args, **(kwargs or {}))


def settings_of(layer):
    """The switches in each convolution of the forward pass, and then of the backward pass."""
    x, before = nd.ones((1, 1, 1, 1), mx.gpu()), switches()
    x.attach_grad()
    with Convolutions() as convolutions:
        with mx.autograd.record():
            y = layer(x)
        y.backward()
    assert switches() == before
    return convolutions.seen


def convolve(x, operator=nd.Convolution, **params):
    return operator(x, nd.ones_like(x), kernel=(1, 1), num_filter=1, no_bias=True, **params)


@pytest.mark.gpu
@pytest.mark.parametrize(
    ("variables", "params", "wanted"),
    [
        ({}, {}, "tuned"),
        ({}, {"operator": nd.Deconvolution}, "tuned"),
        ({TUNE: "0"}, {}, ""),
        ({TUNE: "0"}, {"cudnn_tune": "fastest"}, "tuned"),
        ({TUNE: "2"}, {"cudnn_tune": "off", "layout": "NHWC"}, ""),
        ({DETERMINISM: "1"}, {"cudnn_tune": "fastest"}, "deterministic"),
        ({TF32: "1"}, {}, "tuned tf32"),
    ],
)
def test_settings_hold_in_both_passes(variables, params, wanted, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert settings_of(lambda x: convolve(x, **params)) == [wanted] * 2


@pytest.mark.gpu
def test_each_layer_has_its_own_tuning():
    seen = settings_of(lambda x: convolve(convolve(x), cudnn_tune="off"))
    assert seen == ["tuned", "", "", "tuned"]


@pytest.mark.gpu
def test_settings_do_not_depend_on_fast_paths():
    with fast_paths.disabled():
        assert settings_of(convolve) == ["tuned"] * 2


@pytest.mark.gpu
def test_a_float32_convolution_keeps_all_its_bits():
    data, weight = nd.full((8, 64, 16, 16), 1 + 2**-14, mx.gpu()), nd.ones((64, 64, 1, 1), mx.gpu())
    result = nd.Convolution(data, weight, kernel=(1, 1), num_filter=64, no_bias=True)
    assert (result.asnumpy() == 64 + 2**-8).all()


@pytest.mark.gpu
@pytest.mark.parametrize("projection", [None, 2])
@pytest.mark.parametrize("dropout", [0, 0.5])
def test_recurrent_weights_lie_in_one_buffer(dropout, projection, monkeypatch, recwarn):
    """cuDNN's buffer starts its storage, and holds every matrix and then every bias."""
    calls, fused = [], torch.lstm

    def watched(data, states, weights, *settings):
        calls.append((switches(), sorted(weights, key=lambda x: -x.ndim)))
        return fused(data, states, weights, *settings)

    monkeypatch.setattr(torch, "lstm", watched)
    layer = mx.gluon.rnn.LSTM(4, 2, dropout=dropout, bidirectional=True, projection_size=projection)
    layer.initialize(ctx=mx.gpu())
    with mx.autograd.record():
        layer(nd.ones((3, 2, 5), mx.gpu())).backward()
    assert len(calls) == (2 if dropout else 1)
    for settings, weights in calls:
        address = weights[0].untyped_storage().data_ptr()
        for weight in weights:
            assert weight.data_ptr() == address
            address += weight.nbytes
        assert "tf32" not in settings
    assert not [x for x in recwarn if "contiguous chunk" in str(x.message)]


@pytest.mark.parametrize("before", [False, True])
def test_switches_are_put_back_when_the_last_scope_ends(before, monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, "benchmark", before)
    monkeypatch.setenv(DETERMINISM, "1")
    outside, first, second = switches(), cudnn.scope(), cudnn.scope()
    first.__enter__()
    with second:
        first.__exit__(None, None, None)  # As when two threads overlap.
        assert switches() == "deterministic"
    assert switches() == outside


@pytest.mark.skipif(torch.__version__ < "2.9", reason="the setting is new in PyTorch 2.9")
def test_a_program_s_own_precision_is_put_back():
    backend = torch.backends.cudnn
    backend.conv.fp32_precision = "ieee"
    try:
        with cudnn.scope():
            assert "tf32" not in switches()
        assert (backend.conv.fp32_precision, backend.rnn.fp32_precision) == ("ieee", "tf32")
    finally:
        backend.conv.fp32_precision = "tf32"


@pytest.mark.parametrize("variable", [TUNE, DETERMINISM, TF32])
def test_an_unknown_level_is_refused(variable, monkeypatch):
    monkeypatch.setenv(variable, "fast")
    with pytest.raises(mx.MXNetError, match=variable), cudnn.scope():
        pass

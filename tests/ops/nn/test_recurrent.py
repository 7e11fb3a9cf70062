"""The RNN modes that MXNet has only with cuDNN, held to PyTorch's layers."""

import mxnet as mx
import pytest
import torch
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from torch.testing import assert_close

from mxcompat._ops.framework.call import prepare

pytestmark = pytest.mark.filterwarnings("ignore:LSTM with projections")

STACK = {"num_layers": 2, "bidirectional": True}
LAYERS = {
    "lstm": lambda **more: torch.nn.LSTM(3, 4, **STACK, **more),
    "gru": lambda: torch.nn.GRU(3, 4, **STACK),
    "rnn_tanh": lambda: torch.nn.RNN(3, 4, **STACK),
    "rnn_relu": lambda: torch.nn.RNN(3, 4, nonlinearity="relu", **STACK),
}


def vector_of(layer):
    ordered = sorted(layer.named_parameters(), key=lambda item: item[0].startswith("bias"))
    return torch.cat([weight.flatten() for _, weight in ordered])


def run(mode, *inputs, training=False, generator=None, **params):
    call = prepare("RNN", {"mode": mode, "state_size": 4, "state_outputs": True, **STACK, **params})
    call.infer([x.shape for x in inputs], [x.dtype for x in inputs])
    return call.run(*inputs, training=training, generator=generator)


def assert_same_with_gradients(got, want, layer):
    assert_close(list(got), list(want))
    slopes = [
        torch.autograd.grad(sum(x.square().sum() for x in results), list(layer.parameters()))
        for results in (got, want)
    ]
    assert_close(*slopes, rtol=1e-4, atol=1e-4)


def test_projection():
    layer, data = LAYERS["lstm"](proj_size=2), torch.randn(5, 2, 3)
    states = torch.randn(4, 2, 2), torch.randn(4, 2, 4)
    output, last = layer(data, states)
    got = run("lstm", data, vector_of(layer), *states, projection_size=2)
    assert_same_with_gradients(got, (output, *last), layer)


@pytest.mark.parametrize("mode", LAYERS)
def test_sequences_of_different_lengths(mode):
    layer, data, lengths = LAYERS[mode](), torch.randn(5, 3, 3), torch.tensor([2, 5, 1])
    states = torch.randn(1 + (mode == "lstm"), 4, 3, 4).unbind()
    packed = pack_padded_sequence(data, lengths, enforce_sorted=False)
    output, last = layer(packed, states if mode == "lstm" else states[0])
    want = pad_packed_sequence(output)[0], *(last if mode == "lstm" else [last])
    got = run(mode, data, vector_of(layer), *states, lengths.int(), use_sequence_length=True)
    assert_same_with_gradients(got, want, layer)


def test_clipping_bounds_the_cell():
    inputs = torch.randn(5, 2, 3), vector_of(LAYERS["lstm"]()), *torch.randn(2, 4, 2, 4)
    loose = run("lstm", *inputs, lstm_state_clip_min=-99, lstm_state_clip_max=99)
    assert_close(loose, run("lstm", *inputs))
    output, _, cell = run("lstm", *inputs, lstm_state_clip_min=-0.01, lstm_state_clip_max=0.01)
    assert cell.abs().max().item() == pytest.approx(0.01)
    assert output.abs().max() < 0.01


@pytest.mark.parametrize("clip_nan", [False, True])
def test_clipping_replaces_nan_when_asked(clip_nan):
    states = torch.zeros(4, 2, 4), torch.full((4, 2, 4), torch.nan)
    bounds = {"lstm_state_clip_min": -1, "lstm_state_clip_max": 1, "lstm_state_clip_nan": clip_nan}
    output = run("lstm", torch.ones(2, 2, 3), vector_of(LAYERS["lstm"]()), *states, **bounds)[0]
    assert output.isfinite().all() == clip_nan


def test_dropout_falls_between_layers_and_follows_the_generator():
    inputs = torch.randn(5, 2, 3), vector_of(LAYERS["gru"]()), torch.randn(4, 2, 4)
    first, again, other = (
        run("gru", *inputs, p=0.5, training=True, generator=torch.Generator().manual_seed(seed))
        for seed in (1, 1, 2)
    )
    assert_close(first, again)
    assert not torch.allclose(first[0], other[0])
    assert first[0].all()
    assert_close(first[1][:2], run("gru", *inputs)[1][:2])


def test_a_clipping_range_needs_both_ends():
    layer = mx.sym.RNN(mx.sym.var("x"), mode="lstm", state_size=2, **STACK, lstm_state_clip_min=0)
    with pytest.raises(mx.MXNetError, match="must be a range"):
        layer.infer_shape(x=(2, 2, 2))

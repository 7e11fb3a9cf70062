"""mxcompat neither changes PyTorch's global settings nor depends on them."""

import mxnet as mx
import numpy as np
import pytest
import torch


def train_a_step():
    x = mx.nd.array([[1, 2]])
    weight = mx.nd.random.normal(shape=(3, 2))
    weight.attach_grad()
    with mx.autograd.record():
        y = mx.nd.FullyConnected(
            mx.nd.Dropout(x, 0.1, axes=0) * 0 + x, weight, num_hidden=3, no_bias=True
        )
    y.backward()
    return weight.grad.asnumpy()


def test_global_state_is_left_alone():
    before = torch.get_rng_state(), torch.get_num_threads()
    mx.random.seed(3)
    train_a_step()
    assert torch.equal(torch.get_rng_state(), before[0])
    assert torch.get_num_threads() == before[1]
    assert torch.is_grad_enabled()


def test_recording_ignores_the_grad_mode():
    with torch.no_grad():
        assert train_a_step().tolist() == [[1, 2]] * 3
        assert not torch.is_grad_enabled()


def test_default_dtype_is_not_ours():
    torch.set_default_dtype(torch.float64)
    try:
        assert train_a_step().dtype == np.float32
    finally:
        torch.set_default_dtype(torch.float32)


def test_integer_arrays_say_that_they_get_no_gradient():
    whole, real = mx.nd.array([1], dtype="int32"), mx.nd.array([2])
    whole.attach_grad()
    real.attach_grad()
    with mx.autograd.record():
        alone, mixed = whole * 2, whole.astype("float32") * real
    with pytest.raises(mx.MXNetError, match="integer arrays get no gradient"):
        alone.backward()
    with pytest.warns(UserWarning, match="int32 arrays get no gradient"):
        mixed.backward()
    assert real.grad.asscalar() == 1


def test_dlpack_shares_memory_both_ways():
    x = mx.nd.zeros(2)
    torch.from_dlpack(x).add_(1)
    tensor = torch.zeros(2)
    mx.nd.from_dlpack(tensor)[:] = x
    assert tensor.tolist() == np.asarray(x).tolist() == [1, 1]

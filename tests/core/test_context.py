import threading

import mxnet as mx
import pytest
import torch


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine with no GPU")
def test_missing_gpu_names_the_remedy(monkeypatch):
    monkeypatch.delenv("MXCOMPAT_GPU", raising=False)
    assert mx.context.num_gpus() == 0
    with pytest.raises(mx.MXNetError, match=r"gpu\(0\).*MXCOMPAT_GPU=cpu"):
        mx.nd.ones(2, mx.gpu())


def test_stand_in_keeps_contexts_distinct(monkeypatch):
    monkeypatch.setenv("MXCOMPAT_GPU", "cpu")
    first = mx.nd.ones(2, mx.gpu(0))
    second = first.as_in_context(mx.gpu(1))
    second += 1
    assert [x.context for x in (first * 2, second)] == [mx.gpu(0), mx.gpu(1)]
    assert first.asnumpy().tolist() == [1, 1]
    for other in (second, mx.nd.ones(2)):
        with pytest.raises(mx.MXNetError, match="as_in_context"):
            first + other


def test_unknown_stand_in(monkeypatch):
    monkeypatch.setenv("MXCOMPAT_GPU", "abacus")
    with pytest.raises(mx.MXNetError, match="MXCOMPAT_GPU=abacus"):
        mx.nd.ones(2, mx.gpu())


def test_shared_memory_is_shared():
    shared = mx.cpu_shared()
    arrays = mx.nd.zeros(2, shared), mx.nd.array([1], shared), mx.nd.ones(2).copyto(shared)
    assert all(array._data.is_shared() for array in arrays)


def test_scopes_belong_to_their_thread():
    seen = []
    thread = threading.Thread(
        target=lambda: seen.extend([mx.current_context(), mx.autograd.is_recording()])
    )
    with mx.cpu(3), mx.autograd.record():
        thread.start()
        thread.join()
    assert seen == [mx.cpu(0), False]


@pytest.mark.gpu
def test_gpu_arrays_and_gradients():
    x = mx.nd.array([1, 2], mx.gpu())
    x.attach_grad()
    with mx.autograd.record():
        y = (x * x).as_in_context(mx.cpu())
    y.backward()
    assert x._data.device == torch.device("cuda", 0)
    assert x.grad.asnumpy().tolist() == [2, 4]
    assert x.copyto(mx.cpu_pinned())._data.is_pinned()


def test_an_id_that_equals_an_integer_does_not_change_how_that_context_prints():
    mx.nd.ones(1, ctx=mx.cpu(41.0))
    assert str(mx.nd.zeros(1, ctx=mx.cpu(41)).context) == "cpu(41)"

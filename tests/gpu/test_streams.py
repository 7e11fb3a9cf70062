"""The order of work between the host and a GPU's streams.

On the stand-in, pinned memory reads as NaN until the host has waited for the copy that fills it,
and a use of memory that is not ordered against another stream's fails the test. On a real
device, `busy` gives a missing wait the time to show.
"""

import ctypes
import pickle

import pytest
import torch

import mxcompat as mx
from mxcompat import capi, cpp
from mxcompat._core import streams

pytestmark = pytest.mark.gpu


@pytest.fixture(autouse=True, params=[1, 2])
def stream_count(request, monkeypatch):
    monkeypatch.setenv("MXNET_GPU_WORKER_NSTREAMS", str(request.param))
    streams._aux_stream_of.cache_clear()
    yield request.param
    streams._aux_stream_of.cache_clear()


def busy(values):
    """An array on a GPU that is still being computed."""
    array = mx.nd.array(values, mx.gpu())
    torch.cuda._sleep(20_000_000)
    return array + 0


def pinned(values):
    return mx.nd.array(values, mx.cpu_pinned())


def through_c(array):
    values = (ctypes.c_float * 2)()
    assert capi.MXNDArraySyncCopyToCPU(array.handle, values, 2) == 0
    return values[:]


def past_the_guard(wait):
    def read(array):
        wait(array)
        with torch._C.DisableTorchFunctionSubclass():
            return array._data.tolist()

    return read


READS = {
    "asnumpy": lambda x: x.asnumpy().tolist(),
    "an operator": lambda x: (x + 0).asnumpy().tolist(),
    "several inputs": lambda x: mx.nd.concat(x[:1], x[1:], dim=0).asnumpy().tolist(),
    "a copy": lambda x: x.copyto(mx.cpu()).asnumpy().tolist(),
    "a graph": lambda x: (mx.sym.var("x") * 1).eval(x=x)[0].asnumpy().tolist(),
    "saving": lambda x: pickle.loads(pickle.dumps(x)).asnumpy().tolist(),
    "SyncCopyToCPU": through_c,
    "At": lambda x: [cpp.NDArray(x).At(0), cpp.NDArray(x).At(1)],
    "WaitToRead": past_the_guard(lambda x: cpp.NDArray(x).WaitToRead()),
    "WaitToWrite": past_the_guard(lambda x: cpp.NDArray(x).WaitToWrite()),
    "WaitAll": past_the_guard(lambda x: cpp.NDArray.WaitAll()),
}


@pytest.mark.parametrize("read", READS)
def test_a_read_waits_for_the_copy_to_the_host(read, waits):
    host, device = pinned([0, 0]), busy([1, 2])
    view = host.reshape(2)
    with waits() as found:
        assert device.copyto(host).shape == (2,)
    assert not found
    assert host._data.copies, "the host has already waited for the copy"
    assert READS[read](view) == [1, 2]


def test_a_write_waits_for_the_copy_from_the_host():
    host, device = pinned([1, 2]), busy([0, 0])
    assert host._data.is_pinned()
    host.copyto(device)
    host[:] = 9
    host += 1
    assert ((device + 0).asnumpy().tolist(), host.asnumpy().tolist()) == ([1, 2], [10, 10])


def test_a_kernel_waits_for_the_copy_that_reads_its_output():
    host, device = pinned([0, 0]), busy([1, 2])
    device.copyto(host)
    device[:] = 9
    assert host.asnumpy().tolist() == [1, 2]


def test_a_copy_waits_for_the_one_before_it_on_another_device():
    last = mx.gpu(mx.context.num_gpus() - 1)
    host, target = pinned([0, 0]), mx.nd.zeros(2, last)
    busy([1, 2]).copyto(host).copyto(target)
    assert target.asnumpy().tolist() == [1, 2]


def test_wait_to_read_finishes_an_array_on_the_device():
    device = busy([1, 2])
    done = torch.cuda.current_stream(0).record_event()
    device.wait_to_read()
    assert done.query()


def test_other_copies_have_ended_when_they_return():
    for target in (mx.nd.zeros(2), pinned([0, 0]).astype("float64")):
        assert past_the_guard(lambda x: None)(busy([1, 2]).copyto(target)) == [1, 2]
    assert type((pinned([1]) + 1)._data) is torch.Tensor


def test_the_auxiliary_stream_is_fenced_on_both_sides_even_after_an_error(stream_count):
    run, array = cpp.RunContext.current(mx.gpu()), busy([1, 2])
    assert (run.get_ctx(), run.get_stream()) == (mx.gpu(), torch.cuda.current_stream(0))
    with pytest.raises(KeyError), run.get_gpu_aux_stream() as aux:
        with torch.cuda.stream(aux.GetStream()):
            array *= 2
        raise KeyError
    assert (aux.GetStream() == run.get_stream()) == (stream_count == 1)
    assert (array + 1).asnumpy().tolist() == [3, 5]


def test_a_cpu_has_no_streams():
    with pytest.raises(mx.MXNetError, match="no CUDA streams"):
        cpp.RunContext.current(mx.cpu()).get_gpu_aux_stream()

"""The order of work between the host and a GPU's streams.

Without a GPU, a stand-in for CUDA logs each call, and holds every queued copy back until the host
waits for it. A read that forgets to wait therefore sees stale numbers.
"""

import contextlib
import ctypes
import pickle
import types

import pytest
import torch

import mxcompat as mx
from mxcompat import capi, cpp
from mxcompat._core import streams


class StandIn(torch.overrides.TorchFunctionMode):
    def __init__(self):
        super().__init__()
        self.log, self.queued, self.on_gpu = [], [], set()
        self.primary = self.current = self.Stream(name="primary")

    def Stream(self, device=None, name="aux"):
        def record_event():
            event = self.Event()
            event.record(stream)
            return event

        class Stream(types.SimpleNamespace):
            __hash__ = object.__hash__

        stream = Stream(name=name, device=0, record_event=record_event, synchronize=self.finish)
        stream.wait_event = lambda event: self.log.append(f"{name} waits for {event.stream}")
        return stream

    def Event(self):
        event = types.SimpleNamespace(synchronize=self.finish)
        event.record = lambda stream: setattr(event, "stream", stream.name)
        return event

    @contextlib.contextmanager
    def stream(self, stream):
        outer, self.current = self.current, stream
        yield
        self.current = outer

    def finish(self, device=None):
        self.log.append("host waits")
        with torch._C.DisableTorchFunctionSubclass():
            while self.queued:
                torch.Tensor.copy_(*self.queued.pop(0))

    def __torch_function__(self, func, types, args=(), kwargs=None):
        if func == torch.Tensor.is_cuda.__get__:
            return id(args[0]) in self.on_gpu
        if func is torch.Tensor.pin_memory:
            return args[0].clone()
        if func is torch.Tensor.copy_ and (kwargs or {}).get("non_blocking"):
            self.log.append(f"copy on {self.current.name}")
            return self.queued.append(args)
        return func(*args, **(kwargs or {}))

    def array(self, values):
        array = mx.nd.array(values)
        self.on_gpu.add(id(array._data))
        return array


@pytest.fixture
def cuda(monkeypatch):
    stand_in = StandIn()
    replacements = {name: getattr(stand_in, name) for name in ("Stream", "Event", "stream")}
    replacements |= {"current_stream": lambda device: stand_in.current}
    replacements |= {"synchronize": stand_in.finish, "memory_reserved": lambda index: 1}
    replacements |= dict.fromkeys(("is_available", "is_initialized", "device_count"), lambda: 1)
    for name, replacement in replacements.items():
        monkeypatch.setattr(torch.cuda, name, replacement)
    monkeypatch.delenv("MXNET_GPU_WORKER_NSTREAMS", raising=False)
    with stand_in:
        yield stand_in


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
def test_a_read_waits_for_the_copy_to_the_host(cuda, read):
    host = pinned([0, 0])
    view = host.reshape(2)
    cuda.array([1, 2]).copyto(host)
    assert (host.shape, cuda.log) == ((2,), ["copy on primary"])
    assert READS[read](view) == [1, 2]


def test_a_write_waits_for_the_copy_from_the_host(cuda):
    host, device = pinned([1, 2]), cuda.array([0, 0])
    host.copyto(device)
    assert cuda.log == ["copy on primary"]
    host[:] = 9
    host += 1
    assert cuda.log.count("host waits") == 1
    assert (device.asnumpy().tolist(), host.asnumpy().tolist()) == ([1, 2], [10, 10])


def test_a_second_copy_is_ordered_without_the_host(cuda):
    host, target = pinned([0, 0]), cuda.array([0, 0])
    cuda.array([1, 2]).copyto(host).copyto(target)
    assert cuda.log == ["copy on primary", "primary waits for primary", "copy on primary"]
    assert target.asnumpy().tolist() == [1, 2]


def test_other_copies_are_not_queued(cuda):
    device = cuda.array([1, 2])
    for target in (mx.nd.zeros(2), pinned([0, 0]).astype("float64")):
        assert device.copyto(target).asnumpy().tolist() == [1, 2]
    assert cuda.log == [] and type((pinned([1]) + 1)._data) is torch.Tensor


def test_the_auxiliary_stream_is_fenced_on_both_sides(cuda, monkeypatch):
    monkeypatch.setenv("MXNET_GPU_WORKER_NSTREAMS", "2")
    pinned([1, 2]).copyto(cuda.array([0, 0]))
    assert cuda.log == ["aux waits for primary", "copy on aux", "primary waits for aux"]
    run = cpp.RunContext.current(mx.gpu())
    assert (run.get_ctx(), run.get_stream()) == (mx.gpu(), cuda.primary)
    with pytest.raises(KeyError), run.get_gpu_aux_stream():
        raise KeyError
    assert cuda.log[3:] == ["aux waits for primary", "primary waits for aux"]


def test_one_stream_needs_no_fences(cuda):
    with cpp.SyncedGPUAuxStream(cpp.GPUAuxStream(cuda.primary)) as scope:
        assert scope.GetStream() is cuda.primary
    assert cuda.log == []
    with pytest.raises(mx.MXNetError, match="no CUDA streams"):
        cpp.RunContext.current(mx.cpu()).get_gpu_aux_stream()


@pytest.mark.gpu
@pytest.mark.parametrize("count", ["1", "2"])
@pytest.mark.parametrize("read", READS)
def test_on_a_real_gpu(read, count, monkeypatch):
    monkeypatch.setenv("MXNET_GPU_WORKER_NSTREAMS", count)
    streams._aux_stream_of.cache_clear()
    host, device = pinned([0, 1]), mx.nd.zeros(2, mx.gpu())
    torch.cuda._sleep(50_000_000)
    host.copyto(device)
    (device + 1).copyto(host)
    assert READS[read](host) == [1, 2]

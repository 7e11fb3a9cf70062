"""Context from `mxnet/base.h`."""

import io

import pytest

import mxcompat as mx
from mxcompat.cpp import Context, DeviceType


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("cpu(0)", (1, 1, 0)),
        ("gpu(1)", (2, 2, 1)),
        ("cpu_pinned(2)", (3, 1, 2)),
        ("cpu_shared(3)", (5, 1, 0)),
    ],
)
def test_contexts(text, numbers):
    context, stream, loaded = Context.FromString(text), io.BytesIO(), Context()
    assert (context.dev_type, context.dev_mask(), context.real_dev_id()) == numbers
    context.Save(stream)
    assert stream.getvalue() == bytes([numbers[0], 0, 0, 0, int(text[-2]), 0, 0, 0])
    assert not loaded.Load(io.BytesIO(stream.getvalue()[:7])) and loaded == mx.cpu()
    assert loaded.Load(io.BytesIO(stream.getvalue())) and str(loaded) == text


def test_loose_and_bad_strings():
    for text in ("cpu( 1)", "cpu(+1)", "cpu(1x)", "cpu(1.9)"):
        assert Context.FromString(text) == Context.CPU(1)
    assert Context.FromString("cpu(-1)") == Context.Create(DeviceType.kCPU) == Context.CPU()
    bad = ["", "cpu", "cpu()", "CPU(0)", " cpu(0)", "cpu(0) ", "cpu(99999999999)"]
    for text in bad + ["gpu(-1)", "cpu_pinned(-1)"] * (not Context.GPUDriverPresent()):
        with pytest.raises(mx.MXNetError, match="Invalid context string"):
            Context.FromString(text)


def test_contexts_are_ordered_and_usable():
    ordered = [
        Context.CPU(),
        Context.CPU(7),
        Context.gpu(),
        Context.CPUPinned(0),
        Context.CPUShared(),
    ]
    assert sorted(ordered[2:] + ordered[:2]) == ordered and len({*ordered, mx.cpu()}) == 5
    assert mx.nd.ones(1, Context.CPU(7)).context == mx.cpu(7)


def test_gpu_queries(monkeypatch):
    monkeypatch.setenv("MXCOMPAT_GPU", "cpu")
    free, total = Context.GetGPUMemoryInformation(0)
    assert Context.GetGPUCount() == 1 and 0 < free <= total
    for setting, count in {"": 1, "0": 1, "2": 2, "9": 2}.items():
        monkeypatch.setenv("MXNET_GPU_WORKER_NSTREAMS", setting)
        assert Context.GetGPUStreamsPerWorker() == count
    monkeypatch.setenv("MXNET_GPU_WORKER_NSTREAMS", "two")
    with pytest.raises(mx.MXNetError, match="MXNET_GPU_WORKER_NSTREAMS"):
        Context.GetGPUStreamsPerWorker()


def test_the_constants_of_base_h():
    kinds = Context.kCPU, Context.kGPU, Context.kCPUPinned, Context.kCPUShared
    assert (*kinds, Context.kMaxDevType, Context.kMaxDevID) == (1, 2, 3, 5, 6, 16)

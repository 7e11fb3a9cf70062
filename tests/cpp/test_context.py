"""Context from `mxnet/base.h`, and the tensor format of `mshadow/io.h`."""

import io

import pytest
import torch

import mxcompat as mx
from mxcompat.cpp import Context, DeviceType, LoadBinary, NDArray, SaveBinary

STORED = bytes.fromhex("02000000 03000000 0000803f 00000040 00004040 00008040 0000a040 0000c040")
VALUES = torch.arange(1.0, 7.0).view(2, 3)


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


class Trickle(io.BytesIO):
    """A stream that moves three bytes at a time, as a pipe may."""

    def read(self, size):
        return super().read(min(size, 3))

    def write(self, content):
        return super().write(content[:3])


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_the_layout_drops_padding(device):
    padded, stream = torch.zeros(2, 4, device=device)[:, :3], Trickle()
    assert LoadBinary(Trickle(STORED), padded) is padded
    assert torch.equal(padded.cpu(), VALUES)
    SaveBinary(stream, padded)
    assert stream.getvalue() == STORED


def test_wide_indices_and_tensors_in_a_row():
    stream = io.BytesIO()
    SaveBinary(stream, mx.nd.array(VALUES.tolist()), index_bits=64)
    assert stream.getvalue() == bytes([2, *[0] * 7, 3, *[0] * 7]) + STORED[8:]
    SaveBinary(stream, torch.zeros(0, 5))
    SaveBinary(stream, torch.tensor([1, 2], dtype=torch.int8))
    stream.seek(0)
    assert LoadBinary(stream, NDArray([2, 3], Context()), index_bits=64).At(1, 2) == 6
    assert LoadBinary(stream, VALUES, pre_alloc=False).shape == (0, 5)
    assert LoadBinary(stream, ndim=1, dtype="int8").tolist() == [1, 2]


@pytest.mark.parametrize(
    ("content", "shape", "message"),
    [
        (STORED, (3, 2), r"stored shape is \(2, 3\)"),
        (STORED[:-1], (2, 3), "24 bytes, and 23 remain"),
        (STORED[:5], (2, 3), "the shape takes 8 bytes"),
    ],
)
def test_a_failed_load_changes_nothing(content, shape, message):
    target = torch.zeros(shape)
    with pytest.raises(mx.MXNetError, match=message):
        LoadBinary(io.BytesIO(content), target)
    assert not target.any()


def test_a_damaged_header_allocates_nothing():
    for header, message in ((b"\xff\xff\xff\x7f" * 2, "0 remain"), (b"\xff" * 8, "impossible")):
        with pytest.raises(mx.MXNetError, match=message):
            LoadBinary(io.BytesIO(header), ndim=2)

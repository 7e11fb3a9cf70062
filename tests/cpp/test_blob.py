"""The tensor format of `mshadow/io.h`."""

import io

import pytest
import torch

import mxcompat as mx
from mxcompat.cpp import Context, LoadBinary, NDArray, SaveBinary

STORED = bytes.fromhex("02000000 03000000 0000803f 00000040 00004040 00008040 0000a040 0000c040")
VALUES = torch.arange(1.0, 7.0).view(2, 3)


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

"""The stand-in notices what it is there to notice."""

import sys

import pytest
import torch

pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif("cuda_stand_in.rules" not in sys.modules, reason="needs the stand-in"),
]


def faults():
    streams = sys.modules["cuda_stand_in.streams"]
    found, streams.faults[:] = " ".join(streams.faults), []
    return found


def test_a_copy_to_pinned_memory_is_unfinished_until_the_host_waits():
    host = torch.zeros(1).pin_memory().copy_(torch.ones(1, device="cuda"), non_blocking=True)
    assert host.isnan()
    torch.cuda.synchronize(1)
    assert host.isnan()
    torch.cuda.current_stream(0).synchronize()
    assert host == 1


def test_a_write_to_pinned_memory_during_a_copy_is_a_fault():
    host = torch.zeros(1).pin_memory()
    host.to("cuda", non_blocking=True)
    host += 1
    torch.cuda.synchronize()
    assert "the host wrote" in faults()


@pytest.mark.parametrize("ordered", [False, True])
def test_streams_race_unless_one_waits_for_the_other(ordered):
    x, side = torch.ones(1, device="cuda"), torch.cuda.Stream()
    if ordered:
        side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        x + 1
    assert ("races" in faults()) != ordered


def test_a_bad_index_is_a_fault():
    with pytest.raises(IndexError):
        torch.ones(1, device="cuda")[torch.tensor([3], device="cuda")]
    assert "device-side assert" in faults()


def test_what_cuda_refuses():
    integers = torch.ones(2, 2, dtype=torch.int32, device="cuda")
    with pytest.raises(RuntimeError, match="not implemented for Int"):
        integers @ integers
    for other in ("cpu", "cuda:1"):
        with pytest.raises(RuntimeError, match="same device"):
            integers + integers.to(other)

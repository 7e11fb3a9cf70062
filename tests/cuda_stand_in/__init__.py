"""A stand-in for CUDA: with it, a CPU build of PyTorch has the devices cuda:0 and cuda:1.

It is a pytest plugin, and `make test-stand-in` runs the `gpu` tests on it. The CPU's kernels give
the values, under CUDA's rules (rules.py), and work on a stream is unfinished until something waits
for it (streams.py). It is evidence about those rules only: it has no cuDNN, no NCCL, and none of a
GPU's arithmetic or speed.
"""

from . import library  # noqa: I001 (It has to load before PyTorch does.)

import pytest

from . import api, kernels, rules, streams

library.connect(rules.judge, kernels.OWN)
kernels.install()
api.install()


@pytest.fixture(autouse=True)
def _no_faults():
    """Fail a test that would have raced, or ended the process's use of the GPU."""
    yield
    streams.synchronize()
    found, streams.faults[:] = streams.faults[:], []
    assert not found

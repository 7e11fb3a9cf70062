"""Tests marked `gpu` run by `make test-gpu`, or `make test-stand-in` where there is none."""

import contextlib
import warnings

import pytest
import torch


@pytest.fixture
def waits():
    """A scope whose value lists, once it has ended, each time that the host waited for a GPU."""

    @contextlib.contextmanager
    def listed():
        found = []
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            torch.cuda.set_sync_debug_mode("warn")
            try:
                yield found
            finally:
                torch.cuda.set_sync_debug_mode("default")
        found += [str(x.message) for x in caught if "called a synchronizing" in str(x.message)]

    return listed

"""When the heap's holes are given back, and what the import leaves of the user's settings."""

import os
import subprocess
import sys
import types

import mxnet as mx
import pytest

from mxcompat._core import allocator

MB = 2**20


def test_holes_are_released_only_after_the_heap_has_grown(monkeypatch):
    end, released = 0, []
    heap = types.SimpleNamespace(
        sbrk=lambda _: end * MB, malloc_trim=lambda _: released.append(end)
    )
    monkeypatch.setattr(allocator, "_glibc", heap)
    monkeypatch.setattr(allocator, "_highest_end", 0)
    for end in (10, 30, 40, 40, 40, 60, 5, 60, 80, 80):  # noqa: B007
        allocator.release_holes()
    assert released == [40, 80]


@pytest.mark.parametrize("in_a_graph", [False, True])
def test_any_loop_checks_the_heap(in_a_graph, monkeypatch):
    x, checks = mx.nd.ones(2), []
    step = (mx.sym.var("x") + 1).bind(mx.cpu(), [x]).forward if in_a_graph else lambda: x + 1
    monkeypatch.setattr(allocator, "release_holes", lambda: checks.append(True))
    for _ in range(64):
        step()
    assert len(checks) >= 2


def printed(source, **variables):
    env = {k: v for k, v in os.environ.items() if k != "THP_MEM_ALLOC_ENABLE"} | variables
    command = [sys.executable, "-c", f"import os; from mxcompat._core import allocator; {source}"]
    return subprocess.check_output(command, env=env, text=True).strip()


@pytest.mark.parametrize("variables", [{}, {"THP_MEM_ALLOC_ENABLE": "0"}])
def test_child_processes_inherit_the_users_setting_for_huge_pages(variables):
    got = printed("print(os.environ.get('THP_MEM_ALLOC_ENABLE'))", **variables)
    assert got == variables.get("THP_MEM_ALLOC_ENABLE", "None")


@pytest.mark.parametrize("name", ["MXCOMPAT_KEEP_MEMORY", "MALLOC_TRIM_THRESHOLD_"])
def test_a_setting_of_the_users_leaves_the_allocator_alone(name):
    assert printed("allocator.release_holes(); print(allocator._glibc)", **{name: "0"}) == "None"

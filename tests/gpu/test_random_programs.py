"""Seeded random programs give on a GPU what the plain definitions give on the CPU."""

import os

import mxnet as mx
import pytest
from random_programs import runtime
from random_programs.generators import programs
from random_programs.outcomes import differences

from mxcompat._core import fast_paths

pytestmark = [pytest.mark.gpu, pytest.mark.filterwarnings("ignore")]

COUNTS = {"operator": 150, "graph": 20, "imperative": 30, "training": 20, "sparse": 30, "numpy": 60}
NUDGES = 8
#: For a longer run: MXCOMPAT_GPU_SEEDS=20 make test-gpu
SEEDS = range(int(os.environ.get("MXCOMPAT_GPU_SEEDS", "1")))


def on_cpu(program, nudge=0):
    with fast_paths.disabled():
        return runtime.run(program, True, nudge)


def values_as_on_cpu(seed, *args, _values=runtime.values, **kwargs):
    """Some programs seed their data with the name of a context."""
    return _values(str(seed).replace("gpu", "cpu"), *args, **kwargs)


def on_gpu(program):
    with pytest.MonkeyPatch.context() as patch, mx.gpu():
        patch.setattr(mx, "cpu", lambda index=0: mx.Context("cpu" if index else "gpu", index))
        patch.setattr(runtime, "values", values_as_on_cpu)
        return runtime.run(program, False, 0)


def disagreements(program):
    """Leaves out the values that change on the CPU too, if the inputs move by a rounding."""
    wanted, got = on_cpu(program), on_gpu(program)
    found = differences(wanted, got)
    for nudge in range(1, NUDGES + 1):
        for name in differences(wanted, on_cpu(program, nudge)).keys() & got.seen if found else ():
            found.pop(name, None)
    return found, not got.error


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", COUNTS)
def test_programs_agree(kind, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failures, finished = [], 0
    for name, program in programs(kind, seed, COUNTS[kind]):
        found, has_finished = disagreements(program)
        failures += [f"# {name}: {found}\n{program}"] * bool(found)
        finished += has_finished
    mx.npx.reset_np()
    assert not failures, "\n".join(failures)
    assert finished > 0.7 * COUNTS[kind]

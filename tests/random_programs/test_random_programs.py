"""Random programs agree with the plain definitions, and with the real MXNet where it is installed.

A failure prints a shrunk program. Once it is fixed, add that to `FOUND_BEFORE`.
"""

import contextlib
import functools

import pytest

from random_programs.generators import programs
from random_programs.judging import Judge
from random_programs.shrinking import report

pytestmark = pytest.mark.xdist_group("random_programs")

COUNTS = {
    "operator": 700,
    "graph": 200,
    "imperative": 100,
    "training": 80,
    "sparse": 100,
    "numpy": 200,
    "pipeline": 50,
    "large": 15,
    "converted": 100,
    "spoilt": 300,
}

FOUND_BEFORE = {
    "BatchNorm after a convolution of one image": """
x1 = sym.Convolution(sym.var('x0'), kernel=(1, 1), num_filter=16, name='x1')
x2 = sym.BatchNorm(x1, fix_gamma=False, eps=0.1, name='x2')
check_graph([x2], [(1, 2, 2, 3)], way='write')
""",
}


@pytest.fixture(scope="module")
def judge(installed_reference):
    with contextlib.closing(Judge(installed_reference)) as judge:
        yield judge


@pytest.fixture(scope="module")
def run_kind(judge):
    """For a kind of program: a report on the first that disagrees, and the judge's counts."""

    @functools.cache
    def run(kind):
        judge.counts.clear()
        for name, program in programs(kind, 0, COUNTS[kind]):
            if found := judge.examine(program, kind == "spoilt"):
                return report(judge, name, program, found, kind == "spoilt"), None
        return None, judge.counts.copy()

    return run


@pytest.mark.parametrize("kind", COUNTS)
def test_programs_agree(run_kind, kind, installed_reference):
    failure, counts = run_kind(kind)
    if failure:
        pytest.fail(failure, pytrace=False)
    # Programs that both sides refuse would agree too.
    least = COUNTS[kind] * (0.2 if kind == "spoilt" else 0.8)
    assert counts["finished"] > least
    assert not installed_reference or counts["judged by MXNet"] > least
    assert counts["ill-conditioned"] < 0.1 * COUNTS[kind]


def test_every_fast_path_is_taken(judge, run_kind):
    for kind in COUNTS:
        run_kind(kind)
    assert judge.hits
    assert [name for name, hits in judge.hits.items() if not hits] == []


@pytest.mark.parametrize("name", FOUND_BEFORE)
def test_program_that_once_disagreed(judge, name):
    finished = judge.counts["finished"]
    assert judge.examine(FOUND_BEFORE[name]) is None
    assert judge.counts["finished"] == finished + 1


def test_a_disagreement_is_reported_with_a_shrunk_program(judge):
    program = """
x1 = array(1, (7, 5))
x2 = nd.clip(x1, a_min=-1, a_max=1)
x3 = nd.sum(x2, axis=0, keepdims=True)
see('result', x3 + _current.plain)
"""
    lines = report(judge, "planted", program, judge.examine(program)).splitlines()
    assert lines[0].startswith("# planted, against the plain definitions: result: 4 of float32")
    assert lines[1:] == ["x1 = array(1, (2, 2))", "see('result', x1 + _current.plain)"]


def test_a_crash_is_a_disagreement_and_loses_only_its_program(judge):
    assert judge.examine("import os; os.abort()").symptom == "crash"
    assert judge.examine("see('one', nd.ones(1))") is None

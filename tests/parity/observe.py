"""Which scenario runs each operator that has no case. This writes that down: `make observe`.

The registry's test runs those scenarios again, and docs/operators.md names them.
"""

import functools
import json
import sys
from pathlib import Path
from unittest import mock

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from mxcompat._core.state import process
from mxcompat._ops.framework.registry import OPERATORS
from parity import recordings

OBSERVED = recordings.HERE / "observed.json"

#: The operators that MXNet's CPU build cannot run, and what each is held to instead.
NOT_RECORDED = {
    "_contrib_fft": "NumPy's transform",
    "_contrib_ifft": "NumPy's transform",
    "_contrib_count_sketch": "a formula",
    "WarpCTC": "MXNet's `ctc_loss`",
}


def cases_by_operator():
    """The cases that give results, by the main name of their operator."""
    cases = {}
    for _, _, case in recordings.everything("operators"):
        if not case.fails:
            cases.setdefault(OPERATORS[case.op].name, []).append(case)
    return cases


@functools.cache
def with_gradients():
    """The operators for which a case's recording holds a gradient."""
    return {
        OPERATORS[case.op].name
        for module, key, case in recordings.everything("operators")
        if not case.fails and "gradients" in recordings.recorded(module)[key]
    }


def scenarios():
    """Every scenario, as `module.function`."""
    found = recordings.everything("scenarios")
    return {f"{module.partition('.')[2]}.{name}": scenario for module, name, scenario in found}


def operators_run_by(scenario):
    """The names of the operators whose kernels run to their end, on arrays or in a graph."""
    names = set()

    def run(call, kernel, /, *inputs, **supplied):
        results = kernel(*inputs, **supplied)
        names.add(call.op.name)
        return results

    with recordings.fresh_start(), mock.patch.object(process, "profiler", run):
        scenario()
    return names


def observed():
    """What `observe` gave when it was last run."""
    return json.loads(OBSERVED.read_text(encoding="utf-8"))


def observe():
    """For each operator without a case, the scenario that runs it among the fewest others."""
    runs = {name: operators_run_by(scenario) for name, scenario in scenarios().items()}
    chosen = {}
    for name in sorted(runs, key=lambda name: (len(runs[name]), name)):
        chosen = dict.fromkeys(runs[name], name) | chosen
    return {op: chosen[op] for op in sorted(chosen.keys() - {*cases_by_operator(), *NOT_RECORDED})}


if __name__ == "__main__":
    OBSERVED.write_text(json.dumps(observe(), indent=1) + "\n", encoding="utf-8")

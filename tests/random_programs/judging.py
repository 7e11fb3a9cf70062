"""Running a program in several ways, and deciding whether they agree."""

import collections
import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from .leniency import is_allowed
from .outcomes import Outcome, differences

PLAIN, MXNET = "the plain definitions", "MXNet"

# Each nudge has about an even chance of tipping a value that lies within rounding of a kink.
_NUDGES = 8


class Worker:
    """Runs programs in a process of `python`. A crash loses only one of them."""

    def __init__(self, python, **settings):
        self._command = [python, "-m", "random_programs.worker"]
        self._env = os.environ | settings | {"PYTHONPATH": str(Path(__file__).parent.parent)}
        self._process, self._resources = None, contextlib.ExitStack()

    def _start(self):
        enter = self._resources.enter_context
        folder = enter(tempfile.TemporaryDirectory())
        self._log = Path(folder, "log")
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        streams["stderr"] = enter(self._log.open("wb"))
        self._process = enter(subprocess.Popen(self._command, cwd=folder, env=self._env, **streams))

    def run(self, program, plain=True, nudge=0):
        """The program's outcome. See `runtime.run` for the arguments."""
        if self._process is None:
            self._start()
        pickle.dump((program, plain, nudge), self._process.stdin)
        self._process.stdin.flush()
        if not self._process.stdout.peek():
            raise RuntimeError(f"{self._command[0]} failed: {self._log.read_text()[-2000:]}")
        return pickle.load(self._process.stdout)

    def restart(self):
        self.run("import os; os._exit(1)")

    def close(self):
        self._resources.close()


class Disagreement(NamedTuple):
    reference: str
    #: `values`, `error`, `crash` or `refusal`.
    symptom: str
    detail: str

    def __str__(self):
        return f"against {self.reference}: {self.detail}"


class Judge:
    """Holds mxcompat to its plain definitions and, given a Python that has it, to the real MXNet.

    `counts` says how far the programs got, and `hits` how often each fast path was taken.
    """

    def __init__(self, reference_python=None):
        self.counts, self.hits = collections.Counter(), collections.Counter()
        self._ours = Worker(sys.executable, MXCOMPAT_FAST_PATHS="1")
        # The naive engine raises at the call, so that one program's error cannot reach the next.
        settings = {"MXNET_ENGINE_TYPE": "NaiveEngine", "MXNET_SUBGRAPH_BACKEND": "NONE"}
        #: MXNet's own kernels, and then MKL-DNN's. Each has faults that the other lacks.
        self._real = [
            Worker(reference_python, MXNET_MKLDNN_ENABLED=on, MXNET_USE_MKLDNN_RNN=on, **settings)
            for on in ("01" if reference_python else "")
        ]

    def close(self):
        for worker in (self._ours, *self._real):
            worker.close()

    def examine(self, program, spoilt=False):
        """The first Disagreement over `program`, or None. A `spoilt` one may be invalid."""
        fast, plain = (self._ours.run(program, plain) for plain in (False, True))
        self.hits.update(dict(fast.hits))
        self.counts.update(programs=1, finished=0 if fast.error else 1)
        if fast.crashed or plain.crashed:
            return Disagreement(PLAIN, "crash", fast.error if fast.crashed else plain.error)
        if spoilt and plain.error and not fast.error:
            return Disagreement(PLAIN, "refusal", f"accepted, but {plain.error}")
        found = self._compare(PLAIN, self._ours, program, plain, fast)
        if found or not self._real:
            return found
        return (self._refuses_alike if spoilt else self._computes_alike)(program, fast)

    def _compare(self, reference, worker, program, wanted, got):
        """Leaves out the values that the reference changes if its inputs move by a rounding."""
        found = differences(wanted, got)
        if not found:
            return None
        if got.error and next(iter(found)) not in got.seen:
            return Disagreement(reference, "error", got.error)
        for nudge in range(1, _NUDGES + 1):
            nudged = worker.run(program, nudge=nudge)
            for name in differences(wanted, nudged).keys() & nudged.seen.keys() & got.seen.keys():
                found.pop(name, None)
            if not found:
                self.counts["ill-conditioned"] += 1
                return None
        return Disagreement(reference, "values", ": ".join(next(iter(found.items()))))

    def _computes_alike(self, program, ours):
        """A program counts as far as MXNet runs it. Either of its sets of kernels may be right."""
        first = self._real[0].run(program)
        self.counts["judged by MXNet"] += bool(first.seen)
        if not differences(first, ours):
            return None
        self._real[1].restart()  # MKL-DNN's cache of kernels confuses some that differ.
        second = self._real[1].run(program)
        upheld = (second.seen.keys() & ours.seen.keys()) - differences(second, ours).keys()
        rest = Outcome({name: x for name, x in first.seen.items() if name not in upheld})
        self.counts["upheld by MKL-DNN"] += not differences(rest, ours)
        return self._compare(MXNET, self._real[0], program, rest, ours)

    def _refuses_alike(self, program, ours):
        """Only a refusal counts: MXNet reads stray memory after some mistakes that it misses."""
        real = self._real[0].run(program)
        if not real.error_classes:
            return None
        self.counts["judged by MXNet"] += 1
        if real.error_classes[0] in ours.error_classes or is_allowed(program, real.error):
            return None
        if not self._real[1].run(program).error:
            return None
        return Disagreement(MXNET, "refusal", f"{ours.error or 'accepted'}, but {real.error}")

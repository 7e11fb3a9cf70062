"""A process that runs the programs that it is sent, under whichever `mxnet` it imports."""

import contextlib
import os
import pickle
import signal
import sys
import warnings

from . import runtime
from .outcomes import Outcome

_SECONDS_FOR_A_PROGRAM = 60


def run_ours(program, plain, nudge):
    from mxcompat._core import fast_paths

    paths = [path for path in fast_paths.FAST_PATHS.values() if path.is_supported()]
    before = [path.hits for path in paths]
    with fast_paths.disabled() if plain else contextlib.nullcontext():
        outcome = runtime.run(program, plain, nudge)
    hits = ((path.name, path.hits - start) for path, start in zip(paths, before, strict=True))
    return outcome._replace(hits=tuple(hits))


def serve(replies):
    """Answer requests until they end."""
    run = run_ours if "mxcompat" in sys.modules else runtime.run
    while sys.stdin.buffer.peek():
        request = pickle.load(sys.stdin.buffer)
        signal.alarm(_SECONDS_FOR_A_PROGRAM)  # A hang ends the process, as a crash does.
        outcome = run(*request)
        signal.alarm(0)
        pickle.dump(outcome, replies)
        replies.flush()
    os._exit(0)


def main():
    warnings.simplefilter("ignore")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Nothing that a program prints may enter the replies.
    # MXNet crashes on many a bad argument, and a fork is far cheaper than another import.
    while child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == 0:
            return
        pickle.dump(Outcome({}, f"crashed with status {status}"), replies)
        replies.flush()
    serve(replies)


if __name__ == "__main__":
    main()

"""Running one file of MXNet's tests, in as many processes as its crashes and hangs make needful."""

import contextlib
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

SCRIPTS = Path(__file__).resolve().parent.parent


class Result(NamedTuple):
    """One row of the results file."""

    test: str
    outcome: str
    seconds: str
    reason: str


def run_process(
    python: Sequence[str], path: Path, wanted: Sequence[str], done: Collection[str], timeout: float
) -> tuple[list[list[str]], str]:
    """Run pytest until it ends or stops logging. Returns its log's rows and its last error."""
    with tempfile.TemporaryDirectory() as scratch:
        log, output = Path(scratch, "log"), Path(scratch, "output")
        log.touch()
        env = os.environ | {
            "PYTHONPATH": str(SCRIPTS),
            "PYTHONDONTWRITEBYTECODE": "1",
            "MXNET_MODULE_SEED": "1",
            "MXNET_HOME": scratch,
            "UPSTREAM_LOG": str(log),
            "UPSTREAM_WANTED": " ".join(wanted),
            "UPSTREAM_DONE": " ".join(done),
        }
        command = [*python, "-m", "pytest", "-q", "--tb=line", "-c", os.devnull]
        command += ["--rootdir", scratch, "-p", "upstream.plugin", "-p", "no:cacheprovider", path]
        with output.open("w") as sink:
            process = subprocess.Popen(
                command, cwd=scratch, env=env, stdout=sink, stderr=sink, start_new_session=True
            )
        while process.poll() is None and time.time() - log.stat().st_mtime < timeout:
            time.sleep(0.2)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # With any workers that a test left behind.
        process.wait()
        rows = [line.split("\t") for line in log.read_text(encoding="utf-8").splitlines()]
        lines = output.read_text(encoding="utf-8", errors="replace").splitlines()
        errors = [line for line in lines if "Error" in line] or lines or [""]
        return rows, " ".join(errors[-1].split())[:200]


def run_file(
    python: Sequence[str], path: Path, wanted: Sequence[str], timeout: float
) -> list[Result]:
    """Run the wanted tests of a file, or all if none is named, going on after each crash."""
    rows: dict[str, Sequence[str]] = {}
    while True:
        logged, error = run_process(python, path, wanted, rows, timeout)
        rows |= {name: rest for name, *rest in logged}
        if not logged or logged[-1][1] != "crashed":
            break
    for name in wanted:
        rows.setdefault(name, ("failed", "0.0", f"not collected: {error}"))
    return [Result(f"{path.name}::{name}", *rest) for name, rest in rows.items()]

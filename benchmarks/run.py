"""Every benchmark. Run it on an idle machine: `make benchmark`."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import gpu
import growth
import numpy as np
import workloads

NAMES = [name for name, x in vars(workloads).items() if callable(x) and not name.startswith("_")]
COMPILED = "attention_training", "resnet18_training"


def measured(python, name, **variables):
    """One fresh process. MXNet would take half of the cores unless told otherwise."""
    env = {"OMP_NUM_THREADS": str(os.cpu_count()), **os.environ, **variables}
    command = [os.path.abspath(python), Path(__file__).resolve().with_name("measure.py"), name]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{name} failed under {python}:\n{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1])


def check_alike(name, pair):
    wanted, got = (np.array(side["result"]) for side in pair)
    if not abs(wanted - got).max() <= 5e-3 * abs(wanted).max():
        sys.exit(f"{name}: the two sides computed different things")


def row(name, reference, rounds):
    pairs = [(measured(reference, name), measured(sys.executable, name)) for _ in range(rounds)]
    check_alike(name, pairs[0])

    def medians(key):
        return [statistics.median(pair[side][key] for pair in pairs) for side in (0, 1)]

    (theirs, ours), memory = medians("seconds"), medians("megabytes")
    # Neighbouring runs meet much the same load, so their ratio is steadier than either time.
    gain = statistics.median(first["seconds"] / second["seconds"] for first, second in pairs)
    cells = f"{theirs * 1e3:.1f}", f"{ours * 1e3:.1f}", f"{gain:.2f}"
    more = f"{medians('first')[1]:.2f}", *(f"{x:.0f}" for x in memory)
    return f"| {' | '.join([name.replace('_', ' '), *cells, *more])} |"


def compiled_row(name, rounds):
    """With and without MXCOMPAT_COMPILE. Only the first round finds the compiler's cache empty."""
    with tempfile.TemporaryDirectory() as cache:
        on = {"MXCOMPAT_COMPILE": "1", "TORCHINDUCTOR_CACHE_DIR": cache}
        pairs = [[measured(sys.executable, name, **x) for x in ({}, on)] for _ in range(rounds)]
    check_alike(name, pairs[0])
    gain = statistics.median(plain["seconds"] / other["seconds"] for plain, other in pairs)
    firsts = (f"{pairs[index][1]['first']:.0f}" for index in (0, -1))
    return f"| {' | '.join([name.replace('_', ' '), f'{gain:.2f}', *firsts])} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", help="a Python that has the real MXNet")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=NAMES, help="these CPU workloads alone")
    arguments = parser.parse_args()
    print(
        "| workload | MXNet ms | mxcompat ms | speed-up | first step s | MXNet MB | mxcompat MB |"
    )
    print("|---" * 7 + "|")
    for name in arguments.only or NAMES:
        print(row(name, arguments.reference, arguments.rounds), flush=True)
    if not arguments.only:
        print("\n| compiled | speed-up | first step s | with a warm cache s |\n" + "|---" * 4 + "|")
        for name in COMPILED:
            print(compiled_row(name, arguments.rounds), flush=True)
        growth.main()
        gpu.main()


if __name__ == "__main__":
    main()

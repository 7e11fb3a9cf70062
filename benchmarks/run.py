"""Every benchmark. Run it on an idle machine: `make benchmark`."""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import against_onnxruntime
import extra_workloads
import gpu
import growth
import numpy as np
import wide_workloads
import workloads

#: Each workload's name, with that of its module.
WORKLOADS = {
    name: module.__name__
    for module in (workloads, wide_workloads, extra_workloads)
    for name, x in vars(module).items()
    if getattr(x, "__module__", None) == module.__name__ and not name.startswith("_")
}
COMPILED = "hybrid_transformer_train", "hybrid_resnet18_train"


def measured(python, name, **variables):
    """One fresh process. MXNet would take half of the cores unless told otherwise."""
    env = {"OMP_NUM_THREADS": str(os.cpu_count()), **os.environ, **variables}
    script = Path(__file__).resolve().with_name("measure.py")
    command = [os.path.abspath(python), script, WORKLOADS[name], name]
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
    return f"| {' | '.join([f'`{name}`', *cells, *more])} |", gain


def compiled_row(name, rounds):
    """With and without MXCOMPAT_COMPILE. Only the first round finds the compiler's cache empty."""
    with tempfile.TemporaryDirectory() as cache:
        on = {"MXCOMPAT_COMPILE": "1", "TORCHINDUCTOR_CACHE_DIR": cache}
        pairs = [[measured(sys.executable, name, **x) for x in ({}, on)] for _ in range(rounds)]
    check_alike(name, pairs[0])
    gain = statistics.median(plain["seconds"] / other["seconds"] for plain, other in pairs)
    firsts = (f"{pairs[index][1]['first']:.0f}" for index in (0, -1))
    return f"| {' | '.join([f'`{name}`', f'{gain:.2f}', *firsts])} |"


def table(names, reference, rounds):
    print(
        "| workload | MXNet ms | mxcompat ms | speed-up | first step s | MXNet MB | mxcompat MB |"
    )
    print("|---" * 7 + "|")
    for module, group in itertools.groupby(names, WORKLOADS.get):
        gains = []
        for name in group:
            text, gain = row(name, reference, rounds)
            gains.append(gain)
            print(text, flush=True)
        mean = statistics.geometric_mean(gains)
        print(f"| **geometric mean, {module}** | | | **{mean:.2f}** | | | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", help="a Python that has the real MXNet")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--only", nargs="*", help="only the table against MXNet, or these rows of it"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.only or ()) - WORKLOADS.keys():
        parser.error(f"there is no workload {min(unknown)}; choose from {', '.join(WORKLOADS)}")
    table(arguments.only or WORKLOADS, arguments.reference, arguments.rounds)
    if arguments.only is None:
        print()
        against_onnxruntime.main(arguments.rounds)
        print("\n| compiled | speed-up | first step s | with a warm cache s |\n" + "|---" * 4 + "|")
        for name in COMPILED:
            print(compiled_row(name, arguments.rounds), flush=True)
        growth.main()
        gpu.main()


if __name__ == "__main__":
    main()

"""Run many random programs, and print each that disagrees, shrunk.

A program depends only on its name, such as graph-7-12: its kind, the seed and its number.
"""

import argparse
import contextlib
import os
import sys
from pathlib import Path

from .generators import KINDS, programs
from .judging import Judge
from .shrinking import report


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m random_programs", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=500, help="programs of each kind")
    parser.add_argument("--kind", choices=KINDS, action="append", help="by default, all")
    parser.add_argument("--file", type=Path, nargs="+", help="judge these programs instead")
    parser.add_argument("--reference", type=os.path.abspath, help="a Python with the real MXNet")
    parser.add_argument("--whole", action="store_true", help="do not shrink the programs")
    return parser.parse_args()


def run_batch(judge, title, batch, whole):
    """Print what disagrees and a line of counts, and return how many disagree."""
    judge.counts.clear()
    failures, spoilt = 0, title == "spoilt"
    try:
        for name, program in batch:
            if found := judge.examine(program, spoilt):
                failures += 1
                text = f"# {name}, {found}\n{program}\n"
                print(text if whole else report(judge, name, program, found, spoilt), flush=True)
    finally:  # An interrupted run says how far it got.
        counts = ", ".join(f"{count} {what}" for what, count in judge.counts.items())
        print(f"{title}: {counts}, {failures} disagree", flush=True)
    return failures


def main():
    args = parse_arguments()
    batches = {kind: programs(kind, args.seed, args.count) for kind in args.kind or KINDS}
    if args.file:
        batches = {"files": [(path, path.read_text(encoding="utf-8")) for path in args.file]}
    with contextlib.closing(Judge(args.reference)) as judge:
        failures = sum(run_batch(judge, *item, args.whole) for item in batches.items())
    print("fast paths taken:", ", ".join(f"{name} {n}" for name, n in judge.hits.items()))
    missed = batches.keys() == KINDS.keys() and not all(judge.hits.values())
    return int(failures > 0 or missed)


if __name__ == "__main__":
    sys.exit(main())

"""Run MXNet's own unit tests, unmodified, under `mxcompat run`: `make upstream MXNET=CHECKOUT`.

CHECKOUT is apache/mxnet at v1.9.1. The tests that run are those of upstream/baseline.txt: all that
MXNet itself passes offline. Each must pass, but for those of upstream/expected_failures.tsv, which
must fail. A test that hangs or ends its process has failed, and the rest of its file still runs.
"""

import argparse
import collections
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import reference
from upstream.processes import Result, run_file

BASELINE = Path(__file__).resolve().with_name("upstream") / "baseline.txt"
EXPECTED_FAILURES = BASELINE.with_name("expected_failures.tsv")
RESULTS = reference.ROOT / "build/upstream.tsv"


def read_rows(path: Path) -> list[list[str]]:
    """The rows of a tab-separated file, without its header."""
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


def select(patterns: Sequence[str]) -> dict[str, list[str]]:
    """The baseline's tests, by file, whose `file::name` holds one of the patterns."""
    tests = collections.defaultdict(list)
    for test in BASELINE.read_text(encoding="utf-8").split():
        if not patterns or any(pattern in test for pattern in patterns):
            file, _, name = test.partition("::")
            tests[file].append(name)
    return tests


def run(
    python: Sequence[str], tests: dict[str, list[str]], args: argparse.Namespace
) -> list[Result]:
    """Run the files side by side, the largest first, and write each one's results as it ends."""
    results: list[Result] = []
    args.out.parent.mkdir(parents=True, exist_ok=True)
    with args.out.open("w", encoding="utf-8") as out, ThreadPoolExecutor(args.jobs) as pool:
        print(*Result._fields, sep="\t", file=out)
        files = {
            pool.submit(run_file, python, args.folder / file, tests[file], args.timeout): file
            for file in sorted(tests, key=lambda file: -len(tests[file]))
        }
        for future in as_completed(files):
            rows = future.result()
            results += rows
            out.writelines("\t".join(row) + "\n" for row in rows)
            out.flush()
            passed = sum(row.outcome == "passed" for row in rows)
            print(f"{files[future]:36} {passed:4} of {len(rows)}", flush=True)
    return results


def judge(results: Sequence[Result]) -> bool:
    """Print the surprises and the counts. Returns whether all went as expected."""
    causes = dict(read_rows(EXPECTED_FAILURES))
    failed = [row for row in results if row.outcome != "passed"]
    surprises = [f"{x.outcome}: {x.test}: {x.reason}" for x in failed if x.test not in causes]
    surprises += [
        f"passed, but is listed as failing: {row.test}"
        for row in results
        if row.outcome == "passed" and row.test in causes
    ]
    expected = collections.Counter(causes[row.test] for row in failed if row.test in causes)
    for cause, count in expected.most_common():
        print(f"{count:4} expected to fail: {cause}")
    for line in surprises:
        print(line)
    print(f"upstream: {len(results) - len(failed)} of {len(results)} pass")
    return bool(results) and not surprises


def record_baseline(args: argparse.Namespace) -> None:
    """Run every test under the real MXNet, and list those that pass."""
    files = {path.name: [] for path in args.folder.glob("test_*.py")}
    results = sorted(run([reference.python()], files, args))
    passed = [f"{row.test}\n" for row in results if row.outcome == "passed"]
    BASELINE.write_text("".join(passed), encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="apache/mxnet at v1.9.1")
    parser.add_argument("patterns", nargs="*", help="run only tests whose file::name holds one")
    parser.add_argument("--jobs", type=int, default=1, help="files to run at a time")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for one test")
    parser.add_argument("--out", type=Path, default=RESULTS, help="for outcomes and seconds")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--judge", action="store_true", help="only judge what --out already holds")
    mode.add_argument("--record", action="store_true", help="write the baseline, with MXNet")
    args = parser.parse_intermixed_args()
    args.folder = args.checkout.resolve() / "tests/python/unittest"
    if not args.folder.is_dir():
        parser.error(f"{args.checkout} is no checkout of MXNet: it has no tests/python/unittest")
    if args.record:
        record_baseline(args)
        return 0
    if args.judge:
        results = [Result(*row) for row in read_rows(args.out)]
    else:
        results = run([sys.executable, "-m", "mxcompat", "run"], select(args.patterns), args)
    return 0 if judge(results) else 1


if __name__ == "__main__":
    sys.exit(main())

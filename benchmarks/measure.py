"""Measure one workload under this Python's `mxnet`, and print JSON: `measure.py MODULE NAME`."""

import importlib
import json
import statistics
import sys
import time

import mxnet as mx


def peak_megabytes():
    """From /proc, because getrusage would count the peak of the process that started this one."""
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def median_seconds(step, wait):
    """The median time of a warmed-up step, over at least a second."""
    times = []
    while len(times) < 8 or sum(times[3:]) < 1:
        start = time.perf_counter()
        step()
        wait()
        times.append(time.perf_counter() - start)
    return statistics.median(times[3:])


if __name__ == "__main__":
    module = importlib.import_module(sys.argv[1])
    mx.nd.ones(1).wait_to_read()
    imported = peak_megabytes()
    step = getattr(module, sys.argv[2])()
    start = time.perf_counter()
    result = step().asnumpy().ravel()[:500].tolist()
    report = {"result": result, "first": time.perf_counter() - start}
    report["seconds"] = median_seconds(step, mx.nd.waitall)
    print(json.dumps({**report, "megabytes": peak_megabytes() - imported}))

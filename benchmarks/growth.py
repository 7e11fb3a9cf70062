"""How cost grows: with the size of a graph or a file, with the number of steps, and at import."""

import multiprocessing
import subprocess
import sys
import tempfile
import time

import mxnet as mx
import workloads
from measure import peak_megabytes


def chain_seconds(nodes):
    start, net = time.perf_counter(), mx.sym.var("x")
    for _ in range(nodes // 2):
        net = mx.sym.tanh(net + 1)
    net = mx.sym.load_json(net.tojson())
    net.simple_bind(mx.cpu(), "null", x=(2,)).forward()
    return time.perf_counter() - start


def file_cost(path, megabytes=None):
    """The seconds and the extra megabytes that it takes to save one array of that size, or load."""
    array = mx.nd.ones((megabytes or 1, 2**18))
    before, start = peak_megabytes(), time.perf_counter()
    if megabytes:
        mx.nd.save(path, array)
    else:
        assert mx.nd.load(path)[0][-1, -1] == 1
    return f"{time.perf_counter() - start:.1f} s and {peak_megabytes() - before:.0f} MB"


def report_file(megabytes):
    # Each step has a process of its own, so that its peak is its own.
    pool = multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        saving = pool.apply(file_cost, (f"{folder}/a.params", megabytes))
        loading = pool.apply(file_cost, (f"{folder}/a.params",))
    print(f"A .params file of {megabytes} MB: saving takes {saving}, loading {loading}")


def import_seconds(source):
    def once():
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", source], check=True)
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def main():
    step, peaks = workloads.eager_mlp_train(), []
    for count in (500, 10_000):
        for _ in range(count):
            step()
        peaks.append(peak_megabytes())
    print(f"10,000 more training steps add {peaks[1] - peaks[0]:.1f} MB")
    small, large = chain_seconds(10_000), chain_seconds(100_000)
    print(
        f"Build, save, load, bind, run: {small:.1f} s for 10,000 nodes, {large:.1f} s for 100,000"
    )
    for megabytes in (300, 3072):
        report_file(megabytes)
    extra = import_seconds("import mxnet as mx; mx.nd, mx.sym") - import_seconds("import torch")
    print(f"Importing mx.nd and mx.sym takes {extra:.2f} s more than importing torch")


if __name__ == "__main__":
    main()

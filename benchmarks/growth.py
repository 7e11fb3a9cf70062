"""How cost grows: with the size of a graph, with the number of steps, and at import."""

import subprocess
import sys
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


def import_seconds(source):
    def once():
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", source], check=True)
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def main():
    step, peaks = workloads.imperative_mlp_training(), []
    for count in (500, 10_000):
        for _ in range(count):
            step()
        peaks.append(peak_megabytes())
    print(f"10,000 more training steps add {peaks[1] - peaks[0]:.1f} MB")
    small, large = chain_seconds(10_000), chain_seconds(100_000)
    print(
        f"Build, save, load, bind, run: {small:.1f} s for 10,000 nodes, {large:.1f} s for 100,000"
    )
    extra = import_seconds("import mxnet as mx; mx.nd, mx.sym") - import_seconds("import torch")
    print(f"Importing mx.nd and mx.sym takes {extra:.2f} s more than importing torch")


if __name__ == "__main__":
    main()

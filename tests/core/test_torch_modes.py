"""mxcompat neither changes PyTorch's global settings nor depends on them."""

import subprocess
import sys

import mxnet as mx
import numpy as np
import torch


def train_a_step():
    x = mx.nd.array([[1, 2]])
    weight = mx.nd.random.normal(shape=(3, 2))
    weight.attach_grad()
    with mx.autograd.record():
        y = mx.nd.FullyConnected(
            mx.nd.Dropout(x, 0.1, axes=0) * 0 + x, weight, num_hidden=3, no_bias=True
        )
    y.backward()
    return weight.grad.asnumpy()


def test_global_state_is_left_alone():
    before = torch.get_rng_state(), torch.get_num_threads()
    mx.random.seed(3)
    train_a_step()
    assert torch.equal(torch.get_rng_state(), before[0])
    assert torch.get_num_threads() == before[1]
    assert torch.is_grad_enabled()


FROM_THE_START = """
import torch

def settings():
    b = torch.backends
    return (
        torch.get_rng_state().tolist(), torch.get_num_threads(), torch.get_default_dtype(),
        torch.is_grad_enabled(), torch.is_anomaly_enabled(), torch.get_float32_matmul_precision(),
        torch.are_deterministic_algorithms_enabled(), torch.multiprocessing.get_sharing_strategy(),
        b.mkldnn.enabled, b.cudnn.benchmark, b.cudnn.deterministic, b.cudnn.allow_tf32,
        torch.ones(1).device, (torch.tensor(1e-40) * 1).item(), str(torch.tensor(1 / 3)),
    )

before = settings()
import mxnet as mx
from mxcompat import migrate

mx.random.seed(1)
net = mx.gluon.nn.HybridSequential()
net.add(mx.gluon.nn.Conv2D(2, 3), mx.gluon.nn.BatchNorm(), mx.gluon.nn.Dropout(0.5))
net.initialize()
net.hybridize()
for x in mx.gluon.data.DataLoader(mx.nd.ones((2, 1, 4, 4)), 2, shuffle=True, num_workers=1):
    with mx.autograd.record():
        net(x).backward()
    mx.gluon.Trainer(net.collect_params(), "adam").step(2)
    net(x)
net.export("net")
migrate.convert("net", folder="out", inputs={"data": (1, 1, 4, 4)})
assert settings() == before
"""


def test_importing_training_and_converting_change_no_setting(tmp_path):
    subprocess.run([sys.executable, "-c", FROM_THE_START], cwd=tmp_path, check=True)


def test_recording_ignores_the_grad_mode():
    with torch.no_grad():
        assert train_a_step().tolist() == [[1, 2]] * 3
        assert not torch.is_grad_enabled()


def test_default_dtype_is_not_ours():
    torch.set_default_dtype(torch.float64)
    try:
        assert train_a_step().dtype == np.float32
    finally:
        torch.set_default_dtype(torch.float32)


def test_dlpack_shares_memory_both_ways():
    x = mx.nd.zeros(2)
    torch.from_dlpack(x).add_(1)
    tensor = torch.zeros(2)
    mx.nd.from_dlpack(tensor)[:] = x
    assert tensor.tolist() == np.asarray(x).tolist() == [1, 1]

"""MXNet and PyTorch in one program."""

import mxnet as mx
import numpy as np
import pytest
import torch
from torch import nn

from mxcompat.migrate import RecordDataset, as_block, as_module, from_torch, to_torch


def test_arrays_share_memory():
    array, tensor = mx.nd.zeros(2), torch.zeros(2)
    to_torch(array).add_(1)
    from_torch(tensor)[:] = array * 2
    assert tensor.tolist() == [2, 2]
    with pytest.raises(mx.MXNetError, match="contiguous"):
        from_torch(torch.ones(2, 2).T)


@pytest.mark.parametrize("hybridize", [False, True])
def test_a_block_trains_under_a_pytorch_optimizer(hybridize):
    net = mx.gluon.nn.HybridSequential()
    net.add(mx.gluon.nn.Dense(2, in_units=3), mx.gluon.nn.BatchNorm(in_channels=2))
    net.initialize(mx.init.Xavier())
    net.hybridize(hybridize)
    data, head = mx.nd.arange(12).reshape(4, 3).sin(), mx.nd.arange(8).reshape(4, 2).square()
    data.attach_grad()
    with mx.autograd.record():
        net(data).backward(head)
    wanted = (net[0].weight.data() - net[0].weight.grad()).asnumpy()

    module, tensor = as_module(net), to_torch(data).requires_grad_()
    module(tensor).backward(to_torch(head))
    torch.optim.SGD(module.parameters(), 1).step()
    np.testing.assert_allclose(net[0].weight.data().asnumpy(), wanted, 1e-5)
    np.testing.assert_allclose(tensor.grad, data.grad.asnumpy(), 1e-5)
    assert len(list(module.buffers())) == 2
    np.testing.assert_allclose(module.eval()(tensor).detach(), net(data).asnumpy(), 1e-5)


def test_a_symbol_as_a_module(convnet):
    module, data = (
        as_module(convnet.symbol, convnet.args | convnet.aux).eval(),
        torch.rand(3, 3, 8, 8),
    )
    np.testing.assert_allclose(
        module(data).detach(), convnet.run(data=data).outputs[0].asnumpy(), 1e-5
    )
    module(data)[:, 0].sum().backward()
    assert module.fc_weight.grad.abs().sum() > 0
    with pytest.raises(mx.MXNetError, match="fixed_moving_mean"):
        as_module(convnet.symbol, convnet.args)


def test_a_module_trains_under_a_gluon_trainer(tmp_path):
    module = nn.Sequential(nn.Linear(2, 1))
    net = mx.gluon.nn.Sequential()
    first = mx.gluon.nn.Dense(2, in_units=2)
    first.initialize(mx.init.One())
    net.add(first, as_block(module))
    before = module[0].weight.detach().clone()
    trainer = mx.gluon.Trainer(net.collect_params(), "sgd", {"learning_rate": 1})
    with mx.autograd.record():
        net(mx.nd.ones((1, 2))).backward()
    np.testing.assert_allclose(first.bias.grad().asnumpy(), before[0])
    trainer.step(1)
    torch.testing.assert_close(module[0].weight.detach(), before - 2)
    net.save_parameters(str(tmp_path / "w"))
    assert "1.0_weight" in mx.nd.load(tmp_path / "w")


def test_a_block_follows_the_training_flag():
    module = nn.BatchNorm1d(1)
    block, data = as_block(module), mx.nd.array([[1], [3]])
    block(data)
    assert module.running_mean.item() == 0
    with mx.autograd.record():
        block(data)
    assert module.running_mean.item() == pytest.approx(0.2)


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_records_under_workers(tmp_path, start):
    pytest.importorskip("cv2")
    writer = mx.recordio.MXRecordIO(str(tmp_path / "a.rec"), "w")
    for i in range(6):
        blue = np.full((2, 2, 3), [i, 0, 0], "uint8")
        writer.write(mx.recordio.pack_img(mx.recordio.IRHeader(0, i, i, 0), blue, 1, ".png"))
    writer.close()
    dataset = RecordDataset(tmp_path / "a.rec")
    assert dataset[-1][1] == 5
    loader = torch.utils.data.DataLoader(dataset, 3, num_workers=2, multiprocessing_context=start)
    for images, labels in loader:
        assert images[:, 0, 0, 2].tolist() == labels.tolist()


@pytest.mark.parametrize("mode", [torch.inference_mode, lambda: torch.autocast("cpu")])
def test_pytorchs_modes_do_not_reach_across(mode):
    dense, linear = mx.gluon.nn.Dense(2, in_units=3), torch.nn.Linear(3, 2)
    dense.initialize()
    module, block = as_module(dense), as_block(linear)
    wanted = module(torch.ones(1, 3)).detach()
    with mode():
        assert torch.equal(module(torch.ones(1, 3)), wanted)
        with mx.autograd.record():
            result = block(mx.nd.ones((4, 3)))
        result.backward()
    assert result.dtype == np.float32
    assert block.collect_params()[f"{block.prefix}bias"].grad().asnumpy().tolist() == [4, 4]

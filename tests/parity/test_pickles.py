"""What the real MXNet pickled loads, and then does what it did there."""

import copy
import lzma
import pickle

import mxnet as mx
import pytest

from parity import pickled, recordings

STORED = {
    f"{path.stem} {name}": (name, *row)
    for path in sorted(pickled.FOLDER.glob("*.xz"))
    for name, row in pickle.loads(lzma.decompress(path.read_bytes())).items()
}


@pytest.mark.parametrize("key", STORED)
def test_it_works_as_it_did(key):
    name, stored, expected = STORED[key]
    use = pickled.OBJECTS[name][1]
    with recordings.fresh_start():
        for loaded in (pickle.loads(stored), copy.deepcopy(pickle.loads(stored))):
            recordings.assert_same(pickled.plain(use(loaded)), expected, 1e-3, 1e-4)


@pytest.mark.skipif(mx.context.num_gpus() > 0, reason="this machine has the GPU")
def test_a_network_from_a_gpu_loads_without_one(monkeypatch):
    monkeypatch.setenv("MXCOMPAT_GPU", "cpu")
    net = mx.gluon.nn.Dense(1, in_units=2)
    net.initialize("ones", mx.gpu())
    stored = pickle.dumps((net, mx.gluon.Trainer(net.collect_params(), "sgd")))
    monkeypatch.delenv("MXCOMPAT_GPU")
    with pytest.warns(UserWarning, match=r"pickled on \[gpu\(0\)\]"):
        net, trainer = pickle.loads(stored)
    assert pickled.step(net, trainer, mx.nd.ones((1, 2))).asscalar() == 2


def test_a_trainer_still_honours_lr_mult():
    net, trainer = pickled.training()
    net.weight.lr_mult, before = 0, net.weight.data().asnumpy()
    net, trainer = pickle.loads(pickle.dumps((net, trainer)))
    pickled.step(net, trainer, pickled.numbers(2, 3))
    assert (net.weight.data().asnumpy() == before).all()


def test_a_block_from_before_1_2_is_refused_with_advice():
    with pytest.raises(ValueError, match=r"older than 1\.2.*save_params"):
        mx.gluon.nn.Sequential().__setstate__({"_children": []})

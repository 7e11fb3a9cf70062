"""Files that mxcompat 0.1.0 wrote still open. Add to the folder `written`, but change nothing."""

import json
import pickle
import runpy
import shutil
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat import migrate

#: The one layer of every network here. Its output for ones is (3.5, 6.5).
WEIGHT, BIAS = [[1, 2], [3, 4]], [0.5, -0.5]
SPARSE = [[0, 0, 0], [0, 7, 8]]


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("written"), tmp_path / "written"))


def values(arrays):
    return {name: array.asnumpy().tolist() for name, array in arrays.items()}


def test_dense_arrays():
    arrays = mx.nd.load("dense.params")
    names = ["float16", "float32", "float64", "uint8", "int8", "int32", "int64"]
    assert [(name, np.dtype(x.dtype).name) for name, x in arrays.items()] == [(x, x) for x in names]
    assert values(arrays) == dict.fromkeys(names, WEIGHT)


def test_sparse_arrays():
    found = [(x.stype, x.asnumpy().tolist()) for x in mx.nd.load("sparse.params")]
    assert found == [("csr", SPARSE), ("row_sparse", SPARSE)]


@mx.util.use_np
def test_numpy_shapes():
    arrays = mx.npx.load("numpy-shapes.params")
    assert values(arrays) == {"scalar": 2.5, "empty": [], "mask": [True, False]}
    assert (arrays["empty"].shape, arrays["mask"].dtype) == ((0, 3), bool)


def test_pickled_arrays_and_symbols():
    array, graph = pickle.loads(Path("objects.pickle").read_bytes())
    assert graph.eval(x=array)[0].asnumpy().tolist() == [[2, 3], [4, 5]]


def test_a_checkpoint_and_its_optimizer_states():
    module = mx.mod.Module.load("net", 1, load_optimizer_states=True, label_names=None)
    module.bind([("data", (1, 2))])
    module.init_optimizer(optimizer_params={"momentum": 0.5})
    module.forward(mx.io.DataBatch([mx.nd.ones((1, 2))]))
    assert module.get_outputs()[0].asnumpy().tolist() == [[3.5, 6.5]]
    assert values(module._updater.states) == {0: [[-0.25] * 2] * 2, 1: [-0.25] * 2}


def test_a_bucketing_checkpoint():
    graph = mx.sym.load("buckets-2-symbol.json")
    module = mx.mod.BucketingModule.load("buckets", 1, lambda key: (graph, ["data"], []), 2)
    module.bind([("data", (1, 2))], for_training=False)
    assert values(module.get_params()[0]) == {"fc_weight": WEIGHT, "fc_bias": BIAS}


def test_a_saved_block_and_its_trainer():
    net = mx.gluon.nn.Dense(2, in_units=2)
    net.load("block")
    assert (net.name, net(mx.nd.ones((1, 2))).asnumpy().tolist()) == ("fc", [[3.5, 6.5]])
    trainer = mx.gluon.Trainer(net.collect_params(), "sgd")
    trainer.load_states("trainer.states")
    optimizer = trainer.optimizer
    assert (optimizer.momentum, optimizer.num_update, optimizer.lr_scheduler(3)) == (0.5, 1, 0.125)
    assert values(trainer._updaters[0].states) == {0: [-0.25] * 2, 1: [[-0.25] * 2] * 2}


@pytest.mark.parametrize("source", [{"path_imglist": "images.lst"}, {"path_imgidx": "images.idx"}])
def test_images(source):
    batch = mx.image.ImageIter(2, (3, 2, 2), path_imgrec="images.rec", **source).next()
    assert batch.label[0].asnumpy().tolist() == [0, 1]
    assert batch.data[0][:, :, 0, 0].asnumpy().tolist() == [[10, 20, 30], [11, 21, 31]]


def test_a_record_in_parts():
    reader = mx.recordio.MXRecordIO("parts.rec", "r")
    assert list(iter(reader.read, None)) == [b"abcd\x0a\x23\xd7\xcee", b""]


@pytest.mark.parametrize("ending", ["pt", "safetensors"])
def test_weights_remember_their_names(ending):
    if ending == "safetensors":
        pytest.importorskip(ending)
    migrate.convert_weights(f"weights.{ending}", "back.params")
    assert values(mx.nd.load("back.params")) == {"arg:fc_weight": WEIGHT, "arg:fc_bias": BIAS}


def test_a_conversion():
    model = runpy.run_path("converted/model.py")["Model"]()
    model.load_state_dict(torch.load("converted/model.pt", weights_only=True))
    assert model(torch.ones(1, 2)).tolist() == [[3.5, 6.5]]
    report = json.loads(Path("converted/conversion.json").read_text())
    assert (report["version"], report["parameters"]["fc_bias"]) == (1, ["fc.bias"])

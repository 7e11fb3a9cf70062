"""`mxcompat weights`."""

import pickle
import tarfile

import mxnet as mx
import pytest
import torch
from torch import nn

from mxcompat.cli import main
from mxcompat.migrate import convert_weights, load_state_dict, save_params
from mxcompat.migrate.weights import torch_name


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("arg:conv0_weight", "conv0.weight"),
        ("aux:stage1_bn_moving_var", "stage1_bn.running_var"),
        ("features.1.gamma", "features.1.weight"),
        ("features.1.running_mean", "features.1.running_mean"),
        ("beta", "bias"),
        ("rnn.r1_h2h_bias", "rnn.bias_hh_l1_reverse"),
        ("arg:anchors", "anchors"),
    ],
)
def test_names(name, key):
    assert torch_name(name) == key


@pytest.mark.parametrize("ending", ["pt", "safetensors"])
def test_there_and_back_is_the_same_file(convnet, ending):
    if ending == "safetensors":
        pytest.importorskip("safetensors")
    original, middle, back = (
        convnet.folder / x for x in ("net-0000.params", f"w.{ending}", "b.params")
    )
    assert main(["weights", str(original), "-o", str(middle)]) == 0
    assert main(["weights", str(middle), "-o", str(back)]) == 0
    assert back.read_bytes() == original.read_bytes()
    assert main(["weights", str(middle), "-o", str(back)]) == 1


def test_names_that_would_collide_are_kept_apart(tmp_path):
    mx.nd.save(
        tmp_path / "w", {name: mx.nd.ones(1) for name in ("a_weight", "a_gamma", "arg:b", "aux:b")}
    )
    assert list(load_state_dict(tmp_path / "w")) == ["a_weight", "a_gamma", "arg:b", "aux:b"]


def test_a_gluon_file_fills_the_same_pytorch_layers(tmp_path, real_mxnet):
    model = nn.Sequential(nn.Linear(2, 3), nn.BatchNorm1d(3), nn.PReLU()).eval()
    save_params(model.state_dict(), tmp_path / "w.params")
    printed = real_mxnet("""
import mxnet as mx
net = mx.gluon.nn.Sequential()
net.add(mx.gluon.nn.Dense(3), mx.gluon.nn.BatchNorm(), mx.gluon.nn.PReLU())
net.load_parameters("w.params")
print(*net(mx.nd.ones((1, 2)))[0].asnumpy())
net.save_parameters("again.params")
""")
    model.load_state_dict(load_state_dict(tmp_path / "again.params"))
    assert model(torch.ones(1, 2))[0].tolist() == pytest.approx(
        list(map(float, printed.split())), 1e-4
    )


def test_like_restores_names_after_training(convnet):
    original = convnet.folder / "net-0000.params"
    state = {key: tensor + 1 for key, tensor in load_state_dict(original).items()}
    save_params(state, convnet.folder / "tuned.params", like=original)
    assert list(mx.nd.load(convnet.folder / "tuned.params")) == list(mx.nd.load(original))
    del state["fc.bias"]
    with pytest.raises(mx.MXNetError, match=r"fc\.bias"):
        save_params(state, convnet.folder / "tuned.params", like=original)


def test_pickles_are_not_run(tmp_path, capsys):
    class Marker:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    (tmp_path / "w.pt").write_bytes(pickle.dumps(Marker(), 2))
    assert main(["weights", str(tmp_path / "w.pt"), "-o", str(tmp_path / "w.params")]) == 1
    assert "w.pt" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["w.pt"]


@pytest.mark.parametrize("packed", [False, True])
def test_a_list_without_names_goes_there_and_back(tmp_path, packed):
    mx.nd.save(source := tmp_path / "model_algo-1", [mx.nd.ones((3, 2)), mx.nd.arange(4)])
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.add(source, source.name)
    convert_weights(tmp_path / "model.tar.gz" if packed else source, tmp_path / "a.pt")
    assert torch.load(tmp_path / "a.pt", weights_only=True)["1"].tolist() == [0, 1, 2, 3]
    convert_weights(tmp_path / "a.pt", tmp_path / "back.params")
    assert (tmp_path / "back.params").read_bytes() == source.read_bytes()


def test_a_gamma_that_the_graph_ignores_becomes_one(convnet):
    path = f"{convnet.prefix}-0000.params"
    with pytest.warns(match=r"set to 1.*\['fixed_gamma'\]"):
        state = load_state_dict(path)
    assert state["fixed.weight"].tolist() == [1] * 4
    assert state["frozen.weight"].tolist() == convnet.args["frozen_gamma"].asnumpy().tolist()
    (convnet.folder / "net-symbol.json").unlink()
    with pytest.warns(match="could not be checked"):
        assert load_state_dict(path)["fixed.weight"].tolist() != [1] * 4

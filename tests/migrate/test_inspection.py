"""`mxcompat inspect` and `mxcompat check`."""

import json
from pathlib import Path

import mxnet as mx

from mxcompat.cli import main
from mxcompat.migrate import check, inspect


def test_arrays(convnet, capsys):
    assert main(["inspect", f"{convnet.prefix}-0000.params", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["generation"] == "V2"
    assert report["arrays"][0] == {
        "name": "arg:conv_weight",
        "shape": [4, 3, 3, 3],
        "dtype": "float32",
        "storage": "default",
        "context": "cpu(0)",
    }
    main(["inspect", f"{convnet.prefix}-0000.params"])
    assert "(4, 3, 3, 3)  float32" in capsys.readouterr().out


def test_graph(convnet):
    report = inspect(f"{convnet.prefix}-symbol.json")
    assert [
        report[key] for key in ("generation", "inputs", "labels", "outputs", "unsupported")
    ] == [
        "1.9.1",
        ["data"],
        ["softmax_label"],
        ["softmax_output"],
        [],
    ]
    assert {"operator": "BatchNorm", "count": 2} in report["operators"]


def test_every_unsupported_operator_is_listed(convnet):
    path = Path(f"{convnet.prefix}-symbol.json")
    path.write_text(
        path.read_text().replace('"Convolution"', '"_npx_intgemm_fc"').replace('"relu"', '"Odd"')
    )
    assert [row["operator"] for row in inspect(path)["unsupported"]] == ["Odd", "_npx_intgemm_fc"]


def test_records(tmp_path):
    writer = mx.recordio.MXRecordIO(str(tmp_path / "a.rec"), "w")
    writer.write(mx.recordio.pack(mx.recordio.IRHeader(0, [1, 2], 0, 0), b"\x89PNG..."))
    writer.write(b"text")
    writer.close()
    report = inspect(tmp_path / "a.rec")
    assert (report["records"], report["labels per image"]) == (2, [2])
    assert {row["format"] for row in report["payloads"]} == {"PNG", "other"}


SCRIPT = """\
import mxnet as mx
from mxnet import nd as F, no_such_module
from mxnet.gluon.nn import *
open("ran", "w")
mx.random.seed(1)
layers = mx.gluon.nn
F.relu(layers.NoSuchLayer()).anything
Dense(1), BatchNorm()
class Net(HybridBlock):
    def hybrid_forward(self, G, mx):
        return G.contrib.intgemm_take_weight(mx.anything).optimize_for("x")
"""


def test_check_finds_names_without_running(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("train.py").write_text(SCRIPT)
    assert [(x.line, x.kind, x.name) for x in check("train.py")] == [
        (2, "missing", "mxnet.no_such_module"),
        (5, "different", "mxnet.random.seed"),
        (7, "missing", "mxnet.gluon.nn.NoSuchLayer"),
        (8, "different", "mxnet.gluon.nn.BatchNorm"),
        (11, "missing", "mxnet.ndarray.contrib.intgemm_take_weight"),
        (11, "different", "optimize_for"),
    ]
    assert not Path("ran").exists()


def test_check_reads_folders_and_notebooks(tmp_path, capsys):
    cells = [
        {"cell_type": "code", "source": text} for text in ("%time 1\nimport mxnet", "mxnet.nope")
    ]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    (tmp_path / "old.py").write_text("print 'Python 2'")
    (tmp_path / "fine.py").write_text("import mxnet\nmxnet.nd.ones(1)")
    assert main(["check", str(tmp_path)]) == 1
    printed = capsys.readouterr().out
    assert "a.ipynb[cell 2]:1: missing: mxnet.nope" in printed
    assert "old.py:1: unreadable" in printed
    assert main(["check", str(tmp_path / "fine.py")]) == 0

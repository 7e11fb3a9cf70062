"""`mxcompat inspect`."""

import json
from pathlib import Path

import mxnet as mx

from mxcompat.cli import main
from mxcompat.migrate import inspect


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

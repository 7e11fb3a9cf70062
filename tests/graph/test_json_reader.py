"""Symbol JSON as people have it: re-saved, damaged, very deep, or from other versions."""

import copy
import json

import mxnet as mx
import pytest

from mxcompat._graph import json_reader


def document():
    return json.loads(mx.sym.relu(mx.sym.var("é"), name="out").tojson())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("escapes", [False, True])
def test_resaved_text(tmp_path, encoding, escapes):
    text = json.dumps(document(), sort_keys=True, indent=1, ensure_ascii=escapes) + "\n\n"
    (tmp_path / "g.json").write_text(text, encoding=encoding, newline="\r\n")
    assert json.loads(mx.sym.load(tmp_path / "g.json").tojson()) == document()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"inputs": [[1, 0]]}, "cycle"),
        ({"inputs": [[9, 0]]}, "absent"),
        ({"inputs": [[0, 1]]}, "no such output"),
        ({"inputs": []}, "takes 1 input"),
        ({"inputs": [0]}, "not of the form"),
        ({"op": "Relu6"}, "'Relu6' is not known"),
        ({"op": "_sg_mkldnn_conv"}, "needs its layers as one subgraph"),
        ({"op": "_contrib_intgemm_maxabsolute"}, "intgemm kernel"),
        ({"op": "Activation", "attrs": {"act_type": "step"}}, "act_type must be"),
        ({"op": "Activation", "attrs": {"act_type": 1}}, "must be a string"),
        ({"colour": "red"}, "'colour'"),
    ],
)
def test_damaged_nodes(tmp_path, change, cause):
    damaged = document()
    damaged["nodes"][1].update(change)
    (tmp_path / "g.json").write_text(json.dumps(damaged))
    with pytest.raises(mx.MXNetError, match=rf"g\.json: node 1 \('out'\).*{cause}"):
        mx.sym.load(tmp_path / "g.json")


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (json.dumps(document()).encode()[:60], "truncated"),
        (b"\x12\x01" + bytes(30), r"\.params"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (json.dumps(document(), ensure_ascii=False).encode("cp1252"), "not saved as Unicode"),
        (b'{"a":' * 100_000, "nested"),
        (b'{"layers": []}', "no 'nodes'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_files(tmp_path, contents, cause):
    (tmp_path / "g.json").write_bytes(contents)
    with pytest.raises(mx.MXNetError, match=rf"g\.json.*{cause}"):
        mx.sym.load(tmp_path / "g.json")


def test_truncation_anywhere():
    text = json.dumps(document(), ensure_ascii=False).encode()
    for length in range(1, len(text)):
        with pytest.raises(mx.MXNetError, match="truncated"):
            json_reader.from_json(text[:length])


def test_the_limit_on_nesting():
    nested = document()
    for _ in range(65):
        inner, nested = nested, document()
        nested["nodes"][1]["subgraphs"] = [inner]
    with pytest.raises(mx.MXNetError, match="nested more than 64 deep"):
        mx.sym.load_json(json.dumps(nested))


def test_a_damaged_shape_in_numpy_shape_mode():
    damaged = document()
    damaged["nodes"][0]["attrs"] = {"__shape__": "(2, x"}
    with mx.util.np_shape(), pytest.raises(mx.MXNetError, match="__shape__ of 'é'"):
        mx.sym.load_json(json.dumps(damaged))


def test_renamed_operators_and_later_versions():
    old = document()
    old["nodes"][1]["op"] = "MultiBoxPrior"
    old["attrs"]["mxnet_version"][1] = 20000
    with pytest.warns(UserWarning, match="later MXNet"):
        assert mx.sym.load_json(json.dumps(old)).attr("op_name") == "_contrib_MultiBoxPrior"


def test_a_deep_graph_needs_no_recursion():
    net = mx.sym.var("x")
    for _ in range(5000):
        net = net + 1
    net = copy.deepcopy(mx.sym.load_json(net.tojson()))
    assert net.eval(x=mx.nd.zeros(1))[0].asscalar() == 5000


PUBLISHED = {
    "upstream-000800/save_000800.json": {"data": (2, 200)},
    "ssh-face/e2e-symbol.json": {"data": (1, 3, 128, 128)},
    "fcn8s/fcn8s-symbol.json": {"data": (1, 3, 64, 64)},
    "yolo-mobilefacedet/mobilefacedet_v1_mxnet-symbol.json": {"data": (1, 256, 256, 3)},
    "lstm-ptb/lstm_ptb-symbol.json": {"data": (60, 1), "softmax_label": (60, 1)},
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_graphs_infer_every_inner_shape(shared, real_mxnet, name):
    path = str(shared / "files" / name)
    query = f"mx.sym.load({path!r}).get_internals().infer_shape(**{PUBLISHED[name]})"
    assert str(eval(query)) == real_mxnet(f"import mxnet as mx; print({query})").strip()

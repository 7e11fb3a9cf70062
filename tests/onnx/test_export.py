"""`mx.onnx.export_model`."""

from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
import torch

onnxruntime = pytest.importorskip("onnxruntime")
pytest.importorskip("onnxscript")
pytestmark = pytest.mark.skipif(torch.__version__ < "2.9", reason="needs a newer torch.onnx")


def classifier():
    net = mx.sym.Convolution(mx.sym.var("data"), kernel=(3, 3), num_filter=2, name="conv")
    net = mx.sym.Pooling(mx.sym.BatchNorm(net, name="norm"), global_pool=True)
    net = mx.sym.SoftmaxOutput(net.flatten(), name="softmax")
    mx.random.seed(0)
    module = mx.mod.Module(net)
    module.bind([("data", (3, 1, 5, 5))], [("softmax_label", (3,))])
    module.init_params(mx.init.Normal(1))
    return module


def test_free_sizes_and_the_way_back(tmp_path):
    module, path = classifier(), str(tmp_path / "m.onnx")
    free = {"dynamic": True, "dynamic_input_shapes": [(None, 1, 5, 5)]}
    arguments = module.symbol, list(module.get_params()), [(1, 1, 5, 5)], np.float32, path
    assert mx.contrib.onnx.export_model(*arguments, **free) == path
    metadata = mx.contrib.onnx.get_model_metadata(path)
    assert metadata["input_tensor_data"] == [("data", (0, 1, 5, 5), 1)]
    assert metadata["output_tensor_data"] == [("softmax", (0, 2))]
    data = mx.nd.random.normal(shape=(3, 1, 5, 5))
    wanted = module.predict(data).asnumpy()
    (got,) = onnxruntime.InferenceSession(path).run(None, {"data": data.asnumpy()})
    np.testing.assert_allclose(got, wanted, atol=1e-5)
    back = mx.contrib.onnx.import_to_gluon(path, mx.cpu())
    np.testing.assert_allclose(back(data).asnumpy(), wanted, atol=1e-5)


def test_a_quantized_checkpoint_from_files(tmp_path):
    folder, path = Path(__file__).resolve().parents[1] / "parity/optimized", tmp_path / "m.onnx"
    arrays = mx.nd.load(folder / "residual.params")
    net = mx.sym.load(folder / "residual.json")
    wanted = net.bind(mx.cpu(), arrays, None, "null", arrays).forward()[0].asnumpy()
    data = arrays.pop("data").asnumpy()
    mx.nd.save(tmp_path / "m.params", arrays)
    files = folder / "residual.json", tmp_path / "m.params"
    mx.onnx.export_model(*files, input_shape=[data.shape], onnx_file_path=path)
    (got,) = onnxruntime.InferenceSession(path).run(None, {"data": data})
    np.testing.assert_allclose(got, wanted, atol=0.01 * abs(wanted).max())


def test_the_inputs_are_named_if_their_shapes_are_missing():
    module = classifier()
    with pytest.raises(ValueError, match=r"\['data'\]"):
        mx.onnx.export_model(module.symbol, list(module.get_params()), [])


def test_operator_support():
    supported = mx.onnx.get_operator_support()
    assert "_contrib_box_nms" in supported and not {"sgd_update", "Custom"} & {*supported}

"""Compare models of the gluoncv2 package, unmodified, with the real MXNet: `make zoo`.

The real MXNet builds each model, gives it seeded weights, and saves them with its outputs and its
graph, in build/zoo. mxcompat must give those outputs imperatively, hybridized and converted.
With --onnx, `convert --onnx` must give them instead, and those at another batch and image size.
"""

import argparse
import contextlib
import subprocess
import sys
import warnings
from pathlib import Path

import checkpoints
import mxnet as mx
import numpy as np
import reference

FOLDER = reference.ROOT / "build/zoo"
PACKAGES = FOLDER / "packages"
#: A sample of the package's families.
MODELS = """
alexnet resnet18 preresnet18 seresnet20_cifar10 resnext14_16x4d densenet40_k12_cifar10 bninception
squeezenet_v1_1 mobilenet_wd4 mobilenetv2_wd4 mobilenetv3_large_w1 shufflenet_g3_wd4
shufflenetv2_wd2 efficientnet_b0 mnasnet_a1 darknet_tiny dpn68 hrnet_w18_small_v1 ghostnet dla46c
"""


def build(name: str) -> mx.gluon.HybridBlock:
    """A model with no weights yet."""
    from gluoncv2.model_provider import get_model

    return get_model(name)


def outputs(net: mx.gluon.Block, data: np.ndarray) -> list[np.ndarray]:
    """A model's outputs, however many it has."""
    result = net(mx.nd.array(data))
    return [x.asnumpy() for x in (result if isinstance(result, (list, tuple)) else [result])]


def seed_weights(net: mx.gluon.Block, gain: float, generator: np.random.RandomState) -> None:
    """Draw weights that scale each layer's input by about `gain`."""
    for name, parameter in sorted(net.collect_params().items()):
        shape = parameter.shape
        if name.endswith(("_var", "gamma")):
            parameter.set_data(mx.nd.array(generator.uniform(0.7, 1.1, shape)))
        elif name.endswith(("weight", "bias", "beta", "_mean")):
            spread = gain * np.prod(shape[1:]) ** -0.5 if len(shape) > 1 else 0.05
            parameter.set_data(mx.nd.array(generator.normal(0, spread, shape)))


def record(folder: Path) -> None:
    """Under the real MXNet: write a model as a checkpoint whose output depends on its input."""
    net, generator = build(folder.name), np.random.RandomState(0)
    data = generator.normal(size=(2, 3, *net.in_size)).astype("float32")
    net.initialize()
    net.hybridize()
    outputs(net, data)
    for gain in (1.3, 1.5, 1.7, 1.9, 1.0):
        seed_weights(net, gain, generator)
        wanted = outputs(net, data)
        if abs(wanted[0][0] - wanted[0][1]).max() > 4e-3 * abs(wanted[0]).max():
            break
    else:
        sys.exit(f"{folder.name} hardly depends on its input, so a comparison would show little")
    folder.mkdir(exist_ok=True)
    net.save_parameters(str(folder / "weights.gluon"))
    net.export(str(folder / "model"))
    checkpoints.write_arrays(folder, {"data": data}, wanted)
    record_second_size(folder, net.in_size, generator)


def record_second_size(
    folder: Path, size: tuple[int, int], generator: np.random.RandomState
) -> None:
    """Three images of the first other size that the graph takes. Most end in a fixed window."""
    for less in ((16, 24), (2, 3), (-1, -2), (0, 0)):
        inputs = {"data": generator.normal(size=(3, 3, *np.subtract(size, less))).astype("float32")}
        with contextlib.suppress(RuntimeError):
            wanted = checkpoints.infer(folder, inputs)
            break
    (folder / "second").mkdir(exist_ok=True)
    checkpoints.write_arrays(folder / "second", inputs, wanted)


def check_block(folder: Path) -> None:
    """Build the model from its source, and run it imperatively and then hybridized."""
    net = build(folder.name)
    net.load_parameters(str(folder / "weights.gluon"))
    inputs, wanted = checkpoints.read_arrays(folder)
    checkpoints.compare(outputs(net, inputs["data"]), wanted)
    net.hybridize()
    checkpoints.compare(outputs(net, inputs["data"]), wanted)


def check_onnx(folder: Path) -> None:
    """Convert the model at the first size, and run it in onnxruntime at both."""
    import onnxruntime

    with checkpoints.converted(folder, "--onnx") as out:
        session = onnxruntime.InferenceSession(Path(out, "model.onnx"))
    for inputs, wanted in map(checkpoints.read_arrays, (folder, folder / "second")):
        checkpoints.compare(session.run(None, inputs), wanted)
    print(f"{folder.name}: agrees at {inputs['data'].shape}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=MODELS.split(), help="gluoncv2's model names")
    parser.add_argument("--onnx", action="store_true", help="check the models in onnxruntime")
    parser.add_argument("--record", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if not (PACKAGES / "gluoncv2").exists():
        install = ["install", "--quiet", "--no-deps", "--target", PACKAGES, "gluoncv2==0.0.64"]
        subprocess.run([reference.python(), "-m", "pip", *install], check=True)
    sys.path.append(str(PACKAGES))
    warnings.simplefilter("ignore")
    folders = [FOLDER / name for name in args.names]
    if args.record:
        for folder in folders:
            record(folder)
        return 0
    if absent := [folder.name for folder in folders if not (folder / "second").exists()]:
        reference.run(__file__, "--record", *absent)
    if args.onnx:
        agree = sum(checkpoints.passes(check_onnx, folder) for folder in folders)
        print(f"zoo: {agree} of {len(folders)} models agree in onnxruntime")
        return int(agree < len(folders))
    ran = sum(checkpoints.passes(check_block, folder) for folder in folders)
    converted = sum(checkpoints.passes(checkpoints.check_converted, x) for x in folders)
    print(f"zoo: {ran} of {len(folders)} models run, and {converted} convert")
    return 0 if ran == converted == len(folders) else 1


if __name__ == "__main__":
    sys.exit(main())

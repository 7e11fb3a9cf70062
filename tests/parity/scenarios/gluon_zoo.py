"""The model zoo has MXNet's layers under MXNet's names, so published weights fit."""

import hashlib

import mxnet as mx
from mxnet.gluon.model_zoo import model_store, vision

from parity.networks import noise, seeded, shapes, sketch


def _digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def _structure(net):
    paths = [(path, param.name) for path, param in net._collect_params_with_prefix().items()]
    return {"repr": _digest(net), "shapes": _digest(shapes(net)), "paths": _digest(paths)}


def published_models():
    return {
        name: [model_store.short_hash(name), _structure(vision.get_model(name))]
        for name in sorted(model_store._model_sha1)
    }


def graphs():
    seen = {}
    for name in ("alexnet", "vgg11_bn", "squeezenet1.0", "inceptionv3", "mobilenet0.25"):
        graph = vision.get_model(name, classes=7)(mx.sym.var("data")).get_internals()
        size = 299 if "inception" in name else 224
        seen[name] = _digest([graph.list_outputs(), graph.infer_shape(data=(1, 3, size, size))[1]])
    return seen


def small_networks():
    sizes = [2, 1], [4, 8, 12], 3
    nets = [
        (vision.ResNetV1(vision.BasicBlockV1, *sizes, thumbnail=True), 8),
        (vision.ResNetV1(vision.BottleneckV1, *sizes), 16),
        (vision.ResNetV2(vision.BasicBlockV2, *sizes), 16),
        (vision.ResNetV2(vision.BottleneckV2, *sizes, thumbnail=True), 8),
        (vision.DenseNet(4, 2, [2, 1], dropout=0.5, classes=3), 56),
        (vision.get_mobilenet_v2(0.1, classes=3), 32),
    ]
    seen = []
    for net, size in nets:
        net.hybridize()
        seen.append([_structure(net), sketch(seeded(net)(noise(2, 3, size, size)))])
    return seen

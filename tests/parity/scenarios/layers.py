"""Layers whose behaviour one plain call cannot show."""

import mxnet as mx
import numpy as np

from parity.cases import uniform


def _step(symbol, train=True, frozen=(), values=(), **shapes):
    """Outputs, gradients and states after one forward and backward pass."""
    names = symbol.list_arguments()
    requests = {name: "null" if name in frozen else "write" for name in names}
    executor = symbol.simple_bind(mx.cpu(), grad_req=requests, **shapes)
    for seed, (name, array) in enumerate([*executor.arg_dict.items(), *executor.aux_dict.items()]):
        array[:] = dict(values).get(name, uniform(*array.shape, low=0.1, high=0.9).draw(seed))
    outputs = [x.copy() for x in executor.forward(is_train=train)]
    if not train:
        return outputs
    executor.backward([mx.nd.array(uniform(*x.shape).draw(50)) for x in outputs])
    gradients = {name: executor.grad_dict[name] for name in names if name not in frozen}
    return outputs, gradients, executor.arg_dict, executor.aux_dict


def old_batch_norm():
    data, seen = mx.sym.var("data"), []
    for params in ({}, {"fix_gamma": False, "momentum": 0.6}, {"use_global_stats": True}):
        symbol = mx.sym.BatchNorm_v1(data, name="bn", **params)
        seen += [_step(symbol, train, data=(2, 3, 2, 1)) for train in (True, False)]
    return seen, symbol.list_auxiliary_states(), symbol.attr_dict()


def fixed_gamma_is_reset_by_training():
    symbol = mx.sym.BatchNorm(mx.sym.var("data"), name="bn")
    return _step(symbol, data=(4, 2)), _step(symbol, False, data=(4, 2))


def sparseness_penalty():
    symbol = mx.sym.IdentityAttachKLSparseReg(
        mx.sym.var("data"), name="kl", penalty=0.5, sparseness_target=0.3, momentum=0.8
    )
    return _step(symbol, data=(3, 2)), _step(symbol, False, data=(3, 2))


def sparse_embedding_rows():
    weight = mx.nd.array(uniform(4, 2).draw(0)).tostype("row_sparse")
    params = {"input_dim": 4, "output_dim": 2, "deterministic": True}
    return mx.nd.contrib.SparseEmbedding(mx.nd.array([3, 0, 3]), weight, **params)


def cross_entropy_gradient_is_not_capped():
    symbol = mx.sym.softmax_cross_entropy(mx.sym.var("data"), mx.sym.var("label"))
    values = {"data": np.array([[0, 50], [1, 2]]), "label": np.array([0, 1])}
    return _step(symbol, frozen=["label"], values=values, data=(2, 2), label=(2,))


def ctc_gradient_with_lengths():
    values = {"label": np.array([[1, 2], [2, 1]]), "steps": np.array([4, 2])}
    values["letters"] = np.array([2, 1])
    inputs = map(mx.sym.var, ("data", *values))
    scores = uniform(4, 2, 3).draw(0)
    scores[2:, 1] = np.nan
    symbol = mx.sym.CTCLoss(*inputs, use_data_lengths=True, use_label_lengths=True)
    shapes = {name: x.shape for name, x in values.items()}
    filled = {**values, "data": scores}
    return _step(symbol, frozen=values, values=filled, data=scores.shape, **shapes)[:2]


def random_rectifier_at_inference():
    data = mx.nd.array([-2, 0, 3])
    return mx.nd.LeakyReLU(data, act_type="rrelu", lower_bound=0.1, upper_bound=0.5)[0]


def weights_and_labels_are_inferred():
    data = mx.sym.var("data")
    layers = {
        (2, 4, 5, 6): [
            mx.sym.Convolution(data, kernel=(2, 3), num_filter=6, num_group=2, layout="NHWC"),
            mx.sym.Deconvolution(data, kernel=(2, 3), num_filter=4, stride=(2, 1), layout="NHWC"),
            mx.sym.Deconvolution(data, kernel=(3, 3), num_filter=6, num_group=2, no_bias=False),
            mx.sym.UpSampling(data, scale=4, sample_type="bilinear", num_filter=4),
            mx.sym.SoftmaxOutput(data, multi_output=True),
            mx.sym.SoftmaxOutput(data, preserve_shape=True),
            mx.sym.LeakyReLU(data, act_type="prelu"),
            mx.sym.GroupNorm(data, num_groups=2),
            mx.sym.SVMOutput(data),
        ],
        (2, 3, 4, 5, 6): [
            mx.sym.Convolution(data, kernel=(1, 2, 3), num_filter=2, layout="NDHWC"),
            mx.sym.Deconvolution(data, kernel=(1, 2, 3), num_filter=2, stride=(2, 2, 2)),
        ],
        (5, 1): [mx.sym.LinearRegressionOutput(data), mx.sym.LogisticRegressionOutput(data)],
        (5, 2, 7): [
            mx.sym.RNN(data, mode="lstm", state_size=4, num_layers=2, state_outputs=True, **params)
            for params in ({"projection_size": 3, "bidirectional": 1}, {"use_sequence_length": 1})
        ],
    }
    return [
        (
            layer.list_arguments(),
            layer.infer_shape(data=shape),
            layer.infer_type(data="float64")[1:],
        )
        for shape, group in layers.items()
        for layer in group
    ]


def sizes_are_inferred_from_the_output():
    data, other = mx.sym.var("data", shape=(0, 3, 0, 0)), mx.sym.var("other", shape=(5, 2, 4, 6))
    features = mx.sym.Convolution(data, kernel=(3, 3), pad=(0, 1), num_filter=2) + other
    hidden = mx.sym.FullyConnected(mx.sym.var("x", shape=(0, 3)), num_hidden=2)
    return features.infer_shape(), (hidden + mx.sym.var("y", shape=(7, 2))).infer_shape()


def parameter_dtypes_are_inferred():
    data = mx.sym.var("data")
    layers = [
        mx.sym.BatchNorm(data),
        mx.sym.LayerNorm(data),
        mx.sym.Embedding(data, input_dim=3, output_dim=2),
        mx.sym.Embedding(data, input_dim=3, output_dim=2, dtype="float64"),
        mx.sym.softmax(data, dtype="float32"),
    ]
    return [layer.infer_type(data="float16") for layer in layers]

"""A user's script, for mypy to read. A line that ends in `# error: CODE` is a planted mistake."""

import mxnet as mx
import numpy as np
from mxnet import autograd, gluon, nd
from mxnet.gluon import nn
from mxnet.gluon.model_zoo import vision
from typing_extensions import assert_type

# Arrays
x = nd.ones((2, 3), ctx=mx.cpu(), dtype="float32")
assert_type(x, nd.NDArray)
assert_type(1 - x * x / np.float32(2) > 0, nd.NDArray)
assert_type(x.sum(axis=1, keepdims=True).sqrt()[0].asnumpy(), np.ndarray)
assert_type(nd.FullyConnected(x, x, num_hidden=np.int64(2), no_bias=1), nd.NDArray)
assert_type(nd.concat(x, x, dim=0), nd.NDArray)
assert_type(nd.maximum(x, 0), nd.NDArray)
assert_type(nd.random.normal(0, 1, shape=(2, 3)), nd.NDArray)
assert_type(mx.random.uniform(shape=3), nd.NDArray)
assert_type(nd.linalg.gemm2(x, x, transpose_b=True), nd.NDArray)
assert_type(nd.contrib.arange_like(x, axis=0), nd.NDArray)
assert_type(nd.linalg.syevd(x), list[nd.NDArray])
left, right = nd.split(x, num_outputs=2, axis=0)
values, positions = nd.topk(x, k=2, ret_typ="both")
x.attach_grad()
with autograd.record():
    y = nd.relu(x).slice(begin=(0, None), end=(1, None))
y.backward()
x -= 0.1 * x.grad
print(x.tostype("csr").indices, nd.Custom(x, op_type="mine").asnumpy())
nd.relu([1, 2])  # error: arg-type
nd.softmax(x, axis="last")  # error: arg-type
nd.sum(x, keep_dims=True)  # error: call-arg
nd.zeros("2, 3")  # error: arg-type
nd.sofmax(x)  # error: attr-defined
x.as_numpy()  # error: attr-defined
x.clip(0, "1")  # error: arg-type
x.grad.norm(axes=1)  # error: call-arg
y = x + "1"  # error: arg-type
y = mx.ndaray.ones(2)  # error: attr-defined

# Symbols
data = mx.sym.Variable("data", shape=(0, 3, 8, 8))
activation = "relu"
conv = mx.sym.Convolution(data=data, kernel=(3, 3), num_filter=8, lr_mult=0.1, name="conv")
assert_type(mx.sym.Activation(conv, act_type=activation) * 2 + conv, mx.sym.Symbol)
assert_type(conv.mean(axis=(2, 3)).list_arguments(), list[str])
assert_type(mx.sym.random.normal(shape=2), mx.sym.Symbol)
argument_shapes, output_shapes, _ = conv.infer_shape(data=(1, 3, 8, 8))
print(conv.name.upper(), output_shapes[0][1])
mx.sym.Convolution(data, kernel=(3, 3), num_filters=8)  # error: call-arg
mx.sym.FullyConnected(data, num_hidden=0.5)  # error: arg-type
mx.sym.relu(x)  # error: arg-type
print(data + x)  # error: arg-type

# mx.np
a = mx.np.zeros((2, 3))
assert_type(mx.np.tanh(a @ a.T + 1).sum(axis=0).reshape(-1), mx.np.ndarray)
assert_type(mx.np.linalg.norm(mx.np.random.uniform(size=3)), mx.np.ndarray)
assert_type(mx.npx.softmax(a).max(axis=1).as_in_ctx(mx.cpu()), mx.np.ndarray)
mx.np.mean(a, axis="rows")  # error: arg-type
mx.np.tanh(data)  # error: arg-type
mx.np.concat([a, a])  # error: attr-defined

# Gluon
net = nn.HybridSequential()
net.add(nn.Conv2D(8, kernel_size=3), nn.BatchNorm(), nn.Dense(10, activation="relu"))
net.initialize(mx.init.Xavier(), ctx=[mx.cpu(0), mx.cpu(1)])
assert_type(net.collect_params(), gluon.ParameterDict)
assert_type(mx.gluon.nn.Dense(3).weight, gluon.Parameter)
vision.resnet18_v1(classes=2).hybridize()
nn.Dence(10)  # error: attr-defined
nn.Dense("10")  # error: arg-type
gluon.los.L2Loss()  # error: attr-defined
net.hybridise()  # error: attr-defined
nn.Dense(10, activaton="relu")  # error: call-arg
nn.Conv2D(8, kernel_size="3")  # error: arg-type
nn.Dense(3).bias.data().asnumpy()

# Training
trainer = gluon.Trainer(net.collect_params(), mx.optimizer.Adam(wd=1e-4), kvstore=None)
module = mx.mod.Module(conv, label_names=None, context=[mx.cpu()])
module.bind([("data", (1, 3, 8, 8))])
assert_type(module.get_params()[0]["conv_weight"], nd.NDArray)
assert_type(mx.metric.create(["acc", "ce"]), mx.metric.EvalMetric)
mx.optimizer.SGD(lr=0.1)  # error: call-arg
gluon.Trainer(net, "sgd")  # error: arg-type
mx.mod.Module(net)  # error: arg-type

"""Operators written in Python, on arrays and in graphs."""

import mxnet as mx
import numpy as np

from parity.recordings import refusal

X = np.array([[1, -2, 3], [0.5, 4, -1]], "float32")


def _register(name, forward, backward=None, top_grad=True, **methods):
    op = type("Op", (mx.operator.CustomOp,), {"forward": forward, "calls": 0})
    if backward:
        op.backward = backward

    def init(self, **options):
        mx.operator.CustomOpProp.__init__(self, top_grad)
        self.options = options

    def create(self, ctx, shapes, dtypes):
        made = op()
        made.options, made.given = self.options, [str(ctx), shapes, dtypes]
        return made

    members = {"__init__": init, "create_operator": create, **methods}
    mx.operator.register(name)(type("Prop", (mx.operator.CustomOpProp,), members))


def _register_product():
    def forward(self, is_train, req, in_data, out_data, aux):
        self.factor = in_data[1] * float(self.options["scale"])
        self.assign(out_data[0], req[0], in_data[0] * self.factor)
        self.assign(out_data[1], req[1], in_data[0].asnumpy().sum(1))

    def backward(self, req, out_grad, in_data, out_data, in_grad, aux):
        self.assign(in_grad[0], req[0], out_grad[0] * self.factor + out_grad[1].reshape(-1, 1))
        self.assign(in_grad[1], req[1], out_grad[0] * in_data[0])

    _register(
        "product",
        forward,
        backward,
        list_arguments=lambda self: ["left", "right"],
        list_outputs=lambda self: ["product", "total"],
        infer_shape=lambda self, shapes: ([shapes[0]] * 2, [shapes[0], shapes[0][:1]]),
    )


def on_arrays():
    _register_product()
    x, y = mx.nd.array(X), mx.nd.array(X + 1)
    x.attach_grad()
    y.attach_grad("add")
    for _ in range(2):
        with mx.autograd.record():
            product, total = mx.nd.Custom(x, y, op_type="product", scale=2)
            loss = product * product + total.reshape(-1, 1)
        loss.backward()
    return product, total, x.grad, y.grad


def in_an_executor():
    _register_product()
    net = mx.sym.Custom(left=mx.sym.var("x"), op_type="product", scale=0.5, name="p")
    text = net.tojson()
    net = mx.sym.load_json(text)
    run = net.simple_bind(mx.cpu(), x=(2, 3))
    outputs = run.forward(True, x=X, p_right=X * 2)
    run.backward([mx.nd.array(X), mx.nd.array([1, 2])])
    inferred = net.infer_shape(x=(4, 5))
    return text, net.list_arguments(), net.list_outputs(), inferred, outputs, run.grad_arrays


def each_cached_call_has_its_own_instance():
    _register_product()
    net = mx.nd.CachedOp(mx.sym.Custom(op_type="product", scale=1))
    x = mx.nd.array(X)
    x.attach_grad()
    with mx.autograd.record():
        total = net(x, mx.nd.array(X))[0] + net(x, mx.nd.ones((2, 3)))[0]
    total.backward()
    return total, x.grad


def an_executor_keeps_its_instances():
    def forward(self, is_train, req, in_data, out_data, aux):
        self.calls += 1
        aux[0][:] += 1 + is_train
        self.assign(out_data[0], req[0], in_data[0] * 10 + self.calls)

    _register(
        "counter",
        forward,
        list_auxiliary_states=lambda self: ["count"],
        infer_shape=lambda self, shapes: (shapes, shapes, [[1]]),
    )
    net = mx.sym.Custom(mx.sym.var("x"), op_type="counter", name="a")
    net = mx.sym.Custom(net, op_type="counter", name="b")
    first, second = (net.simple_bind(mx.cpu(), x=(1,)) for _ in range(2))
    seen = [run.forward(train)[0].asnumpy() for run in (first, second, first) for train in (0, 1)]
    count = mx.nd.zeros(1)
    seen += [mx.nd.Custom(mx.nd.ones(1), count, op_type="counter").asnumpy() for _ in range(2)]
    return seen, net.list_auxiliary_states(), first.aux_arrays, count, net.tojson()


def a_loss_needs_no_head_gradient():
    def forward(self, is_train, req, in_data, out_data, aux):
        self.assign(out_data[0], req[0], in_data[0])

    def backward(self, req, out_grad, in_data, out_data, in_grad, aux):
        seen.append(req)
        self.assign(in_grad[0], req[0], out_data[0] - in_data[1].reshape(-1, 1))

    seen = []
    _register(
        "loss",
        forward,
        backward,
        top_grad=False,
        list_arguments=lambda self: ["data", "label"],
        infer_shape=lambda self, shapes: ([shapes[0], shapes[0][:1]], shapes[:1], []),
    )
    net = mx.sym.Custom(mx.sym.var("x") * 2, op_type="loss", name="loss")
    run = net.simple_bind(mx.cpu(), {"x": "write"}, x=(2, 3))
    run.forward(True, x=X, loss_label=np.array([1, 2]))
    run.backward()
    return run.grad_dict["x"].asnumpy(), seen


def what_the_operator_is_told():
    def forward(self, is_train, req, in_data, out_data, aux):
        modes = [bool(is_train), mx.autograd.is_training(), mx.autograd.is_recording()]
        arrays = [in_data[0].writable, out_data[0].writable, str(mx.current_context())]
        seen.append([sorted(self.options.items()), self.given, req, modes, arrays])
        out_data[0][:] = 7

    seen = []
    _register("told", forward, infer_type=lambda self, types: (types, [np.int32], []))
    x = mx.nd.array(X, dtype="float64")
    result = mx.nd.Custom(x, op_type="told", training=True, size=(1, 2)).asnumpy()
    with mx.autograd.record():
        mx.nd.Custom(x, op_type="told").asnumpy()
    return result, seen


def sparse_arrays_stay_sparse():
    def forward(self, is_train, req, in_data, out_data, aux):
        x = in_data[0]
        seen.append([x.stype, out_data[0].stype])
        squared = mx.nd.sparse.csr_matrix((x.data**2, x.indices, x.indptr), shape=x.shape)
        self.assign(out_data[0], req[0], squared)

    def backward(self, req, out_grad, in_data, out_data, in_grad, aux):
        seen.append([in_data[0].stype, in_grad[0].stype])
        self.assign(in_grad[0], req[0], 2 * mx.nd.sparse.elemwise_mul(in_data[0], out_grad[0]))

    seen = []
    _register(
        "sparse_square",
        forward,
        backward,
        infer_storage_type=lambda self, stypes: (stypes, stypes, []),
        infer_storage_type_backward=lambda self, head, x, y, grad, aux: (head, x, y, x, aux),
    )
    x = mx.nd.array(X * (X > 0.7)).tostype("csr")
    x.attach_grad(stype="csr")
    with mx.autograd.record():
        y = mx.nd.Custom(x, op_type="sparse_square")
    y.backward(x)
    return y.stype, y.asnumpy(), x.grad.asnumpy(), seen


def failures():
    _register_product()
    _register("miscounts", None, infer_shape=lambda self, shapes: (shapes, [], []))
    x = mx.nd.array(X)
    return [
        refusal(lambda: mx.nd.Custom(x, op_type="nobody_registered_this")),
        refusal(lambda: mx.nd.Custom(x, op_type="product", scale=1)),
        refusal(lambda: mx.nd.Custom(x, x[0], op_type="product", scale=1)[0]),
        refusal(lambda: mx.nd.Custom(x, op_type="miscounts")),
    ]

"""Recording, gradient buffers and functions with gradients of their own."""

import mxnet as mx

from parity.recordings import refusal

ag, nd = mx.autograd, mx.nd


def _variable(values=(1, 2, 3), req="write"):
    x = nd.array(values)
    x.attach_grad(req)
    return x


def requests():
    written, added, skipped = (_variable(req=req) for req in ("write", "add", "null"))
    for scale in (2, 5):
        with ag.record():
            y = written * added * skipped * scale
        y.backward(nd.array([1, 0, -1]))
    return written.grad, added.grad, skipped.grad


def blocked_paths_write_zeros():
    x, other = _variable(), _variable()
    x.grad[:] = other.grad[:] = 7
    with ag.record():
        y = nd.stop_gradient(x) + (x > 1) + other.detach()
    y.backward()
    return x.grad, other.grad, bool(x._fresh_grad), bool(other._fresh_grad)


def views_and_copies_are_recorded():
    x = _variable([[1, 2], [3, 4]])
    with ag.record():
        filled = nd.zeros(2)
        filled[:] = x[1]
        y = (
            x.reshape(-1)[::-2] * x[:, 0]
            + x[[0, 0], [1, 1]]
            + filled * x.T[0].astype("float64").astype("float32")
        )
        y = y.copyto(mx.cpu(1)) + nd.array(x)[0]
    y.backward()
    return y, x.grad


def backward_reads_current_values():
    x, scale = _variable(), nd.ones(3)
    with ag.record():
        y = x * x * scale
    y.backward(retain_graph=True)
    first = x.grad.copy()
    scale *= 3
    y.backward()
    return first, x.grad


def several_heads_and_outputs():
    x = _variable([1, 2, 3, 4])
    with ag.record():
        left, right = x.split(2, axis=0)
        heads = [left * right, right.sum()]
    ag.backward(heads, [nd.array([1, 10]), None])
    return x.grad


def second_order():
    x = _variable()
    with ag.record():
        (slope,) = ag.grad(nd.sin(x), x, create_graph=True)
    slope.backward()
    return slope, x.grad


def misuse_is_refused():
    def recorded(action):
        x = _variable()
        with ag.record():
            return action(x, x * 2)

    actions = [
        lambda x, y: y.__iadd__(1),
        lambda x, y: x.__imul__(2),
        lambda x, y: y.__setitem__(0, 1),
        lambda x, y: (y.backward(), y.backward()),
        lambda x, y: (nd.ones(1) * 2).backward(),
        lambda x, y: ag.grad(y, [nd.ones(3)]),
        lambda x, y: nd.ones(3).__iadd__(1),
    ]
    return [refusal(recorded, action) for action in actions]


def modes_nest():
    seen = []
    for outer in (ag.record, ag.pause, ag.train_mode):
        for inner in (ag.pause, ag.predict_mode, lambda: ag.record(False)):
            with outer():
                with inner():
                    seen.append((ag.is_recording(), ag.is_training()))
                seen.append((ag.is_recording(), ag.is_training()))
    return seen


def own_gradient():
    class Product(ag.Function):
        def forward(self, a, b):
            self.save_for_backward(a, b)
            return a * b, a + 0

        def backward(self, first, second):
            a, b = self.saved_tensors
            return first * b * 10 + second, first * a

    a, b = _variable(), _variable([4, 5, 6])
    with ag.record():
        y = Product()(a * 2, b)[0]
    y.backward()
    return y, a.grad, b.grad


def history_as_a_symbol():
    x, constant = _variable([[1, 2], [3, 4]]), nd.ones(2)
    with ag.record():
        y = nd.exp(x[1]) * constant + constant
    symbol = ag.get_symbol(y)
    return len(symbol.list_arguments()), symbol.bind(mx.cpu(), [x * 0, constant * 3]).forward()

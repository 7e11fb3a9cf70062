"""Control flow where it goes beyond MXNet, and on damaged graphs."""

import json

import mxnet as mx
import pytest

x, w = mx.sym.var("x"), mx.sym.var("w")


def doubling(F, start):
    return F.contrib.while_loop(lambda v: v < 3, lambda v: (v + 1, [v * 2]), [start], 4)


def test_unused_rows_are_zeros():
    start = mx.nd.ones(1)
    for rows in (doubling(mx.nd, start)[0], doubling(mx.sym, x)[0].eval(x=start)[0]):
        assert rows.asnumpy().tolist() == [[2], [3], [0], [0]]


def test_a_recorded_cached_while_loop():
    start = mx.nd.ones(1)
    start.attach_grad()
    with mx.autograd.record():
        rows = mx.nd.CachedOp(doubling(mx.sym, x)[0])(start)
    rows.backward()
    assert start.grad.asscalar() == 3


def test_branches_that_agree_give_their_shape():
    def dense():
        return mx.sym.FullyConnected(x, w, no_bias=True, num_hidden=3)

    net = mx.sym.contrib.cond(x.sum() > 0, dense, lambda: x)
    assert net.infer_shape(x=(2, 3))[:2] == ([(2, 3), (3, 3)], [(2, 3)])
    assert net.infer_shape_partial(x=(2, 5))[:2] == ([(2, 5), (3, 5)], [()])


def test_a_branch_that_is_not_taken_need_not_fit():
    net = mx.sym.contrib.cond(x.sum() > 0, lambda: x * 2, lambda: x + w)
    assert net.eval(x=mx.nd.ones(1), w=mx.nd.ones(2))[0].asscalar() == 2
    with pytest.raises(mx.MXNetError, match="elemwise_add"):
        net.eval(x=-mx.nd.ones(1), w=mx.nd.ones(2))


def test_a_variable_made_in_a_body_is_one_argument():
    made = []

    def body(item, state):
        made.append(mx.sym.var("inner"))
        return item * made[0], state

    assert (mx.sym.contrib.foreach(body, x, w)[1] + made[0]).list_arguments() == ["x", "w", "inner"]


def test_statistics_in_a_body_are_updated_at_each_step():
    def body(rows, states):
        return mx.sym.BatchNorm(rows, momentum=0.5, name="norm"), []

    run = mx.sym.contrib.foreach(body, x, [])[0].simple_bind(mx.cpu(), x=(2, 3, 1))
    run.forward(True, x=mx.nd.ones((2, 3, 1)))
    assert run.arg_dict["norm_moving_mean"].asscalar() == 0.75


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda node: node.pop("subgraphs"), "takes 2 subgraph"),
        (lambda node: node["subgraphs"].reverse(), "a subgraph has"),
        (lambda node: node["attrs"].update(func_input_locs="[7]"), "func_input_locs"),
        (lambda node: node["attrs"].update(func_var_locs="[-1]"), "func_var_locs"),
        (lambda node: node["attrs"].update(num_outputs="9"), "num_outputs"),
    ],
)
def test_a_damaged_loop_is_refused(damage, message):
    document = json.loads(doubling(mx.sym, x)[0].tojson())
    damage(document["nodes"][-1])
    with pytest.raises(mx.MXNetError, match=message):
        mx.sym.load_json(json.dumps(document)).eval(x=mx.nd.ones(1))

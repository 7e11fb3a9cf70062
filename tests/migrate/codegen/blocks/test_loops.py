"""An unrolled recurrence becomes a loop."""

import mxnet as mx
import numpy as np
import pytest
import torch

sym, rnn = mx.sym, mx.rnn
X = sym.var("x")


def stacked(*cells):
    stack = rnn.SequentialRNNCell()
    for cell in cells:
        stack.add(cell)
    return stack


def both_ways(kind, prefix):
    return rnn.BidirectionalCell(kind(3, prefix=f"{prefix}l_"), kind(3, prefix=f"{prefix}r_"))


CELLS = {
    "lstm": (lambda: rnn.LSTMCell(3), 1),
    "gru": (lambda: rnn.GRUCell(3), 1),
    "plain": (lambda: rnn.RNNCell(3), 1),
    "stacked": (lambda: stacked(rnn.GRUCell(3), rnn.DropoutCell(0.5), rnn.LSTMCell(3)), 1),
    "residual": (lambda: stacked(rnn.RNNCell(3), rnn.ResidualCell(rnn.GRUCell(3))), 1),
    "both ways": (lambda: both_ways(rnn.LSTMCell, "a"), 2),
    "deep both ways": (
        lambda: stacked(both_ways(rnn.RNNCell, "a"), both_ways(rnn.GRUCell, "b")),
        4,
    ),
}


@pytest.mark.parametrize("steps", [3, 9])
@pytest.mark.parametrize("wanted", ["all", "last", "states"])
@pytest.mark.parametrize("kind", CELLS)
def test_cells(saved, kind, wanted, steps):
    make, loops = CELLS[kind]
    outputs, states = make().unroll(steps, X, merge_outputs=wanted != "last")
    flat = [y for x in states for y in (x if isinstance(x, list) else [x])]
    result = {"all": outputs, "states": sym.Group([outputs[0], *flat])}.get(wanted, outputs[-1])
    checkpoint = saved(result, x=(2, steps, 4))
    checkpoint.convert("--blocks")
    if wanted != "last" or loops == 1:
        assert 1 <= checkpoint.source.count("        for ") <= 2 * loops
        assert checkpoint.source.count("\n") < 45 + 15 * loops


def test_the_loop_takes_any_length(saved):
    cell = rnn.LSTMCell(3, prefix="lstm_")
    checkpoint = saved(cell.unroll(7, X, merge_outputs=True)[0], x=(2, 7, 4))
    model, data = checkpoint.convert("--blocks"), torch.rand(3, 12, 4)
    assert "h, c = self.lstm(step, (h, c))" in checkpoint.source
    cell.reset()
    checkpoint.symbol = cell.unroll(12, X, merge_outputs=True)[0]
    wanted = checkpoint.run(x=data).outputs[0].asnumpy()
    np.testing.assert_allclose(model(data).detach(), wanted, atol=1e-6)


def test_a_length_that_the_graph_relies_on_is_checked(saved):
    outputs = rnn.GRUCell(3).unroll(7, X, merge_outputs=True)[0]
    model = saved(outputs.reshape((-1, 21)), x=(2, 7, 4)).convert("--blocks")
    with pytest.raises(RuntimeError):
        model(torch.rand(2, 14, 4))


def test_a_cell_of_its_own_with_sliced_steps(saved):
    weights = {name: sym.var(name) for name in ("weight", "bias")}
    state = before = sym.var("start")
    outputs = []
    for step in range(6):
        joined = sym.concat(X.slice_axis(1, 2 * step, 2 * step + 2), state)
        i, f, g, o = sym.FullyConnected(joined, num_hidden=12, **weights).split(4)
        new = f.sigmoid() * state + i.sigmoid() * g.tanh()
        outputs.append(o.sigmoid() * (new - state) + before)
        state, before = new, new * 2
    checkpoint = saved(sym.add_n(*outputs), x=(2, 12), start=(2, 3))
    checkpoint.convert("--blocks")
    assert "for t in range(6):" in checkpoint.source
    assert "i, f, g, o = " in checkpoint.source


def test_a_layer_that_is_applied_again_and_again(saved):
    net, weight = X, sym.var("weight")
    for _ in range(5):
        net = (
            net + sym.FullyConnected(net, weight, num_hidden=4, no_bias=True, flatten=False).tanh()
        )
    checkpoint = saved(net, x=(2, 4))
    checkpoint.convert("--blocks")
    assert "for _ in range(5):" in checkpoint.source

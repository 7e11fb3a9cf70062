"""What custom operators report, and graphs whose custom operators are not at hand."""

import json

import mxnet as mx
import pytest

from mxcompat._graph import placeholders
from mxcompat._ops.custom import DEFINITIONS


class Square(mx.operator.CustomOp):
    def forward(self, is_train, req, in_data, out_data, aux):
        if in_data[0].min() < 0:
            raise KeyError("negative")
        self.assign(out_data[0], req[0], in_data[0] ** 2)

    def backward(self, req, out_grad, in_data, out_data, in_grad, aux):
        self.assign(in_grad[0], req[0], 2 * in_data[0] * out_grad[0])


@mx.operator.register("square_of_positives")
class SquareProp(mx.operator.CustomOpProp):
    def create_operator(self, ctx, in_shapes, in_dtypes):
        return Square()


@pytest.fixture
def orphaned_graph():
    @mx.operator.register("orphan")
    class Orphan(mx.operator.CustomOpProp):
        def __init__(self, size):
            super().__init__()

        def list_outputs(self):
            return ["first", "second", "third"]

        def list_auxiliary_states(self):
            return ["count"]

    text = mx.sym.Custom(mx.sym.var("x"), op_type="orphan", size=3, name="node")[1].tojson()
    del DEFINITIONS["orphan"]
    return text


def test_an_unregistered_type_is_named(orphaned_graph):
    with pytest.raises(mx.MXNetError, match=r"node.*register\('orphan'\)"):
        mx.sym.load_json(orphaned_graph)


@pytest.mark.parametrize(("row_pointers", "outputs"), [(True, 3), (False, 2)])
def test_a_stand_in_has_what_the_file_shows(orphaned_graph, row_pointers, outputs):
    document = json.loads(orphaned_graph)
    if not row_pointers:
        del document["node_row_ptr"]
    graph = placeholders.from_json(json.dumps(document))
    call = graph.outputs[0].node.call
    assert [node.name for node in graph.auxiliary] == ["node_count"]
    assert (len(call.output_names), call.params.options) == (outputs, {"size": "3"})
    with pytest.raises(mx.MXNetError, match="orphan"):
        mx.sym.load_json(orphaned_graph)


def test_a_failure_names_the_operator_and_restores_the_modes():
    with mx.autograd.record():
        with pytest.raises(mx.MXNetError, match=r"forward.*square_of_positives.*KeyError"):
            mx.nd.Custom(mx.nd.array([-1]), op_type="square_of_positives")
        assert mx.autograd.is_recording()


def test_a_second_order_gradient_is_refused():
    x = mx.nd.array([3])
    x.attach_grad()
    with mx.autograd.record():
        y = mx.nd.Custom(x, op_type="square_of_positives")
        [slope] = mx.autograd.grad(y, [x], create_graph=True)
    assert slope.asscalar() == 6
    with pytest.raises(mx.MXNetError, match="second-order"):
        slope.backward()


def test_it_runs_inside_a_loop():
    def body(item, state):
        return [], mx.sym.Custom(state, op_type="square_of_positives") + item

    last = mx.sym.contrib.foreach(body, mx.sym.var("items"), mx.sym.var("start"))[1]
    arguments = {"items": mx.nd.array([1, 0]), "start": mx.nd.array([2])}
    run = last.bind(mx.cpu(), arguments, {"start": mx.nd.zeros(1)})
    assert run.forward(True)[0].asscalar() == 25
    run.backward()
    assert run.grad_dict["start"].asscalar() == 40


@pytest.mark.parametrize("base", [mx.operator.NumpyOp, mx.operator.NDArrayOp])
def test_python_op_with_several_inputs_and_outputs(base):
    class Scaling(base):
        def list_arguments(self):
            return ["data", "scale"]

        def list_outputs(self):
            return ["scaled", "total"]

        def infer_shape(self, in_shape):
            return [in_shape[0], [1]], [in_shape[0], [1]]

        def forward(self, in_data, out_data):
            out_data[0][:], out_data[1][:] = in_data[0] * in_data[1], in_data[0].sum()

        def backward(self, out_grad, in_data, out_data, in_grad):
            in_grad[0][:] = out_grad[0] * in_data[1] + out_grad[1]
            in_grad[1][:] = (out_grad[0] * in_data[0]).sum()

    with pytest.warns(UserWarning, match="deprecated"):
        net = Scaling()(data=mx.sym.var("x"), name="it")
    assert net.list_outputs() == ["it_scaled", "it_total"]
    executor = net.simple_bind(mx.cpu(), x=(2,))
    executor.forward(True, x=mx.nd.array([1, 2]), it_scale=mx.nd.array([3]))
    executor.backward()
    found = [x.asnumpy().tolist() for x in executor.outputs + executor.grad_arrays]
    assert found == [[3, 6], [3], [4, 4], [3]]

"""General operators in uses that no `Case` expresses: `out=`, and inference from few shapes."""

import mxnet as mx
import numpy as np

nd, sym = mx.nd, mx.sym


def _grid():
    return nd.arange(6).reshape(2, 3)


def set_value_fills_its_output():
    arrays = [nd.zeros((2, 1), dtype=dtype) for dtype in ("float32", "int32")]
    return [nd._internal._set_value(2.5, out=array) for array in arrays]


def copyto_writes_to_another_context():
    copy = nd._internal._copyto(_grid(), out=nd.zeros((2, 3), mx.cpu(1)))
    return copy, str(copy.context)


def cross_device_copy_in_a_graph():
    text = sym.identity(sym.var("x")).tojson().replace('"_copy"', '"_CrossDeviceCopy"')
    graph = sym.load_json(text)
    return graph.infer_shape(x=(2, 3))


def cross_device_copy_between_groups():
    with mx.AttrScope(ctx_group="first"):
        doubled = sym.var("x") * 2
    with mx.AttrScope(ctx_group="second"):
        text = sym.identity(doubled).tojson().replace('"_copy"', '"_CrossDeviceCopy"')
    groups = {"first": mx.cpu(0), "second": mx.cpu(1)}
    return sym.load_json(text).bind(mx.cpu(), {"x": _grid()}, group2ctx=groups).forward()


def onehot_encode_overwrites_its_output():
    return nd.onehot_encode(nd.array([2, 0]), _grid())


def fill_one_element_of_each_row():
    return nd.fill_element_0index(_grid(), nd.array([-1, -2]), nd.array([2, 0]))


def scatter_set_keeps_the_other_elements():
    grid, indices = _grid(), nd.array([[1, 0], [0, 2]])
    nd._internal._scatter_set_nd(grid, nd.array([-1, -2]), indices, shape=(2, 3), out=grid)
    return grid


def square_sum():
    return nd._internal._square_sum(_grid().tostype("row_sparse"), axis=1)


def zeros_take_the_dtype_of_their_neighbour():
    graph = sym._internal._zeros_without_dtype(shape=(0, 3)) + sym.var("x")
    return graph.eval(x=_grid().astype("float64"))


def range_takes_the_length_of_its_neighbour():
    ranges = [sym.arange(start, step=step, infer_range=True) for start, step in ((0, 1), (2, 0.1))]
    return [(values + sym.var("x")).eval(x=nd.zeros(3)) for values in ranges]


def unknown_batch_size_passes_through():
    x = sym.var("x", shape=(0, 4, 2))
    graphs = [
        sym.transpose(x, (2, 0, 1)),
        sym.swapaxes(x, 0, 1),
        sym.concat(x, x, dim=2),
        sym.split(x, 2, axis=1),
        sym.split(x, 2, axis=2, squeeze_axis=True),
        sym.slice(x, (None, 1), (None, 3)),
        sym.repeat(x, 2, axis=1),
        sym.SequenceLast(x, axis=1),
        sym.batch_dot(x, x, transpose_b=True),
    ]
    return [graph.infer_shape_partial()[1] for graph in graphs]


def inputs_follow_from_outputs():
    x, y = sym.var("x"), sym.var("y", shape=(2, 3))
    graphs = [
        sym.transpose(x, (1, 0)),
        sym.concat(sym.var("x", shape=(0, 1)), sym.var("z", shape=(0, 2))),
        sym.split(sym.var("x", shape=(0, 6)), 2)[0],
        sym.where(sym.var("c", shape=(2, 3)), sym.var("x", shape=(0, 3)), sym.var("z")),
        sym.linalg.trmm(sym.var("a"), x),
        sym.add_n(x, sym.var("z")),
    ]
    return [(graph + y).infer_shape()[0] for graph in graphs]


def recurrent_weights_follow_from_their_total():
    weights = [sym.var(name, shape=(2, 0)).reshape(-1) for name in ("forward", "backward")]
    packed = sym._internal._rnn_param_concat(*weights, sym.var("bias", shape=(4,)), dim=0)
    return (packed + sym.var("total", shape=(16,))).infer_shape()[0]


def positions_may_be_left_out_of_a_binding():
    graph = sym.SequenceMask(sym.var("x"), sym.var("lengths"), use_sequence_length=True)
    types = graph.infer_type(x="float16")[0]
    return graph.infer_shape(x=(5, 3))[0], [np.dtype(dtype).name for dtype in types]


def empty_results_in_numpy_shape_mode():
    with mx.np_shape():
        empty = nd.ones((2, 0))
        results = [
            nd.concat(empty, _grid(), dim=1),
            nd.slice(_grid(), (1,), (1,)),
            nd.transpose(empty),
        ]
        return [result.asnumpy() for result in results]

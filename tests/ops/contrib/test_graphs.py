"""What a recording cannot show of DGL's operators: chance, MXNet's faults, and refusals."""

import mxnet as mx
import numpy as np
import pytest

from mxcompat import migrate

contrib = mx.nd.contrib
#: Every vertex has an edge to each other one. The ids do not rise with the columns.
EDGES = (np.random.RandomState(0).permutation(25).reshape(5, 5) + 100) * (1 - np.eye(5, dtype=int))
GRAPH = mx.nd.array(EDGES, dtype="int64").tostype("csr")


def ids(*values):
    return mx.nd.array(values, dtype="int64")


@pytest.mark.parametrize("weights", [None, [0, 1, 2, 5]])
def test_each_vertex_draws_its_own_neighbours_by_weight(weights):
    mx.random.seed(0)
    size = 1000
    parts = np.arange(4 * size), np.tile(np.arange(4), size), np.arange(size + 1) * 4
    graph = mx.nd.sparse.csr_matrix(parts, shape=(size, size), dtype="int64")
    seeds, options = ids(*range(size)), {"num_neighbor": 1, "max_num_vertices": size + 1}
    if weights:
        inputs = graph, mx.nd.array(np.resize(weights, size)), seeds
        outputs = contrib.dgl_csr_neighbor_non_uniform_sample(*inputs, **options)
    else:
        outputs = contrib.dgl_csr_neighbor_uniform_sample(graph, seeds, **options)
    shares, wanted = np.bincount(outputs[1].indices.asnumpy()) / size, np.array(weights or [1] * 4)
    np.testing.assert_allclose(shares, wanted / wanted.sum(), atol=0.06)


def test_edges_keep_their_ids_through_sampling_and_compacting():
    vertices, edges, chances, layers = contrib.dgl_csr_neighbor_non_uniform_sample(
        GRAPH, mx.nd.ones(5), ids(3), num_neighbor=2, max_num_vertices=5
    )
    found = vertices.asnumpy()[:3]
    assert vertices.asnumpy()[3:].tolist() == [-1, -1, 3]
    assert layers.asnumpy().tolist() == [*(found != 3), -1, -1]
    assert chances.asnumpy().tolist() == [1, 1, 1, 0, 0]
    numbered, named = contrib.dgl_graph_compact(edges, vertices, graph_sizes=3, return_mapping=True)
    assert numbered.data.asnumpy().tolist() == [0, 1]
    wanted = EDGES[np.ix_(found, found)] * (found == 3)[:, None]
    np.testing.assert_array_equal(named.asnumpy(), wanted)


def test_a_search_that_runs_out_of_room_says_so():
    with pytest.warns(UserWarning, match="max_num_vertices=2"):
        vertices, edges, _ = contrib.dgl_csr_neighbor_uniform_sample(
            GRAPH, ids(0), num_hops=2, num_neighbor=4, max_num_vertices=2
        )
    with pytest.raises(mx.MXNetError, match="not sampled"):
        contrib.dgl_graph_compact(edges, vertices, graph_sizes=2, return_mapping=False)


def _bound_sampler():
    net = mx.sym.contrib.dgl_csr_neighbor_uniform_sample(mx.sym.var("g"), mx.sym.var("s"))
    return net.bind(mx.cpu(), [GRAPH, ids(0)])


REFUSED = {
    "must have csr storage": lambda: contrib.dgl_adjacency(GRAPH.tostype("default")),
    "no vertex 5": lambda: contrib.edge_id(GRAPH, ids(5), ids(0)),
    "no vertex -1": lambda: contrib.dgl_csr_neighbor_uniform_sample(GRAPH, ids(-1)),
    "must be sorted": lambda: contrib.dgl_subgraph(GRAPH, ids(2, 1), return_mapping=False),
    "2 seeds are more": lambda: contrib.dgl_csr_neighbor_uniform_sample(
        GRAPH, ids(0, 1), max_num_vertices=1
    ),
    "num_args must be at least 2": lambda: contrib.dgl_subgraph(GRAPH, return_mapping=False),
    "only on arrays": _bound_sampler,
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    with pytest.raises(mx.MXNetError, match=message):
        REFUSED[message]()


def test_the_converter_names_them(tmp_path):
    mx.sym.contrib.dgl_adjacency(mx.sym.var("g")).save(tmp_path / "net-symbol.json")
    mx.nd.save(tmp_path / "net-0000.params", {})
    with pytest.raises(mx.MXNetError, match="_contrib_dgl_adjacency needs csr arrays"):
        migrate.convert(tmp_path / "net", folder=tmp_path / "out", inputs={"g": (3, 3)})

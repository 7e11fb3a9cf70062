"""DGL's operators on CSR graphs. The samplers are given no choice, so they are not random."""

import mxnet as mx
import numpy as np

from parity.recordings import refusal
from parity.sparse_samples import parts

_SAMPLERS = [f"dgl_csr_neighbor_{kind}_sample" for kind in ("uniform", "non_uniform")]

contrib = mx.nd.contrib
NEIGHBOURS = [[2, 5], [0, 1, 6], [3], [], [1, 2, 7], [0, 4], [7], [3, 6]]
WEIGHTS = [0.5, 0.25, 1, 2, 0.125, 3, 4, 0.75]


def _ids(values):
    return mx.nd.array(values, dtype="int64")


def _graph(dtype="int64"):
    """Its edges are numbered downwards, to 0."""
    columns, starts = [x for row in NEIGHBOURS for x in row], np.cumsum([0, *map(len, NEIGHBOURS)])
    edges = np.arange(len(columns))[::-1].astype(dtype)
    return mx.nd.sparse.csr_matrix((edges, columns, starts), shape=(8, 8), dtype=dtype)


def adjacency():
    return parts(contrib.dgl_adjacency(_graph())), refusal(contrib.dgl_adjacency, _graph("float32"))


def edge_ids():
    u, v = [0, 0, 7, 3, 1, 1], [5, 1, 6, 3, 1, 9]
    twice = mx.nd.sparse.csr_matrix(([4, 5, 6], [2, 0, 2], [0, 3]), shape=(1, 3), dtype="int32")
    return [
        contrib.edge_id(_graph(), _ids(u), _ids(v)),
        contrib.edge_id(_graph("float32"), mx.nd.array(u), mx.nd.array(v)),
        contrib.edge_id(twice, _ids([0, 0, 0]), _ids([2, 0, 1])),
        refusal(contrib.edge_id, _graph(), _ids(u), _ids(v[1:])),
        refusal(contrib.edge_id, _graph().tostype("default"), _ids(u), _ids(v)),
    ]


def subgraphs():
    sets = _ids([0, 1, 2, 5]), _ids([3, 6, 6, 7]), _ids([3])
    return [
        parts(contrib.dgl_subgraph(_graph(), sets[0], return_mapping=False)),
        [parts(x) for x in contrib.dgl_subgraph(_graph(), *sets, return_mapping=True)],
        refusal(contrib.dgl_subgraph, _graph(), mx.nd.array([0, 1]), return_mapping=False),
    ]


def _sample(vertices, edges, *by_vertex):
    """MXNet leaves the unused places unset."""
    count = int(vertices[-1].asscalar())
    return [vertices.shape, parts(edges), *(x[:count] for x in (vertices, *by_vertex))]


def uniform_samples():
    seen = {}
    for seeds in ([0], [4, 0, 4], [3], [1, 6]):
        for hops, room in ((0, 4), (1, 9), (2, 3), (2, 5), (3, 6), (9, 9)):
            sample = contrib.dgl_csr_neighbor_uniform_sample(
                _graph(), _ids(seeds), num_hops=hops, num_neighbor=3, max_num_vertices=room
            )
            seen[f"{seeds} {hops} {room}"] = _sample(*sample)
    return seen


def weighted_samples_of_two_seed_arrays():
    inputs = _graph(), mx.nd.array(WEIGHTS), _ids([5]), _ids([6, 2])
    outputs = contrib.dgl_csr_neighbor_non_uniform_sample(
        *inputs, num_hops=2, num_neighbor=3, max_num_vertices=7
    )
    return _sample(*outputs[::2]), _sample(*outputs[1::2])


def compacted_samples():
    outputs = contrib.dgl_csr_neighbor_uniform_sample(
        _graph(), _ids([5]), _ids([6]), num_hops=2, num_neighbor=3, max_num_vertices=8
    )
    sizes = [int(x[-1].asscalar()) for x in outputs[:2]]
    inputs = *outputs[2:4], *outputs[:2]
    found = contrib.dgl_graph_compact(*inputs, graph_sizes=sizes, return_mapping=False)
    return [parts(x) for x in found]


def graphs_of_symbols():
    graph, u, v = mx.sym.var("graph", stype="csr"), mx.sym.var("u"), mx.sym.var("v")
    part = mx.sym.contrib.dgl_subgraph(graph, u, return_mapping=True, name="part")
    found = mx.sym.contrib.edge_id(part[1], v, v, name="found")
    net = mx.sym.Group([part, mx.sym.contrib.dgl_adjacency(part[0], name="ones"), found])
    arrays = {"graph": _graph(), "u": _ids([0, 1, 5]), "v": _ids([1, 2])}
    outputs = mx.sym.load_json(net.tojson()).bind(mx.cpu(), arrays, grad_req="null").forward()
    sampler = mx.sym.contrib.dgl_csr_neighbor_non_uniform_sample(graph, v, u, name="sample")
    return [
        net.list_outputs(),
        [parts(x) for x in outputs],
        sampler.list_outputs(),
        sampler.infer_shape(graph=(8, 8), v=(8,), u=(2,)),
    ]

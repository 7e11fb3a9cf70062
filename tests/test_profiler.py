"""The profiler counts what runs while it is on, and changes no result."""

import json

import mxnet as mx
import pytest


@pytest.fixture
def trace(tmp_path):
    path = tmp_path / "trace.json"
    mx.profiler.set_config(filename=path, aggregate_stats=True)
    yield path
    mx.profiler.dump()
    mx.profiler.dumps(reset=True)


def counts():
    rows = json.loads(mx.profiler.dumps(format="json"))["Time"]["operator"]
    return {name: row["Count"] for name, row in rows.items()}


def test_arrays_and_earlier_executors_are_traced(trace):
    x = mx.nd.ones(2)
    run = mx.sym.var("x").exp().bind(mx.cpu(), [x], [mx.nd.zeros(2)])
    mx.profiler.set_state("run")
    x.sqrt().sqrt()
    run.forward(True)
    run.backward()
    mx.profiler.pause()
    x.sqrt()
    mx.profiler.resume()
    mx.profiler.dump()
    x.sqrt()
    assert counts() == {"sqrt": 2, "exp": 1, "_backward_exp": 1}
    events = json.loads(trace.read_text())["traceEvents"]
    assert [event["name"] for event in events] == ["sqrt", "sqrt", "exp", "_backward_exp"]
    assert "_backward_exp" in mx.profiler.dumps()


def test_a_sparse_graph_is_traced(trace):
    net = mx.sym.dot(mx.sym.var("x", stype="csr"), mx.sym.var("w"))
    run = net.bind(mx.cpu(), [mx.nd.array([[0, 2]]).tostype("csr"), mx.nd.ones((2, 1))])
    mx.profiler.set_state("run")
    run.forward()
    assert counts() == {"dot": 1}
    assert run.outputs[0].asscalar() == 2


def test_entries_of_your_own(trace):
    mx.profiler.set_state("run")
    domain = mx.profiler.Domain("mine")
    task, counter = domain.new_task("task"), domain.new_counter("counter", 5)
    task.start()
    counter -= 2
    task.stop()
    domain.new_marker("marker").mark()
    mx.profiler.set_state("stop")
    events = json.loads(trace.read_text())["traceEvents"]
    assert [(event["ph"], event.get("args")) for event in events] == [
        ("C", {"counter": 5}),
        ("C", {"counter": 3}),
        ("X", None),
        ("i", None),
    ]


@pytest.mark.parametrize("setting", [{"colour": 1}, {"profile_process": "server"}])
def test_bad_settings(setting):
    with pytest.raises(mx.MXNetError, match=r"colour|server"):
        mx.profiler.set_config(**setting)

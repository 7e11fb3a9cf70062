"""The C functions called through `mxnet.base._LIB`, and what we do where MXNet would crash."""

import ctypes
import gc
import itertools
import json
import weakref
from ctypes import byref, c_int, c_uint, c_void_p

import numpy as np
import pytest

import mxcompat as mx
from mxcompat import base
from mxcompat._core import handles
from mxcompat.base import _LIB, c_array, c_handle_array, c_str, c_str_array, check_call
from mxcompat.capi import FUNCTIONS, operators


def made(function, *arguments):
    handle = c_void_p()
    check_call(function(*arguments, byref(handle)))
    return handle


def created(*shape):
    return made(_LIB.MXNDArrayCreate, c_array(c_uint, shape), len(shape), 1, 0, 0)


def test_handles_pass_both_ways():
    parent = mx.nd.arange(6).reshape(3, 2)
    view = mx.nd.NDArray(made(_LIB.MXNDArraySlice, parent.handle, c_uint(1), c_uint(3)))
    view[:] = 9
    assert parent.asnumpy().tolist() == [[0, 1], [9, 9], [9, 9]]

    members = c_handle_array(symbols := [mx.sym.var("a"), mx.sym.var("b") + 1])
    group = mx.sym.Symbol(made(_LIB.MXSymbolCreateGroup, len(symbols), members))
    assert group.list_arguments() == ["a", "b"]

    executor = symbols[1].bind(mx.cpu(), [mx.nd.ones(1)])
    check_call(_LIB.MXExecutorForward(executor.handle, 0))
    assert executor.outputs[0].asscalar() == 2


def test_a_handle_ends_with_the_object_that_took_it_over():
    handle = created(2)
    array = mx.nd.NDArray(handle)
    assert array.handle.value == handle.value
    del array
    assert _LIB.MXNDArrayWaitToRead(handle) == -1


def test_bad_handles_are_named():
    freed, symbol = created(1), mx.sym.var("x")
    check_call(_LIB.MXNDArrayFree(freed))
    for handle, message in [
        (freed, "was freed"),
        (None, "is null"),
        (c_void_p(12345), "never existed"),
        (symbol.handle, "of kind Symbol, not NDArray"),
    ]:
        with pytest.raises(mx.MXNetError, match=f"MXNDArrayWaitToRead: .*{message}"):
            check_call(_LIB.MXNDArrayWaitToRead(handle))
    assert _LIB.MXNDArrayFree(freed) == _LIB.MXNDArrayFree(symbol.handle) == -1
    assert _LIB.MXSymbolGetNumOutputs(symbol.handle, byref(c_uint())) == 0


def test_null_arguments_never_crash(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # One of the functions writes a trace.
    changes_the_process = {"MXRandomSeed", "MXSetIsNumpyShape", "MXSetNumOMPThreads"}
    for name in FUNCTIONS.keys() - changes_the_process:
        function = FUNCTIONS[name]
        if function(*[None] * len(function.parameters)):
            assert f"MXNetError: {name}: ".encode() in _LIB.MXGetLastError()
    with pytest.raises(mx.MXNetError, match="out is a null pointer"):
        check_call(_LIB.MXNDArrayCreateNone(None))
    with pytest.raises(mx.MXNetError, match="no buffer of 8 bytes"):
        check_call(_LIB.MXNDArraySyncCopyToCPU(created(2), None, 2))


def test_what_is_unsupported_says_why():
    refused = {name: x.refusal for name, x in FUNCTIONS.items() if x.refusal}
    assert "MXRtcCreate" in refused
    for name, reason in refused.items():
        assert getattr(_LIB, name)(1, 2, 3) == -1
        assert name in (message := _LIB.MXGetLastError().decode()) and reason in message
    assert not hasattr(_LIB, "MXNoSuchFunction")


def test_operators_that_exist_only_by_name_cannot_be_used():
    for name in operators._ABSENT:
        creator = made(_LIB.NNGetOpHandle, c_str(name))
        with pytest.raises(mx.MXNetError, match=f"{name} .* not support"):
            made(_LIB.MXSymbolCreateAtomicSymbol, creator, 0, None, None)


def test_freeing_leaves_nothing_behind():
    def churn(rounds):
        for _ in range(rounds):
            check_call(_LIB.MXNDArrayFree(created(4)))
        gc.collect()
        return len(gc.get_objects()), len(handles._owned)

    before, after = churn(10), churn(2000)
    assert after[0] - before[0] < 50 and after[1] == before[1]
    handle = created(4)
    storage = weakref.ref(handles.resolve(handle, mx.nd.NDArray)._data)
    check_call(_LIB.MXNDArrayFree(handle))
    assert storage() is None


def test_ordinary_memory_is_shared_as_a_copy():
    array, pid, descriptor = mx.nd.arange(4), c_int(), c_int()
    check_call(_LIB.MXNDArrayGetSharedMemHandle(array.handle, byref(pid), byref(descriptor)))
    attach = _LIB.MXNDArrayCreateFromSharedMem, pid, descriptor
    array += 1
    copy = mx.nd.NDArray(made(*attach, c_array(c_uint, [2, 2]), 2, 0))
    assert copy.asnumpy().tolist() == [[0, 1], [2, 3]]
    with pytest.raises(mx.MXNetError, match="needs 400000 bytes"):
        made(*attach, c_array(c_uint, [100_000]), 1, 0)


def test_a_capsule_can_be_unwrapped_by_hand():
    array = mx.nd.arange(3)
    capsule = ctypes.py_object(array.to_dlpack_for_read())
    address = ctypes.pythonapi.PyCapsule_GetPointer(capsule, c_str("dltensor"))
    view = mx.nd.NDArray(made(_LIB.MXNDArrayFromDLPack, address))
    ctypes.pythonapi.PyCapsule_SetDestructor(capsule, None)
    array += 1
    assert view.asnumpy().tolist() == [1, 2, 3]


def test_a_control_dependency_cannot_close_a_cycle():
    first = mx.sym.relu(mx.sym.var("x"))
    second = mx.sym.relu(first)
    with pytest.raises(mx.MXNetError, match="after itself"):
        check_call(_LIB.NNAddControlDeps(first.handle, second.handle))


def test_cutting_a_subgraph():
    outside = mx.sym.relu(mx.sym.var("x"), name="outside")
    with mx.AttrScope(__subgraph_name__="body"):
        inside = mx.sym.tanh(outside)
    found, count = ctypes.POINTER(c_void_p)(), c_int()
    check_call(_LIB.MXSymbolCutSubgraph(inside.handle, byref(found), byref(count)))
    assert [mx.sym.Symbol(found[i]).name for i in range(count.value)] == ["outside"]
    assert inside.list_arguments() == ["outside_output"]


class TestPredictors:
    @pytest.fixture
    def checkpoint(self, tmp_path):
        """The arguments that create a predictor of `x * w + b`, whose `b` was not saved."""
        x, w, b = map(mx.sym.var, "xwb")
        mx.nd.save(tmp_path / "w", {"arg:w": mx.nd.array([2, 3])})
        weights = (tmp_path / "w").read_bytes()
        shapes = c_str_array("x"), c_array(c_uint, [0, 1]), c_array(c_uint, [2])
        graph = mx.sym.Group([x * w + b, mx.sym.cast(x, "int32")]).tojson()
        return c_str(graph), weights, len(weights), 1, 0, 1, *shapes

    def test_each_thread_has_inputs_of_its_own(self, checkpoint):
        predictors, out = (c_void_p * 2)(), np.zeros(2, "float32")
        check_call(_LIB.MXPredCreateMultiThread(*checkpoint, 2, predictors))
        for number, key in itertools.product(range(2), (b"x", b"b")):
            values = c_array(ctypes.c_float, [number + 1] * 2)
            check_call(_LIB.MXPredSetInput(predictors[number], key, values, 2))
        for predictor, wanted in zip(predictors, ([3, 4], [6, 8]), strict=True):
            check_call(_LIB.MXPredForward(predictor))
            check_call(_LIB.MXPredGetOutput(predictor, 0, out.ctypes.data, 2))
            assert out.tolist() == wanted

    def test_an_output_outlasts_the_input_that_it_is_a_view_of(self, checkpoint):
        graph = c_str(mx.sym.reshape(mx.sym.var("x"), (1, 2)).tojson())
        predictor, out = made(_LIB.MXPredCreate, graph, *checkpoint[1:]), np.zeros(2, "float32")
        check_call(_LIB.MXPredSetInput(predictor, b"x", c_array(ctypes.c_float, [1, 2]), 2))
        check_call(_LIB.MXPredForward(predictor))
        check_call(_LIB.MXPredSetInput(predictor, b"x", c_array(ctypes.c_float, [3, 4]), 2))
        check_call(_LIB.MXPredGetOutput(predictor, 0, out.ctypes.data, 2))
        assert out.tolist() == [1, 2]

    def test_a_missing_weight_is_reported(self, checkpoint):
        with pytest.warns(UserWarning, match="neither loaded nor set.*: b$"):
            check_call(_LIB.MXPredForward(made(_LIB.MXPredCreate, *checkpoint)))

    def test_the_dtype_is_written_where_the_header_says(self, checkpoint):
        flags = c_array(c_int, [-5, -5])
        check_call(_LIB.MXPredGetOutputType(made(_LIB.MXPredCreate, *checkpoint), 1, flags))
        assert flags[:] == [4, -5]


def test_profiling(tmp_path):
    keys = c_str_array(["filename", "aggregate_stats"])
    check_call(_LIB.MXSetProfilerConfig(2, keys, c_str_array([str(tmp_path / "trace"), "1"])))
    check_call(_LIB.MXSetProfilerState(1))
    try:
        domain = made(_LIB.MXProfileCreateDomain, b"mine")
        task = made(_LIB.MXProfileCreateTask, domain, b"task")
        counter = made(_LIB.MXProfileCreateCounter, domain, b"count")
        check_call(_LIB.MXProfileDurationStart(task))
        check_call(_LIB.MXProfileSetCounter(counter, 5))
        check_call(_LIB.MXProfilePause(1))
        check_call(_LIB.MXProfileSetMarker(domain, b"unseen", None))
        check_call(_LIB.MXProfilePause(0))
        check_call(_LIB.MXProfileAdjustCounter(counter, -2))
        check_call(_LIB.MXProfileDurationStop(task))
        assert _LIB.MXProfileDurationStart(counter) == -1
        check_call(_LIB.MXProfileDestroyHandle(task))
        text = ctypes.c_char_p()
        check_call(_LIB.MXAggregateProfileStatsPrintEx(byref(text), 1, 1, 0, 0))
    finally:
        check_call(_LIB.MXDumpProfile(1))
        check_call(_LIB.MXSetProfilerConfig(0, None, None))
    assert json.loads(text.value)["Time"]["mine"]["task"]["Count"] == 1
    events = json.loads((tmp_path / "trace").read_text())["traceEvents"]
    assert [x.get("args", x["name"]) for x in events] == [{"count": 5}, {"count": 3}, "task"]


def test_a_conflict_of_shapes_has_the_phrase_that_bindings_look_for():
    net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=3, name="fc")
    with pytest.raises(mx.MXNetError, match="Shape inconsistent"):
        net.infer_shape(data=(2, 4), fc_weight=(1, 4))


def test_class_properties():
    class Scope(base.with_metaclass(base._MXClassPropertyMetaClass, object)):
        held = 1

        @base.classproperty
        def current(cls):
            return cls.held

        @current.setter
        def current(cls, value):
            cls.held = value

    Scope.current = 5
    assert (Scope.held, Scope.current, Scope().current) == (5, 5, 5)

"""cpp.Operator, cpp.Symbol and cpp.Executor."""

import numpy as np
import pytest

import mxcompat as mx
from mxcompat.cpp import Context, NDArray, Operator, OpReqType, Shape, Symbol

CPU = Context.cpu()


def array(values):
    return NDArray(values, np.shape(values), CPU)


def flat(values):
    return values.SyncCopyToCPU([])


def layer(name="fc"):
    operator = Operator("FullyConnected").SetParam("num_hidden", 2).SetInput("data", Symbol("data"))
    return operator.SetInput("bias", Symbol()).CreateSymbol(name)


def test_arguments_by_position_and_by_name():
    a, b = array([5, 7]), array([1, 2])
    assert flat(Operator("clip")(a, 0, 6).Invoke()[0]) == [5, 6]
    assert flat(Operator("concat")([a, b]).SetParam("dim", 0).Invoke()[0]) == [5, 7, 1, 2]
    assert Operator("Reshape")(a, Shape(2, 1)).Invoke()[0].GetShape() == [2, 1]
    assert flat(Operator("_minus").SetInput("rhs", b).SetInput("lhs", a).Invoke()[0]) == [4, 5]
    outputs = []
    Operator("split")(a).SetParam("num_outputs", 2).SetParam("axis", 0).Invoke(outputs)
    assert list(map(flat, outputs)) == [[5], [7]]
    Operator("_set_value")(3).Invoke(b)
    assert flat(b) == [3, 3]


def test_misuse_is_raised():
    a = array([1])
    for message, bad in {
        "not known": lambda: Operator("no_such_operator"),
        "not a parameter": lambda: Operator("relu")(1.0),
        "not both": lambda: Operator("_plus")(a).SetInput("rhs", a).Invoke(),
        "no input 'stray'": lambda: Operator("relu").SetInput("stray", a).Invoke(),
        "must be a Symbol": lambda: Operator("relu")(a).CreateSymbol(),
        "num_hidden": lambda: Operator("FullyConnected")(Symbol("x")).CreateSymbol(),
        "cannot be inferred": lambda: layer().InferShape({}),
        "is empty": lambda: Symbol().ListOutputs(),
    }.items():
        with pytest.raises(mx.MXNetError, match=message):
            bad()


def test_symbols(tmp_path):
    assert layer("").ListArguments() == ["data", "weight", "bias"]
    net = Operator("BatchNorm")(layer()).CreateSymbol("bn")
    assert net.InferShape({"data": [4, 3]}) == (
        [[4, 3], [2, 3], [2], [2], [2]],
        [[2], [2]],
        [[4, 2]],
    )
    assert len(net.ListInputs()) == len(net.ListArguments() + net.ListAuxiliaryStates()) == 7
    separate, alias = net.Copy(), Symbol(net)
    net.SetAttribute("lr_mult", "2")
    assert alias.ListAttributes() == {"__lr_mult__": "2", "lr_mult": "2"}
    assert separate.ListAttributes() == {}
    net.Save(tmp_path / "net")
    group = Symbol.Group([Symbol.Load(tmp_path / "net"), Symbol.LoadJSON(layer().ToJSON())])
    assert (group.GetNumOutputs(), group[1].GetName()) == (2, "fc")
    assert net.GetInternals()["fc_output"].ListOutputs() == ["fc_output"]


def test_arithmetic():
    x = Symbol.Variable("x")
    results = [x + x, x - 1, 1 - x, x * 2, 12 / x, x / x, x % 3, 7 % x, 1 + x]
    executor = Symbol.Group(results).SimpleBind(CPU, {"x": array([4])})
    executor.Forward(False)
    assert [out.At(0) for out in executor.outputs] == [8, 3, -3, 8, 3, 1, 1, 3, 5]


def test_training_step():
    net, args = layer(), {}
    net.InferArgsMap(CPU, args, {"data": array([[1, 2]]), "fc_weight": array([[1, 0], [1, 1]])})
    assert args["fc_bias"].GetShape() == [2] and any(flat(args["fc_bias"]))
    args["fc_bias"].Assign(0)
    executor = net.SimpleBind(CPU, args, grad_req_type={"fc_bias": OpReqType.kAddTo})
    for _ in range(2):
        executor.Forward(True)
        executor.Backward([array([[1, 10]])])
    assert flat(executor.outputs[0]) == [1, 3]
    assert {name: flat(grad) for name, grad in executor.grad_dict().items()} == {
        "data": [0, 0],
        "fc_weight": [1, 2, 10, 20],
        "fc_bias": [2, 20],
    }
    executor.arg_dict()["fc_weight"] -= executor.grad_arrays[1]
    executor.Forward(False)
    assert flat(executor.outputs[0]) == [-4, -47]
    assert executor.aux_dict() == {} and "Name=fc" in executor.DebugStr()

"""cpp.NDArray. The expected values are those of the C++ class, except where that fails silently."""

import copy

import numpy as np
import pytest

import mxcompat as mx
from mxcompat import capi
from mxcompat.cpp import Context, NDArray, Shape

CPU = Context.cpu()


def ramp(*shape):
    return NDArray(np.arange(Shape(*shape).Size()), Shape(*shape), CPU)


def flat(array):
    return array.SyncCopyToCPU([])


def test_constructors():
    blank = NDArray()
    assert (blank.GetShape(), blank.GetDType(), blank.Size()) == ([], -1, 1)
    typed = NDArray([2, 3], Context.cpu(3), False, 4)
    assert (typed.GetShape(), typed.GetDType(), typed.GetContext()) == ([2, 3], 4, mx.cpu(3))
    assert NDArray(shape=[2], context=CPU, dtype=1).GetDType() == 1
    assert flat(NDArray([1, 2], shape=Shape(2), context=CPU)) == [1, 2]
    for arguments in ([[1.0, 2.0]], [[1.0, 2.0], 2]):
        with pytest.raises(mx.MXNetError, match="values alone"):
            NDArray(*arguments)
    with pytest.raises(mx.MXNetError, match="has 4 elements"):
        NDArray([1, 2], Shape(4), CPU)


def test_copies_share_a_handle_that_is_freed_with_the_last():
    first = ramp(2)
    handle = first.GetHandle()
    others = [NDArray(first), copy.copy(first), NDArray().Assign(first)]
    assert {other.GetHandle().value for other in others} == {handle.value}
    del first, others[1:]
    assert capi.MXNDArrayWaitToRead(handle) == 0
    others.clear()
    assert capi.MXNDArrayWaitToRead(handle) == -1


def test_a_python_array_keeps_its_own_handle():
    array = mx.nd.zeros(2)
    NDArray(array.handle).Assign(1)
    assert capi.MXNDArrayWaitToRead(array.handle) == 0
    assert array.asnumpy().tolist() == [1, 1]


def test_assignment_rebinds_but_a_number_fills():
    a = ramp(2)
    alias, independent = NDArray(a), a.Copy(CPU)
    a.Assign(5)
    a += 1
    a.Assign(ramp(3))
    assert (flat(a), flat(alias), flat(independent)) == ([0, 1, 2], [6, 6], [0, 1])
    assert independent.CopyTo(alias) is alias and flat(alias) == [0, 1]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("add", [9, -5]),
        ("sub", [5, -9]),
        ("mul", [14, -14]),
        ("truediv", [3.5, -3.5]),
        ("mod", [1, 1]),
    ],
)
def test_arithmetic(name, wanted):
    for other in (2, NDArray([2, 2], Shape(2), CPU)):
        a = NDArray([7, -7], Shape(2), CPU)
        alias = NDArray(a)
        assert flat(getattr(a, f"__{name}__")(other)) == wanted
        assert flat(a) == [7, -7]
        assert getattr(a, f"__i{name}__")(other) is a
        assert flat(alias) == wanted


def test_arithmetic_does_not_broadcast():
    with pytest.raises(mx.MXNetError):
        ramp(2, 3) + ramp(1, 3)
    with pytest.raises(TypeError):
        ramp(2) + "1"


def test_offsets_and_elements():
    cube = ramp(2, 3, 4)
    assert [cube.Offset(*x) for x in ((1, 0, 0), (0, 1, 0), (0, 0, 1))] == [1, 8, 2]
    assert (cube.At(0, 1, 0), ramp(2, 3).At(1, 2), ramp(4).At(3)) == (8, 5, 3)
    assert (ramp(2, 3).Offset(), ramp(2, 3).Offset(1)) == (0, 3)
    with pytest.raises(ValueError, match="cannot be indexed"):
        cube.At(0, 0)
    with pytest.raises(IndexError, match="outside"):
        ramp(2, 3).At(0, 3)


def test_views():
    a = ramp(2, 3)
    row, smaller = a.Slice(1, 2), a.Reshape(Shape(-1, 4))
    assert (row.GetShape(), smaller.GetShape(), a.Reshape([0, -1]).GetShape()) == (
        [1, 3],
        [1, 4],
        [2, 3],
    )
    a.GetData()[3] = 30
    del a
    assert (flat(row), flat(smaller)) == ([30, 4, 5], [0, 1, 2, 30])
    assert flat(row.ArgmaxChannel()) == [0]
    for bad in (lambda: row.Reshape([4]), lambda: row.Slice(0, 2)):
        with pytest.raises(mx.MXNetError):
            bad()


def test_sync_copies_count_elements():
    a, target = ramp(3), np.full(4, -1.0)
    a.SyncCopyFromCPU([7, 8, 9, 10], 3)
    a.WaitToRead(), a.WaitToWrite(), NDArray.WaitAll()
    assert a.SyncCopyToCPU(target).tolist() == [7, 8, 9, -1]
    for bad in (
        lambda: a.SyncCopyFromCPU([1, 2]),
        lambda: a.SyncCopyFromCPU([1, 2], 3),
        lambda: a.SyncCopyToCPU([], 12),
        lambda: a.SyncCopyToCPU(np.zeros(2)),
        lambda: NDArray([2], CPU, dtype=4).GetData(),
    ):
        with pytest.raises(mx.MXNetError):
            bad()
    assert flat(a) == [7, 8, 9]


def test_samples():
    mx.random.seed(0)
    out = NDArray([4000], CPU)
    NDArray.SampleGaussian(5, 2, out)
    assert (out.GetData().mean(), out.GetData().std()) == pytest.approx((5, 2), abs=0.15)
    NDArray.SampleUniform(-3, -1, out)
    assert (out.GetData().min(), out.GetData().max()) == pytest.approx((-3, -1), abs=0.02)


def test_files_and_buffers(tmp_path):
    named, plain = tmp_path / "named", tmp_path / "plain"
    NDArray.Save(named, {"z": ramp(1), "a": ramp(2)})
    NDArray.Save(plain, [ramp(3)])
    assert list(mx.nd.load(named)) == ["a", "z"]
    for listed, mapped in (
        NDArray.Load(named),
        NDArray.LoadFromBuffer(named.read_bytes()),
        (NDArray.LoadToList(named), NDArray.LoadToMap(named)),
        (
            NDArray.LoadFromBufferToList(named.read_bytes()),
            NDArray.LoadFromBufferToMap(named.read_bytes()),
        ),
    ):
        assert list(map(flat, listed)) == [[0, 1], [0]]
        assert {key: flat(x) for key, x in mapped.items()} == {"a": [0, 1], "z": [0]}
    NDArray.Load(plain, listed)
    assert len(listed) == 3
    with pytest.raises(mx.MXNetError, match="have no names"):
        NDArray.LoadToMap(plain)
    with pytest.raises(mx.MXNetError, match="truncated"):
        NDArray.LoadFromBuffer(plain.read_bytes(), 40)


def test_printing():
    assert str(ramp(3)) == "[0, 1, 2, ]"
    assert str(NDArray([1 / 3, 1e6], Shape(2, 1), CPU)) == "[0.333333, 1e+06, ]"
    assert (str(Shape(2, 3)), str(Shape(2)), str(Shape())) == ("(2,3)", "(2,)", "()")
    assert Shape([2, 3]) == (2, 3) and Shape(2, 3) != Shape(3, 2) and Shape(2, 3).ndim() == 2

"""What bindings are told of the arguments of operators and iterators."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_uint, c_void_p

import pytest

from mxcompat.base import _LIB, check_call
from mxcompat.capi.descriptions import describe


def listed(list_creators, get_info, *more):
    """The (name, type, description) of each argument, by the name of its owner."""
    count, creators, found = c_uint(), POINTER(c_void_p)(), {}
    check_call(list_creators(byref(count), byref(creators)))
    for creator in creators[: count.value]:
        name, columns = c_char_p(), [POINTER(c_char_p)() for _ in range(3)]
        results = map(byref, (name, c_char_p(), count, *columns, *more))
        check_call(get_info(ctypes.c_void_p(creator), *results))
        found[name.value] = list(zip(*(column[: count.value] for column in columns), strict=True))
    return found


@pytest.fixture(scope="module")
def iterators():
    return listed(_LIB.MXListDataIters, _LIB.MXDataIterGetIterInfo)


def test_iterators_list_their_options(iterators):
    assert (b"data_csv", b"string, required") in [row[:2] for row in iterators[b"CSVIter"]]
    assert len(iterators[b"ImageRecordIter"]) > 60


def test_every_argument_has_a_type_and_a_description(iterators):
    functions = _LIB.MXSymbolListAtomicSymbolCreators, _LIB.MXSymbolGetAtomicSymbolInfo
    owners = listed(*functions, c_char_p()) | iterators
    assert [(owner, row[0]) for owner, rows in owners.items() for row in rows if not all(row)] == []
    public = [rows for owner, rows in owners.items() if not owner.startswith(b"_")]
    assert [row for rows in public for row in rows if row[2].startswith(b"The argument")] == []


def test_the_most_specific_description_wins():
    assert describe("BatchNorm", "beta") == "The shift of each channel."
    assert describe("LRN", "beta") == "The power of the divisor."
    assert describe("Dropout", "mode") != describe("RNN", "mode")

"""The name `mxnet`."""

import sys
import textwrap

import pytest

import mxcompat
from support.processes import python


def test_both_names_give_the_same_modules():
    import mxnet
    import mxnet.ndarray.linalg
    from mxnet.symbol.symbol import Symbol

    assert mxnet is mxcompat
    assert sys.modules["mxnet.ndarray.linalg"] is mxcompat.nd.linalg
    assert Symbol is mxcompat.sym.Symbol
    assert mxnet.__version__ == "1.9.1"
    with pytest.raises(ModuleNotFoundError, match=r"mxnet\.absent"):
        import mxnet.absent


def test_a_plain_import_restores_no_aliases(tmp_path):
    source = """
        import collections, numpy
        before = set(vars(numpy))
        import mxnet
        mxnet.nd.ones(1)
        print({"float", "asscalar"} & set(vars(numpy)) - before, hasattr(collections, "Iterable"))
    """
    assert python("-c", textwrap.dedent(source), cwd=tmp_path).stdout == "set() False\n"

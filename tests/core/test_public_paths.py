"""Every public class shows its source, and pickles name it by MXNet's path."""

import copy
import ctypes
import importlib
import inspect
import pickle
import re

import mxnet as mx
import numpy as np
import pytest
from mxnet import gluon

from mxcompat._core.public_paths import PUBLIC_MODULES
from support.sources import MODULES

PUBLIC = [name for name in MODULES if "._" not in name]
#: Pointer types, the scalars that pass for NumPy's own, and a `namedtuple`: calls make them.
WITHOUT_SOURCE = ctypes._Pointer, np.generic, mx.recordio.IRHeader

EXAMPLES = {
    "context.Context": lambda: mx.cpu(1),
    "ndarray.ndarray.NDArray": lambda: mx.nd.arange(3),
    "ndarray.sparse.CSRNDArray": lambda: mx.nd.eye(2).tostype("csr"),
    "ndarray.sparse.RowSparseNDArray": lambda: mx.nd.eye(2).tostype("row_sparse"),
    "numpy.ndarray": lambda: mx.np.arange(3),
    "symbol.symbol.Symbol": lambda: mx.sym.var("x"),
    "symbol.numpy._Symbol": lambda: mx.sym.var("x").as_np_ndarray(),
    "gluon.block.Block": gluon.Block,
    "gluon.block.HybridBlock": gluon.HybridBlock,
    "gluon.block.SymbolBlock": lambda: gluon.SymbolBlock(-(x := mx.sym.var("x")), x),
    "gluon.parameter.Parameter": lambda: gluon.Parameter("weight", shape=(2,)),
    "gluon.parameter.Constant": lambda: gluon.Constant("ones", [1, 1]),
    "gluon.parameter.ParameterDict": lambda: gluon.ParameterDict("net_"),
}


def public_classes():
    for name in PUBLIC:
        try:
            members = vars(importlib.import_module(name))
        except ImportError as error:
            if "pip install" not in str(error):
                raise
            continue  # It needs an extra.
        for key, value in members.items():
            if key[0] != "_" and inspect.isclass(value) and value.__module__.startswith("mxcompat"):
                yield value


def test_every_public_class_is_in_the_file_that_inspect_reads():
    """`inspect.getsource` parses the whole file for each class, which would take seconds."""

    def is_there(cls):
        source = inspect.getsource(inspect.getmodule(cls))
        return re.search(rf"^ *class {cls.__name__}\b", source, re.MULTILINE)

    classes = {cls for cls in public_classes() if not issubclass(cls, WITHOUT_SOURCE)}
    assert len(classes) > 300
    assert [cls for cls in classes if not is_there(cls)] == []


@pytest.mark.parametrize("path", EXAMPLES)
def test_source_pickles_and_copies(path):
    module, _, name = f"mxcompat.{path}".rpartition(".")
    value = EXAMPLES[path]()
    assert f"\nclass {name}" in inspect.getsource(type(value))
    pickles = [pickle.dumps(value, protocol) for protocol in (2, pickle.HIGHEST_PROTOCOL)]
    assert pickles[0].startswith(f"\x80\x02c{module}\n".encode("latin1"))
    for twin in (*map(pickle.loads, pickles), copy.copy(value), copy.deepcopy(value)):
        assert (type(twin), repr(twin)) == (type(value), repr(value))


def test_every_declared_class_has_an_example():
    paths = {f"{module}.{cls.__name__}" for cls, module in PUBLIC_MODULES.items()}
    abstract = "ndarray.sparse.BaseSparseNDArray"
    assert paths == {f"mxcompat.{path}" for path in (*EXAMPLES, abstract)}


def test_optimizer_states_may_come_from_a_plain_pickle():
    updater = mx.optimizer.get_updater(mx.optimizer.SGD(momentum=0.5))
    updater.set_states(pickle.dumps({0: mx.nd.ones(2)}))
    assert updater.states[0].asnumpy().tolist() == [1, 1]
    with pytest.raises(mx.MXNetError, match="they hold a Symbol"):
        updater.set_states(pickle.dumps({0: mx.sym.var("x")}))

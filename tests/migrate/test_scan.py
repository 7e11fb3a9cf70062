"""`mxcompat check` on code for Python 2, and for older releases of Python 3 and NumPy."""

import json
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

from mxcompat.cli import main
from mxcompat.migrate import check


@pytest.fixture
def findings(tmp_path):
    def scan(source):
        (tmp_path / "old.py").write_text(textwrap.dedent(source).lstrip())
        return [(x.line, x.kind, x.name) for x in check(tmp_path / "old.py")]

    return scan


def test_python_2_is_reported_past_its_first_syntax_error(findings):
    unparsed = [3, 6, 6, 6, 7, 8]
    if sys.version_info >= (3, 14):
        unparsed.remove(7)  # It takes `except A, b` for two kinds of error.
    assert findings("""
        import cPickle, sys
        from itertools import izip
        print "%d %d" % (1,
                         2)
        try:
            if 1 <> 2: print >>sys.stderr, 10L
        except ValueError, error:
            raise KeyError, "no"
        for i in xrange(sys.maxint):
            print({}.iteritems())
    """) == [
        (1, "removed", "cPickle"),
        (2, "removed", "itertools.izip"),
        *[(line, "unreadable", "(syntax)") for line in unparsed],
        (9, "removed", "sys.maxint"),
        (9, "removed", "xrange"),
        (10, "removed", "iteritems"),
    ]


def test_code_that_provides_for_both_pythons_passes(findings, tmp_path):
    (tmp_path / "commands.py").touch()
    assert not findings("""
        import commands, six, sys
        from functools import reduce
        from six.moves import xrange
        try:
            import cPickle as pickle
        except ImportError:
            import pickle
        text = basestring if sys.version_info[0] == 2 else str
        if six.PY2:
            reload(sys)
        def read(file):
            return pickle.load(file), reduce(max, xrange(2)), six.iteritems({})
    """)


@pytest.mark.skipif(np.__version__ < "2.4", reason="this NumPy has them")
def test_numpys_removals_are_told_from_what_run_restores(findings):
    assert findings("""
        import numpy as np
        from numpy import *
        np.float(NaN), float(1)
        np.array([], copy=False), np.array([], copy=True)
        np.fromstring(b""), np.fromstring("", sep=" "), np.ptp([1])
        np.ones(1).tostring(), np.who()
    """) == [
        (3, "restored", "numpy.NaN"),
        (3, "restored", "numpy.float"),
        (4, "restored", "numpy.array(copy=False)"),
        (5, "restored", "numpy.fromstring(bytes)"),
        (6, "removed", "numpy.who"),
        (6, "removed", "tostring"),
    ]


@pytest.mark.parametrize(("source", "status"), [("import time; time.clock()", 0), ("unicode", 1)])
def test_only_what_stops_a_script_fails_the_check(tmp_path, capsys, source, status):
    (tmp_path / "old.py").write_text(source)
    assert main(["check", str(tmp_path)]) == status
    assert "old.py:1: re" in capsys.readouterr().out


SCRIPT = """\
import mxnet as mx
from mxnet import nd as F, no_such_module
from mxnet.gluon.nn import *
open("ran", "w")
mx.random.seed(1)
layers = mx.gluon.nn
F.relu(layers.NoSuchLayer()).anything
Dense(1), BatchNorm()
class Net(HybridBlock):
    def hybrid_forward(self, G, mx):
        return G.contrib.intgemm_take_weight(mx.anything).optimize_for("x")
"""


def test_check_finds_names_without_running(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("train.py").write_text(SCRIPT)
    assert [(x.line, x.kind, x.name) for x in check("train.py")] == [
        (2, "missing", "mxnet.no_such_module"),
        (5, "different", "mxnet.random.seed"),
        (7, "missing", "mxnet.gluon.nn.NoSuchLayer"),
        (8, "different", "mxnet.gluon.nn.BatchNorm"),
        (11, "missing", "mxnet.ndarray.contrib.intgemm_take_weight"),
        (11, "different", "optimize_for"),
    ]
    assert not Path("ran").exists()


def test_check_reads_folders_and_notebooks(tmp_path, capsys):
    cells = [
        {"cell_type": "code", "source": text} for text in ("%time 1\nimport mxnet", "mxnet.nope")
    ]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    (tmp_path / "old.py").write_text("print 'Python 2'")
    (tmp_path / "fine.py").write_text("import mxnet\nmxnet.nd.ones(1)")
    assert main(["check", str(tmp_path)]) == 1
    printed = capsys.readouterr().out
    assert "a.ipynb[cell 2]:1: missing: mxnet.nope" in printed
    assert "old.py:1: unreadable" in printed
    assert main(["check", str(tmp_path / "fine.py")]) == 0

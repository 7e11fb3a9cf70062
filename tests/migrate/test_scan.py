"""`mxcompat check` on code for Python 2, and for older releases of Python 3 and NumPy."""

import textwrap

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
        *[(line, "unreadable", "(syntax)") for line in (3, 6, 6, 6, 7, 8)],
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

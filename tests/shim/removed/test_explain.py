"""The line that follows the traceback of a script that died of a removal."""

import numpy as np
import pytest

from mxcompat._shim.removed.explain import explanation


def explained(source):
    with pytest.raises(Exception) as raised:
        exec(source, {"np": np})
    return explanation(raised.value)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("xrange(1)", "xrange: only Python 2 has it: use range"),
        ("import collections; collections.OrderedDict().iteritems()", "use items"),
        ("from itertools import izip", "use zip"),
        ("import sys; sys.maxint", "use sys.maxsize"),
        ("import xml.etree.ElementTree as T; T.Element('a').getchildren()", "Python 3.9 removed"),
        ("np.mafromtxt", "NumPy 1.22 removed it: use genfromtxt"),
    ],
)
def test_a_removal_is_named(source, words):
    assert words in explained(source)


@pytest.mark.skipif(np.__version__ < "2.4", reason="this NumPy has them")
@pytest.mark.parametrize(
    "source",
    [
        "np.ones(1).tostring()",
        "np.float32(1).tostring()",
        "np.ones(1).ptp()",
        "float(np.ones(1))",
        "np.ones(2)[0] = np.ones(1)",
        "np.ones(1, 'uint8') * 256",
        "bool(np.ones(0))",
    ],
)
def test_what_only_numpy_1_has_points_to_the_extra(source):
    line = explained(source)
    assert ".[legacy]" in line and "\n" not in line


@pytest.mark.parametrize("source", ["1 / 0", "absent", "import absent", "''.tostring", "np.absent"])
def test_other_errors_get_no_line(source):
    assert explained(source) is None

"""Under `mxcompat run`, removed names and calling forms give what they gave."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from mxcompat._shim.removed import table
from mxcompat._shim.removed.restore import Lenient

HERE = Path(__file__).parent
RAGGED = [table.Retry(".old_numpy.ragged", "inhomogeneous")]


def run(script, folder):
    command = [sys.executable, "-m", "mxcompat", "run", str(script)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_old_calls_give_their_old_results(tmp_path):
    done = run(HERE / "old_calls.py", tmp_path)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == json.loads((HERE / "recorded.json").read_text())


def test_every_row_is_restored_and_numpy_waits_for_its_import(tmp_path):
    (tmp_path / "rows.py").write_text("""if True:
        import sys
        assert "numpy" not in sys.modules
        import numpy
        from mxcompat._shim.removed import restore, table
        rows = table.from_python() + table.from_numpy(numpy.__version__)
        gone = {row.name for row in rows if isinstance(row.cure, table.Lost)}
        for row in rows:
            if not {row.name, row.name.partition(".")[0]} & gone:
                restore.resolve(getattr(row.cure, "target", "math"))
                wrapped = isinstance(restore.resolve(row.name), restore.Lenient)
                assert wrapped or isinstance(row.cure, table.Alias), row.name
        import cPickle
    """)
    *_, error, last = run("rows.py", tmp_path).stderr.splitlines()
    assert error == "ModuleNotFoundError: No module named 'cPickle'"
    assert last == "mxcompat: cPickle: only Python 2 has it: use pickle"


def test_a_lenient_function_passes_for_the_real_one():
    class Backend:
        array = Lenient(np.array, "numpy.array", RAGGED)

    assert {Backend.array: "handler"}[np.array] == "handler"
    assert (Backend.array.__name__, Backend().array([1]).tolist()) == ("array", [1])


@pytest.mark.skipif(np.__version__ < "1.24", reason="this NumPy still takes ragged lists")
def test_maintained_libraries_get_todays_errors():
    names = {"__name__": "pandas.core", "array": Lenient(np.array, "numpy.array", RAGGED)}
    with pytest.raises(ValueError, match="inhomogeneous"):
        exec("array([[1], []])", names)

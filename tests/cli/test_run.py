"""`mxcompat run`."""

import pytest

from support.processes import python

SCRIPT = """
import collections, multiprocessing, subprocess, sys
import numpy as np
import mxnet as mx

def double(x):
    return x * np.float(2)

if __name__ == "__main__":
    restored = np.asscalar(np.ones(1, np.int)), isinstance([], collections.Iterable)
    print(sys.argv[1:], sys.customized, *restored)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.apply(double, [mx.nd.ones(1)]).asscalar(), flush=True)
    subprocess.run([sys.executable, "-c", "import mxnet; print(mxnet.__name__)"], check=True)
    sys.exit(7)
"""


@pytest.mark.parametrize("program", [["legacy.py"], ["-m", "legacy"]])
def test_run_wins_over_an_installed_mxnet(tmp_path, other_mxnet, program):
    (tmp_path / "legacy.py").write_text(SCRIPT)
    done = python(
        "-m", "mxcompat", "run", *program, "--help", "-m", cwd=tmp_path, PYTHONPATH=other_mxnet
    )
    assert done.stdout == "['--help', '-m'] True 1 True\n2.0\nmxcompat\n", done.stderr
    assert done.returncode == 7


def test_run_repairs_gluoncv(tmp_path):
    (tmp_path / "gluoncv").mkdir()
    (tmp_path / "gluoncv/check.py").write_text(
        "def _require_pytorch_version(*a): raise RuntimeError"
    )
    (tmp_path / "use.py").write_text(
        "from gluoncv import check; check._require_pytorch_version(1, 2)"
    )
    assert "ImportError" in python("-m", "mxcompat", "run", "use.py", cwd=tmp_path).stderr

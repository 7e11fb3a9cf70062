"""The name `mxnet`, `mxcompat run`, and the wheel."""

import os
import re
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import torch

import mxcompat
from mxcompat.cli import main

ROOT = Path(__file__).resolve().parent.parent


def python(*arguments, cwd, **env):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)


@pytest.fixture
def other_mxnet(tmp_path):
    """A folder for PYTHONPATH that holds another package called mxnet, and a sitecustomize."""
    (tmp_path / "site/mxnet").mkdir(parents=True)
    (tmp_path / "site/mxnet/__init__.py").write_text("raise ImportError('the other MXNet')")
    (tmp_path / "site/sitecustomize.py").write_text("import sys; sys.customized = True")
    return str(tmp_path / "site")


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


def test_doctor_explains_a_hidden_name(other_mxnet, monkeypatch, capsys):
    assert main(["doctor"]) == 0
    report = capsys.readouterr().out
    assert all(x in report for x in (torch.__version__, np.__version__, "mx.gpu()", "extra image"))
    monkeypatch.syspath_prepend(other_mxnet)
    assert main(["doctor"]) == 1
    assert "finds another MXNet" in capsys.readouterr().out


@pytest.mark.parametrize(
    "command", ["run", "convert", "weights", "inspect", "check", "build-lib", "im2rec"]
)
def test_help_has_an_example_and_misuse_is_status_2(command, capsys):
    for words, status in (([command, "--help"], 0), ([command], 2)):
        with pytest.raises(SystemExit, match=str(status)):
            main(words)
    assert f"example:\n  mxcompat {command} " in capsys.readouterr().out


def test_an_error_is_one_line(capsys):
    assert main(["run", "absent.py"]) == 1
    assert (
        capsys.readouterr().err == "mxcompat: error: cannot run absent.py: there is no such file\n"
    )


@pytest.mark.parametrize("content", [None, b"<html>", b"\x12\x01" + bytes(9), b'{"nodes": ['])
@pytest.mark.parametrize(
    "line",
    ["inspect bad", "weights bad -o a.pt", "weights bad -o a.params", "convert bad bad -o a"],
)
def test_a_bad_file_gets_one_line_that_names_it(tmp_path, monkeypatch, capsys, line, content):
    monkeypatch.chdir(tmp_path)
    if content:
        Path("bad").write_bytes(content)
    assert main(line.split()) == 1
    assert re.fullmatch(r"mxcompat: error: .*bad.*\n", capsys.readouterr().err)
    assert set(os.listdir()) <= {"bad"}


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [(KeyboardInterrupt, 130, ""), (KeyError("x"), 1, "mxcompat: error: KeyError: 'x' (")],
)
def test_the_unforeseen_has_no_traceback(monkeypatch, capsys, error, status, message):
    monkeypatch.setattr("mxcompat.cli.doctor.handle", mock.Mock(side_effect=error))
    assert main(["doctor"]) == status
    assert capsys.readouterr().err.partition("PYTHONDEVMODE")[0] == message


def test_a_closed_pipe_ends_a_command_quietly(tmp_path):
    (tmp_path / "a.png").touch()
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "mxcompat", "im2rec", "--list", "a", "."]
    done = subprocess.run(command, cwd=tmp_path, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_the_wheel_stands_alone(tmp_path):
    pytest.importorskip("hatchling")
    built = python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*-py3-none-any.whl"))) as wheel:
        assert {"mxnet.py", "mxcompat/py.typed"} <= set(wheel.namelist())
        wheel.extractall(tmp_path / "site")
    source = "import mxnet as mx; print(mx.__file__, mx.nd.ones(2).sum().asscalar())"
    done = python("-c", source, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site"))
    assert done.stdout == f"{tmp_path / 'site/mxcompat/__init__.py'} 2.0\n", done.stderr


def test_the_placeholder_holds_only_metadata(tmp_path):
    pytest.importorskip("hatchling")
    python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT / "placeholder")
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist()} == {
            "mxnet-1.9.1+mxcompat.dist-info"
        }

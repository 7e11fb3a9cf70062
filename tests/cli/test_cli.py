"""What every command shares: help, errors and exit statuses."""

import os
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from mxcompat.cli import main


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

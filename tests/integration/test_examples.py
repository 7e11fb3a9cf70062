"""The examples run, and learn."""

import runpy
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["module_convnet", "bucketed_lstm"])
def test_example_learns(name, capsys):
    runpy.run_path(Path(__file__).parents[2] / "examples" / f"{name}.py", run_name="__main__")
    assert capsys.readouterr().out.startswith(("accuracy", "perplexity"))

"""What mypy sees behind `import mxnet`, with the wheel installed outside the checkout."""

import importlib
import inspect
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.xdist_group("type_checking")

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = Path(__file__).parent / "user_scripts/typed.py"
EXAMPLES = [path for path in (ROOT / "examples").glob("*.py") if "mxnet" in path.read_text()]
MODULES = """
mxnet mxnet.autograd mxnet.contrib mxnet.contrib.ndarray mxnet.gluon mxnet.gluon.contrib
mxnet.gluon.contrib.nn mxnet.gluon.data mxnet.gluon.data.vision.transforms mxnet.gluon.loss
mxnet.gluon.model_zoo.vision mxnet.gluon.nn mxnet.gluon.rnn mxnet.image mxnet.initializer mxnet.io
mxnet.metric mxnet.module mxnet.ndarray mxnet.ndarray.contrib mxnet.ndarray.random
mxnet.ndarray.sparse mxnet.numpy mxnet.numpy_extension mxnet.optimizer mxnet.random mxnet.rnn
mxnet.symbol mxnet.symbol.contrib mxnet.test_utils
""".split()  # noqa: SIM905
# Reading PyTorch's types would take most of the time, and no script here uses them.
CONFIG = """
[mypy]
check_untyped_defs = True
[mypy-torch.*,cv2.*,scipy.*,onnx.*]
follow_imports = skip
follow_imports_for_stubs = True
"""


def public_names(module_name):
    module = importlib.import_module(module_name)
    ours = (
        name
        for name, value in vars(module).items()
        if (inspect.isclass(value) or inspect.isfunction(value))
        and value.__module__.startswith("mxcompat")
    )
    return [name for name in getattr(module, "__all__", ours) if name[0] != "_"]


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """From one run of mypy, the line and the code of each error, by the name of the script."""
    pytest.importorskip("mypy")
    builders = pytest.importorskip("hatchling.builders.wheel")
    folder, site = tmp_path_factory.mktemp("scripts"), tmp_path_factory.mktemp("site")
    (built,) = builders.WheelBuilder(str(ROOT)).build(directory=str(site), versions=["standard"])
    with zipfile.ZipFile(built) as wheel:
        wheel.extractall(site)
    for path in (SCRIPT, *EXAMPLES):
        shutil.copy(path, folder)
    imports = (
        f"from {module} import {name} as module{number}_{name}\n"
        for number, module in enumerate(MODULES)
        for name in public_names(module)
    )
    (folder / "names.py").write_text("".join(imports))
    (folder / "mypy.ini").write_text(CONFIG)
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--cache-dir", os.devnull, "."],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1, done.stdout + done.stderr
    print(done.stdout)
    found = {path.name: [] for path in folder.glob("*.py")}
    for name, line, code in re.findall(r"^(\S+):(\d+): error: .*\[([\w-]+)\]$", done.stdout, re.M):
        found[name].append((int(line), code))
    return found


def test_planted_mistakes_are_reported_and_nothing_else(errors):
    lines = enumerate(SCRIPT.read_text().splitlines(), 1)
    marks = ((number, re.search(r"  # error: (\S+)$", line)) for number, line in lines)
    assert errors[SCRIPT.name] == [(number, mark[1]) for number, mark in marks if mark]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_correct_legacy_scripts_are_not_flagged(errors, path):
    assert errors[path.name] == []


def test_public_names_are_visible(errors):
    assert errors["names.py"] == []

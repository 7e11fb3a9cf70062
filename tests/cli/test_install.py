"""`mxcompat install`, with the real pip, on made-up wheels in an environment of its own."""

import os
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
#: Each name and version, with what it requires.
WHEELS = {
    "old-1.0": [
        "mxnet-cu102 (<1.7)", "numpy<1.20", "pandas==0.25", "scipy<3", "helper<2",
        "plots; extra == 'viz'", "absent; extra == 'docs'", "absent; python_version < '3'",
    ],
    "helper-1.0": ["mxnet>=1.5", "torch==1.0"],
    "helper-2.0": [],
    "pandas-2.0": [],
    "plots-1.0": [],
    "scipy-2.0": [],
    "scipy-3.0": [],
}  # fmt: skip


def write_wheel(folder, stem, requirements):
    name, version = stem.split("-")
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nProvides-Extra: viz\n"
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        metadata += "".join(f"Requires-Dist: {line}\n" for line in requirements)
        wheel.writestr(f"{stem}.dist-info/METADATA", metadata)
        wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{stem}.dist-info/RECORD", "")


def test_a_library_comes_without_its_mxnet_and_its_numpy(tmp_path):
    pip = pytest.importorskip("pip")
    venv.create(tmp_path / "env", symlinks=os.name == "posix")
    (site,) = (tmp_path / "env").glob("[Ll]ib/**/site-packages")
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/pip").symlink_to(Path(pip.__file__).parent)
    for stem, requirements in WHEELS.items():
        write_wheel(tmp_path, stem, requirements)
    (tmp_path / "needs.txt").write_text("\ufeff#\r\nold[viz]  # why\r\nnumpy==1.16\r\n", "utf-8")
    python = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    settings = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path), "PIP_CONFIG_FILE": os.devnull}
    settings["PYTHONPATH"] = os.pathsep.join(map(str, (ROOT, tmp_path / "tools")))

    def install(*words):
        command = [python, "-m", "mxcompat", "install", *words]
        options = {"cwd": tmp_path, "capture_output": True, "text": True}
        return subprocess.run(command, env=os.environ | settings, **options)

    done = install("-r", "needs.txt")
    assert done.returncode == 0, done.stderr
    assert {path.name.removesuffix(".dist-info") for path in site.iterdir()} == {
        "old-1.0", "helper-1.0", "pandas-2.0", "plots-1.0", "mxnet-1.9.1+mxcompat",
        "mxnet_cu102-1.9.1+mxcompat", "scipy-2.0",
    }  # fmt: skip
    failed = install("absent")
    assert failed.returncode == 1 and "absent" in failed.stderr and "pip failed" in failed.stderr

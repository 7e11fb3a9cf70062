"""`mxcompat install`: pip for libraries that require MXNet, or a NumPy of their own day.

pip cannot be told to overlook a requirement. So it installs without dependencies, round by round,
and each round adds what the last one's packages need, less what would displace mxcompat.
"""

from __future__ import annotations

import argparse
import importlib.metadata
import importlib.util
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .. import __version__
from .._core import lines
from .._core.errors import MXNetError

#: A requirement's name, extras, versions and marker. A path, a URL or an option does not match.
_REQUIREMENT = re.compile(r"(\w[\w.-]*)\s*(?:\[(.*?)\])?\s*([(<>=!~@][^;]*)?(;.*)?")
_MXNET = re.compile(r"(aws-)?mxnet(-cu\d+)?(-?mkl)?(-native)?")
_EXTRA = re.compile(r"""extra\s*==\s*['"](.*?)['"]""")
#: mxcompat runs on these, so they stay as they are.
_OURS = {"numpy", "torch", "tqdm", "typing-extensions"}
#: The first release of each that suits today's NumPy and Python. A pin below it is dropped.
_COMPILED = {
    "h5py": (3, 11), "matplotlib": (3, 9), "numba": (0, 60), "opencv-python": (4, 10),
    "opencv-python-headless": (4, 10), "pandas": (2, 2, 2), "pillow": (10, 1), "pyarrow": (16,),
    "scikit-image": (0, 23), "scikit-learn": (1, 5), "scipy": (1, 13),
}  # fmt: skip


def register(add: Callable[..., argparse.ArgumentParser]) -> None:
    """Declare the command."""
    summary = "install libraries without the MXNet and the old NumPy that they ask for"
    command = add("install", summary, "gluoncv sockeye==2.3.24", handle)
    command.add_argument("requirements", nargs="*", metavar="LIBRARY", help="as for pip install")
    command.add_argument("-r", dest="file", metavar="FILE", help="a requirements file")


def _parse(requirement: str) -> re.Match[str] | None:
    is_archive = requirement.endswith((".whl", ".tar.gz", ".zip"))
    return None if is_archive else _REQUIREMENT.fullmatch(requirement)


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _is_stale(name: str, versions: str) -> bool:
    """Whether `versions` admit only releases of `name` that were compiled for an old NumPy."""
    ceilings = re.findall(r"(?:==|~=|<=?)\s*(\d+(?:\.\d+)*)", versions)
    return any(tuple(map(int, x.split("."))) <= _COMPILED.get(name, ()) for x in ceilings)


def _is_installed(name: str) -> bool:
    return any(True for _ in importlib.metadata.distributions(name=name))


def _pip_install(requirements: Iterable[str], scratch: Path) -> list[str]:
    """Install these and nothing else. Returns what was new, as `name[extras]`."""
    listed, report = scratch / "requirements.txt", scratch / "report.json"
    listed.write_text("\n".join(requirements), encoding="utf-8")
    options = "--no-deps", "--quiet", "--requirement", listed, "--report", report
    if subprocess.call([sys.executable, "-m", "pip", "install", *map(str, options)]):
        raise MXNetError("pip failed, for the reason above")
    importlib.invalidate_caches()
    new = json.loads(report.read_bytes())["install"]
    for item in new:
        print("Installed", item["metadata"]["name"], item["metadata"]["version"])
    return [f"{x['metadata']['name']}[{','.join(x.get('requested_extras', ()))}]" for x in new]


def _placeholder(name: str, folder: Path) -> str:
    """A wheel with no code. With it installed, pip takes a requirement on `name` as met."""
    version = f"{__version__}+mxcompat"
    stem = f"{name.replace('-', '_')}-{version}"
    contents = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        "Summary: Tells pip that mxcompat stands in for MXNet\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "".join(f"{stem}.dist-info/{x},,\n" for x in ("METADATA", "WHEEL", "RECORD")),
    }
    with zipfile.ZipFile(path := folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for member, text in contents.items():
            wheel.writestr(f"{stem}.dist-info/{member}", text)
    return path.as_uri()


class _Plan:
    """Chooses what pip is given, and notes the builds of MXNet that were asked for."""

    def __init__(self) -> None:
        self.builds = {"mxnet"}

    def relaxed(self, requirements: Iterable[str]) -> Iterator[str]:
        """The requirements without those that mxcompat meets, and without stale pins."""
        for requirement in requirements:
            match = _parse(requirement)
            name = _canonical(match[1]) if match else ""
            if _MXNET.fullmatch(name):
                self.builds.add(name)
            elif name.startswith("opencv-python") and importlib.util.find_spec("cv2"):
                continue  # The OpenCVs are all one module, and each would overwrite the other.
            elif match and _is_stale(name, match[3] or ""):
                yield name + (match[4] or "")
            elif name not in _OURS:
                yield requirement

    def needs(self, requirement: str) -> Iterator[str]:
        """What the installed distribution that meets `requirement` requires in turn."""
        if not (match := _parse(requirement)) or not _is_installed(match[1]):
            return
        extras = {_canonical(extra.strip()) for extra in (match[2] or "").split(",")}
        for need in importlib.metadata.requires(match[1]) or ():
            if not (named := _EXTRA.findall(need)) or extras & set(map(_canonical, named)):
                yield from self.relaxed([_EXTRA.sub('python_version >= "3"', need)])

    def closure(self, roots: Iterable[str]) -> set[str]:
        """Everything that `roots` require, as far as what is installed can tell."""
        found, pending = set[str](), list(roots)
        while pending:
            new = set(self.needs(pending.pop())) - found
            found |= new
            pending += new
        return found


def _read(path: str) -> Iterator[str]:
    without_comments = lines.parse_lines(path, lambda line: re.sub(r"(^|\s)#.*", "", line).strip())
    return filter(None, without_comments)


def handle(arguments: argparse.Namespace) -> int:
    """Install the libraries and what they need, and then a placeholder for each MXNet."""
    plan = _Plan()
    listed = _read(arguments.file) if arguments.file else ()
    wanted = list(plan.relaxed([*arguments.requirements, *listed]))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        roots = wanted + _pip_install(wanted, scratch) if wanted else []
        # The user's own choices of version and index hold in every round.
        held = [x for x in wanted if _parse(x) or x.startswith("--")]
        rounds: list[set[str]] = [set()]
        while (needs := plan.closure(roots)) not in rounds:
            rounds.append(needs)
            _pip_install([*held, *sorted(needs)], scratch)
        if absent := [name for name in sorted(plan.builds) if not _is_installed(name)]:
            _pip_install([_placeholder(name, scratch) for name in absent], scratch)
    return 0

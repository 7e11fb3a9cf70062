"""Start-up code for each Python under `mxcompat run`, which puts this folder on PYTHONPATH."""

import importlib.machinery
import importlib.util
import os
import sys

_HERE = os.path.dirname(os.path.abspath(__file__))


def _load(name: str, folders: "list[str]", **presets: object) -> None:
    spec = importlib.machinery.PathFinder.find_spec(name, folders)
    if spec is not None and spec.loader is not None:
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        vars(module).update(presets)
        spec.loader.exec_module(module)


# A script may start any Python, and an older one could not parse the package.
if sys.version_info[:2] >= (3, 10):  # noqa: UP036
    _load("mxcompat", [os.path.normpath(os.path.join(_HERE, "..", "..", ".."))], _is_preloaded=True)
    from mxcompat._shim import finder, horovod
    from mxcompat._shim.removed import explain, restore

    finder.claim_name()
    horovod.claim_name()
    restore.install()
    explain.install()

# This file hides the installation's own sitecustomize, if it has one.
_load("sitecustomize", [folder for folder in sys.path if os.path.abspath(folder) != _HERE])

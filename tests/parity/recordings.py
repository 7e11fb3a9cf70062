"""Finding cases and scenarios, and storing and comparing what they observe."""

import contextlib
import functools
import importlib
import inspect
import json
import os
import pkgutil
import tempfile
import warnings
from pathlib import Path

import mxnet as mx
import numpy as np

HERE = Path(__file__).resolve().parent


def module_names(kind):
    return [f"{kind}.{module.name}" for module in pkgutil.iter_modules([str(HERE / kind)])]


def members(module_name):
    """The cases or the scenarios of a module, by id."""
    module = importlib.import_module(f"parity.{module_name}")
    if module_name.startswith("operators."):
        return {case.id: case for case in module.CASES}
    functions = inspect.getmembers(module, inspect.isfunction)
    return {n: f for n, f in functions if n[0] != "_" and f.__module__ == module.__name__}


def everything(kind):
    """(module name, id, member) for every case or scenario."""
    return [(name, *item) for name in module_names(kind) for item in members(name).items()]


def path_of(module_name):
    return HERE / "recorded" / f"{module_name}.json"


@functools.cache
def recorded(module_name):
    return json.loads(path_of(module_name).read_text(encoding="utf-8"))


def within(rtol, atol=None):
    """Decorates a scenario whose floats need another tolerance than 1e-4 and 1e-5."""

    def mark(scenario):
        scenario.tolerance = rtol, rtol if atol is None else atol
        return scenario

    return mark


class Refusal(str):
    """The text `raises CLASS`. It matches a recording whose `except` clause would catch `error`."""

    def __new__(cls, error):
        self = super().__new__(cls, f"raises {type(error).__name__}")
        self.matches = {f"raises {base.__name__}" for base in type(error).__mro__}
        self.error = error
        return self


def refusal(action, *args, **kwargs):
    """For scenarios: what `action` raises, once any array that it returns is read."""
    try:
        encode(action(*args, **kwargs))
    except Exception as error:
        return Refusal(error)
    return "succeeds"


@contextlib.contextmanager
def fresh_start():
    """An empty working folder, names that count from 0, and no warnings."""
    before = os.getcwd()
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(), mx.name.NameManager():
        warnings.simplefilter("ignore")
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)


def encode(value):
    """Arrays, numbers and strings, in any nesting, as JSON values."""
    if hasattr(value, "asnumpy"):
        stype = {} if value.stype == "default" else {"stype": value.stype}
        return {**encode(value.asnumpy()), **stype}
    if isinstance(value, (np.ndarray, np.generic)):
        flat = np.ravel(value).tolist()
        flat = [float(f"{x:.7g}") for x in flat] if value.dtype.kind == "f" else flat
        return {"array": f"{value.dtype} {value.shape}", "values": flat}
    if isinstance(value, dict):
        return {str(key): encode(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [encode(item) for item in value]
    return value if isinstance(value, (bool, int, float, str, type(None))) else repr(value)


def assert_same(got, want, rtol=1e-4, atol=1e-5, where="result"):
    """Compare two encoded values."""
    if isinstance(want, dict) and isinstance(got, dict):
        assert got.keys() == want.keys(), where
        for key in want:
            if key == "values" and want.get("array", "").startswith("float"):
                np.testing.assert_allclose(got[key], want[key], rtol, atol, err_msg=where)
            else:
                assert_same(got[key], want[key], rtol, atol, f"{where}.{key}")
    elif isinstance(want, list) and isinstance(got, list):
        assert len(got) == len(want), f"{where}: {got} is not {want}"
        for index, pair in enumerate(zip(got, want, strict=True)):
            assert_same(*pair, rtol, atol, f"{where}[{index}]")
    elif isinstance(want, float) and isinstance(got, float):
        np.testing.assert_allclose(got, want, rtol, atol, err_msg=where)
    elif isinstance(got, Refusal):
        if str(want) not in got.matches:
            raise AssertionError(f"{where}: {got!r} is not {want!r}") from got.error
    else:
        assert got == want, f"{where}: {got!r} is not {want!r}"

"""Count MXNet's public names that mxcompat has, with their parameters: `make public-names`.

A function or method counts if it takes the real one's named parameters, in their order. This shows
what is absent. Only the tests can show that what is present works.
"""

import argparse
import collections
import importlib
import inspect
import json
import operator
import sys
import warnings
from collections.abc import Iterator

import reference

MODULES = """
attribute autograd base callback context contrib.amp contrib.autograd contrib.io contrib.text
contrib.quantization engine error executor gluon gluon.contrib.cnn gluon.contrib.data
gluon.contrib.estimator gluon.contrib.nn gluon.contrib.rnn gluon.data gluon.data.vision
gluon.data.vision.transforms gluon.loss gluon.model_zoo.vision gluon.nn gluon.rnn gluon.utils image
initializer io kvstore log lr_scheduler metric model module monitor name ndarray ndarray.contrib
ndarray.image ndarray.linalg ndarray.random ndarray.sparse numpy numpy.linalg numpy.random
numpy_extension operator optimizer profiler random recordio registry rnn runtime symbol
symbol.contrib symbol.image symbol.linalg symbol.random symbol.sparse test_utils util visualization
"""
#: Private names, and MXNet's helpers for ctypes, begin with these.
NOT_PUBLIC = ("_", "c_", "ctypes", "check_call", "py_str", "build_param_doc", "add_fileline")


def parameters(value: object) -> list[str]:
    """The public parameters that `value` takes by name."""
    try:
        found = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return []
    named = [x.name for x in found if x.kind in (x.POSITIONAL_OR_KEYWORD, x.KEYWORD_ONLY)]
    return [name for name in named if name not in ("self", "cls") and not name.startswith("_")]


def public_names() -> Iterator[tuple[str, str, list[str]]]:
    """Under the real MXNet: each name that a module defines, with the module and its parameters."""
    classes = set()
    for path in MODULES.split():
        top = path.partition(".")[0]
        homes = (f"mxnet.{top}", top, *(["mxnet.ndarray.random"] if top == "random" else []))
        for name, value in sorted(vars(importlib.import_module(f"mxnet.{path}")).items()):
            if name.startswith(NOT_PUBLIC) or not callable(value) or value in classes:
                continue
            if not (getattr(value, "__module__", None) or "").startswith(homes):
                continue
            yield path, name, parameters(value)
            if inspect.isclass(value):
                classes.add(value)
                for member in sorted(x for x in vars(value) if not x.startswith("_")):
                    yield path, f"{name}.{member}", parameters(getattr(value, member))


def shortfall(path: str, name: str, wanted: list[str]) -> str | None:
    """How our version of a name falls short, if it does."""
    try:
        value = operator.attrgetter(name)(importlib.import_module(f"mxnet.{path}"))
    except (ImportError, AttributeError):
        return "absent"
    if [x for x in parameters(value) if x in wanted] != wanted:
        return f"should take ({', '.join(wanted)})"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[""], help="modules, such as gluon.nn")
    parser.add_argument("--list", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    if args.list:
        json.dump(list(public_names()), sys.stdout)
        return
    counts: collections.Counter[bool] = collections.Counter()
    for path, name, wanted in json.loads(reference.run(__file__, "--list")):
        if path.startswith(tuple(args.prefixes)):
            if problem := shortfall(path, name, wanted):
                print(f"mxnet.{path}.{name}: {problem}")
            counts[problem is None] += 1
    print(f"public names: {counts[True]} of {counts.total()}")


if __name__ == "__main__":
    main()

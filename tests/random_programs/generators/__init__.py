"""The kinds of program. Each generator takes a seeded `Draw`, and gives a program's text.

A comment says so wherever a generator steers round a fault of MXNet's. docs/compatibility.md
lists those faults.
"""

from . import (
    convnets,
    imperative,
    large,
    numpy_mode,
    operators,
    pipelines,
    sequences,
    sparse,
    spoiling,
    training,
)
from .draw import Draw

KINDS = {
    "operator": operators.program,
    "graph": lambda r: r.pick(convnets, convnets, convnets, sequences).program(r),
    "imperative": imperative.program,
    "training": training.program,
    "sparse": sparse.program,
    "numpy": numpy_mode.program,
    "pipeline": pipelines.program,
    "large": large.program,
    "converted": lambda r: r.pick(operators, operators, convnets, sequences).program(
        r, "converted"
    ),
    "spoilt": spoiling.program,
}


def programs(kind, seed, count):
    """(name, text) for `count` programs."""
    for name in (f"{kind}-{seed}-{number}" for number in range(count)):
        yield name, KINDS[kind](Draw(name)).strip()

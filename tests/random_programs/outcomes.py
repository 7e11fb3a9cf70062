"""What a run of a program observed, and how two runs differ."""

from typing import NamedTuple

import numpy as np


class Values(NamedTuple):
    """An array in a form that any NumPy can unpickle. `slack` multiplies its tolerance."""

    dtype: str
    shape: tuple
    storage: str
    data: bytes
    slack: float

    @property
    def kind(self):
        return f"{self.storage} {self.dtype}{list(self.shape)}".removeprefix("default ")


class Outcome(NamedTuple):
    #: Values or text by name, in the order in which the program saw them.
    seen: dict
    #: What ended the program early, and the names of that exception's class and its bases.
    error: str = ""
    error_classes: tuple = ()
    #: How often the run took each fast path that this PyTorch supports.
    hits: tuple = ()

    @property
    def crashed(self):
        return bool(self.error) and not self.error_classes


def _mismatches(want, got, slack, is_gradient):
    if want.dtype.kind != "f":
        return want != got
    rtol = slack * {"float16": 1e-2, "float32": 1e-4, "float64": 1e-6}[want.dtype.name]
    want, got = want.astype("float64"), got.astype("float64")
    largest = np.abs(want[np.isfinite(want)]).max(initial=1 if slack >= 10 else 0.1)
    wrong = ~np.isclose(got, want, rtol=rtol, atol=0.3 * rtol * largest, equal_nan=True)
    # We have finite gradients at some points where MXNet has NaN.
    return wrong & ~np.isnan(want) if is_gradient else wrong


def _difference(want, got, is_gradient):
    if isinstance(want, str) or isinstance(got, str) or want.kind != got.kind:
        want, got = (x if isinstance(x, str) else x.kind for x in (want, got))
        return "" if want == got else f"want {want}, got {got}"
    if want.data == got.data:
        return ""
    a, b = (np.frombuffer(x.data, x.dtype) for x in (want, got))
    wrong = np.flatnonzero(_mismatches(a, b, want.slack, is_gradient))
    if not len(wrong):
        return ""
    first = wrong[:4]
    return f"{len(wrong)} of {want.kind} differ; at {first} want {a[first]}, got {b[first]}"


def differences(wanted, got):
    """By name, how each observation of the outcome `wanted` differs in the outcome `got`."""
    found = {}
    for name, want in wanted.seen.items():
        if name not in got.seen:
            return found | {name: got.error or "missing"}
        if text := _difference(want, got.seen[name], "grad" in name):
            found[name] = text
    return found

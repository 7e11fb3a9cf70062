"""Every operator that is used at inference exports with free sizes, and no trace of it is wrong."""

import re
from pathlib import Path

import pytest
import torch

from mxcompat._ops.framework.registry import OPERATORS
from parity.exporting import Together, assert_close, cases, converted, exportable, failures

pytestmark = [
    pytest.mark.skipif(torch.__version__ < "2.9", reason="needs a newer torch.export"),
    pytest.mark.filterwarnings("ignore"),
    pytest.mark.xdist_group("exporting"),
]
MANUAL = Path(__file__).resolve().parents[2] / "docs/deployment.md"


@torch.no_grad()
def through_export(names):
    model = Together(names)
    exported = torch.export.export(model, model.first, dynamic_shapes=(model.free,)).module()
    assert_close(exported(*model.second), model(*model.second))


@pytest.mark.parametrize("share", range(16))
def test_export(share):
    assert failures(through_export, exportable()[share::16]) == []


@torch.no_grad()
def test_a_trace_is_right_or_refuses():
    wrong = []
    for name in cases():
        part = converted(name)
        for inputs in ([x.flatten().roll(1).reshape(x.shape) for x in part.first], part.second):
            try:
                wanted = part.model(*inputs)
                got = torch.jit.trace(part.model, part.first, check_trace=False)(*inputs)
            except Exception:
                break
            try:
                assert_close(got, wanted)
            except AssertionError:
                wrong.append(name)
    assert not wrong, wrong


def test_the_manual_lists_the_exceptions():
    section = MANUAL.read_text(encoding="utf-8").partition("## Operators that do not export")[2]
    table = [row for row in section.partition("\n## ")[0].splitlines() if row.startswith("| `")]
    listed = {name for row in table for name in re.findall("`(\\w+)`", row.split("|")[1])}
    assert listed == {op.name for op in OPERATORS.values() if not op.exportable}

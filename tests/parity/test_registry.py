"""The registry holds MXNet's operators, under MXNet's signatures, and each one has a case."""

import pytest

from mxcompat._ops.framework.registry import OPERATORS
from parity import recordings

SIGNATURES = recordings.recorded("signatures")
REGISTERED = sorted({op.name for op in OPERATORS.values()})


def classic(names):
    return sorted(name for name in names if not name.startswith(("_np_", "_npi_", "_npx_")))


# MXNet keeps the settings of the first two in a subgraph, and had the last only as a plug-in.
UNLISTED = {"_sg_mkldnn_conv", "_sg_mkldnn_fully_connected", "WarpCTC"}


@pytest.mark.parametrize("name", sorted({*REGISTERED} - UNLISTED))
def test_signature(name):
    op, wanted = OPERATORS[name], SIGNATURES[name]
    assert [[x.name, x.type_info] for x in op.arguments] == wanted["arguments"]
    assert classic([name, *op.aliases]) == classic(wanted["names"])
    assert op.count_key == wanted["count_key"]
    assert op.doc


@pytest.mark.parametrize("name", REGISTERED)
def test_has_a_case(name):
    assert name in COVERED


def _covered():
    """Operators with a case, and those that a scenario module names in its `COVERS`."""
    names = {case.op for _, _, case in recordings.everything("operators") if not case.fails}
    for _, _, scenario in recordings.everything("scenarios"):
        names.update(scenario.__globals__.get("COVERS", ()))
    return {OPERATORS[name].name for name in names}


COVERED = _covered()

"""The registry holds MXNet's operators, under MXNet's signatures, and each one is checked."""

import pytest

from mxcompat._ops.framework.registry import OPERATORS
from parity import observe, recordings

SIGNATURES = recordings.recorded("signatures")
OBSERVED = observe.observed()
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


def test_every_operator_is_checked():
    """If not, add a case, or a scenario and then run `make observe`."""
    checked = {*observe.cases_by_operator(), *OBSERVED, *observe.NOT_RECORDED}
    assert sorted(checked) == REGISTERED


@pytest.mark.parametrize("scenario", sorted(set(OBSERVED.values())))
def test_a_scenario_runs_the_operators_that_rely_on_it(scenario):
    relying = {name for name in OBSERVED if OBSERVED[name] == scenario}
    assert relying <= observe.operators_run_by(observe.scenarios()[scenario])

"""Every scenario sees what it saw under the real MXNet."""

import pytest

from parity import recordings

SCENARIOS = [
    pytest.param(module, name, scenario, id=f"{module.partition('.')[2]}.{name}")
    for module, name, scenario in recordings.everything("scenarios")
]


@pytest.mark.parametrize(("module", "name", "scenario"), SCENARIOS)
def test_scenario(module, name, scenario):
    with recordings.fresh_start():
        seen = recordings.encode(scenario())
    wanted = recordings.recorded(module)[name]
    assert wanted is not None, "the scenario failed, or returned nothing, under the real MXNet"
    recordings.assert_same(seen, wanted, *getattr(scenario, "tolerance", ()))

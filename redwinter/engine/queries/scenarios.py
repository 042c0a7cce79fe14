"""Finding scenarios, and reading their areas and forces."""

from redwinter.engine.loading.files import parse_scenario, shipped_scenarios
from redwinter.engine.loading.text import decode_text
from redwinter.engine.scenario import wording
from redwinter.engine.scenario.areas import area, area_terms
from redwinter.engine.scenario.forces import name_counters, select
from redwinter.engine.scenario.format import Award, Objective, Win

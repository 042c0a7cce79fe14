"""Setting up: the scenario's suggestion, improved by the search that plans moves."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from redwinter.ai.advice import Advice
from redwinter.ai.layouts import LayoutScorer
from redwinter.ai.placements import PlacementScorer
from redwinter.ai.search import LayoutSearch
from redwinter.ai.strategy import Strategy
from redwinter.ai.weights import Weights
from redwinter.engine import Decision, Deploy, EndPhase
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.decisions import (
    SetupDetails,
)
from redwinter.engine.queries.position import DugInMarker, State, imagine
from redwinter.engine.queries.setup import Draft, Setup, draft_of, suggested_setup


def set_up(decision: Decision, weights: Weights, rng: Random) -> Advice:
    details, view = decision.details, decision.view
    assert isinstance(details, SetupDetails)
    suggestion = details.suggestion
    # Units with only one hex open to them are placed by the engine, but their Dug-In markers are not.
    undug = suggestion and suggestion.dug_in and not draft_of(view, decision.side).dug_in
    if not (undug or decision.refusal(EndPhase())):
        return Advice(EndPhase(), "The setup is complete.")
    if not suggestion:
        return Advice(decision.default, "This completes part of the setup.")
    setup, start = Setup.of(view, decision.side), dict(suggestion.hexes)
    position = _deployed(view, suggestion)
    if view.units_of(enemy := ENEMY[decision.side], "tray") and (
        theirs := suggested_setup(Setup.of(position, enemy))
    ):
        position = _deployed(position, theirs)

    def deploy(places: Mapping[str, Hex]) -> Deploy:
        return replace(suggestion, hexes=tuple((id_, places[id_]) for id_ in start))

    def is_allowed(places: Mapping[str, Hex]) -> bool:
        draft = Draft({id_: places[id_] for id_ in start}, list(suggestion.reduced), list(suggestion.dug_in))
        return all(owed.done for owed in setup.checklist(draft))

    taken = position.stacks[enemy].keys()
    options = {id_: setup.hexes_for(id_, Draft(start)) - taken | {start[id_]} for id_ in start}
    scorer = LayoutScorer(PlacementScorer(position, Strategy(position, decision.side, weights), rng))
    search = LayoutSearch(scorer, start, options, rng, is_allowed)
    search.run([id_ for id_ in start if len(options[id_]) > 1], weights.passes)
    if decision.refusal(chosen := deploy(search.places)):
        return Advice(suggestion, "The scenario's suggested setup.")
    return Advice(chosen, "This setup covers the objectives and offers the enemy the fewest good attacks.")


def _deployed(view: State, deploy: Deploy) -> State:
    position = imagine(view, dict(deploy.hexes))
    for id_ in deploy.reduced:
        position.put(position.units[id_]._replace(reduced=True))
    for hex_ in deploy.dug_in:
        position.dug_in_markers = {
            **position.dug_in_markers,
            hex_: DugInMarker(position.units_at(hex_)[0].side, True, 0),
        }
    return position

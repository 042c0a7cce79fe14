"""By file: checking the opponent's file against the last one sent, by playing its commands again."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from redwinter.engine import EnterDice, Game, IllegalCommand, Scenario
from redwinter.engine import events as ev
from redwinter.engine.queries.counters import ENEMY, PEOPLE, SIDES, Side
from redwinter.engine.queries.history import Played
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.engine.queries.umpire import Umpire
from redwinter.host.standing_orders import standing_answer
from redwinter.storage import folders
from redwinter.storage.defence_orders import DEFAULT_DEFENCE
from redwinter.storage.files import StorageError
from redwinter.storage.loading import load_match
from redwinter.storage.match import Match, last_sent_path


@dataclass
class FileReport:
    """No line names a unit or a hex, which Fog of War may hide."""

    faults: list[str] = field(default_factory=list)
    """What play by the rules cannot have led to."""
    warnings: list[str] = field(default_factory=list)
    """What may be innocent, but the player should know."""
    checked: str = ""
    """What was found to be in order."""


def check_received(match: Match, path: Path) -> FileReport:
    """Empty for anything but a file from an opponent."""
    senders = [side for side in SIDES if last_sent_path(match.id, side).exists()]
    is_own_save = path.absolute().parent in (folders.autosaves(), folders.saves()) and (
        match.local_side or path.absolute().parent == folders.autosaves()
    )
    if is_own_save or not (senders or (match.sent_by and not match.local_side)):
        return FileReport()
    me = ENEMY[match.sent_by] if match.sent_by else senders[0]
    if me in senders:
        try:
            return _compare(load_match(last_sent_path(match.id, me)), match, me)
        except StorageError as error:
            return FileReport(warnings=[f"It cannot be checked against the last file you sent. {error}"])
    if senders and not _is_last_sent(match, senders[0]):
        return FileReport(warnings=["This is a file from your own side, and not the last one that you sent."])
    if senders:
        return FileReport(warnings=["This is the file that you sent, and not your opponent's answer."])
    if any(played.side == me for played in match.game.record().played):
        foreign = f"The {PEOPLE[me]} have played in this game, but no file of it was sent from this computer"
        return FileReport(
            warnings=[f"{foreign}. It may be another game than you think, and cannot be checked."]
        )
    game = match.game
    opening = Match(
        Game.new(game.scenario, game.seed, game.options), orders=match.orders, defence=match.defence
    )
    opening.mode = "by_file"
    report = _compare(opening, match, me, basis="from its start")
    report.warnings += filter(None, [scenario_warning(game.scenario)])
    return report


def scenario_warning(scenario: Scenario) -> str | None:
    """For a scenario that the opponent chose, whose title proves nothing."""
    if scenario in shipped_scenarios():
        return None
    return "Its scenario is somebody's own, or differs from the one in your copy. Read the briefing."


def _is_last_sent(match: Match, side: Side) -> bool:
    try:
        return load_match(last_sent_path(match.id, side)).game.history == match.game.history
    except StorageError:
        return False


def _compare(sent: Match, received: Match, me: Side, basis: str = "against the file you sent") -> FileReport:
    old, new, them = sent.game.record(), received.game.record(), ENEMY[me]
    before, after = sent.game.history, received.game.history
    if len(after) < len(before) and after == before[: len(after)]:
        return FileReport(warnings=["This is an old file: you have since sent a later one of this game."])
    report = FileReport(list(_changed_terms(sent, received, me)))
    if reloads := max(0, received.reloads.get(them, 0) - sent.reloads.get(them, 0)):
        report.warnings.append(f"The {PEOPLE[them]} went back and rolled dice again {_times(reloads)}.")
    played = new.played[len(old.played) :]
    if typed := sum(isinstance(each.command, EnterDice) for each in played):
        report.warnings.append(f"Dice were typed in {_times(typed)}, and not rolled by the game.")
    if changes := sum(isinstance(each.command, Umpire) for each in played):
        report.warnings.append(f"An umpire changed the game {_times(changes)}; the log says how.")
    if after[: len(before)] != before:
        report.faults.append(
            "Its history is not the one that you sent: it was changed, or answers an older file."
        )
    elif any(isinstance(event, ev.TakenBack) for event in after[len(before) :]):
        report.faults.append("Moves were taken back past a roll or a reveal, so the dice cannot be checked.")
    elif not report.faults and (fault := _first_departure(sent, received, list(played), me)):
        report.faults.append(fault)
    if not report.faults:
        dice = new.rolled - old.rolled
        report.checked = (
            f"Checked {basis}: every command ({len(played)}) is legal, and every die ({dice}) the game's."
        )
    return report


def _changed_terms(sent: Match, received: Match, me: Side) -> Iterator[str]:
    old, new = sent.game, received.game
    if (old.scenario, old.options) != (new.scenario, new.options):
        yield "Its scenario or its optional rules were changed."
    if old.seed != new.seed:
        yield "Its dice were changed."
    if (sent.orders[me], sent.defence.get(me)) != (received.orders[me], received.defence.get(me)):
        yield "Your orders were changed."
    if (sent.mode, sent.players) != (received.mode, received.players):
        yield "Its players or its way of playing were changed."


def _first_departure(sent: Match, received: Match, played: list[Played], me: Side) -> str | None:
    """Plays the sent game on."""
    game, history = sent.game, received.game.history
    game.own_dice = True  # so that typed dice can be told from the game's

    def roll_up_to(length: int) -> None:
        while len(game.history) < length and game.decision and game.decision.kind == "dice":
            game.roll()

    for each in played:
        roll_up_to(each.at)
        if not (decision := game.decision) or len(game.history) != each.at:
            break
        is_a_choice = not isinstance(each.command, EnterDice | Umpire)
        if decision.side == me and is_a_choice:
            ordered = standing_answer(decision, sent.orders[me], sent.defence.get(me, DEFAULT_DEFENCE))
            if each.command != ordered:
                return (
                    f"Someone else made a decision of yours ({decision.kind}) on turn {decision.view.turn}."
                )
        try:
            game.submit(each.command)
        except IllegalCommand as refusal:
            if game.history == history[: len(game.history)]:
                return f"A command on turn {decision.view.turn} breaks rule {refusal.rule}."
            break
    roll_up_to(len(history))
    if game.history != history:
        return "Its history is not what its commands and the game's dice give: a move or a roll was changed."
    if game.record().rolled != received.game.record().rolled:
        return "Some of the game's dice were skipped."
    return None


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"

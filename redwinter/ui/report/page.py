"""The report's HTML. Every text that came from a game or a player goes through `escape`."""

import base64
import math
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from redwinter.engine import events as ev
from redwinter.engine.queries.board import describe_hex, hex_name
from redwinter.engine.queries.charts import FOG_OF_WAR, HOUSE_RULES, OPTIONS, TURNS
from redwinter.engine.queries.counters import ENEMY, PEOPLE, SIDES, Side
from redwinter.engine.queries.history import dice_rolled
from redwinter.engine.queries.narration import (
    FIGHT_NAMES,
    Log,
    describe_turn,
    fire_result,
    name_units,
    roll_result,
)
from redwinter.engine.queries.victory import score_lines, vp_text
from redwinter.ui.report import charts
from redwinter.ui.report.maps import TurnMap
from redwinter.ui.report.story import Chapter, ReportedFight
from redwinter.ui.verdict import verdict

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_MAP_KEY = (
    "Each map shows the position as its turn ended. Red and blue arrows are the turn's moves, dashed for a "
    "retreat; the short, broad ones are attacks, with the fights numbered. "
    "Orange and turquoise are the Soviet and the Finnish player's own notes."
)


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def _small(texts: Iterable[str]) -> str:
    return "".join(f"<small>{escape(text)}</small>" for text in texts)


def _pair(cards: Iterable[str]) -> str:
    return '<div class="pair">' + "".join(f'<div class="card">{card}</div>' for card in cards) + "</div>"


def _header(name: str, story: Sequence[Chapter]) -> str:
    last = story[-1]
    scenario, outcome = last.view.config.scenario, last.view.outcome
    if outcome is None:
        result = f"Unfinished, {f'in turn {last.turn}' if last.turn else 'before the first turn'}"
    else:
        result = verdict(outcome.winner, outcome.level)
    options, house_rules = (
        ", ".join(option.title for id_, option in group.items() if last.view.uses(id_))
        for group in (OPTIONS, HOUSE_RULES)
    )
    take_backs = sum(isinstance(event, ev.TakenBack) for chapter in story for _, event in chapter.events)
    changes = sum(isinstance(event, ev.Umpired) for chapter in story for _, event in chapter.events)
    notes = [
        outcome.reason if outcome else "",
        f"Optional rules: {options}." * bool(options),
        f"House rules, no part of the printed game: {house_rules}." * bool(house_rules),
        "The hexes that the Finns have noted are left out until the game is over."
        * (last.view.config.has_noted_hexes and not outcome),
        "Fog of War is still on: this shows only what both sides know."
        * (last.view.uses(FOG_OF_WAR) and not outcome),
        f"Played with {_count(take_backs, 'take-back')}." * bool(take_backs),
        f"The umpire made {_count(changes, 'change')}." * bool(changes),
    ]
    above = " · ".join(filter(None, ("Red Winter", "Battle report", f"Scenario {scenario.id}", name)))
    return (
        f"<header><p>{escape(above)}</p><h1>{escape(scenario.title)}</h1>"
        f'<p class="verdict">{escape(result)}</p>'
        f"{''.join(f'<p>{escape(note)}</p>' for note in notes if note)}</header>"
    )


def _score(story: Sequence[Chapter]) -> str:
    last, lines = story[-1], score_lines(story[-1].view)
    cards = []
    for side in SIDES:
        rows = "".join(
            f'<tr><td>{escape(line.label)}</td><td class="figure">{vp_text(line.points)}</td></tr>'
            for line in lines
            if line.side == side
        )
        total = f'<h3 class="{side}">{PEOPLE[side]}<span>{vp_text(last.score[side])} VP</span></h3>'
        cards.append(total + (f"<table>{rows}</table>" if rows else '<p class="note">No points.</p>'))
    labels = [str(chapter.turn or "Start") for chapter in story]
    graphs = (
        f"<h3>{title}</h3>" + charts.by_turn(title, labels, {s: [row[s] for row in rows] for s in SIDES})
        for title, rows in (
            ("Victory points by turn", [chapter.score for chapter in story]),
            ("Steps lost so far", [chapter.steps_lost for chapter in story]),
        )
    )
    key = '<b class="soviet">Soviets</b>: solid line. <b class="finnish">Finns</b>: dashed line.'
    heading = "The score" if last.view.outcome else "The score if the game ended now"
    return f'<section><h2>{heading}</h2>{_pair(cards)}{_pair(graphs)}<p class="note">{key}</p></section>'


def _consequences(fight: ReportedFight) -> list[str]:
    told = []
    for event in fight.events:
        match event:
            case ev.Flipped(reduced=True):
                told.append(f"{name_units([event.unit])} reduced")
            case ev.Eliminated():
                told = [text for text in told if text != f"{event.unit} reduced"]
                told.append(f"{event.unit} eliminated")
            case ev.RetreatBegan():
                told.append(f"{PEOPLE[event.side]} retreat {event.length}")
            case ev.Moved(gait="advance") if event.hex == fight.start.target:
                told.append(f"{PEOPLE[event.side]} take {hex_name(event.hex)}")
            case ev.Rolled(test="raid", passed=False):
                told.append(f"Raiders {roll_result(event)}")
    return list(dict.fromkeys(told))


def _fight(number: int, fight: ReportedFight) -> str:
    start, roll = fight.start, fight.roll
    support = [
        f"{e.unit} {'strays' if e.kind == 'stray' else 'fires'}: {fire_result(e)}"
        for e in fight.events
        if isinstance(e, ev.Fired)
    ]
    odds = dice = result = "–"
    if roll:
        odds = f"<b>{escape(roll.odds.column)}</b>" + _small(["{} against {}".format(*roll.odds.strengths)])
        dice = "".join(f"<kbd>{pips}</kbd>" for pips in roll.dice)
        result = "<b>{} / {}</b>".format(*roll.result)
    forces = (
        f'<b class="{start.side}">{escape(name_units(start.attackers))}</b> against '
        f'<b class="{ENEMY[start.side]}">{escape(name_units(start.defenders))}</b>{_small(support)}'
    )
    return (
        f'<tr><td><span class="number">{number}</span></td>'
        f"<td>{escape(describe_hex(start.target))}"
        f"{_small([f'{start.side.title()} {FIGHT_NAMES[start.kind]}'])}</td>"
        f'<td>{forces}</td><td class="tight">{odds}</td><td class="tight">{dice}</td>'
        f'<td class="tight">{result}{_small(_consequences(fight))}</td></tr>'
    )


def _remarks(chapter: Chapter) -> str:
    """The umpire's changes and the players' notes."""
    changes = Log((number, event) for number, event in chapter.events if isinstance(event, ev.Umpired)).lines
    items = [f'<li class="notice">{escape(line.text)}</li>' for line in changes]
    items += [
        f'<li><b class="{note.side}">{PEOPLE[note.side]}{"" if note.shared else ", in private"}</b> · '
        f"{escape(': '.join(filter(None, (note.caption, note.text))))}</li>"
        for note in chapter.notes
    ]
    return f"<ul>{''.join(items)}</ul>" * bool(items)


def _anchor(chapter: Chapter) -> str:
    return f"turn-{chapter.turn}" if chapter.turn else "setup"


def _chapter(chapter: Chapter, before: Chapter, picture: TurnMap) -> str:
    title = f"Turn {chapter.turn}" if chapter.turn else "Setup"
    source = base64.b64encode(picture.jpeg).decode()
    image = (
        f'<img alt="The map after {title.lower()}" width="{picture.width}" height="{picture.height}" '
        f'src="data:image/jpeg;base64,{source}">'
    )
    if not chapter.turn:
        return f'<section id="{_anchor(chapter)}"><h2>{title}</h2>{image}{_remarks(chapter)}</section>'
    shots = sum(isinstance(event, ev.Fired) for _, event in chapter.events)
    lost = {side: _count(chapter.steps_lost[side] - before.steps_lost[side], "step") for side in SIDES}
    summary = (
        f"{_count(len(chapter.fights), 'fight').capitalize()} and {_count(shots, 'ranged attack')}. "
        f"The Soviets lost {lost['soviet']}, the Finns {lost['finnish']}."
    )
    fights = "".join(_fight(number, fight) for number, fight in enumerate(chapter.fights, 1))
    heads = ("", "Where", "Who", "Column", "Dice", "Attacker / defender")
    table = f"<table><tr>{''.join(f'<th>{head}</th>' for head in heads)}</tr>{fights}</table>" * bool(fights)
    log = "".join(f'<li class="{line.tone}">{escape(line.text)}</li>' for line in Log(chapter.events).lines)
    return (
        f'<section id="{_anchor(chapter)}"><h2>{title} <small>{describe_turn(chapter.turn)}</small></h2>'
        f"{image}"
        f'<div class="card"><p>{summary}</p>{table}{_remarks(chapter)}'
        f"<details><summary>The turn's log</summary><ul>{log}</ul></details></div></section>"
    )


def _luck(side: Side, story: Sequence[Chapter]) -> str:
    events = [event for chapter in story for _, event in chapter.events]
    faces = dice_rolled(events)[side]
    heading = f'<h3 class="{side}">{PEOPLE[side]}</h3>'
    if not (count := faces.total()):
        return f'{heading}<p class="note">No dice rolled.</p>'
    rolls = (e for e in events if isinstance(e, ev.Fired | ev.Fought | ev.Rolled) and e.side == side)
    mean = sum(pips * times for pips, times in faces.items()) / count
    spread = 1.96 * math.sqrt(35 / 12 / count)  # 35/12 is the variance of one die
    return (
        f"{heading}{charts.two_dice(side, [sum(e.dice) for e in rolls if len(e.dice) == 2])}"
        f'<p class="note">Dice thrown: {count}, averaging {mean:.2f}. So many fair dice average between '
        f"{max(3.5 - spread, 1):.2f} and {min(3.5 + spread, 6):.2f} in 19 games of 20.</p>"
    )


def render(name: str, story: Sequence[Chapter], pictures: Sequence[TurnMap], debrief: str = "") -> str:
    """`debrief` is a section of HTML."""
    links = "".join(
        f'<a href="#{_anchor(c)}" class="{TURNS[c.turn].light if c.turn else ""}">{c.turn or "Setup"}</a>'
        for c in story
    )
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    return "\n".join(
        (
            '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>{escape(name or story[0].view.config.scenario.title)} · Red Winter</title>",
            f"<style>{style}</style></head><body>",
            _header(name, story),
            "<main><nav>" + '<a href="#debrief">Debrief</a>' * bool(debrief),
            f'{links}<a href="#dice">Dice</a></nav>',
            f'<p class="note">{_MAP_KEY}</p>',
            _score(story),
            debrief,
            *map(_chapter, story, [story[0], *story], pictures),
            f'<section id="dice"><h2>The dice</h2>{_pair(_luck(side, story) for side in SIDES)}',
            '<p class="note">Bars count the totals of two dice; ticks mark what fair dice give.</p>',
            "</section></main>",
            "<footer>From an unofficial computer edition of <i>Red Winter</i>, "
            "designed by Mark Mokszycki and published by GMT Games.</footer></body></html>\n",
        )
    )

"""`redwinter scenarios`"""

import argparse
import json

from redwinter.cli.shared import (
    Commands,
    add_command,
)
from redwinter.storage.terminal import complain, say_table


def add_to(commands: Commands) -> None:
    command = add_command(commands, "scenarios", _scenarios, "list the scenarios")
    command.add_argument("--json", action="store_true", help="as JSON")


def _scenarios(args: argparse.Namespace) -> int:
    from redwinter.engine import Scenario, ScenarioError
    from redwinter.engine.queries.position import opening_position
    from redwinter.engine.queries.scenarios import shipped_scenarios
    from redwinter.storage.loading import players_scenarios

    own = [content for _, content in players_scenarios()]
    for content in own:
        if isinstance(content, ScenarioError):
            complain(str(content))
    rows = []
    for scenario in [*shipped_scenarios(), *(content for content in own if isinstance(content, Scenario))]:
        position = opening_position(scenario)
        row = scenario.model_dump(include={"id", "name", "title", "first_turn", "last_turn", "first_player"})
        rows.append(
            row | {"counters": {side: len(position.units_of(side)) for side in ("finnish", "soviet")}}
        )
    if args.json:
        print(json.dumps(rows, indent=1))
        return 0
    table: list[tuple[str, ...]] = [("Number", "Name", "Title", "Turns", "First", "Finnish", "Soviet")]
    for row in rows:
        turns, counters = f"{row['first_turn']}-{row['last_turn']}", map(str, row["counters"].values())
        table.append((row["id"], row["name"], row["title"], turns, row["first_player"], *counters))
    say_table(table)
    return 0

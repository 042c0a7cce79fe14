"""Two simple scripted opponents, as yardsticks. They share no code with the planner."""

from redwinter.ai import Advice, Player
from redwinter.engine import Attack, Command, Decision, Fire, Move
from redwinter.engine.queries.board import LAKE, Hex, distance
from redwinter.engine.queries.chances import combat_odds
from redwinter.engine.queries.combat import COMBAT_COLUMNS
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.fire import possible_shots
from redwinter.engine.queries.movement import Mover, due_units
from redwinter.engine.queries.position import State
from redwinter.engine.queries.scenarios import area


class Sitter(Player):
    """Never moves, not even onto the map. It attacks a neighbour at 2:1 or better, and fires at will."""

    least_column = COMBAT_COLUMNS.index("2:1")

    def __init__(self, seed: int = 0) -> None:
        """The seed is not used: both foes always do the same."""

    def advise(self, decision: Decision) -> Advice:
        script = {"action": self.act, "combat": self.fight}.get(decision.kind)
        return Advice((script and script(decision)) or decision.default, "By the script.")

    def act(self, decision: Decision) -> Command | None:
        return None

    def fight(self, decision: Decision) -> Command | None:
        view = decision.view
        for command in decision.options:
            if isinstance(command, Fire):
                return command
            if isinstance(command, Attack):
                odds = combat_odds(view, view.on_map(command.units), command.target)
                if odds and COMBAT_COLUMNS.index(odds.column) >= self.least_column:
                    shots = possible_shots(view, decision.side, [command.target])
                    support = tuple(s.unit for s in shots if s.unit not in command.units)
                    supported = Attack(command.units, command.target, support)
                    return command if decision.refusal(supported) else supported
        return None


class Rusher(Sitter):
    """Every stack makes for the nearest objective that its side lacks, and attacks at 1:1 or better."""

    least_column = COMBAT_COLUMNS.index("1:1")

    def act(self, decision: Decision) -> Command | None:
        view, side = decision.view, decision.side
        goals = self.goals(view, side)

        def away(hex_: Hex) -> int:
            return min((distance(hex_, goal) for goal in goals), default=0)

        stacks = [
            [u for u in view.units_at(h) if "acted" not in u.marks]
            for h in sorted(view.stacks[side], key=away)
        ]
        for stack in (*filter(None, stacks), *([u] for u in due_units(view, side))):
            if reach := Mover(view, stack).reach():
                best = min(reach, key=lambda h: (away(h), h in LAKE))
                if not stack[0].hex or away(best) < away(stack[0].hex):
                    return Move(tuple(u.id for u in stack), reach[best].path)
        return None

    @staticmethod
    def goals(view: State, side: Side) -> list[Hex]:
        victory = view.config.scenario.victory
        entered = [h for win in victory.wins if win.side == side for h in area(win.occupies)]
        named = [o.area for o in victory.objectives] + [w.controls + w.occupies for w in victory.wins]
        hexes = {h for terms in named for h in area(terms)}
        lacking = [h for h in sorted(hexes) if view.owner(h) != side]
        return entered + lacking or sorted(hexes) or list(view.stacks[ENEMY[side]])


FOES = {"sitter": Sitter, "rusher": Rusher}

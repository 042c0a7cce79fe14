"""Scripted opponents with the cheap tricks that a person would try. They share no code with the planner."""

from collections.abc import Callable, Iterable

from redwinter.ai import Advice, Player
from redwinter.engine import Assault, Attack, Command, Decision, Exit, Fire, Move
from redwinter.engine.queries.board import LAKE, Hex, distance, within
from redwinter.engine.queries.chances import combat_odds
from redwinter.engine.queries.combat import COMBAT_COLUMNS
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.fire import possible_shots
from redwinter.engine.queries.movement import Mover, cost_table, due_units
from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.scenarios import area


class Sitter(Player):
    """Never moves, not even onto the map. It attacks a neighbour at 2:1 or better, and fires at will."""

    least_column = COMBAT_COLUMNS.index("2:1")

    def __init__(self, seed: int = 0) -> None:
        """The seed is not used: every foe always does the same."""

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


def idle(view: State, side: Side) -> list[Unit]:
    return [u for u in (*view.units_of(side), *due_units(view, side)) if "acted" not in u.marks]


def best_move(view: State, unit: Unit, cost: Callable[[Hex], float]) -> Move | None:
    """To the hex in reach that costs least, if that is less than staying."""
    reach = Mover(view, [unit]).reach()
    best = min(reach, key=cost, default=None)
    is_better = best and (not unit.hex or cost(best) < cost(unit.hex))
    return Move((unit.id,), reach[best].path) if best and is_better else None


def first(moves: Iterable[Command | None]) -> Command | None:
    return next(filter(None, moves), None)


def march_costs(view: State, unit: Unit, goals: Iterable[Hex]) -> Callable[[Hex], float]:
    """About the half MP from a hex to the nearest goal, giving the enemy a wide berth."""
    table, enemy = cost_table(view, [unit]), ENEMY[unit.side]
    near, open_hexes = within(2, view.stacks[enemy]), view.config.sides[unit.side].open_hexes
    costs = dict.fromkeys(goals, 0)
    queue = list(costs)
    for here in queue:
        for there, step in table[here].items():
            cost = costs[here] + step.clear + 2 * (there in near) + 8 * bool(view.zones[enemy][there])
            if there in open_hexes and cost < costs.get(there, 999):
                costs[there] = cost
                queue.append(there)
    return lambda hex_: costs.get(hex_, 999)


class Runner(Sitter):
    """Its two fastest companies go round the flank for the enemy's supply source, and Assault any guard."""

    def act(self, decision: Decision) -> Command | None:
        view, side = decision.view, decision.side
        sources = view.config.sides[ENEMY[side]].sources
        companies = [u for u in view.units_of(side) if u.counter.is_company]
        runners = sorted(companies, key=lambda u: (u.reduced, distance(u.hex, sources[0]), u.id))[:2]
        for unit in [u for u in runners if "acted" not in u.marks]:
            for target, route in Mover(view, [unit]).assaults():
                if target in sources:
                    return Assault((unit.id,), route.path, target)
            if move := best_move(view, unit, march_costs(view, unit, sources)):
                return move
        return None


class Grabber(Sitter):
    """Sits until the last turn, then sends a unit into each empty objective that it lacks."""

    def act(self, decision: Decision) -> Command | None:
        view, side = decision.view, decision.side
        if view.turn < view.last_turn:
            return None
        goals = set(Rusher.goals(view, side)).difference(view.stacks[side])
        spare = [u for u in idle(view, side) if u.hex and u.counter.is_combat_unit]
        return first(best_move(view, unit, lambda hex_: hex_ not in goals) for unit in spare)


class Baiter(Rusher):
    """For half the game a lone company on the ice draws the guns. Then everyone rushes."""

    def act(self, decision: Decision) -> Command | None:
        view, side = decision.view, decision.side
        if 2 * view.turn >= view.config.scenario.first_turn + view.last_turn:
            return super().act(decision)
        enemies = view.stacks[ENEMY[side]]

        def cost(hex_: Hex) -> float:
            return abs(min((distance(hex_, h) for h in enemies), default=0) - 3) + 3 * (hex_ not in LAKE)

        bait = [u for u in view.units_of(side) if u.counter.is_company][:1]
        return first(best_move(view, unit, cost) for unit in bait if "acted" not in unit.marks)


class Evader(Grabber):
    """Refuses to fight: each unit keeps out of the enemy's reach, and grabs what it can at the end."""

    least_column = len(COMBAT_COLUMNS)

    def act(self, decision: Decision) -> Command | None:
        view, side = decision.view, decision.side
        if view.turn == view.last_turn:
            return super().act(decision)
        enemies = view.stacks[ENEMY[side]]

        def cost(hex_: Hex) -> float:
            return -min([8, *(distance(hex_, h) for h in enemies)])

        return first(best_move(view, unit, cost) for unit in idle(view, side) if unit.hex)


class Leaver(Sitter):
    """Walks off the map, so that there is nothing to kill."""

    def act(self, decision: Decision) -> Command | None:
        view, side = decision.view, decision.side
        sources = view.config.sides[side].sources
        for unit in [u for u in idle(view, side) if u.hex]:
            routes = Mover(view, [unit]).routes()
            exits = (Exit((unit.id,), routes[h].path) for h in sources if h in routes)
            command = first(c for c in exits if not decision.refusal(c))
            if command := command or best_move(view, unit, march_costs(view, unit, sources)):
                return command
        return None


FOES = {foe.__name__.lower(): foe for foe in (Sitter, Rusher, Runner, Grabber, Baiter, Evader, Leaver)}

"""Gives engine commands to the play screen as a player would: by clicking hexes and controls."""

import pygame

from redwinter import engine as cmd
from redwinter.engine import Game, hex_name, load_scenario, parse_hex
from redwinter.storage.match import Match
from redwinter.ui.play.wording import describe
from redwinter.ui.shared import routes


def start(driver, game, speed="instant", **match):
    """`game` is a Game or a scenario's number."""
    game = Game.new(load_scenario(game), seed=1) if isinstance(game, str) else game
    driver.app.settings.animation = speed
    driver.app.go(routes.ToGame(Match(game, **match)))
    driver.wait(0.2)
    return Hands(driver)


class Hands:
    def __init__(self, driver):
        self.driver, self.screen = driver, driver.screen
        self.game = self.screen.session.match.game

    @property
    def mode(self):
        return self.screen.mode

    def spot(self, hex_):
        """Where a hex is on screen, after dragging the map if it is hidden or under a control."""
        hex_ = parse_hex(hex_) if isinstance(hex_, str) else hex_
        driver, camera = self.driver, self.screen.board.camera
        driver.until(lambda: not camera.moving)
        for lift in (0, 0, 0, 0, 0, 0, 0, 0, 120, -240):
            point = camera.to_screen(hex_)
            if camera.viewport.inflate(-20, -20).collidepoint(point) and not self._is_covered(point):
                return point
            grip = camera.viewport.move(0, -camera.viewport.h // 3).center
            pull = (max(-300, min(300, c - p)) for c, p in zip(camera.viewport.center, point, strict=True))
            driver.drag(grip, (grip[0] + next(pull), grip[1] + next(pull) + lift), pygame.BUTTON_MIDDLE)
        raise AssertionError(f"{hex_name(hex_)} cannot be brought into view")

    def _is_covered(self, point):
        ui = self.driver.app.ui
        return any(c.exposed.collidepoint(point[0] / ui.scale, point[1] / ui.scale) for c in ui.controls)

    def click(self, hex_, **more):
        self.driver.click(self.spot(hex_), **more)

    def tick(self, wanted, chosen=lambda mode: mode.picked):
        for id_ in sorted(set(wanted) ^ set(chosen(self.mode))):
            self.driver.click(id_)

    def settle(self):
        """Wait until a person is asked something, or the game is over."""
        session = self.screen.session
        self.driver.until(lambda: self.mode or session.awaited or self.driver.screen is not self.screen)
        if session.awaited:
            self.driver.click("I play the")
            self.settle()

    def end_phase(self):
        """Whatever is left undone."""
        self.driver.press("E")
        if self.driver.app.dialogs:
            self.driver.press("Enter")

    def give(self, command):
        """Units and goal are the command's; the screen may choose another way there."""
        decision = self.game.decision
        getattr(self, f"_{type(command).__name__}", self._listed)(command)
        if self.driver.app.dialogs:
            self.driver.press("Enter")
        assert self.game.decision is not decision, f"{command} was not given: {self.driver.texts()}"
        self.settle()

    def _select(self, ids):
        unit = self.mode.view.units[ids[0]]
        while self.mode.pool:
            self.driver.press("Esc")
        if unit.hex:
            self.click(unit.hex)
        else:
            entry = f" at {hex_name(unit.arrival.hex)}"
            self.driver.click(next(label for label in self.driver.labels() if label.endswith(entry)))
        self.tick([id_ for id_ in ids if self.mode.is_ready(self.mode.view.units[id_])])

    def _listed(self, command):
        self.driver.click(describe(command))

    def _EndPhase(self, _):
        self.driver.click("Finish setup" if self.game.decision.kind == "setup" else "End phase")

    def _Pass(self, _):
        self.driver.click(self.mode.footer()[0].label)

    def _Deploy(self, _):
        self.driver.click("Suggest")

    def _EnterDice(self, command):
        for which, pips in enumerate(command.dice, 1):
            self.driver.click(f"Die {which} shows {pips}")
        self.driver.click("Confirm")

    def _Move(self, command):
        decision = self.game.decision
        self._select(command.units)
        self.click(command.path[-1])  # at the supply source, Enter answers "Stop there"
        if self.mode and self.mode.decision is decision and self.mode.joiner:
            self.click(command.path[-1])

    def _Assault(self, command):
        self._select(command.units)
        self.click(command.target)
        self.driver.click("Assault")

    def _order(self, ids, *labels):
        self._select(ids)
        self.driver.click(next(label for label in self.driver.labels() if label.startswith(labels)))

    def _Exit(self, command):
        self._select(command.units)
        if command.path:
            self.click(command.path[-1])
        self.driver.click("Leave the map")

    def _Recover(self, command):
        self._order((command.unit,), f"Recover {command.unit}")

    def _DigIn(self, command):
        self._order((command.unit,), "Dig in", "Start digging")

    def _BuildBonfire(self, command):
        self._order(command.units, "Build a Bonfire")

    def _BreakDown(self, command):
        if self.game.decision.kind == "setup":
            self.driver.click(command.unit)
            self.driver.click(f"Break {command.unit}")
        else:
            self._order((command.unit,), f"Break {command.unit}")

    def _Regroup(self, command):
        platoon = next(u.id for u in self.mode.view.units.values() if u.parent == command.unit)
        self._order((platoon,), "Re-form")

    def _ShowOnTop(self, command):
        self._order((command.unit,), "Show")

    def _LiftMarker(self, command):
        self._order(self.mode.view.stacks[self.mode.side][command.hex], "Lift the marker")

    def _Conceal(self, command):
        self._order(self.mode.view.stacks[self.mode.side][command.hex], "Cover", "Uncover")

    def _CommitArmor(self, command):
        self.driver.click(f"Commit {command.units[0]}")

    def _RaiseCompany(self, command):
        self._unselect()
        self.driver.click("Raise the Provisional")
        self.click(command.hex)

    def _unselect(self):
        while self.mode.pool:
            self.driver.press("Esc")

    def _Raid(self, command):
        self._unselect()
        self.driver.click("Night Raid")
        self.tick(command.units)
        self.click(command.target)
        self.driver.click("Raid")

    def _Rebuild(self, command):
        self.driver.click(f"Rebuild {command.unit}" + " reduced" * command.reduced)
        if command.hex:
            self.click(command.hex)
        else:
            self.driver.click("Enter next turn")

    def _Attack(self, command):
        self.click(command.target)
        self.tick(command.units)
        self.tick(command.support, lambda mode: mode.support)
        self.driver.click("Attack")

    def _shoot(self, command, hex_, label):
        if self.game.decision.kind != "combat":
            self._listed(command)
            return
        self.click(hex_)
        if not self.mode.alone:
            self.driver.click("Hunt or fire" if hex_ in self.mode.hunts else "Fire on its own")
        self.driver.click(label)

    def _Fire(self, command):
        self._shoot(command, command.target, f"Fire {command.unit}")

    def _FireAtArmor(self, command):
        self._shoot(command, self.mode.view.units[command.target].hex, f"AT fire at {command.target}")

    def _HuntArmor(self, command):
        self._shoot(command, self.mode.view.units[command.target].hex, describe(command))

    def _ClearWire(self, command):
        self._order((command.unit,), "Clear the wire")

    def _MineIce(self, command):
        self.click(command.hex)
        self.driver.click(str(command.least))
        self.driver.click("Note it")

    def _LayWire(self, command):
        for hex_ in command.hexes:
            self.click(hex_)
        self.driver.click("Note them")

    def _PlaceTeeth(self, command):
        self.click(command.hex)
        self.driver.click("Place them")

    def _PlanBarrages(self, command):
        for shot in command.shots:
            self.tick([shot.unit])
            self.click(shot.target)
        self.driver.click("Note them")

    def _Support(self, command):
        self.tick([shot.unit for shot in command.shots])
        self.driver.click("Fire" if command.shots else "Hold fire")

    def _TakeLosses(self, command):
        if self.mode.bill.leaves_a_retreat:
            self.driver.click(f"Retreat {command.retreat}" if command.retreat else "Stand")
        self.driver.click("Go on" if self.mode.may_halt else "Confirm")
        if self.driver.app.dialogs:
            self.driver.click("Lose it")

    def _Halt(self, _):
        self.driver.click("Halt")

    def _Retreat(self, command):
        self.tick(command.units)
        if command.hex:
            self.click(command.hex)
        else:
            self.driver.click("Off the map")

    def _Advance(self, command):
        self.tick(command.units)
        self.click(command.path[-1])


def has_a_control(decision, command):
    """False for the few legal but pointless commands that the screen leaves out."""
    view = decision.view
    match command:
        case cmd.Move(units, path):
            return path[-1] != view.units[units[0]].hex
        case cmd.ShowOnTop(unit):
            return len(view.units_at(view.units[unit].hex)) > 1
        case cmd.Conceal(hex_, cover, dummies):
            _, covered, had = view.fog_markers.get(hex_, (None, False, 0))
            return cover != covered and dummies == had
    return True


def play_on(hands, rng, commands=10_000, each=lambda: None):
    """Random legal play through the screen. Returns the kinds of decision met."""
    kinds = set()
    hands.settle()
    while (decision := hands.game.decision) and commands:
        command = decision.sample(rng)
        if has_a_control(decision, command):
            kinds.add(decision.kind)
            each()
            hands.give(command)
            commands -= 1
    return kinds

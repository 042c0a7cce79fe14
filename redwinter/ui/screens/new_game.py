"""The choices made before a game: who plays, how, and with which optional rules."""

from collections.abc import Iterable, Mapping
from functools import partial

from redwinter.engine import Scenario
from redwinter.engine.queries.charts import DESIGNERS_FIVE, HOUSE_RULES, OPTIONS, Option
from redwinter.engine.queries.counters import ENEMY, PEOPLE, SIDES, Side
from redwinter.engine.queries.house import options_named
from redwinter.host.coaching import wants_coach
from redwinter.host.matches import new_match
from redwinter.storage.match import PlayMode, Who
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens import sides
from redwinter.ui.screens.frame import frame
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.players import PLAYERS
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Column, Ui, cut

_MODES: dict[PlayMode, str] = {
    "solitaire": "Solitaire",
    "hotseat": "Two players",
    "tournament": "Tournament",
    "by_file": "By file",
}
_MODE_TEXTS: dict[PlayMode, str] = {
    "solitaire": "Play one side against the computer, or both sides yourself.",
    "hotseat": "Two people take turns at this computer.",
    "tournament": (
        "Two people at this computer. A die decides who chooses sides. When time runs out, the game turn is "
        "finished and scored as it stands. A drawn score goes to the side with more kills, then more "
        "objectives. There are no take-backs and no advice."
    ),
    "by_file": (
        "Play your turn, then send the file to your opponent, who drops it on the window. Standing orders "
        "answer for whoever is away. It runs on trust: the file holds the whole game."
    ),
}
_PLAYER_TEXTS: dict[Who, str] = {
    "beginner": "The computer at its gentlest, for a first game. It lets most of your mistakes pass.",
    "easy": "The computer, as a careless general.",
    "normal": "The computer, as a sound general.",
    "hard": "The computer at its best. It takes longer to think.",
    "random": "The computer, making any legal move at all.",
}
_LABELS = 80
_Presets = dict[frozenset[str], str]


class NewGameScreen(Screen):
    start_label = "Start the game"

    def __init__(self, app: AppContext, scenario: Scenario, players: dict[Side, Who] | None = None) -> None:
        super().__init__(app)
        self.scenario = scenario
        self.mode: PlayMode = "solitaire"
        self.players: dict[Side, Who] = players or {
            scenario.first_player: "human",
            ENEMY[scenario.first_player]: "normal",
        }
        self.options: set[str] = set()
        self.take_backs = self.own_dice = self.bidding = False
        self.minutes = 120
        self.coach: bool | None = None

    def _set_mode(self, mode: PlayMode) -> None:
        self.mode = mode
        if mode != "solitaire":
            self.players = dict.fromkeys(SIDES, "human")

    def _set_player(self, side: Side, who: Who) -> None:
        self.players[side] = who
        if who != "human":
            self.mode = "solitaire"

    def _set_options(self, group: Iterable[str], options: Iterable[str]) -> None:
        self.options = self.options.difference(group).union(options)

    def _switch(self, rule: str, on: bool) -> None:
        self.options = self.options | {rule} if on else self.options - {rule}

    def _start(self) -> None:
        if self.mode == "tournament":
            sides.roll_for_sides(self.app, self._begin)
        elif self.mode == "hotseat" and self.bidding:
            sides.bid_for_sides(self.app, self._begin)
        else:
            self._begin()

    def _begin(self, bid: tuple[Side, int] | None = None) -> None:
        tournament, solitaire = self.mode == "tournament", self.mode == "solitaire"
        match = new_match(
            self.scenario,
            self.options,
            bid=bid,
            players=dict(self.players),
            mode=self.mode,
            take_backs=solitaire and self.take_backs,
            own_dice=solitaire and self.own_dice,
            coach=self.coach,
            orders={side: orders.model_copy() for side, orders in self.app.settings.orders.items()},
            time_limit=self.minutes * 60 if tournament else None,
        )
        self.app.go(routes.ToGame(match))

    def draw(self, ui: Ui) -> None:
        body, bar = frame(self, ui, self.scenario.title, width=1240)
        left, right = w.split(body, (10, 12), 28)
        with w.scroll(ui, left, "new game players", gap=8) as column:
            self._draw_players(ui, column)
        with w.scroll(ui, right, "new game options", gap=2) as column:
            self._draw_options(ui, column)
        w.button(ui, cut(bar, "right", 200), self.start_label, self._start, style="primary", hotkey="Enter")

    def _draw_players(self, ui: Ui, column: Column) -> None:
        column.heading("Who plays", size=theme.HEADING)
        for side in SIDES:
            row = column.row(36)
            ui.text(cut(row, "left", _LABELS), PEOPLE[side], theme.SIDE_TEXT[side], 15, "semibold")
            w.segmented(
                ui, row, PLAYERS, self.players[side], partial(self._set_player, side), tooltips=_PLAYER_TEXTS
            )
        column.space(14)
        column.heading("Way to play", size=theme.HEADING)
        w.segmented(ui, column.row(36), _MODES, self.mode, self._set_mode)
        column.text(_MODE_TEXTS[self.mode], theme.MUTED)
        column.space(4)
        change = partial(partial, setattr, self)
        if self.mode == "solitaire":
            tip = "Undo may go back past a roll of the dice. The log notes it."
            column.checkbox("Allow take-backs", self.take_backs, change("take_backs"), tooltip=tip)
            tip = "Roll real dice and type in what they show."
            column.checkbox("Roll my own dice", self.own_dice, change("own_dice"), tooltip=tip)
            tip = "Before a phase ends, it points at a grave mistake that can still be undone."
            column.checkbox("Coach", wants_coach(self.players, self.coach), change("coach"), tooltip=tip)
        elif self.mode == "hotseat":
            scored = self.scenario.victory.otherwise == "score"
            reason = None if scored else "This scenario is not decided by victory points. (17.0.2)"
            column.checkbox("Bid for sides", self.bidding, change("bidding"), disabled=reason)
            text = "Each bids VPs in secret. The higher bid chooses a side and pays the other (17.0.2)."
            column.text(text, theme.MUTED, 13)
        elif self.mode == "tournament":
            box = cut(column.field("Time limit", _LABELS), "left", 190)
            shown = f"{self.minutes // 60} h {self.minutes % 60:02} min"
            w.stepper(
                ui, box, "Time limit", self.minutes, 15, 24 * 60, change("minutes"), step=15, shown=shown
            )

    def _draw_options(self, ui: Ui, column: Column) -> None:
        five = {frozenset(DESIGNERS_FIVE): "Designer's five"}
        self._draw_group(ui, column, "Optional rules", OPTIONS, five)
        column.space(14)
        self._draw_group(ui, column, "House rules", HOUSE_RULES, {})

    def _draw_group(
        self, ui: Ui, column: Column, heading: str, group: Mapping[str, Option], presets: _Presets
    ) -> None:
        row, required = column.row(30), options_named(self.scenario.rules.options)
        ui.text(cut(row, "left", 140), heading, size=theme.HEADING, weight="semibold")
        is_house = group is HOUSE_RULES
        none, every = ("No house rules", "All house rules") if is_house else ("None", "All")
        choices = {frozenset[str](): none, **presets, frozenset(group): every}
        chosen = required.union(self.options).intersection(group)
        w.segmented(ui, cut(row, "right", 300), choices, chosen, partial(self._set_options, group))
        if is_house:
            column.text("Our own inventions. They are no part of the printed game.", theme.ACCENT, 13)
        column.space(6)
        for rule, option in group.items():
            row = column.row(25)
            w.rule_link(ui, cut(row, "right", 44), rule)
            w.checkbox(
                ui,
                row,
                option.title,
                rule in self.options or rule in required,
                partial(self._switch, rule),
                note=f"favours {option.favours}",
                disabled="This scenario is always played with it." if rule in required else None,
            )
            ui.text(column.row(20).move(26, -4), option.summary, theme.MUTED, 13)

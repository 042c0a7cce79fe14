"""Test balance: the computer plays both sides in the background."""

from collections import Counter
from typing import Final

from redwinter.engine import Scenario
from redwinter.engine.queries.authoring import editing
from redwinter.host.simulate import summary
from redwinter.host.trial import Trial
from redwinter.levels import LADDER
from redwinter.ui import theme
from redwinter.ui.editor.draft import ScenarioDraft
from redwinter.ui.widgets import Choice, Column, Dialog, Rect, cut, progress_bar, segmented

_GAMES: Final = {n: str(n) for n in (4, 10, 20, 50, 100)}
_LEVELS: Final[dict[str, str]] = {level: level.title() for level in LADDER}


class Balance:
    """The games go on while the dialog is closed, and the result stays until the scenario changes."""

    def __init__(self, draft: ScenarioDraft) -> None:
        self.draft = draft
        self.games, self.level = 10, "normal"
        self.trial: Trial | None = None
        self._dialog = Dialog("Test balance", body=self._draw, width=520)

    def open(self) -> None:
        scenario = self.draft.finished()
        if not (self.trial and _plays_alike(self.trial.scenario, scenario)):
            self._start()
        self.draft.app.show(self._dialog)

    def update(self) -> None:
        if self.trial and self.trial.poll():
            self.draft.app.redraw()
            if not self.trial.running and self._dialog not in self.draft.app.dialogs:
                self.draft.app.notify("The test of balance has finished.", choice=Choice("Show", self._show))

    def stop(self) -> None:
        if self.trial:
            self.trial.stop()

    @property
    def label(self) -> str:
        trial = self.trial
        return f"Testing {len(trial.played)}/{trial.games}" if trial and trial.running else "Test balance"

    def _show(self) -> None:
        self.draft.app.show(self._dialog)

    def _start(self, games: int = 0, level: str = "") -> None:
        self.stop()
        self.games, self.level = games or self.games, level or self.level
        scenario = self.trial.scenario if self.trial and (games or level) else self.draft.finished()
        self.trial = Trial(scenario, self.games, self.level)

    def _draw(self, column: Column) -> None:
        ui, trial = column.ui, self.trial
        assert trial
        segmented(ui, column.field("Games", 90), _GAMES, self.games, lambda games: self._start(games=games))
        segmented(ui, column.field("Both sides", 90), _LEVELS, self.level, lambda who: self._start(level=who))
        column.space()
        done = len(trial.played)
        if trial.running:
            column.text(f"Playing game {min(done + 1, trial.games)} of {trial.games}…")
            progress_bar(ui, column.row(8), done / trial.games)
        else:
            column.text(f"Played {done} of {trial.games} games.")
            if done < trial.games:
                column.button("Start again", lambda: self._start(games=self.games))
        if done:
            column.space(4)
            self._draw_shares(column.row(30), trial)
            column.text("\n".join(summary(trial.played)), links=False)
            column.text(
                "The ranges are 95% intervals. People may play it otherwise.", theme.MUTED, theme.SMALL
            )
        for game in [game for game in trial.played if game.fault][:3]:
            column.text(f"Game {game.seed} failed ({game.fault}). It is saved as {game.save}.", theme.BAD)
        keep_editing = Choice("Keep editing", primary=True)
        self._dialog.choices = (Choice("Stop", self.stop), keep_editing) if trial.running else (keep_editing,)

    def _draw_shares(self, bar: Rect, trial: Trial) -> None:
        ui, wins = self.draft.app.ui, Counter(game.winner for game in trial.played if not game.fault)
        unit = bar.w / max(1, wins.total())
        for side, name in (("soviet", "Soviets"), (None, "Draws"), ("finnish", "Finns")):
            if count := sum(n for winner, n in wins.items() if winner == side):
                part = cut(bar, "left", unit * count).inflate(-2, 0)
                ui.fill(part, theme.SIDE[side] if side else theme.CONTROL, 4)
                if ui.measure(words := f"{name} {count}", weight="semibold") < part.w:
                    ui.text(part, words, weight="semibold", align="centre")


def _plays_alike(one: Scenario, other: Scenario) -> bool:
    words = set(editing.PROSE)
    return one.model_dump(exclude=words) == other.model_dump(exclude=words)

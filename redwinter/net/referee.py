"""What each request does to a served game. Nothing here waits, or knows of sockets and the disk."""

import time
from dataclasses import replace
from typing import Final, assert_never

from redwinter.engine import Command, Game, IllegalCommand, command_from_json, to_json
from redwinter.engine.queries.counters import ENEMY, PEOPLE, Side
from redwinter.engine.queries.history import Viewer, decision_to_json
from redwinter.engine.queries.position import Outcome, Refusal
from redwinter.engine.queries.umpire import Umpire
from redwinter.host.host import Host
from redwinter.net import protocol as p
from redwinter.net.limits import MAX_CHAT_LINES, ServerLimits
from redwinter.net.stored_game import SideOrders, StoredGame
from redwinter.storage.match import Match, new_seed
from redwinter.storage.settings import StandingOrders

OFFERED: Final[dict[p.OfferKind, str]] = {
    "draw": "a draw",
    "take_back": "a take-back",
    "advice": "advice for both",
    "umpire": "an umpire's change",
}
_IDS_KEPT: Final = 16
_NO_ORDERS: Final = StandingOrders()


class Referee:
    def __init__(self, stored: StoredGame, limits: ServerLimits) -> None:
        self.stored, self._state, self._limits = stored, stored.state, limits
        self.host, self._game = Host(stored.match, autosave=False), stored.match.game
        self._decision = self._game.decision
        if (offer := self._state.offer) and offer.command:
            self.host.proposal = _umpire(offer.command)

    # Changes

    def carry_out(self, side: Side, request: p.Request) -> None:
        """Raises IllegalCommand. A repeat does nothing."""
        state, seat = self._state, self.host.seat(side)
        if request.id in state.done[side]:
            return
        self._run_clock()
        match request:
            case p.CommandRequest() | p.UndoRequest():
                self._play(side, request)
            case p.ChatRequest():
                if len(self.stored.chat) >= MAX_CHAT_LINES:
                    raise IllegalCommand.of(Refusal("", "chat_full", most=MAX_CHAT_LINES))
                self._say(side, request.text, is_notice=False)
            case p.NameRequest():
                state.names[side] = request.name
            case p.OrdersRequest():
                self.stored.set_orders(side, SideOrders(standing=request.standing, defence=request.defence))
            case p.NoteRequest():
                (seat.add_note if request.type == "add_note" else seat.erase_note)(request.note)
            case p.OfferRequest():
                self._offer(side, request)
            case p.AnswerRequest():
                self._answer(side, request)
            case p.PlainRequest():
                self._end(side, on_time=request.type == "claim_time")
            case _:
                assert_never(request)
        state.done[side] = [*state.done[side], request.id][-_IDS_KEPT:]

    def arrive(self, side: Side) -> bool:
        """True at the side's first visit. The clock starts once both have come."""
        state = self._state
        if side in state.joined:
            return False
        state.joined.add(side)
        if state.seconds_left and ENEMY[side] in state.joined:
            state.clock_since = time.time()
        return True

    def follow_orders(self, away: set[Side]) -> bool:
        """Call after every change. True if the game now stands at another decision."""
        self._run_clock()
        self.host.absent = away & self.stored.match.defence.keys()
        while self.host.advance():
            pass
        if (decision := self._game.decision) is self._decision:
            return False
        self._decision = decision
        if decision:
            self._state.positions[decision.side] += 1
        else:
            self._state.offer = self._state.clock_since = self.host.proposal = None
        return True

    def _play(self, side: Side, request: p.CommandRequest | p.UndoRequest) -> None:
        state, seat = self._state, self.host.seat(side)
        self._require_play()
        if not seat.decision:
            raise IllegalCommand.of(Refusal("", "not_your_decision"))
        if request.position != state.positions[side]:
            raise IllegalCommand.of(Refusal("", "stale_position", position=request.position))
        if request.type == "undo":
            seat.undo()
        elif self._game.commands_played >= self._limits.commands_a_game:
            raise IllegalCommand.of(Refusal("", "too_many_commands", most=self._limits.commands_a_game))
        elif isinstance(request, p.CommandRequest):
            seat.submit(_command(request.command))
        else:
            seat.redo()
        state.positions[side] += 1
        if state.offer and (state.offer.kind, state.offer.side) == ("take_back", side):
            self._close_offer(side, "withdraws")  # it would now take back something else

    def _offer(self, side: Side, request: p.OfferRequest) -> None:
        state, command = self._state, None
        self._require_play()
        if state.offer:
            raise IllegalCommand.of(Refusal("", "offer_waits"))
        if request.kind == "take_back" and not any(each.side == side for each in self._game.record().played):
            raise IllegalCommand.of(Refusal("", "nothing_played"))
        if request.kind == "umpire":
            self.host.seat(side).propose(_umpire(request.command or {}).change)
            command = to_json(self.host.proposal) if self.host.proposal else None
        state.offers_made += 1
        state.offer = p.Offer(number=state.offers_made, kind=request.kind, side=side, command=command)
        self._say(side, f"asks for {OFFERED[request.kind]}")

    def _answer(self, side: Side, request: p.AnswerRequest) -> None:
        offer = self._state.offer
        if not offer or offer.number != request.offer:
            raise IllegalCommand.of(Refusal("", "offer_gone"))
        if not request.accept:
            self._close_offer(side, "withdraws" if offer.side == side else "declines")
            return
        if offer.side == side:
            raise IllegalCommand.of(Refusal("", "own_offer"))
        if offer.kind == "draw":
            self._game.end(Outcome(None, "", "Both sides agreed to a draw."))
        elif offer.kind == "take_back":
            self.host.take_back(offer.side)
        elif offer.kind == "advice":
            self._state.advice = True
        else:
            self.host.proposal = _umpire(offer.command or {})  # the host forgets one that did not fit
            self.host.seat(side).answer_proposal(True)
        self._close_offer(side, "accepts")

    def _close_offer(self, side: Side, verb: str) -> None:
        assert self._state.offer
        self._say(side, f"{verb} the request for {OFFERED[self._state.offer.kind]}")
        self._state.offer = self.host.proposal = None

    def _end(self, side: Side, on_time: bool) -> None:
        self._require_play()
        if not on_time:
            self._game.end(Outcome(ENEMY[side], "", f"The {PEOPLE[side]} resigned."))
        elif (left := self._state.seconds_left) and left[ENEMY[side]] <= 0:
            self._game.end(Outcome(side, "", f"The {PEOPLE[ENEMY[side]]} ran out of time."))
        else:
            raise IllegalCommand.of(Refusal("", "time_left"))

    def _require_play(self) -> None:
        if self._game.outcome:
            raise IllegalCommand.of(Refusal("", "game_over"))

    def _say(self, side: Side, text: str, is_notice: bool = True) -> None:
        if text and len(self.stored.chat) < MAX_CHAT_LINES:
            self.stored.chat.append(p.ChatLine(side=side, text=text, is_notice=is_notice))

    def _run_clock(self) -> None:
        if self._state.clock_since is not None:
            self._state.seconds_left, self._state.clock_since = self.seconds_left(), time.time()

    # What a viewer is told

    def seconds_left(self) -> dict[Side, float] | None:
        left, since = self._state.seconds_left, self._state.clock_since
        if not (left and since is not None and self._decision):
            return left
        side = self._decision.side
        return left | {side: left[side] - max(0.0, time.time() - since)}

    def seat_status(self, viewer: Viewer) -> p.SeatStatus:
        seat = self.host.seat(viewer)
        decision = seat.decision
        # At other times the true reason would tell whether the enemy has done something unseen.
        why = seat.why_no_undo() if decision else Refusal("3", "not_your_decision")
        return p.SeatStatus(
            position=0 if viewer == "watcher" else self._state.positions[viewer],
            waiting_for=seat.waiting_for,
            decision=decision_to_json(decision) if decision else None,
            why_no_undo=(why.rule, why.reason) if why else None,
            can_redo=seat.can_redo,
            commands=None if seat.waiting_for else self._game.commands_played,
        )

    def players_status(self, viewer: Viewer, present: tuple[Side, ...]) -> p.PlayersStatus:
        state, match, offer = self._state, self.stored.match, self._state.offer
        if viewer == "watcher":
            offer, standing, defence = None, _NO_ORDERS, None
        else:
            standing, defence = match.orders[viewer], match.defence.get(viewer)
        if offer and offer.command:
            proposal = self.host.seat(viewer).proposal
            offer = offer.model_copy(update={"command": proposal and to_json(proposal)})
        return p.PlayersStatus(
            names=state.names,
            present=present,
            offer=offer,
            advice=state.advice,
            clock_runs=state.clock_since is not None,
            standing=standing,
            defence=defence,
        )

    def save_for(self, viewer: Viewer) -> str:
        """A finished game's save, without its seed, anyone's orders or another's private notes."""
        if not self._game.outcome:
            raise IllegalCommand.of(Refusal("", "save_when_over"))
        game = Game.resume(replace(self._game.record(), seed=new_seed()))
        names = " v ".join(name for name in self._state.names.values() if name)
        title = ", ".join(filter(None, (game.scenario.title[:200], names)))
        notes = self.host.seat(viewer).notes
        return Match(game, name=title, id=self.stored.match.id, notes=notes).to_bytes().decode()


def _command(data: p.Json) -> Command:
    try:
        return command_from_json(data)
    except ValueError as error:
        raise IllegalCommand.of(Refusal("", "unreadable_command", problem=str(error))) from None


def _umpire(data: p.Json) -> Umpire:
    if not isinstance(command := _command(data), Umpire):
        raise IllegalCommand.of(Refusal("", "no_umpires_change"))
    return command

"""The messages between a client and the server: one JSON object each, checked on arrival at either end.

A connection opens with a greeting. After `join`, the client sends requests one at a time, and the server
sends updates; the one that shows a request's effect carries its reply.
"""

from typing import Annotated, Any, Final, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.history import Viewer
from redwinter.net.links import TOKEN_PATTERN
from redwinter.storage.defence_orders import DefenceOrders
from redwinter.storage.notes import MAX_NOTES, Note
from redwinter.storage.settings import StandingOrders

PROTOCOL_VERSION: Final = 1
MAX_NAME: Final = 40
MAX_CHAT: Final = 500
MAX_CLOCK_MINUTES: Final = 100_000
PAGE: Final = 50
"""The most events, or lines of chat, in one update. A long history comes in many, so other games go on."""
MAX_STATUSES: Final = 100

T = TypeVar("T")


def one_line(text: str) -> str:
    """Without anything that a font or a terminal would obey."""
    return "".join(c if c.isprintable() else " " for c in text).strip()


Token = Annotated[str, Field(pattern=TOKEN_PATTERN)]
RequestId = Annotated[str, Field(pattern="^[0-9A-Za-z]{1,32}$")]
Number = Annotated[int, Field(ge=0, lt=2**32, strict=True)]
PlayerName = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(one_line)]
Line = Annotated[str, Field(max_length=MAX_CHAT), AfterValidator(one_line)]
Reason = Annotated[str, AfterValidator(lambda text: one_line(text[:MAX_CHAT]))]
Options = Annotated[tuple[Annotated[str, Field(max_length=20)], ...], Field(max_length=100)]
Json = dict[str, Any]
OfferKind = Literal["draw", "take_back", "advice", "umpire"]
RefusalCode = Literal["version", "malformed", "link", "key", "scenario", "limit", "replaced", "busy", "fault"]
"""A client tries again only after "busy" and, without the request that led to it, after "fault"."""


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


# Greetings


class _Greeting(_Message):
    protocol: int = PROTOCOL_VERSION


class JoinGreeting(_Greeting):
    type: Literal["join"] = "join"
    token: Token = Field(repr=False)
    replaces: Token | None = Field(default=None, repr=False)
    """The seat's token until now. If the server does not know `token` yet, that takes its place for good."""
    known: Number = 0
    """How many events the client has from an earlier connection, and the next their checksum."""
    checksum: Number = 0


class CreateGreeting(_Greeting):
    type: Literal["create"] = "create"
    scenario: Json
    options: Options = ()
    clock_minutes: Annotated[int, Field(ge=1, le=MAX_CLOCK_MINUTES)] | None = None
    key: Annotated[str, Field(max_length=1000, repr=False)] = ""


class StatusGreeting(_Greeting):
    type: Literal["status"] = "status"
    tokens: Annotated[tuple[Token, ...], Field(max_length=MAX_STATUSES, repr=False)]


Greeting = JoinGreeting | CreateGreeting | StatusGreeting


# Requests


class _Request(_Message):
    id: RequestId
    """The client's own. A request that is sent again under the same id is carried out only once."""


class CommandRequest(_Request):
    type: Literal["command"] = "command"
    position: Number
    command: Json


class UndoRequest(_Request):
    type: Literal["undo", "redo"]
    position: Number


class ChatRequest(_Request):
    type: Literal["chat"] = "chat"
    text: Line


class NameRequest(_Request):
    type: Literal["name"] = "name"
    name: PlayerName


class OrdersRequest(_Request):
    type: Literal["orders"] = "orders"
    standing: StandingOrders
    defence: DefenceOrders | None
    """With None, the game waits for the player."""


class NoteRequest(_Request):
    type: Literal["add_note", "erase_note"]
    note: Note


class OfferRequest(_Request):
    type: Literal["offer"] = "offer"
    kind: OfferKind
    command: Json | None = None
    """The umpire's change."""


class AnswerRequest(_Request):
    """To decline one's own offer is to withdraw it."""

    type: Literal["answer"] = "answer"
    offer: Number
    accept: bool


class PlainRequest(_Request):
    type: Literal["resign", "claim_time", "save"]


Request = (
    CommandRequest
    | UndoRequest
    | ChatRequest
    | NameRequest
    | OrdersRequest
    | NoteRequest
    | OfferRequest
    | AnswerRequest
    | PlainRequest
)


# From the server


class Refused(_Message):
    """The server's last word on a connection."""

    type: Literal["refused"] = "refused"
    code: RefusalCode
    reason: Reason


class Created(_Message):
    type: Literal["created"] = "created"
    tokens: Annotated[dict[Viewer, Token], Field(min_length=3)]


class GameSummary(_Message):
    title: Reason
    turn: Number
    waiting_for: Side | None
    names: dict[Side, PlayerName]


class Statuses(_Message):
    type: Literal["statuses"] = "statuses"
    games: Annotated[list[tuple[Viewer, GameSummary] | None], Field(max_length=MAX_STATUSES)]


class Welcome(_Message):
    type: Literal["welcome"] = "welcome"
    viewer: Viewer
    scenario: Json
    options: Options


class Reply(_Message):
    id: RequestId
    refusal: tuple[Reason, Reason] | None = None
    """A rule's number, if there is one, and a sentence."""
    too_fast: bool = False
    save: str | None = None


class ChatLine(_Message):
    side: Side
    text: Line
    is_notice: bool = False
    """The server's words on what the side did, such as "offers a draw"."""


class Offer(_Message):
    number: Number
    kind: OfferKind
    side: Side
    command: Json | None = None


class SeatStatus(_Message):
    position: Number
    """Counts only what this seat did and was asked, so it tells nothing of the other's hidden commands."""
    waiting_for: Side | None
    decision: Json | None
    why_no_undo: tuple[Reason, Reason] | None
    can_redo: bool
    commands: Number | None
    """Of both sides, once the game is over."""


class PlayersStatus(_Message):
    names: dict[Side, PlayerName]
    present: tuple[Side, ...]
    offer: Offer | None
    advice: bool
    clock_runs: bool
    standing: StandingOrders
    defence: DefenceOrders | None
    """This, like `standing`, is the seat's own."""


class Update(_Message):
    """What is new to one connection. Each view is given as its changes from the one sent before it."""

    type: Literal["update"] = "update"
    start: Number
    """The number of the first event here. Any that the client has from there on were undone."""
    frames: Annotated[list[tuple[Json, Json]], Field(max_length=PAGE)] = []
    """Each event, with the view after it."""
    view: Json | None = None
    """The present one; None while more events are to come."""
    seat: SeatStatus | None = None
    players: PlayersStatus | None = None
    clock: dict[Side, Annotated[float, Field(ge=-1e9, le=1e9)]] | None = None
    """Seconds left."""
    chat_start: Number = 0
    chat: Annotated[list[ChatLine], Field(max_length=PAGE)] = []
    notes_added: Annotated[list[Note], Field(max_length=MAX_NOTES)] = []
    notes_erased: Annotated[list[Note], Field(max_length=MAX_NOTES)] = []
    reply: Reply | None = None


ServerMessage = Refused | Created | Statuses | Welcome | Update


class _Versioned(BaseModel):
    protocol: Annotated[int, Field(ge=0, le=10**9)]


class ServerRefusal(Exception):
    """Raised in the server to refuse a connection, and in the client on hearing of it."""

    def __init__(self, code: RefusalCode, reason: str) -> None:
        super().__init__(reason)
        self.code: RefusalCode = code


_GREETING: Final = TypeAdapter[Greeting](Annotated[Greeting, Field(discriminator="type")])
_REQUEST: Final = TypeAdapter[Request](Annotated[Request, Field(discriminator="type")])
_SERVER_MESSAGE: Final = TypeAdapter[ServerMessage](Annotated[ServerMessage, Field(discriminator="type")])
_VERSIONED: Final = TypeAdapter(_Versioned)


def read_greeting(data: str | bytes) -> Greeting:
    """This and the next two raise ServerRefusal."""
    if (version := _read(_VERSIONED, data).protocol) != PROTOCOL_VERSION:
        older = "your copy of Red Winter" if version < PROTOCOL_VERSION else "the server"
        versions = f"The server speaks protocol {PROTOCOL_VERSION} and your program protocol {version}"
        raise ServerRefusal("version", f"{versions}: {older} needs updating.")
    return _read(_GREETING, data)


def read_request(data: str | bytes) -> Request:
    return _read(_REQUEST, data)


def read_server_message(data: str | bytes) -> ServerMessage:
    return _read(_SERVER_MESSAGE, data)


def _read(adapter: TypeAdapter[T], data: str | bytes) -> T:
    try:
        return adapter.validate_json(data)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        place = ".".join(str(part)[:40] for part in ("message", *first["loc"]))
        raise ServerRefusal("malformed", f"Malformed {place}: {first['msg'][:200]}") from None

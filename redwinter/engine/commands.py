"""What a player can ask for. Units go by their ids; a path lists the hexes entered, in order."""

from dataclasses import dataclass

from pydantic import ConfigDict

from redwinter.engine.board.counters import Side
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.changes import Change
from redwinter.engine.state import Shot


@dataclass(frozen=True, slots=True)
class Command:
    """A whole intent. The engine carries it out or refuses it."""

    __pydantic_config__ = ConfigDict(extra="forbid", revalidate_instances="always")


@dataclass(frozen=True, slots=True)
class EndPhase(Command):
    """Finish the setup, or the Reset, Action or Combat phase."""


@dataclass(frozen=True, slots=True)
class Pass(Command):
    """Decline what is offered, or the rest of it."""


@dataclass(frozen=True, slots=True)
class EnterDice(Command):
    """Give the dice that a player rolled at the table."""

    dice: tuple[int, ...]


# Setup


@dataclass(frozen=True, slots=True)
class Place(Command):
    """Set units up in a hex, or without one put them back in the tray. Also says where Pajari goes."""

    units: tuple[str, ...]
    hex: Hex = NOWHERE


@dataclass(frozen=True, slots=True)
class SetReduced(Command):
    unit: str
    reduced: bool = True


@dataclass(frozen=True, slots=True)
class SetDugIn(Command):
    hex: Hex
    dug_in: bool = True


@dataclass(frozen=True, slots=True)
class Deploy(Command):
    """Replace the side's whole draft setup."""

    hexes: tuple[tuple[str, Hex], ...]
    reduced: tuple[str, ...] = ()
    dug_in: tuple[Hex, ...] = ()


# Reset phase


@dataclass(frozen=True, slots=True)
class Restore(Command):
    """Spend a replacement point on a reduced company (13.2)."""

    unit: str


@dataclass(frozen=True, slots=True)
class Rebuild(Command):
    """Bring a unit back from the Dead Pool, in a hex or without one as next turn's reinforcement."""

    unit: str
    reduced: bool
    hex: Hex = NOWHERE


@dataclass(frozen=True, slots=True)
class Equip(Command):
    """Give captured LMGs to a company (20.4)."""

    unit: str


# Action phase


@dataclass(frozen=True, slots=True)
class Move(Command):
    """Move a unit or stack. The path of a reinforcement starts with its entry hex."""

    units: tuple[str, ...]
    path: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Assault(Command):
    """Move along `path`, which may be empty, and Assault `target` from its end (9.1)."""

    units: tuple[str, ...]
    path: tuple[Hex, ...]
    target: Hex


@dataclass(frozen=True, slots=True)
class Exit(Command):
    """Move along `path`, which may be empty, to the supply source and leave the map (4.2)."""

    units: tuple[str, ...]
    path: tuple[Hex, ...] = ()


@dataclass(frozen=True, slots=True)
class Recover(Command):
    """Roll for Recovery, with Pajari's bonus if he is there and `with_pajari` (13.3)."""

    unit: str
    with_pajari: bool = True


@dataclass(frozen=True, slots=True)
class DigIn(Command):
    unit: str


@dataclass(frozen=True, slots=True)
class LiftMarker(Command):
    """Take one's own Digging In or Dug-In marker back (14.1)."""

    hex: Hex


@dataclass(frozen=True, slots=True)
class BuildBonfire(Command):
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Raid(Command):
    """A Night Raid, by routes that are all `short` (7 MP) or all on `open_ground`, if so claimed (16.4)."""

    units: tuple[str, ...]
    target: Hex
    short: bool = False
    open_ground: bool = False


@dataclass(frozen=True, slots=True)
class CommitArmor(Command):
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RaiseCompany(Command):
    """Create the Provisional Company (12.8)."""

    hex: Hex


@dataclass(frozen=True, slots=True)
class BreakDown(Command):
    """Replace a company by four platoons (20.2)."""

    unit: str


@dataclass(frozen=True, slots=True)
class Regroup(Command):
    """Put the company `unit` back in place of its four platoons (20.2)."""

    unit: str


@dataclass(frozen=True, slots=True)
class Conceal(Command):
    """Set the Fog of War markers in a hex (20.7.3)."""

    hex: Hex
    cover: bool
    dummies: int = 0


@dataclass(frozen=True, slots=True)
class ShowOnTop(Command):
    """Choose the unit that the enemy sees on top of its stack (20.7.1)."""

    unit: str


# Combat phase, and the decisions inside a fight


@dataclass(frozen=True, slots=True)
class Attack(Command):
    """Declare a Combat, with the units that fire in offensive support (8.1)."""

    units: tuple[str, ...]
    target: Hex
    support: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Fire(Command):
    """A Ranged Attack on its own (10), or Friction Fire (20.1)."""

    unit: str
    target: Hex


@dataclass(frozen=True, slots=True)
class FireAtArmor(Command):
    """One die of AT fire (11)."""

    unit: str
    target: str


@dataclass(frozen=True, slots=True)
class Support(Command):
    """Declare all defensive support (10.3)."""

    shots: tuple[Shot, ...]


@dataclass(frozen=True, slots=True)
class TakeLosses(Command):
    """Pay losses: a step for each time a unit is named, then hexes of retreat. Armor may `stay` (12.1.1)."""

    steps: tuple[str, ...] = ()
    retreat: int = 0
    stay: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Retreat(Command):
    """Take units that stand together one hex back, or without a hex off the map (8.5.2)."""

    units: tuple[str, ...]
    hex: Hex = NOWHERE


@dataclass(frozen=True, slots=True)
class Advance(Command):
    """Advance units along a path that starts with the emptied hex (8.7)."""

    units: tuple[str, ...]
    path: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Halt(Command):
    """Go to ground under Friction Fire (20.1)."""


@dataclass(frozen=True, slots=True)
class DirectStrayFire(Command):
    """Choose the hex that the enemy's friendly fire hits (20.3)."""

    hex: Hex


@dataclass(frozen=True, slots=True)
class TakePark(Command):
    """Give a unit up to overrun the Soviet artillery park (12.4.3)."""

    unit: str


@dataclass(frozen=True, slots=True)
class ChangeStance(Command):
    """Declare the Finnish change of operational stance (17.1)."""


# House rules


@dataclass(frozen=True, slots=True)
class MineIce(Command):
    """Note the mined lake hex, and the fewest Soviet units worth the charge (H1)."""

    hex: Hex
    least: int = 1


@dataclass(frozen=True, slots=True)
class LayWire(Command):
    """Note the hexes of wire (H2)."""

    hexes: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class PlaceTeeth(Command):
    """Put the dragon's teeth on a road hex (H2)."""

    hex: Hex


@dataclass(frozen=True, slots=True)
class ClearWire(Command):
    """Spend the unit's action on the wire in its hex (H2)."""

    unit: str


@dataclass(frozen=True, slots=True)
class HuntArmor(Command):
    """Send a company's tank hunters at an armored unit (H7)."""

    unit: str
    target: str


@dataclass(frozen=True, slots=True)
class PlanBarrages(Command):
    """Note a hex for each battery (H8)."""

    shots: tuple[Shot, ...]


# Outside the rules


@dataclass(frozen=True, slots=True)
class Umpire(Command):
    """Change the position between two actions, whoever is to decide. No decision offers it. Internal."""

    by: Side
    """Who asks: only counters known to this side can be named."""
    change: Change

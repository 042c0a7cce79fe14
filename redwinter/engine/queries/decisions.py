"""What each kind of decision is about."""

from redwinter.engine.decision import details
from redwinter.engine.sequence.advancing import AdvanceAfterCombat
from redwinter.engine.sequence.casualties import Losses
from redwinter.engine.sequence.dice import OwnDice
from redwinter.engine.sequence.fight import DefensiveSupport
from redwinter.engine.sequence.retreating import RetreatHex
from redwinter.engine.sequence.setup_phase import SetupPhase
from redwinter.engine.sequence.travel import FrictionFire

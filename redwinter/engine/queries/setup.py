"""What a scenario asks of a setup."""

from redwinter.engine.setup.layout import completed_setup, suggested_setup
from redwinter.engine.setup.requirements import Draft, Owed, Setup, draft_of

"""Editing, checking and writing scenarios."""

from redwinter.engine.authoring import editing
from redwinter.engine.authoring.revising import revised_toml
from redwinter.engine.authoring.snapshot import scenario_from
from redwinter.engine.authoring.writing import scenario_toml
from redwinter.engine.loading.files import check_form, load_unfinished, load_with_tables
from redwinter.engine.loading.problems import KeyPath, Problem
from redwinter.engine.loading.soundness import cautions_of, config_of, problems_of
from redwinter.engine.loading.toml_file import has_table
from redwinter.engine.scenario import format as scenario_format
from redwinter.engine.scenario.forces import foreign_words
from redwinter.engine.scenario.format import Area, Count, FormatTable, Prose, ShortText, Units, one_of

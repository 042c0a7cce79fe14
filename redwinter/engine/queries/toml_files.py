"""Reading players' TOML files with the encodings, limits, spellings and line numbers of scenarios."""

from redwinter.engine.loading.problems import KeyPath, Problem
from redwinter.engine.loading.toml_file import (
    MAX_PROBLEMS,
    FileError,
    explain,
    has_table,
    read_source,
    read_toml,
    with_lines,
)
from redwinter.engine.scenario.format import FormatTable, Prose, as_number, clean_key, one_of
from redwinter.engine.scenario.names import fold, unknown

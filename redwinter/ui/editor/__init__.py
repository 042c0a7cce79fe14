"""The scenario editor. docs/editor.md is its manual.

`draft` holds the scenario and its undo history; every change is made by `queries.editing`.
`pages` says which key stands on which page, `fields` how each kind of key is shown and changed.
`map_view` is the map, `tray` the counters, and `screen` puts them together.
"""

from redwinter.ui.editor.screen import EditorScreen

__all__ = ["EditorScreen"]

"""The rules, a module to a chapter or to an optional rule. They never change a position."""

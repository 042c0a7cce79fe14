"""Read-only questions for the interface, the computer players and storage, a module to a topic.

Internal to the project: outside programs get no promise about these names. Each takes a side's view, and
is the very function by which the engine judges commands.
"""

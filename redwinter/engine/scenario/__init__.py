"""The scenario format, and the words in which it names hexes and counters."""

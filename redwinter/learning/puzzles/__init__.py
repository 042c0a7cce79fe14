"""Puzzles: one turn from a small position, judged by the chances of the player's plan."""

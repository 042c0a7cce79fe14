"""The exact chances of a fight, from running the real sequence of play down every roll."""

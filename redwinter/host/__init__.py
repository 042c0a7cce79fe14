"""One game and its seats: who may see and do what, standing orders, the clock and autosave."""

"""What teaches the game and needs no window: the path, the puzzles and the story of the battle."""

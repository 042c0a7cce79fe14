"""For those who play on cardboard: chart files of any game, and Red Winter's rolls without a game."""

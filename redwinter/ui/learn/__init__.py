"""The screens that teach the game. They build on the play screen."""

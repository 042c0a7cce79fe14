"""The table aid: odds, dice and a log for a game that is played on cardboard."""

"""Hosting a game on a server, joining one, and the list of such games."""

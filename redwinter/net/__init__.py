"""Play at a distance: the server, and a Seat at the far end of a socket."""

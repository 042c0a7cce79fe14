"""Reading scenario files, and refusing those that cannot be played."""

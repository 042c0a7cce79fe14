"""What a game teaches: chances, luck and mistakes. docs/debrief.md gives the method."""

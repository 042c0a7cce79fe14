"""What screens of every kind use. It imports nothing itself, so that the menu opens without the engine."""

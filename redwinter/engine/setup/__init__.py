"""What a scenario asks of each side's setup, and finding a legal one (17.0)."""

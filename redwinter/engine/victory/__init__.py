"""The score, who has won, and the victory terms in words."""

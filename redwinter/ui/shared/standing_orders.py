"""The words for standing orders: for each field its label and choices, and what the choices mean."""

_ASKING = {"ask": "Ask", "automatic": "Automatic"}
ORDERS = {
    "support": ("Defensive support", _ASKING | {"hold": "Hold"}),
    "losses": ("Losses", _ASKING),
    "advances": ("Advances", _ASKING),
    "friction_fire": ("Friction Fire", _ASKING | {"hold": "Hold"}),
}
MEANINGS = {
    "automatic": "Takes the suggested choice without asking.",
    "hold": "Never fires, and never asks.",
}

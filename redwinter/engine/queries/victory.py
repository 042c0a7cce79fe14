"""The score and the victory terms."""

from redwinter.engine.victory.score import (
    ScoreLine,
    elimination_vps,
    final_outcome,
    kill_count,
    score,
    score_lines,
    vp_text,
)
from redwinter.engine.victory.terms import objective_terms, special_rules, victory_terms

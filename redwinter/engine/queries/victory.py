"""The score and the victory terms."""

from redwinter.engine.victory.score import (
    ScoreLine,
    award_line,
    exits_pay,
    final_outcome,
    kill_count,
    loss_vps,
    objective_parts,
    score,
    score_lines,
    share_of,
    supply_penalty,
    vp_text,
)
from redwinter.engine.victory.terms import objective_terms, special_rules, victory_terms

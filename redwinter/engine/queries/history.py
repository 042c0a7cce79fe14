"""A game's past, and its JSON forms: replays, views, decisions and the record that a save holds."""

from redwinter.engine.codec import prepare_json
from redwinter.engine.decision import decision_from_json, decision_to_json
from redwinter.engine.record import Played, Record, RecordError, UndoBarrier, sign_of_editing
from redwinter.engine.replay import Replay, dice_rolled, shared_length
from redwinter.engine.reported import ReportedGame, faults_of_view
from redwinter.engine.rules.fog_of_war import Viewer
from redwinter.engine.view_changes import changed_view, changes_to_json, view_changes
from redwinter.engine.view_codec import view_from_json, view_to_json

"""What a host hands the stage, and what the stage's buttons ask of the session in return."""

from collections.abc import Callable
from dataclasses import asdict
from secrets import token_hex
from typing import Any

from matnet.session.session import Session
from matnet.stage.packing import Json
from matnet.stage.view import controls

EVENTS: dict[str, Callable[[Session, Any], object]] = {
    "hidden": lambda session, sizes: session.change(hidden=sizes),
    "reseed": lambda session, _: session.reseed(),
    "bringback": lambda session, _: session.bring_back(),
    "turn": lambda session, turn: session.turn(int(turn["moment"])),
}


def stage_props(session: Session) -> Json:
    """web/hosts/live.js reads this. The notice and the first action are sent only once."""
    stage, notice, first_action = session.stage, session.notice, session.stage.first_action
    session.notice = stage.first_action = None
    return {
        "revision": stage.revision,
        "view": asdict(stage.view),
        "controls": controls(),
        "notice": notice
        and {"tone": notice.tone, "text": notice.text + notice.on_stage, "id": token_hex(8)},
        "firstAction": first_action and first_action.model_dump(),
        "canBringBack": session.previous is not None,
        "lesson": stage.presentation and stage.presentation.json,
    }

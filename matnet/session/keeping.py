"""What a browser's tab keeps of a session, to start another after a reload or a restart."""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from matnet.data import Source, from_bytes
from matnet.errors import UserError
from matnet.runs.position import Position
from matnet.runs.setup import Setup
from matnet.runs.typed import TYPED
from matnet.session.answer_sheet import AnswerSheet
from matnet.session.session import Session, StoredRun
from matnet.storage.link import Link

_ADDRESS_AND_BACKUP = TypeAdapter(tuple[str, str])
"""The app's tab.js also writes such a pair, for a run that a link has replaced."""


class _Kept(BaseModel):
    """All but the runs. It goes into the browser's storage, so it holds no uploaded rows."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    sheet: str
    choices: dict[str, str]
    patterns: bytes | None
    settings: dict[str, dict[str, Any]]
    transient_at: tuple[Position, int] | None


def kept(session: Session) -> str:
    """What was typed and chosen off the stage."""
    typed, stage = session.own_data.get(TYPED), session.stage
    in_use = {} if stage.is_placeholder else {stage.run.source.digest: session.chosen}
    return _Kept(
        sheet=session.sheet.text,
        choices=session.choices,
        patterns=typed.content if typed and typed.public else None,
        settings=session.last_settings | in_use,
        transient_at=stage.progress if stage.is_skippable else session.transient_at,
    ).model_dump_json()


def restore(session: Session, text: str) -> None:
    """Take back what `kept` gave."""
    with suppress(ValidationError, UserError):
        held = _Kept.model_validate_json(text)
        session.sheet, session.choices = AnswerSheet.restored(held.sheet), held.choices
        session.last_settings = {key: Setup.parse(x).given() for key, x in held.settings.items()}
        session.transient_at = held.transient_at
        if held.patterns:
            session.keep(from_bytes(TYPED, held.patterns, public=True))


def kept_previous(session: Session) -> str:
    """The previous run. Empty if there is none, or if writing it would take a long replay."""
    previous = session.previous
    if isinstance(previous, StoredRun):
        return previous.text
    if previous is None or previous.awaits_long_replay:
        return ""
    return _ADDRESS_AND_BACKUP.dump_json((previous.address_bar(), previous.backup())).decode()


def restore_previous(session: Session, text: str, source: Source | None = None) -> None:
    """Take back what `kept_previous` gave, with its table if another has replaced that."""
    with suppress(ValidationError, UserError):
        address, backup = _ADDRESS_AND_BACKUP.validate_json(text)
        link = Link(address, own=True, backup=backup)
        session.previous = StoredRun(text, link, session.source_for(link) or source)

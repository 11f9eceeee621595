"""What a browser's tab keeps of a session, to start another after a reload or a restart."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict

from matnet.data import Source
from matnet.storage.link import Link


class Kept(BaseModel):
    """All but the runs. It goes into the browser's storage, so it holds no uploaded rows."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    sheet: str
    choices: dict[str, str]
    patterns: bytes | None
    settings: dict[str, dict[str, Any]]
    """Those to come back to, by their data's digest."""


@dataclass(frozen=True)
class StoredRun:
    """The previous run of an earlier session. It is opened only if the viewer goes back to it."""

    text: str
    """Its address and its backup, as a JSON pair."""
    link: Link
    source: Source | None
    """None if its file has yet to be uploaded again."""
    revision = -1
    """No stage has this one."""

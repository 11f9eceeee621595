"""A visitor of the app, and how they start from what their browser's tab holds.

After a reload, the tab's token finds its visitor again. After a restart there is none, and the
run is rebuilt from the address and from the backup and the data that the tab hands over.
"""

from collections.abc import Callable
from secrets import token_hex
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from pydantic import BaseModel

from matnet.data import from_bytes
from matnet.runs.position import Position
from matnet.runs.setup import Setup
from matnet.runs.typed import TYPED
from matnet.session.session import TABLE, Notice, Session
from matnet.storage.run_file import SavedRun

TOKEN_LENGTH = 32
VISITORS: WeakValueDictionary[str, Visitor] = WeakValueDictionary()
"""By secret token. Each lives as long as a Streamlit session that uses it."""
OWN_DATA = {"table": TABLE, "patterns": TYPED}
"""What a tab holds a copy of, by its route, even while other data is on the stage."""


class KeptData(BaseModel):
    """All of a visitor's table or patterns but the rows, which travel by their route."""

    digest: str
    name: str
    public: bool
    settings: Setup


class Tab(BaseModel):
    """tab.js sends this."""

    address: str
    own: bool = False
    """Whether matnet wrote the address in this tab."""
    token: str = ""
    revision: int | None = None
    position: Position | None = None
    """What the stage showed last, which may be ahead of its last request."""
    kept: str = ""
    own_data: dict[str, KeptData] = {}
    notation: str = ""
    public_url: str = ""
    """These two are remembered by the browser, from one visit to the next."""
    cookies: bool = True
    """False in an iframe on another site, where Streamlit then refuses uploads."""


class Visitor:
    """A session, and what Streamlit's reruns need beside it."""

    def __init__(self) -> None:
        self.session = Session()
        self.pending: list[Callable[[Session], object]] = []
        """What widgets have asked for, until the page has done it."""
        self.memory: dict[str, tuple[object, Any]] = {}
        """Results and drafts, each with the request that it answers."""
        self.handed_over: dict[str, bytes] = {}
        """By route, the backup and the rows that a tab has sent for a new session."""
        self.page_lock = Lock()
        """Streamlit starts a rerun while the run that it replaces is still ending."""
        self.run_without_rows: SavedRun | None = None
        """A run file that can predict, and waits for its data to open on the stage."""
        self.has_cookies = True
        self.public_url = ""
        self.token = token_hex(TOKEN_LENGTH // 2)
        VISITORS[self.token] = self

    def give_up(self) -> None:
        if self.pending:
            self.pending.clear()
            self.session.notice = Notice("hint", "Stopped reading. The run is as it was.")


def data_to_keep(session: Session) -> dict[str, dict[str, Any]]:
    """What the tab will send back as its `own_data`."""
    return {
        route: {
            "digest": source.digest,
            "name": source.name,
            "public": source.public,
            "settings": session.last_settings_for(source),
        }
        for route, kind in OWN_DATA.items()
        if (source := session.own_data.get(kind))
    }


def arrive(tab: Tab, fresh: Visitor) -> Visitor:
    """The tab's visitor. Opening its link is left pending, as that can take long."""
    visitor = VISITORS.get(tab.token, fresh)
    session, visitor.has_cookies = visitor.session, tab.cookies
    if visitor is not fresh and tab.own:
        session.stage.go_to(tab.position if tab.revision == session.stage.revision else None)
        return visitor

    if visitor is fresh:
        session.restore(tab.kept)
        session.set_notation(tab.notation)
        visitor.public_url = tab.public_url

    def open_link(session: Session) -> None:
        for route, data in tab.own_data.items():
            if rows := visitor.handed_over.get(route):
                session.keep(from_bytes(data.name, rows, data.public), data.settings.given())
        backup = visitor.handed_over.get("backup", b"").decode(errors="replace")
        session.open_address(tab.address, tab.own, backup)
        visitor.handed_over.clear()

    session.show_placeholder()
    visitor.pending = [open_link]
    return visitor

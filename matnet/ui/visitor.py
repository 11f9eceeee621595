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

from matnet.data import Source, from_bytes
from matnet.runs.position import Position
from matnet.runs.typed import TYPED
from matnet.session import keeping
from matnet.session.session import TABLE, Notice, Session
from matnet.session.stage import Stage

TOKEN_LENGTH = 32
VISITORS: WeakValueDictionary[str, Visitor] = WeakValueDictionary()
"""By secret token. Each lives as long as a Streamlit session that uses it."""
NEW_ROWS, RUN_FILE = "new-rows", "run-file"
FILE_ROUTES = ("table", "patterns", "previous-table", "refused-table", NEW_ROWS, RUN_FILE)
"""A tab holds a copy of each upload that is in use, in memory only."""

Draft = tuple[str, dict[str, str | None]]
"""A digest of what a form started with, and what is in its boxes."""


class KeptFile(BaseModel):
    """Its content travels by its route."""

    name: str
    public: bool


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
    drafts: dict[str, Draft] = {}
    files: dict[str, KeptFile] = {}
    refused_settings: dict[str, Any] = {}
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
        """Results, each with the request that it answers."""
        self.drafts: dict[str, Draft] = {}
        self.uploads: dict[str, Source] = {}
        """The NEW_ROWS to predict, and a RUN_FILE that waits for its data."""
        self.handed_over: dict[str, bytes] = {}
        """By route, the runs and the files that a tab has sent for a new session."""
        self.page_lock = Lock()
        """Streamlit starts a rerun while the run that it replaces is still ending."""
        self.has_cookies = True
        self.public_url = ""
        self.token = token_hex(TOKEN_LENGTH // 2)
        VISITORS[self.token] = self

    def give_up(self) -> None:
        if self.pending:
            self.pending.clear()
            self.session.notice = Notice("hint", "Stopped reading. The run is as it was.")

    @property
    def files(self) -> dict[str, Source]:
        """The uploads that are in use, by their route."""
        session, previous = self.session, self.session.previous_source
        is_apart = previous and not previous.builtin and previous not in session.own_data.values()
        typed = session.own_data.get(TYPED)
        tables = {
            "table": session.own_data.get(TABLE),
            "patterns": typed if typed and not typed.public else None,  # They came in a run file.
            "previous-table": previous if is_apart else None,
            "refused-table": session.refused[0] if session.refused else None,
        }
        return {route: table for route, table in tables.items() if table} | self.uploads

    def to_keep(self) -> dict[str, Any]:
        """For tab.js, which fetches the files and the previous run when they have changed."""
        session, previous = self.session, self.session.previous
        return {
            "kept": keeping.kept(session),
            "previous": previous.revision if isinstance(previous, Stage) else bool(previous),
            "files": {
                route: {"digest": file.digest, "name": file.name, "public": file.public}
                for route, file in self.files.items()
            },
            "refused_settings": session.refused[1] if session.refused else {},
        }


def arrive(tab: Tab, fresh: Visitor) -> Visitor:
    """The tab's visitor. Opening its link is left pending, as that can take long."""
    visitor = VISITORS.get(tab.token, fresh)
    session, visitor.has_cookies = visitor.session, tab.cookies
    if visitor is not fresh and tab.own:
        session.stage.go_to(tab.position if tab.revision == session.stage.revision else None)
        return visitor

    if visitor is fresh:
        keeping.restore(session, tab.kept)
        session.set_notation(tab.notation)
        visitor.public_url, visitor.drafts = tab.public_url, tab.drafts

    session.show_placeholder()
    handed_over, visitor.handed_over = visitor.handed_over, {}
    visitor.pending = [lambda _: _open(visitor, tab, handed_over)]
    return visitor


def _open(visitor: Visitor, tab: Tab, handed_over: dict[str, bytes]) -> None:
    """Take back what the tab has handed over, and open its address."""
    session = visitor.session

    def file(route: str, make: Callable[..., Source] = from_bytes) -> Source | None:
        described, content = tab.files.get(route), handed_over.get(route)
        return make(described.name, content, described.public) if described and content else None

    def text(route: str) -> str:
        return handed_over.get(route, b"").decode(errors="replace")

    for table in filter(None, (file("table"), file("patterns"))):
        session.keep(table)
    # A run file may pass the limit for a table.
    uploads = {NEW_ROWS: file(NEW_ROWS), RUN_FILE: file(RUN_FILE, Source)}
    visitor.uploads |= {route: upload for route, upload in uploads.items() if upload}
    keeping.restore_previous(session, text("previous"), file("previous-table"))
    session.open_address(tab.address, tab.own, text("backup"))
    if refused := file("refused-table"):
        session.refused = refused, tab.refused_settings

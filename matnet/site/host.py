"""The session's host in the browser's worker. web/hosts/site/ calls these methods by name."""

import gc
import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from matnet.data import wording
from matnet.errors import UserError
from matnet.exports import replay
from matnet.progress import finish
from matnet.session import keeping, offers
from matnet.session.check_controls import CHECK, open_in_simulator, printouts
from matnet.session.controls import Control, Dialog, Item, Values
from matnet.session.events import EVENTS, stage_props
from matnet.session.requests import Request
from matnet.session.session import Notice, Session
from matnet.session.sheet_view import sheet_view
from matnet.session.simulator_controls import SIMULATOR
from matnet.site.published import published
from matnet.stage.packing import Json
from matnet.stage.speeds import Budget
from matnet.stage.view import PANELS
from matnet.storage.link_format import encode

_BUDGET = Budget(seconds=0.05, top_speed_seconds=0.0157)
"""The worker cannot be interrupted, so its slices are short. Its frames have no way to travel."""
_SIDEBARS = {"simulator": SIMULATOR, "check": CHECK}
NEEDS_THE_APP = "This site cannot read files. Open the link in the app, which can."


class Host:
    def __init__(self, root: Path) -> None:
        self.session = Session(published(root))
        self._page = "simulator"

    def frames(self, request: str) -> bytes:
        return self.session.answer(Request.model_validate_json(request), _BUDGET)

    def call(self, name: str, arguments: str) -> str:
        try:
            return json.dumps(getattr(self, name)(**json.loads(arguments)))
        except UserError as error:
            return json.dumps({"error": error.on_page})

    def open(
        self,
        page: str,
        address: str,
        last: str = "",
        backup: str = "",
        previous: str = "",
        kept: str = "",
        notation: str = "",
    ) -> Json:
        """The tab kept all but `page` and `address`. `last` is the address of its own run."""
        session = self.session
        keeping.restore(session, kept)
        session.set_notation(notation)
        keeping.restore_previous(session, previous)
        if last:
            self._open(last, own=True, backup=backup)
        if address and page == "simulator":
            self._open(address)
        elif address:
            with session.attempt():
                session.open_choices(address)
        session.stage.revision = 0  # The first picture, made with the site, has this one.
        return self.page(page)

    def page(self, page: str) -> Json:
        """All that a page shows."""
        session, self._page = self.session, page
        sidebar = {
            title: [_described(item) for item in items(session)]
            for title, items in _SIDEBARS.get(page, {}).items()
        }
        shown: Json = {"page": page, "sidebar": sidebar, "kept": keeping.kept(session)}
        shown["previous"] = keeping.kept_previous(session)
        shown["notation"] = session.stage.view.notation
        if page == "simulator":
            return shown | {"stage": stage_props(session)}
        notation, notice = session.stage.view.notation, session.notice
        session.notice = None
        if page == "check":
            if not session.stage.awaits_long_replay:
                shown["last"] = session.stage.address_bar()  # It holds the notation.
            shown["sheet"] = sheet_view(session)
            shown["printouts"] = [*printouts(session)]
            chosen = [*session.parameters(page), ("notation", notation)]
            shown["address"] = f"?{encode(chosen)}"
        return shown | {"notice": notice and asdict(notice)}

    def set(self, name: str, value: Any) -> Json:
        with self.session.attempt():
            for item in self._items():
                if isinstance(item, Control) and item.name == name:
                    item.apply(self.session, value)
        return self.page(self._page)

    def event(self, name: str, value: Any) -> Json:
        with self.session.attempt():
            if name in EVENTS:
                EVENTS[name](self.session, value)
        self._refuse_link_without_file()
        return self.page(self._page)

    def form(self, label: str) -> Json:
        form = self._dialog(label).form(self.session)
        controls, more = ([*map(_described, each)] for each in (form.controls, form.more))
        words = {"title": form.title, "action": form.action, "note": form.note}
        return words | {"controls": controls, "more": more}

    def submit(self, label: str, values: Values) -> Json:
        self._dialog(label).form(self.session).submit(self.session, values)
        return self.page(self._page)

    def present(self, name: str, moment: int, label: str | None) -> Json:
        with self.session.attempt():
            self.session.present(name, moment, label)
        self._refuse_link_without_file()
        return self.page("simulator")

    def write(self, edition: str, texts: list[list[list[str]]]) -> Json:
        self.session.sheet.write(edition, texts)
        return self.page(self._page)

    def reveal(self, revealed: bool) -> Json:
        self.session.sheet.revealed = revealed
        return self.page(self._page)

    def clear(self) -> Json:
        self.session.sheet.clear()
        return self.page(self._page)

    def simulate(self) -> Json:
        open_in_simulator(self.session)
        return self.page("simulator")

    def printout(self, label: str) -> Json:
        name, write = printouts(self.session)[label]
        return {"name": name, "text": write()}

    def share(self, base: str, hide: list[str]) -> Json:
        run, view = self.session.run, replace(self.session.stage.view, hide=tuple(hide))
        shown: Json = {
            "panels": PANELS,
            "reach": offers.loopback_warning(base),
            "holds": replay.contents(run),
        }
        snapshot = run.snapshot
        try:
            found = offers.offers(
                snapshot, base, view, run.source.public, offers.is_repeatable(snapshot)
            )
        except UserError as error:
            return shown | {"offers": [], "problem": error.on_page}
        return shown | {"offers": [asdict(offer) for offer in found]}

    def replay(self, hide: list[str]) -> Json:
        run, view = self.session.run, replace(self.session.stage.view, hide=tuple(hide))
        text = finish("Recording", replay.replay(run, view))
        return {"name": f"{Path(run.source.name).stem}-replay.html", "text": text}

    def latex(self) -> Json:
        return {"text": self.session.stage.latex()}

    def backup(self) -> Json:
        return {"text": self.session.stage.backup()}

    def _open(self, address: str, own: bool = False, backup: str = "") -> None:
        session = self.session
        session.show_placeholder()
        with session.attempt():
            session.open_address(address, own, backup)
        self._refuse_link_without_file()

    def _refuse_link_without_file(self) -> None:
        session = self.session
        if link := session.link_without_file:
            name, session.link_without_file = link.get("file"), None
            has_changed = any(table.name == name for table in session.own_data.values())
            why = "as it was before it changed" if has_changed else "which is not published here"
            words = f"This link needs the table {wording.quoted(name)}, {why}. {NEEDS_THE_APP}"
            session.notice = Notice("problem", words)
            if session.stage.is_placeholder:
                session.stage.link_error = words

    def _items(self) -> list[Item]:
        return [item for items in _SIDEBARS[self._page].values() for item in items(self.session)]

    def _dialog(self, label: str) -> Dialog:
        return next(i for i in self._items() if isinstance(i, Dialog) and i.label == label)


def start(root: str) -> Host:
    host = Host(Path(root))
    # What is loaded stays for good, and need not be searched at every collection.
    gc.freeze()
    return host


def _described(item: Item) -> Json:
    if isinstance(item, Dialog):
        return {"kind": "dialog", "name": item.label, "label": item.label, "help": item.help}
    described = {name: value for name, value in vars(item).items() if name != "apply"}
    # JavaScript would sort keys that look like numbers.
    return described | {"options": list(item.options.items())}

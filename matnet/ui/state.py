"""The visitor behind a rerun, found or opened from their tab when they connect."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from matnet import limits
from matnet.session.session import Session
from matnet.ui import components
from matnet.ui.shell import server
from matnet.ui.visitor import Tab, Visitor, arrive


def visitor() -> Visitor:
    found: Visitor = st.session_state["visitor"]
    return found


def session() -> Session:
    return visitor().session


def ensure_visitor() -> Visitor | None:
    """None while the tab is being asked for what it holds, whose answer starts another run."""
    state = st.session_state
    if "visitor" in state:
        components.tell_tab("session", token=visitor().token)
        return visitor()
    if "fresh" not in state:
        server.welcome(is_local())
        state["fresh"] = Visitor()
    if answer := components.tell_tab("ask", token=state["fresh"].token, ask=True):
        state["visitor"] = arrive(Tab.model_validate(answer), state["fresh"])
        st.rerun()
    return None


def can_upload() -> bool:
    return visitor().has_cookies or not st.get_option("server.enableXsrfProtection")


def attempting(
    action: Callable[..., object], value: Callable[[], object] | None = None
) -> Callable[[], None]:
    """A widget callback. The page then calls `action` with the session, and with `value()`."""

    def callback() -> None:
        # An event can arrive after its page has gone, and its widget's value with it.
        with suppress(KeyError):
            arguments = [value()] if value else []
            visitor().pending.append(lambda session: action(session, *arguments))

    return callback


def remembered[T](name: str, request: object, compute: Callable[[], T]) -> T:
    """What `compute` gave for this visitor, until `request` changes."""
    memory = visitor().memory
    if name not in memory or memory[name][0] != request:
        memory.pop(name, None)
        memory[name] = request, compute()
    found: T = memory[name][1]
    return found


@contextmanager
def draft(name: str, start: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """A form's values, as they were left, until its `start` changes. The tab keeps a copy."""
    drafts, digest = visitor().drafts, sha256(repr(start).encode()).hexdigest()
    if name not in drafts or drafts[name][0] != digest:
        drafts[name] = digest, dict(start)
    yield drafts[name][1]
    components.tell_tab(f"draft-{name}", drafts=drafts)


def is_local() -> bool:
    """Whether the visitor sits at the server's own computer."""
    return urlsplit(st.context.url or "//localhost").hostname in limits.LOOPBACK

"""The visitor's workspace and desk, opened from their tab when their session starts."""

from collections.abc import Callable
from urllib.parse import urlsplit

import streamlit as st

from matnet import limits
from matnet.runs.link import Link
from matnet.ui import components
from matnet.ui.desk import Desk
from matnet.ui.workspace import Workspace


def workspace() -> Workspace:
    found: Workspace = st.session_state["workspace"]
    return found


def desk() -> Desk:
    found: Desk = st.session_state["desk"]
    return found


def ensure_workspace() -> Workspace | None:
    """None while the browser is being asked for its address, whose answer starts another run."""
    # The place is taken in every run, so that what follows it does not move up.
    place = st.empty()
    if "workspace" not in st.session_state:
        with place:
            tab = components.read_tab()
        if tab is None:
            return None
        address, kept = tab
        st.session_state["desk"] = Desk.restored(kept)
        fresh = st.session_state["workspace"] = Workspace()
        with fresh.attempt():
            fresh.open(Link(address))
        fresh.director.stands_in = fresh.notice is not None
    return workspace()


def attempting(
    action: Callable[..., object], value: Callable[[], object] | None = None
) -> Callable[[], None]:
    """A widget callback. The page then calls `action` with the workspace, and with `value()`."""

    def callback() -> None:
        arguments = [value()] if value else []
        workspace().pending.append(lambda workspace: action(workspace, *arguments))

    return callback


def is_local() -> bool:
    """Whether the visitor sits at the server's own computer."""
    return urlsplit(st.context.url or "").hostname in limits.LOOPBACK

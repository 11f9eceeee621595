"""Widgets that several pages use. A setting's control always shows the run's own value."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from matnet.runs.setup import RATE_SETTINGS, STOP_SETTINGS, Setup
from matnet.ui import state
from matnet.ui.workspace import Workspace


def plain(text: str) -> str:
    """Text that stays text in a label or a message, where Streamlit reads Markdown and LaTeX."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
    # Links and emoji are found after escapes are read. A word joiner keeps them from matching.
    return re.sub(r"(\\[:@]|(?<=www)\\\.)", "\u2060\\1\u2060", escaped)


def notice(workspace: Workspace) -> None:
    """Show the workspace's message, once."""
    place = st.empty()
    if message := workspace.notice:
        (place.error if message.tone == "problem" else place.info)(plain(message.text))
        workspace.notice = None


def bound(key: str, value: Any, apply: Callable[[Workspace, Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and call `apply` with a new one."""
    st.session_state[key] = value
    return {
        "key": key,
        "on_change": state.attempting(apply, lambda: st.session_state[key]),
    }


def on_upload(key: str, use: Callable[[Workspace, str, bytes], None]) -> dict[str, Any]:
    """The arguments that make an uploader call `use` with a new file's name and content."""

    def apply(workspace: Workspace, file: UploadedFile | None) -> None:
        if file:
            use(workspace, file.name, file.getvalue())

    return {"key": key, "on_change": state.attempting(apply, lambda: st.session_state[key])}


def setting(name: str, shown: Any = None, read: Callable[[Any], Any] = lambda x: x) -> Any:
    """The arguments that make a widget the control of one setting, with its line of help."""
    value = getattr(state.workspace().setup, name) if shown is None else shown
    live = name in RATE_SETTINGS + STOP_SETTINGS
    effect = "Applies from the moment on screen." if live else "Starts a new run."
    return bound(name, value, lambda workspace, new: workspace.change(**{name: read(new)})) | {
        "help": f"{Setup.model_fields[name].description} {effect}"
    }


def choice(label: str, titles: Mapping[Any, str], **arguments: Any) -> None:
    st.selectbox(label, titles, format_func=titles.__getitem__, **arguments)

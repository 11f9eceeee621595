"""Widgets that several pages use. A setting's control always shows the run's own value."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.typing import UploadedFile

from matnet.charts.style import CONFIG
from matnet.session.session import Session
from matnet.ui import components, state


def plain(text: str) -> str:
    """Text that stays text in a label or a message, where Streamlit reads Markdown and LaTeX."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
    # Links and emoji are found after escapes are read. A word joiner keeps them from matching.
    return re.sub(r"(\\[:@]|(?<=www)\\\.)", "\u2060\\1\u2060", escaped)


def show_chart(place: DeltaGenerator, figure: go.Figure, **options: Any) -> Any:
    return place.plotly_chart(figure, config=CONFIG, **options)


def notice(session: Session) -> None:
    """Show the session's message, once."""
    place = st.empty()
    if message := session.notice:
        (place.error if message.tone == "problem" else place.info)(plain(message.text))
        session.notice = None


def bound(key: str, value: Any, apply: Callable[[Session, Any], object]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and call `apply` with a new one."""
    st.session_state[key] = value
    return {
        "key": key,
        "on_change": state.attempting(apply, lambda: st.session_state[key]),
    }


def chosen[T](name: str, titles: Mapping[str, T]) -> dict[str, Any]:
    """The arguments that make a widget a page's choice. `titles` are its options, by name."""
    names = {title: key for key, title in titles.items()}
    shown = titles.get(state.session().choices.get(name, ""), next(iter(names), None))
    return bound(f"choice-{name}", shown, lambda w, new: w.choices.update({name: names[new]}))


def sections(name: str, shows: Mapping[str, Callable[[], object]]) -> None:
    """Tabs, by their titles. Only the open one is drawn, and the address names it."""
    titles = {title.lower().replace(" ", "-"): title for title in shows}
    for tab, show in zip(st.tabs(list(shows), **chosen(name, titles)), shows.values(), strict=True):
        if tab.open:
            with tab:
                show()


def uploader(
    label: str, key: str, use: Callable[[Session, str, bytes], None], help: str = ""
) -> None:
    """It calls `use` with a new file's name and content."""
    if not state.can_upload():
        components.new_tab_link(f"{label}: open matnet in its own tab")
        return

    def apply(session: Session, file: UploadedFile | None) -> None:
        if file:
            use(session, file.name, file.getvalue())

    on_change = state.attempting(apply, lambda: st.session_state[key])
    st.file_uploader(plain(label), key=key, on_change=on_change, help=help or None)


def choice(label: str, titles: Mapping[Any, str], **arguments: Any) -> None:
    st.selectbox(label, titles, format_func=titles.__getitem__, **arguments)

"""The dialogs behind the stage's Share and LaTeX buttons."""

import os
from dataclasses import replace
from pathlib import Path

import streamlit as st

from matnet.errors import UserError
from matnet.exports import replay
from matnet.runs.typed import TYPED
from matnet.session.offers import (
    PUBLIC_URL,
    Offer,
    base_address,
    is_repeatable,
    loopback_warning,
    offers,
)
from matnet.session.stage import Stage
from matnet.stage.view import PANELS
from matnet.ui import components, jobs, state
from matnet.ui.state import remembered
from matnet.ui.widgets import plain


@st.dialog("Share this moment", width="medium")
def dialog(stage: Stage, opening: str) -> None:
    """`opening` differs each time, so that no earlier recording is still at work."""
    hidden = st.pills(
        "Hide, for slides and iframes",
        PANELS,
        format_func=PANELS.__getitem__,
        selection_mode="multi",
        default=stage.view.hide,
    )
    view = replace(stage.view, hide=tuple(hidden))
    source, snapshot = stage.run.source, stage.run.snapshot
    rows = not source.builtin and st.checkbox(
        "Put my table in the link",
        source.public,
        help="Anyone with the link can then read every row. Otherwise it holds only the names of "
        "the file and its columns, and asks for the same file.",
    )
    with st.spinner("Checking whether a short link is enough…"):
        repeatable = remembered("repeatable", opening, lambda: is_repeatable(snapshot))
    try:
        base = _base()
        _link(offers(snapshot, base, view, rows, repeatable))
        if caution := loopback_warning(base):
            st.info(caution)
        elif base != _own_address() and not source.builtin and source.name != TYPED:
            st.caption(plain(f"A static site opens it only if built with --data {source.name}"))
    except UserError as error:
        st.error(plain(str(error)))

    st.markdown("**Replay file**: one HTML page that plays this run with no server or network.")
    st.caption(plain(replay.contents(stage.run)))
    request = opening, view
    page = jobs.result_in_dialog(
        "replay",
        request,
        lambda: replay.replay(stage.run, view),
        "Record a replay",
    )
    if page:
        name = f"{Path(stage.run.source.name).stem}-replay.html"
        label = f"Save the replay ({len(page) / 1e6:.1f} MB)"
        st.download_button(label, page, name, on_click="ignore", type="primary")


def _own_address() -> str:
    return (st.context.url or "").rstrip("/") + "/"


def _base() -> str:
    """Where links lead. The browser remembers an address that is typed here."""
    visitor, served = state.visitor(), os.environ.get(PUBLIC_URL)
    st.session_state.setdefault("public-url", visitor.public_url)
    visitor.public_url = typed = st.text_input(
        "Where others open matnet",
        key="public-url",
        placeholder=served or _own_address(),
        help="The address of your static site, or of a class server. Links then lead there.",
    ).strip()
    components.tell_tab("public-url", publicUrl=typed)
    return base_address(typed) if typed else served or _own_address()


def _link(found: list[Offer]) -> None:
    by_name = {offer.name: offer for offer in found}
    name = found[0].name
    if len(found) > 1:
        lengths = [f"{len(offer.link):,} characters" for offer in found]
        name = st.radio("Link", by_name, captions=lengths, horizontal=True, key="link")
    components.copyable(by_name[name].link, "Copy the link to this equation")
    if by_name[name].caution:
        st.warning(by_name[name].caution)


@st.dialog("This step as LaTeX", width="large")
def latex_dialog(stage: Stage) -> None:
    components.copyable(stage.latex(), "Copy")
    st.caption("It needs the amsmath package.")

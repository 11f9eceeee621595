"""The dialogs behind the stage's Share and LaTeX buttons."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from matnet import limits
from matnet.errors import UserError
from matnet.exports import replay
from matnet.runs.work import part
from matnet.stage.director import Director
from matnet.stage.view import PANELS
from matnet.ui import components, jobs, state
from matnet.ui.widgets import plain


@st.dialog("Share this moment", width="medium")
def dialog(director: Director, opening: str) -> None:
    """`opening` differs each time, so that no earlier recording is still at work."""
    hidden = st.pills(
        "Hide, for slides and iframes",
        PANELS,
        format_func=PANELS.__getitem__,
        selection_mode="multi",
        default=director.view.hide,
    )
    view = replace(director.view, hide=tuple(hidden))
    rows = not director.run.source.builtin and st.checkbox(
        "Put my table in the link",
        director.rows_in_link,
        help="Anyone with the link can then read every row. Otherwise it asks for the same file.",
    )
    base = st.context.url or ""
    try:
        address = director.address(view, exact=True, rows=rows)
    except UserError as error:
        st.error(plain(str(error)))
    else:
        components.copyable(f"{base.rstrip('/')}/{address}", "Copy the link to this equation")
        if address.replayed:
            st.warning(_why_not_exact(director.run.seconds_for(address.replayed)))
    if state.is_local():
        st.info("This link works only on a computer where matnet runs. The replay works anywhere.")

    st.markdown("**Replay file**: one HTML page that plays this run with no server or network.")
    st.caption(replay.contents(director.run))
    request = opening, view
    page = jobs.result_in_dialog(
        "replay",
        request,
        lambda: part(replay.replay(director.run, director.position, view), lock=director.lock),
        "Record a replay",
    )
    if page:
        name = f"{Path(director.run.source.name).stem}-replay.html"
        label = f"Save the replay ({len(page) / 1e6:.1f} MB)"
        st.download_button(label, page, name, on_click="ignore", type="primary")


def _why_not_exact(seconds: float) -> str:
    fate = (
        "would take too long, so this server would refuse the link"
        if seconds > limits.REPLAY_SECONDS
        else "may end on other weights on another computer"
    )
    return (
        f"The weights do not fit in a link, and training them again {fate}. "
        "A run file, from the Results page, opens at once and exactly."
    )


@st.dialog("This step as LaTeX", width="large")
def latex_dialog(director: Director) -> None:
    components.copyable(director.latex(), "Copy")
    st.caption("It needs the amsmath package.")

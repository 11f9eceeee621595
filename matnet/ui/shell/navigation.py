"""The pages, and what they all share."""

from pathlib import Path

import streamlit as st

from matnet.data import load
from matnet.progress import finish
from matnet.runs.position import Position
from matnet.runs.snapshot import Snapshot
from matnet.session.session import Session
from matnet.session.stage import Stage
from matnet.storage.link import Link
from matnet.ui import components, controls, progress, state, widgets
from matnet.ui.visitor import Tab

_PAGES = {
    "simulator": "Simulator",
    "data": "Data",
    "results": "Results",
    "experiments": "Experiments",
    "lessons": "Lessons",
    "check": "Check my work",
}
"""Titles, by the name of each script in pages/. The name is also the page's path."""


_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h4v4H0zM5 5h4v4H5z" '
    'fill="#2171b5"/><path d="M5 0h4v4H5zM0 5h4v4H0z" fill="#e67e22"/></svg>'
)
"""Drawn here, because Streamlit fetches its named icons from the internet."""


def show_page() -> None:
    st.set_page_config("matnet", _ICON, layout="wide", initial_sidebar_state=250)
    pages = [st.Page(f"pages/{name}.py", title=title) for name, title in _PAGES.items()]
    visitor = state.ensure_visitor()
    hidden = visitor.session.stage.view.hide if visitor else ()
    page = st.navigation(pages, position="hidden" if "pages" in hidden else "top")
    st.html(Path(__file__).with_name("app.css"))
    waiting = st.empty()
    if (
        not visitor
        or not page.url_path
        or (visitor.pending and visitor.session.stage.is_placeholder)
    ):
        waiting.container(key="opening").text("Opening the run…")
    if visitor:
        with visitor.page_lock:
            with progress.bar("pending", stop=visitor.give_up):
                visitor.session.carry_out(visitor.pending)
            if page.url_path or visitor.session.link_without_file:
                waiting.empty()
            if visitor.session.stage.view.hide != hidden:
                st.rerun()
            _run(page, visitor.session)


def _run(page: st.Page, session: Session) -> None:
    components.tell_tab("kept", **state.visitor().to_keep())
    if session.link_without_file:
        _ask_for_the_file(session, session.link_without_file)
    elif not page.url_path:
        page.run()
    else:
        # The Data page itself says what a table gave, or why it was refused.
        about_data = session.refused or (session.notice and session.notice.on_stage)
        if about_data and page.url_path == "data":
            session.notice = None
        widgets.notice(session)
        _agree_on_the_moment(session, page.url_path)
        page.run()
    components.tell_tab("ready", ready=True)


def _agree_on_the_moment(session: Session, page: str) -> None:
    """Write the page's address. The tab answers if the stage's last request has been overtaken."""
    stage, snapshot = session.stage, _catch_up(session.stage)
    address = stage.address_bar(snapshot, session.parameters(page))
    assumed = {"revision": stage.revision, "position": snapshot.position.json}
    answer = components.tell_tab("address", address=address, assumed=assumed)
    if answer and (tab := Tab.model_validate(answer)).revision == stage.revision:
        # A new revision would have the stage repeat the click that is still on its way.
        stage.run.position = tab.position or snapshot.position
        st.rerun()


def _ask_for_the_file(session: Session, link: Link) -> None:
    st.subheader("This run needs its file", anchor=False)
    lacking = "Your browser does not store" if link.own else "The link does not carry"
    st.write(
        f"{lacking} the rows of **{widgets.plain(link.get('file') or '')}**. "
        "Upload that file, or a run file that holds its rows, and the run opens at the same moment."
    )
    widgets.notice(session)
    controls.upload("The file", key="awaited")
    with st.container(horizontal=True):
        lesson = session.stage.presentation
        if lesson and 0 < lesson.moment < len(lesson.lesson.moments):
            skip = state.attempting(Session.turn, lambda: lesson.moment + 1)
            st.button("Skip to the lesson's next moment", on_click=skip)
        if link.own and not session.stage.is_placeholder:
            stay = state.attempting(lambda session: setattr(session, "link_without_file", None))
            st.button(f"Go back to {widgets.plain(session.run.source.name)}", on_click=stay)
        else:
            st.button("Start afresh instead", on_click=state.attempting(_start_afresh))


def _start_afresh(session: Session) -> None:
    session.use(load("xor"))
    session.stage.presentation = None


def _catch_up(stage: Stage) -> Snapshot:
    """A link may open on any page, at a moment that takes a while to replay."""
    run = stage.run

    def stay() -> None:
        reached, _ = run.timeline.checkpoint_before(run.position.update) or (0, None)
        stage.go_to(Position(reached))

    with progress.bar("replay", stop=stay):
        snapshot = finish("Replaying the run", run.timeline.replay(run.position))
    run.position = snapshot.position
    return snapshot

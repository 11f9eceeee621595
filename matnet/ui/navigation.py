"""The pages, and what they all share."""

from pathlib import Path

import streamlit as st

from matnet.data import load
from matnet.runs.link import Link
from matnet.runs.position import Position
from matnet.ui import components, progress, sidebar, state, widgets
from matnet.ui.workspace import Workspace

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
    workspace = state.ensure_workspace()
    hidden = workspace.director.view.hide if workspace else ()
    page = st.navigation(pages, position="hidden" if "pages" in hidden else "top")
    st.html(Path(__file__).with_name("app.css"))
    if workspace:
        with workspace.page_lock:
            components.keep(state.desk().text)
            with progress.reading("pending", stop=workspace.give_up):
                workspace.carry_out()
            _run(page, workspace)


def _run(page: st.Page, workspace: Workspace) -> None:
    if workspace.awaited:
        _ask_for_the_file(workspace, workspace.awaited)
    elif not page.url_path:
        page.run()
    else:
        # The Data page itself says what a table gave, or why it was refused.
        about_data = workspace.refused or (workspace.notice and workspace.notice.on_stage)
        if about_data and page.url_path == "data":
            workspace.notice = None
        widgets.notice(workspace)
        _catch_up(workspace)
        page.run()
        if address := workspace.director.address_bar():
            components.write_address(address)


def _ask_for_the_file(workspace: Workspace, link: Link) -> None:
    st.subheader("This run needs its file", anchor=False)
    st.write(
        f"The link does not carry the rows of **{widgets.plain(link.get('file') or '')}**. "
        "Upload that file, and the run opens at the same moment."
    )
    widgets.notice(workspace)
    sidebar.upload("The file", key="awaited")
    st.button("Start afresh instead", on_click=state.attempting(lambda w: w.use(load("xor"))))
    components.write_address(link.address)


def _catch_up(workspace: Workspace) -> None:
    """A link may open on any page, at a moment that takes a while to replay."""
    director = workspace.director

    def stay() -> None:
        director.go_to(Position(min(director.run.updates, director.position.update)))

    progress.wait_for("Replaying the run", director.replay_to(director.position), stop=stay)

"""The session's controls and dialogs as Streamlit widgets."""

from typing import Any

import streamlit as st

from matnet import limits
from matnet.errors import UserError
from matnet.session.controls import Control, Dialog, Form, Item, Sidebar, Values
from matnet.session.session import Session
from matnet.ui import state
from matnet.ui.widgets import bound, plain, uploader


def sidebar(sections: Sidebar) -> None:
    for title, make in sections.items():
        if not (items := make(state.session())):
            continue
        # A closed section is left out, which makes every rerun quicker.
        folder = st.expander(title, key=title, on_change="rerun") if title else None
        if folder is None or folder.open:
            with folder or st.container():
                for item in items:
                    show(item)


def show(item: Item, **layout: Any) -> None:
    if isinstance(item, Dialog):
        if st.button(item.label, width="stretch", help=item.help or None):
            form = item.form(state.session())
            st.dialog(form.title, width="medium")(_form)(form)
    elif item.kind == "upload":
        upload(item.label)
    else:
        _widget(item, **bound(item.name, item.value, item.apply), **layout)


def upload(label: str, key: str = "upload") -> None:
    about = (
        "A table with one row per example: CSV, other delimited text or .xlsx, of up to "
        f"{limits.in_force.file_bytes / 2**20:,.0f} MB. Or a run file."
    )
    uploader(label, key, Session.take_file, about)


def _widget(control: Control, **arguments: Any) -> Any:
    label, options = control.label, control.options
    arguments["help"] = control.help or None
    match control.kind:
        case "list":
            return st.selectbox(label, options, format_func=options.__getitem__, **arguments)
        case "switcher":
            return st.radio(label, options, format_func=options.__getitem__, **arguments)
        case "several":
            return st.multiselect(label, options, **arguments)
        case "number":
            form = "%g" if isinstance(control.step, float) else None
            return st.number_input(label, step=control.step, format=form, **arguments)
        case "slider":
            return st.slider(label, 0.0, control.most, step=control.step, **arguments)
        case "checkbox":
            return st.checkbox(label, **arguments)
        case "lines":
            return st.text_area(label, height="content", **arguments)
    return st.text_input(label, **arguments)


def _form(form: Form) -> None:
    """What was typed is there again when the dialog is reopened, and stays beside a mistake."""
    shown = {control.name: control.value for control in (*form.controls, *form.more)}
    # A draft of other values has other widgets.
    prefix = f"draft-{form.name}-{hash(repr(shown))}"
    with state.draft(form.name, shown) as draft:
        _fields(form.controls, draft, prefix, form.note)
        if form.more:
            with st.expander("More"):
                _fields(form.more, draft, prefix)
    if st.button(form.action, type="primary"):
        try:
            form.submit(state.session(), draft)
        except UserError as error:
            st.error(plain(error.on_page))
        else:
            st.rerun()


def _fields(controls: list[Control], draft: Values, prefix: str, note: str = "") -> None:
    texts = st.container()
    if note:
        st.caption(plain(note))
    others = st.container(horizontal=True)
    for control in controls:
        key = f"{prefix}-{control.name}"
        st.session_state.setdefault(key, draft[control.name])
        with texts if control.kind == "lines" else others.container(width=215):
            # A box that is sent only as the focus leaves it would be lost on Back.
            sending = {"live": True} if control.kind == "text" else {}
            draft[control.name] = _widget(control, key=key, **sending)

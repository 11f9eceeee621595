"""The stage on the page, and what its buttons ask of the rest of the app."""

from functools import partial
from uuid import uuid4

import streamlit as st

from matnet.session.events import EVENTS, stage_props
from matnet.session.session import Session
from matnet.ui import components, state
from matnet.ui.simulator import sharing


def show(session: Session) -> None:
    stage = session.stage
    host = {"token": state.visitor().token}
    handlers = {name: state.attempting(act, partial(_value, name)) for name, act in EVENTS.items()}
    reruns = dict.fromkeys(("refresh", "share", "latex"), lambda: None)
    events = components.stage(stage_props(session) | host, **handlers, **reruns)
    if events.share:
        sharing.dialog(stage, uuid4().hex)
    elif events.latex:
        sharing.latex_dialog(stage)


def _value(event: str) -> object:
    return st.session_state["stage"][event]

"""Check my work: an exercise to work by hand, marked box by box."""

import streamlit as st

from matnet.session.check_controls import CHECK, open_in_simulator, printouts
from matnet.session.sheet_view import sheet_view
from matnet.ui import components, controls, state

session = state.session()
sheet = session.sheet

with st.sidebar:
    controls.sidebar(CHECK)

with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader("Check my work", anchor=False)
    sheet.revealed = st.toggle("Show answers")
    files = printouts(session)
    with st.popover("Clear", disabled=not files, key=f"clear-{sheet.cleared}"):
        st.button("Empty every box", on_click=sheet.clear)
    with st.popover("Print", disabled=not files):
        for label, (name, write) in files.items():
            st.download_button(label, write, name, on_click="ignore", width="stretch")
    if st.button("Open in the Simulator"):
        open_in_simulator(session)
        st.switch_page("pages/simulator.py")

on_typed = state.attempting(
    lambda session, typed: session.sheet.write(**typed), lambda: st.session_state["sheet"]["typed"]
)
components.sheet(sheet_view(session), on_typed)

"""The browser's side of the app: the stage, and what a tab holds for a new session."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

import streamlit as st

from matnet.stage import assets

# Inline component code cannot import relatively, so this stub loads the real modules by address.
_STUB = """
export default async function (component) {{
  try {{
    const address = new URL("stage/web/hosts/streamlit/{}.js", document.baseURI);
    (await import(address)).render(component);
  }} catch (error) {{
    component.parentElement.append(`matnet cannot start here. Reload the page. (${{error}})`);
  }}
}}
"""


def stage(data: dict[str, Any], **on_events: Callable[[], None]) -> Any:
    """Each event's value is an attribute of the result, and of `st.session_state.stage`."""
    mount = st.components.v2.component(
        "stage", js=_STUB.format("component"), css=assets.styles(), isolate_styles=False
    )
    callbacks: dict[str, Any] = {f"on_{name}_change": call for name, call in on_events.items()}
    return mount(key="stage", data=data, **callbacks)


def sheet(view: dict[str, Any], on_typed: Callable[[], None]) -> None:
    """The boxes of Check my work. `st.session_state.sheet.typed` is their edition and texts."""
    mount = st.components.v2.component(
        "sheet", js=_STUB.format("sheet"), css=assets.styles(), isolate_styles=False
    )
    mount(key="sheet", data=view, on_typed_change=on_typed)


def copyable(text: str, label: str) -> None:
    """With its data export off, Streamlit gives code no button that copies it."""
    mount = st.components.v2.component("copy", js=_STUB.format("copy"), isolate_styles=False)
    mount(data={"text": text, "label": label})


def new_tab_link(text: str) -> None:
    """A link to this very page. Python does not know the address that the stage has written."""
    mount = st.components.v2.component("new-tab", js=_STUB.format("new-tab"), isolate_styles=False)
    mount(data={"text": text}, key=f"new-tab-{text}")


def tell_tab(key: str, **data: object) -> Any:
    """Hand tab.js any of its `Props`. Returns its answer, if it was asked for one."""
    mount = st.components.v2.component("tab", js=_STUB.format("tab"))
    events: dict[str, Any] = {"on_tab_change": lambda: None, "on_refresh_change": lambda: None}
    return mount(key=f"unseen-{key}", data=data | {"rerun": uuid4().hex}, **events).get("tab")

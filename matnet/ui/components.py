"""The browser's side of the app: the stage, and what a tab holds for a new session."""

from collections.abc import Callable
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

from matnet.stage import assets

# Inline component code cannot import relatively, so this stub loads the real modules by address.
_STUB = """
export default async function (component) {{
  const module = await import(new URL("stage/web/{}.js", document.baseURI));
  module.render(component);
}}
"""


def stage(data: dict[str, Any], **on_events: Callable[[], None]) -> Any:
    """Each event's value is an attribute of the result, and of `st.session_state.stage`."""
    mount = st.components.v2.component(
        "stage", js=_STUB.format("component"), css=assets.styles(), isolate_styles=False
    )
    callbacks: dict[str, Any] = {f"on_{name}_change": call for name, call in on_events.items()}
    return mount(key="stage", data=data, **callbacks)


def copyable(text: str, label: str) -> None:
    """With its data export off, Streamlit gives code no button that copies it."""
    mount = st.components.v2.component("copy", js=_STUB.format("copy"), isolate_styles=False)
    mount(data={"text": text, "label": label})


def read_tab() -> tuple[str, str] | None:
    """The query with its fragment, and what `keep` left. None until the browser has answered."""
    found = _unseen("read").get("tab")
    return (str(found["address"]), str(found["kept"])) if found else None


def write_address(address: str, key: str = "address") -> None:
    """Streamlit's own query_params would drop the fragment, and fill the browser's history."""
    _unseen(key, address=address)


def keep(text: str, key: str = "keep") -> None:
    """Leave a text in the tab, and put back the address that a change of page has wiped."""
    _unseen(key, keep=text, rerun=uuid4().hex)


def _unseen(key: str, **data: str) -> Any:
    mount = st.components.v2.component("tab", js=_STUB.format("tab"))
    return mount(key=f"unseen-{key}", data=data, on_tab_change=lambda: None)


@cache
def slow_scripts() -> list[str]:
    """The addresses of Streamlit's code for charts and tables, which it loads at first use."""
    static = Path(st.__file__).with_name("static")
    found = (static.glob(f"static/js/{name}.*.js") for name in ("PlotlyChart", "DataFrame"))
    return [file.relative_to(static).as_posix() for file in chain(*found)]

"""The stage as an anywidget. web/hosts/notebook.js is the other end of its messages."""

import json
from pathlib import Path
from string import Template
from typing import Any

from matnet.errors import optional
from matnet.notebook.host import Host
from matnet.runs.run import Run
from matnet.stage import assets

with optional("anywidget", "run.show()"):
    from anywidget import AnyWidget
    from IPython.core.getipython import get_ipython
    from ipywidgets import Widget
    from traitlets import Dict, Unicode

_HERE = Path(__file__).parent
_LOADER = Template((_HERE / "loader.js.txt").read_text("utf-8"))


class _Channel(Widget):  # type: ignore[misc]
    """Carries the messages, and draws nothing.

    An anywidget drops all of its own if the page was busy for two seconds as it started, which
    happens when Run All has the next cell's equations typeset.
    """

    props: Any = Dict().tag(sync=True)

    def __init__(self, host: Host) -> None:
        super().__init__(props=host.props())
        self._host = host
        self.on_msg(self._answer)

    def send_props(self) -> None:
        self.props = self._host.props()

    def _answer(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        name, value, reply = message["name"], message["value"], b""
        if name == "frames":
            reply = self._host.frames(value)
        elif name == "latex":
            reply = self._host.latex().encode()
        else:
            self._host.event(name, value)
        self.send({"id": message["id"]}, [reply])
        self.send_props()


class StageWidget(AnyWidget):
    _esm = _LOADER.substitute(modules=json.dumps(assets.linked("hosts/notebook.js")))
    _css = assets.styles() + (_HERE / "notebook.css").read_text("utf-8")
    _shell: Any = None
    channel_id = Unicode().tag(sync=True)

    def __init__(self, run: Run, notation: str) -> None:
        self._run, self._channel = run, _Channel(Host(run, notation))
        super().__init__(channel_id=self._channel.model_id)
        self._shell = get_ipython()
        if self._shell:
            # It follows each cell, and each message to any widget.
            self._shell.events.register("post_execute", self._channel.send_props)

    def __repr__(self) -> str:
        return f"<The stage of {self._run!r}. It needs a running notebook.>"

    def close(self) -> None:
        if self._shell:
            self._shell.events.unregister("post_execute", self._channel.send_props)
            self._channel.close()
            self._shell = None
        super().close()

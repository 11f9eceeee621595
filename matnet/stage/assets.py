"""The files in web/, for the server and for a replay."""

from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable

_WEB = resources.files("matnet.stage") / "web"


@cache
def modules() -> dict[str, str]:
    """Each ES module's text, by its file name."""
    return _read(_WEB, ".js")


@cache
def styles() -> str:
    """All the stylesheets, in the order of their names."""
    return "\n".join(_read(_WEB / "styles", ".css").values())


def _read(folder: Traversable, ending: str) -> dict[str, str]:
    files = sorted(folder.iterdir(), key=lambda file: file.name)
    return {file.name: file.read_text("utf-8") for file in files if file.name.endswith(ending)}

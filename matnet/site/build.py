"""Write the site's folder."""

import hashlib
import json
import shutil
from base64 import b64encode
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from plotly.offline import get_plotlyjs

from matnet import Run
from matnet.data import BUILTINS, Source
from matnet.errors import UserError
from matnet.lessons.lesson import lesson_files
from matnet.session.requests import Request, Show
from matnet.site.host import NEEDS_THE_APP, Host
from matnet.site.lessons import lesson_pages
from matnet.site.published import publish
from matnet.site.runtime import bundle, compile_python, runtime
from matnet.stage import assets
from matnet.stage.packing import Json

_HERE = Path(__file__).parent
_RECORD = ".matnet-site"
"""Lists what a build wrote, which is all that the next one replaces."""
_PAGES = {"simulator": "", "lessons": "lessons/", "check": "check/"}
_NOT_IN_THE_BROWSER = (
    "__pycache__",
    "app",
    "charts",
    "cli",
    "notebook",
    "reading",
    "ui",
    "sklearn.py",
    "*.toml",
)
_NO_READER = f"from matnet.errors import UserError\nraise UserError({NEEDS_THE_APP!r})\n"
"""It takes the place of the reader, which needs pandas."""


def build(folder: Path, tables: list[Source], title: str) -> None:
    earlier = _made_earlier(folder)
    if len({table.name for table in tables}) < len(tables):
        raise UserError("Two of the tables have the same name. Rename one.")
    for table in tables:
        Run(table)  # Refuse now what no visitor could train on.
    lessons = lesson_pages(tables)
    try:
        with TemporaryDirectory() as scratch:
            site = Path(scratch, "site")
            _write(site, Path(scratch, "python"), tables, lessons, title)
            names = sorted(path.name for path in site.iterdir())
            if taken := [n for n in names if n not in earlier and (folder / n).exists()]:
                raise UserError(f'"{folder / taken[0]}" was not made by matnet. Move it away.')
            folder.mkdir(parents=True, exist_ok=True)
            # The record comes first, so that a build which is cut short can be repeated.
            (folder / _RECORD).write_text("\n".join({*names, *earlier}))
            for path in (each for each in folder.iterdir() if each.name in earlier):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            shutil.copytree(site, folder, dirs_exist_ok=True)
            (folder / _RECORD).write_text("\n".join(names))
    except OSError as error:
        raise UserError(f'Cannot write the site to "{folder}": {error.strerror}.') from error


def _made_earlier(folder: Path) -> list[str]:
    if (folder / _RECORD).is_file():
        return (folder / _RECORD).read_text().splitlines()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(
            f'"{folder}" exists, and matnet site did not make it. Name a new or empty folder.'
        )
    return []


def _write(site: Path, python: Path, tables: list[Source], lessons: Json, title: str) -> None:
    cached, app = runtime(), site / "app"
    shutil.copytree(cached / "public", site / cached.name)
    plotly = "".join(
        file.read_text("utf-8")
        for file in distribution("plotly").files or ()
        if "LICENSE" in file.name
    )
    licences = (site / cached.name / "licences.txt").rename(site / "licences.txt")
    licences.write_text(f"{licences.read_text('utf-8')}==== Plotly\n\n{plotly}", "utf-8")

    shutil.copytree(
        _HERE.parent, python / "matnet", ignore=shutil.ignore_patterns(*_NOT_IN_THE_BROWSER)
    )
    for path in lesson_files().values():
        shutil.copy(path, python / "matnet" / "lessons")
    (python / "matnet" / "reading.py").write_text(_NO_READER)
    publish(tables, python)

    for script in ("main.js", "worker.js"):
        bundle(cached, assets.WEB / "hosts" / "site" / script, app / "hosts" / "site" / script)
    texts = {
        "site.css": assets.styles()
        + (_HERE / "site.css").read_text("utf-8").replace("RUNTIME", cached.name),
        "lessons.json": json.dumps([*lessons.items()]),
        "plotly.js": get_plotlyjs(),
        **{f"first/{name}.json": _first_picture(python, name) for name in BUILTINS},
    }
    for name, text in texts.items():
        (app / name).parent.mkdir(parents=True, exist_ok=True)
        (app / name).write_text(text, "utf-8")
    compile_python(cached, python, app / "matnet.bin")

    # A folder's name changes with its content, so a browser may keep it for good.
    content = b"".join(file.read_bytes() for file in sorted(app.rglob("*")) if file.is_file())
    app = app.rename(site / f"app-{hashlib.sha256(content).hexdigest()[:12]}")
    size = sum(file.stat().st_size for file in site.rglob("*.bin"))
    template = Template((_HERE / "page.html").read_text("utf-8"))
    for page, place in _PAGES.items():
        root = "../" if place else "./"
        (site / place).mkdir(exist_ok=True)
        html = template.substitute(
            title=escape(title),
            page=page,
            root=root,
            app=root + app.name,
            runtime=root + cached.name,
            size=size,
            sets=" ".join(BUILTINS),
        )
        (site / place / "index.html").write_text(html, "utf-8")
    (site / ".nojekyll").touch()


def _first_picture(python: Path, name: str) -> str:
    """What a visitor sees of a built-in set while Python is still on its way."""
    host = Host(python)
    page = host.open("simulator", f"?data={name}")
    view = host.session.stage.view
    request = Request(
        number=1, revision=0, at=None, action=Show(do="show"), notation=view.notation, speed=None
    )
    reply = host.frames(request.model_dump_json())
    return json.dumps({"page": page, "reply": b64encode(reply).decode()})

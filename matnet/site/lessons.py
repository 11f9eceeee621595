"""The site's Lessons page. Its runs are trained and drawn as the site is built."""

import json

import plotly.graph_objects as go
from markdown_it import MarkdownIt

from matnet.charts.lessons import illustrate
from matnet.charts.style import CONFIG
from matnet.data import Source, wording
from matnet.errors import UserError
from matnet.lessons.lesson import Lesson, read_lessons
from matnet.progress import finish
from matnet.runs.typed import TYPED
from matnet.stage.packing import Json
from matnet.storage.link import Link

# Without images, a lesson cannot have a visitor's browser ask another host for anything.
_MARKDOWN = MarkdownIt("js-default").disable("image")


def lesson_pages(tables: list[Source]) -> dict[str, Json]:
    """A lesson that a site with these tables could not show is refused before any is trained."""
    lessons, problems = read_lessons()
    if problems:
        raise UserError(problems[0])
    for lesson in lessons.values():
        _check_links(lesson, tables)
    return {name: _page(name, lesson) for name, lesson in lessons.items()}


def _check_links(lesson: Lesson, tables: list[Source]) -> None:
    for number, moment in enumerate(lesson.moments, 1):
        link = Link(moment.link or "")
        name, digest = link.get("file"), link.get("digest")
        if name in (None, TYPED) or any(table.digest == digest for table in tables):
            continue
        way_out = "Give that file with --data, which publishes its rows."
        if any(table.name == name for table in tables):
            way_out = "It has changed since. Give the file as it was, or make the link again."
        raise UserError(
            f"Moment {number} of the lesson {wording.quoted(lesson.title)} needs the table "
            f"{wording.quoted(name)}. {way_out}"
        )


def _page(name: str, lesson: Lesson) -> Json:
    runs = finish(lesson.title, illustrate(name, lesson))
    return {
        "title": lesson.title,
        "question": lesson.question,
        "html": _MARKDOWN.render(lesson.text),
        "task": lesson.task,
        "moments": len(lesson.moments),
        "runs": [
            {"label": label, "verdict": verdict, "figures": [*map(_as_json, figures)]}
            for label, (verdict, figures) in runs.items()
        ],
    }


def _as_json(figure: go.Figure) -> Json:
    return {**json.loads(figure.update_layout(template="none").to_json()), "config": CONFIG}

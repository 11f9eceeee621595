"""The site's Lessons page. Its runs are trained and drawn as the site is built."""

import json

import plotly.graph_objects as go
from markdown_it import MarkdownIt

from matnet.charts.lessons import illustrate
from matnet.charts.style import CONFIG
from matnet.data import Source, wording
from matnet.errors import UserError
from matnet.lessons.lesson import read_lessons
from matnet.progress import finish
from matnet.runs.typed import TYPED
from matnet.stage.packing import Json
from matnet.storage.link import Link

# Without images, a lesson cannot have a visitor's browser ask another host for anything.
_MARKDOWN = MarkdownIt("js-default").disable("image")


def check_links(tables: list[Source]) -> None:
    """Refuse a lesson with a moment that the site could not show."""
    digests, names = {each.digest for each in tables}, {each.name for each in tables}
    for lesson in read_lessons()[0].values():
        for number, moment in enumerate(lesson.moments, 1):
            link = Link(moment.link or "")
            if (name := link.get("file")) not in (None, TYPED) and link.get(
                "digest"
            ) not in digests:
                way_out = (
                    "It has changed since. Give the file as it was, or make the link again."
                    if name in names
                    else "Give that file with --data, which publishes its rows."
                )
                raise UserError(
                    f"Moment {number} of the lesson {wording.quoted(lesson.title)} needs the table "
                    f"{wording.quoted(name)}. {way_out}"
                )


def lesson_pages() -> dict[str, Json]:
    lessons, problems = read_lessons()
    if problems:
        raise UserError(problems[0])
    return {
        name: {
            "title": lesson.title,
            "question": lesson.question,
            "html": _MARKDOWN.render(lesson.text),
            "task": lesson.task,
            "moments": len(lesson.moments),
            "runs": [
                {
                    "label": label,
                    "verdict": verdict,
                    "figures": [_as_json(figure) for figure in figures],
                }
                for label, (verdict, figures) in finish(
                    lesson.title, illustrate(name, lesson)
                ).items()
            ],
        }
        for name, lesson in lessons.items()
    }


def _as_json(figure: go.Figure) -> Json:
    return {**json.loads(figure.update_layout(template="none").to_json()), "config": CONFIG}

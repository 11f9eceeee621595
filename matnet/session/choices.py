"""What is chosen on a page, as parameters of that page's address."""

from contextlib import suppress

from matnet.equations import exercise_address
from matnet.errors import UserError
from matnet.runs.run import Run
from matnet.session.answer_sheet import AnswerSheet
from matnet.storage.link import Link
from matnet.storage.link_format import Parameters

_BY_PAGE = {
    "results": ("results",),
    "experiments": ("look", "vary", "values", "seeds"),
    "lessons": ("lesson",),
}
"""The names in `Session.choices` that each page's address holds."""
_OF_THE_RUN = "simulator"

CHOICE_NAMES = (*(name for names in _BY_PAGE.values() for name in names), *exercise_address.NAMES)


def parameters(page: str, choices: dict[str, str], sheet: AnswerSheet, run: Run) -> Parameters:
    if page != "check":
        return [(name, value) for name, value in choices.items() if name in _BY_PAGE.get(page, ())]
    # The Simulator's exercise holds a row of its data, which may be private.
    if sheet.choice.kind_beside(run) != "simulator" or run.source.builtin or run.source.public:
        with suppress(UserError):
            return exercise_address.to_parameters(sheet.exercise(run))
    return [("exercise", _OF_THE_RUN)]


def take_over(link: Link, choices: dict[str, str], sheet: AnswerSheet) -> None:
    """A page's choices go together, so a link that gives any replaces them all."""
    for names in _BY_PAGE.values():
        if given := {name: value for name in names if (value := link.get(name))}:
            for name in names:
                choices.pop(name, None)
            choices |= given
    if link.own:  # The tab has kept its sheet, which knows more than the address.
        return
    if link.get("exercise") == _OF_THE_RUN:
        sheet.choose(kind="simulator")
    elif exercise := exercise_address.from_parameters(
        (name, link.get(name) or "") for name in exercise_address.NAMES
    ):
        sheet.take(exercise)

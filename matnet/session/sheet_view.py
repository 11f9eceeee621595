"""What the sheet of Check my work shows. web/sheet.js draws it."""

from matnet.equations.latex import numeral
from matnet.equations.questions import Paper, Question
from matnet.errors import UserError
from matnet.exports.worksheet import formula_html, given_html
from matnet.marking.verdicts import Mark, Marks, Verdict
from matnet.session.answer_sheet import AnswerSheet
from matnet.session.session import Session
from matnet.stage.packing import Json

_VERDICTS = {
    Verdict.RIGHT: ("✓ Right", ""),
    Verdict.CARRIED: ("↳ Carried forward", "Your method is right. An earlier value is not."),
    Verdict.CLOSE: ("≈ Close", "Keep more digits, here and in the steps before."),
    Verdict.UNREADABLE: ("? Not a number", "Type one number, such as −0.125."),
    Verdict.WRONG: ("✗ Wrong", "It does not follow from the values above, by any usual slip."),
}
"""The word and the advice."""


def sheet_view(session: Session) -> Json:
    sheet, notation = session.sheet, session.stage.view.notation
    try:
        paper = session.paper()
    except UserError as error:
        task = f"The Simulator's update cannot be checked here. {error}"
        blank: Json = {"given": "", "legend": "", "questions": [], "cleared": sheet.cleared}
        return blank | {"edition": task, "notation": notation, "task": task}
    number = paper.exercise.number
    name = "" if number is None else f"Exercise {number}. "
    return {
        "edition": sheet.edition,
        "cleared": sheet.cleared,
        "notation": notation,
        "task": f"{name}{paper.task} Keep four significant digits. "
        "Each box is marked when you leave it, and you may skip any step.",
        "given": given_html(paper),
        "legend": " ".join(f"{words}: {signs}." for words, signs in paper.legend),
        "questions": [_question(sheet, paper, question) for question in paper.questions],
    }


def _question(sheet: AnswerSheet, paper: Paper, question: Question) -> Json:
    result, marks = question.line.result, sheet.marks(paper)[question]
    values, is_asked = result.read(paper.moment), paper.boxes(question)

    def box(row: int, column: int, text: str) -> Json | None:
        if not is_asked[row, column]:
            return None
        name, mark = paper.name(result, row, column), marks.get((row, column))
        return {
            "name": name,
            "text": text,
            "placeholder": numeral(values[row, column]) if sheet.revealed else name,
            "verdict": mark.verdict.value if mark else "",
        }

    missed = [cell for cell, mark in marks.items() if mark.verdict is not Verdict.RIGHT]
    truths = (f"{paper.name(result, *cell)} = {numeral(values[cell])}" for cell in missed)
    return {
        "title": question.title,
        "number": question.line.number,
        "formulas": [formula_html(paper, line) for line in (question.line, question.aside) if line],
        "boxes": [
            [box(row, column, text) for column, text in enumerate(texts)]
            for row, texts in enumerate(sheet.answers(paper).texts(paper, question))
        ],
        "verdicts": [_verdict(paper, question, marks, m) for m in dict.fromkeys(marks.values())],
        "truths": ", ".join(truths) if sheet.revealed else "",
    }


def _verdict(paper: Paper, question: Question, marks: Marks, mark: Mark) -> list[str]:
    """Its name, its word and its advice. It names its boxes, unless it holds for them all."""
    result, (word, advice) = question.line.result, _VERDICTS[mark.verdict]
    names = [paper.name(result, *cell) for cell, other in marks.items() if other == mark]
    which = "" if len(names) == paper.boxes(question).sum() else ", ".join(names)
    if mark.slip:
        earlier = " and ".join(step.title.lower() for step in mark.made_in)
        where = "" if mark.made_in == (question,) else f" in an earlier step ({earlier})"
        advice = f"Likely {mark.slip.name}{where}. {mark.slip.advice}"
    return [mark.verdict.value, word, ": ".join(filter(None, [which, advice]))]

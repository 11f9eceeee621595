"""Predicting on a page, from a typed row or a file."""

from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from matnet.data import CategoryInput, NumberInput, from_bytes, wording
from matnet.data.preparation import Input
from matnet.errors import UserError
from matnet.exports.spreadsheet import spreadsheet_csv
from matnet.runs.model import Model
from matnet.session.session import Session
from matnet.ui import progress, state, tables
from matnet.ui.state import remembered
from matnet.ui.visitor import NEW_ROWS
from matnet.ui.widgets import plain, uploader

_MOST_BOXES = 18
_BOXES_IN_A_ROW = 3


def show(model: Model, moment: object) -> None:
    """`moment` changes whenever the model does."""
    for place, section in zip(st.columns(2, gap="large"), (_typed_row, _file), strict=True):
        with place:
            try:
                section(model, moment)
            except UserError as error:
                st.error(plain(str(error)))


def _typed_row(model: Model, _moment: object) -> None:
    described = {each.name: each for each in model.preparation.inputs}
    names = model.preparation.columns
    blank = dict.fromkeys(names)
    with state.draft("typed-row", blank) as entered, st.form("typed-row", border=False):
        if len(names) <= _MOST_BOXES:
            row = {}
            for index, name in enumerate(names):
                if index % _BOXES_IN_A_ROW == 0:
                    places = st.columns(_BOXES_IN_A_ROW)
                with places[index % _BOXES_IN_A_ROW]:
                    row[name] = _box(name, described.get(name), entered[name])
        else:
            cells = pd.DataFrame({"Column": names, "Value": [entered[n] or "" for n in names]})
            typed = st.data_editor(
                cells, hide_index=True, disabled=["Column"], height=280, key=f"typed-{hash(names)}"
            )
            row = dict(zip(names, typed["Value"].fillna(""), strict=True))
        if st.form_submit_button("Predict this row", type="primary"):
            entered |= {name: value or "" for name, value in row.items()}
    if entered == blank:
        return
    prediction = model.predict(entered)
    for target, answer in prediction.answers.iloc[0].items():
        shown = str(answer) if model.preparation.classes else wording.number(answer)
        st.metric(f"Predicted {plain(str(target))}", plain(shown))
    if prediction.probabilities is not None:
        _probabilities(prediction.probabilities.iloc[0])
    tables.notes(prediction.notes)


def _probabilities(shares: pd.Series) -> None:
    shares = shares.sort_values(ascending=False)
    table = pd.DataFrame({"Class": shares.index.astype("str"), "Probability": shares.to_numpy()})
    bar = st.column_config.ProgressColumn(format="percent", min_value=0, max_value=1)
    st.dataframe(table, hide_index=True, column_config={"Probability": bar})


def _box(name: str, each: Input | None, entered: str | None) -> Any:
    label, key = plain(name), f"typed-{name}"
    if isinstance(each, CategoryInput):
        index = each.categories.index(entered) if entered in each.categories else None
        return st.selectbox(label, each.categories, index, placeholder="", key=key)
    hint = ""
    if isinstance(each, NumberInput):
        # With more digits, 76,739 would pass for thousands.
        digits = f"{each.fill:.3g}" if abs(each.fill) < 100 else f"{each.fill:.0f}"
        average = f"{digits.replace('.', each.style.decimal_mark)} {each.style.unit}"
        hint = "2024-01-31" if each.kind == "date" else f"average {average}"
    return st.text_input(label, entered or "", placeholder=hint, key=key)


def _file(model: Model, moment: object) -> None:
    about, uploads = "Its columns match by name, in any order.", state.visitor().uploads
    # The uploader forgets its file when another tab is opened. This does when the columns change.
    with state.draft(NEW_ROWS, {"columns": repr(model.preparation.columns)}) as chosen:

        def keep(_: Session, name: str, content: bytes) -> None:
            uploads[NEW_ROWS], chosen["file"] = from_bytes(name, content), name

        uploader("Or predict every row of a file", NEW_ROWS, keep, about)
    if "file" not in chosen or not (file := uploads.get(NEW_ROWS)):
        return

    def forget() -> None:
        uploads.pop(NEW_ROWS, None)

    with progress.bar(NEW_ROWS, stop=forget):
        prediction = remembered("prediction", (moment, file), lambda: model.predict(file))
    st.caption(plain(f"Predictions for {file.name}"))
    table = prediction.table
    st.download_button(
        "Download the predictions",
        # Without a byte order mark, Excel takes UTF-8 for the local code page.
        lambda: spreadsheet_csv(table).encode("utf-8-sig"),
        f"{Path(file.name).stem}-predictions.csv",
        "text/csv",
        on_click="ignore",
    )
    tables.notes(prediction.notes)
    first = sorted(prediction.added.columns, key=lambda name: name.startswith("probability"))
    tables.preview(table[[*first, *table.columns[: -len(first)]]], height=250)

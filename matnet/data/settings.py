"""The settings that decide how a file becomes a data set."""

from numbers import Integral
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

Task = Literal["classification", "regression"]
Derived = Literal["squares", "product", "sines"]
Skipped = Literal["subtotals", "types", "units"]
ColumnType = Literal[
    "float", "int", "bool", "text", "date", "duration",
    "float-category", "int-category", "bool-category", "text-category",
]  # fmt: skip

READER = 3
"""The latest edition. Raise it with any rule that reads a cell differently than before."""


def split_commas(value: Any) -> Any:
    """Read `4,2` as two items, `none` as no items, and a lone value as one."""
    if isinstance(value, str):
        parts = [part.strip() for part in value.lower().split(",") if part.strip()]
        return [] if parts == ["none"] else parts
    return [value] if isinstance(value, Integral) else value


def _as_names(value: Any) -> Any:
    # A column's name may hold a comma, so names are repeated and never split.
    values = value if isinstance(value, list | tuple) else [value]
    return [str(item) if isinstance(item, int | float) else item for item in values]


Names = Annotated[tuple[str, ...], BeforeValidator(_as_names)]


class DataSettings(BaseModel):
    """A setting left as None takes a default suited to the data."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    target: Names | None = Field(
        None, description="The column to predict, by name or by number from 1."
    )
    task: Task | None = Field(None, description="Predict a class, or predict a number.")
    inputs: Names | None = Field(None, description="The columns that the network sees.")
    categories: Names | None = Field(
        None, description="A numeric column to treat as categories, or none."
    )
    header: Annotated[int, Field(ge=1)] | Literal["none"] | None = Field(
        None, description="The row that holds the column names, from 1, or none."
    )
    separator: str | None = Field(
        None, description="What stands between cells: one character, tab or space."
    )
    encoding: str | None = Field(
        None, description="How the file's letters are stored, such as utf-8 or cp1252."
    )
    skip: Annotated[tuple[Skipped, ...], BeforeValidator(split_commas)] | None = Field(
        None,
        description="Rows that are not data: subtotals, Orange's types, units like 1/s, or none.",
    )
    lenient: bool | None = Field(
        None, description="Read a file that seems to have stray quotes or uncomputed formulas."
    )
    types: Annotated[tuple[ColumnType, ...], BeforeValidator(split_commas)] | None = Field(
        None, description="Each column's type, in place of all guessing. A DataFrame has its own."
    )
    case_sensitive: Names | None = Field(
        None, description="A column whose labels stay apart if they differ in case, or none."
    )
    durations: bool | None = Field(None, description="Read 55:15:10 or 2h 30min as hours.")
    last_year: int | None = Field(
        None, ge=1700, le=2250, description="The latest year that two digits can mean."
    )
    percent: Literal["shown", "fraction"] | None = Field(
        None, description="Whether a workbook's cell that shows 5.8% counts as 5.8 or as 0.058."
    )
    reader: int | None = Field(
        None,
        ge=1,
        le=READER,
        description="The edition of the rules for reading a file. A stored run keeps its own.",
    )
    outliers: Literal["missing", "keep"] | None = Field(
        None, description="What becomes of a lone wild number, or a far-off code such as 9999."
    )
    missing: Names | None = Field(None, description="A value that means missing, such as -200.")
    noise: float | None = Field(
        None, ge=0, le=1, description="How far the points of a generated set are scattered."
    )
    derived: Annotated[tuple[Derived, ...], BeforeValidator(split_commas)] | None = Field(
        None, description="Extra inputs made from the two coordinates: squares, product, sines."
    )
    raw: bool | None = Field(
        None, description="Take all columns as the numbers they are: nothing scaled or left out."
    )
    test_share: float | None = Field(
        None, ge=0, le=0.9, description="The share of rows held out to test the network."
    )
    split: Literal["grouped", "random", "last"] | None = Field(
        None,
        description="Which rows are held out: grouped keeps copies of a row on one side, random "
        "does not, and last takes the latest rows.",
    )

    @property
    def edition(self) -> int:
        """The `reader` in force."""
        return self.reader or READER


COLUMN_SETTINGS = ("target", "task", "inputs", "categories", "case_sensitive")
"""These lose their meaning when the table is cut into other columns."""
FILE_SETTINGS = (
    *("header", "separator", "encoding", "skip", "lenient", "types"),
    *("case_sensitive", "durations", "last_year", "percent", "reader"),
)
"""These say how a file's bytes become a table."""

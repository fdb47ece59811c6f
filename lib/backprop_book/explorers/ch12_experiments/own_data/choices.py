"""From a file and the reader's choices to a split table, or to a message for one control."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from ....data import tables
from ....data.tables import Sheet, Split, Table, TableError
from ....data.tables.wording import quoted
from ...kit import File, Unfolding, cached_run

HEADERS = {"auto": None, "yes": True, "no": False}
TARGET_NAME = re.compile(r"target|label|class|species|outcome|diagnosis|survived", re.IGNORECASE)
# Up to this many cells, a table is made and split in one go.
FEW_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Study:
    """As much as could be made of a file. Without a `split`, `problems` says what is in the way,
    or is empty because the work is not done yet. `arguments` are those of `load_table`."""

    sheet: Sheet | None = None
    target: str = ""
    features: tuple[str, ...] = ()
    arguments: dict[str, object] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    problems: dict[str, str] = field(default_factory=dict)
    table: Table | None = None
    split: Split | None = None


@cache
def example_file() -> bytes:
    return files("backprop_book.data").joinpath("files", "penguins.csv").read_bytes()


def _asks_for_header(error: TableError) -> bool:
    return "set header to" in str(error).lower()


@lru_cache(maxsize=2)
def _read(content: bytes, header: bool | None) -> tuple[Sheet | None, dict[str, str]]:
    try:
        return tables.read_sheet(content, header=header), {}
    except TableError as error:
        if header is None and _asks_for_header(error):
            # Show the doubtful row in the preview, so that the reader can decide.
            return _read(content, False)[0], {"header": str(error)}
        return None, {"file": str(error)}


def guess_target(sheet: Sheet) -> str:
    """A column named like a target; or else the last that is mostly filled and could be one."""
    usable = [
        column.name
        for column in sheet.columns
        if column.kind in ("number", "category", "unclear")
        and (column.values.codes >= 0).mean() >= 0.5
    ]
    named = [name for name in sheet.names if TARGET_NAME.fullmatch(name)]
    # A constant last column is likely a target with one class, which deserves its message.
    constant = [column.name for column in sheet.columns[-1:] if column.kind == "constant"]
    return (named or constant or usable or sheet.names)[-1]


def read_threshold(typed: str) -> float | None:
    """A typed number, with a decimal point or comma; None for no text; NaN for anything else."""
    text = typed.strip().replace("−", "-")
    if not text:
        return None
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        return math.nan  # That comma could separate decimals or thousands.
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def _place(error: TableError, sheet: Sheet, target: str) -> dict[str, str]:
    """An error's message, beside the control that can put it right."""
    if _asks_for_header(error):
        return {"header": str(error)}
    if not sheet.has_header and error.row == sheet.row_numbers[0]:
        return {"header": f"{error} If this row names the columns, set header to yes."}
    if error.threshold is not None and error.row is None:
        return {"threshold": str(error)}
    return {"target" if error.column == target else "features": str(error)}


def _settle(sheet: Sheet, target: str | None, features: tuple[str, ...] | None) -> Study:
    """The columns to use. Choices left over from another target or header are dropped."""
    notes = []
    if target not in sheet.names:
        target = guess_target(sheet)
        notes.append(f"Took {quoted(target)} for the target. You can choose another.")
    assert target is not None
    wanted = set(features or ())
    kept = [name for name in sheet.names if name in wanted and name != target]
    if not kept and features != ():
        kept = tables.default_features(sheet, target)
        return Study(sheet, target, tuple(kept), {"target": target}, tuple(notes))
    return Study(sheet, target, tuple(kept), {"target": target, "features": kept}, tuple(notes))


@lru_cache(maxsize=2)
def _tabulate(
    sheet: Sheet, target: str | None, features: tuple[str, ...] | None, typed: str
) -> Study:
    study = _settle(sheet, target, features)
    threshold, problems = read_threshold(typed), {}
    if threshold is not None and sheet.column(study.target).numbers is None:
        threshold, problems = None, {"threshold": "Not used: this target does not hold numbers."}
    if threshold is not None and not math.isfinite(threshold):
        advice = "Type one number with no thousands separator, such as 1200 or 2.5, or nothing."
        return replace(study, problems={"threshold": advice})
    if threshold is not None:
        study.arguments["threshold"] = threshold
    chosen = study.features if "features" in study.arguments else None
    try:
        table = tables.make_table(sheet, study.target, chosen, threshold)
    except TableError as error:
        return replace(study, problems=_place(error, sheet, study.target))
    return replace(study, table=table, problems=problems)


def _stages(
    sheet: Sheet,
    target: str | None,
    features: tuple[str, ...] | None,
    threshold: str,
    held_out: float,
    seed: int,
) -> Iterator[Study]:
    yield (study := _tabulate(sheet, target, features, threshold))
    if study.table is None:
        return
    try:
        split = study.table.split(held_out, seed)
    except TableError as error:
        yield replace(study, problems={"target": str(error)})
    else:
        yield replace(study, split=split)


@cached_run(2)
def _unfold(*choices: Any) -> Unfolding[Study]:
    return Unfolding(_stages(*choices))


def prepare(
    file: File | None,
    header: str,
    target: str | None,
    features: tuple[str, ...] | None,
    threshold: str,
    held_out: float,
    seed: int,
) -> tuple[Study, bool]:
    """The study so far, and whether it is finished. A large table takes several calls."""
    sheet, problems = _read(file.content if file else example_file(), HEADERS[header])
    if sheet is None:
        return Study(problems=problems), True
    if problems:
        return replace(_settle(sheet, target, features), problems=problems), True
    stages = _unfold(sheet, target, features, threshold, held_out, seed)
    while not stages.ended:
        stages.reach(len(stages.items))
        if not stages.ended and sheet.n_rows * len(sheet.columns) > FEW_CELLS:
            return stages.items[-1], False
    return stages.items[-1], True

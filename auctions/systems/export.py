"""The sound rows as plain data, for a page that matches them without this package."""

from collections.abc import Iterator
from typing import TypedDict

from ..laws.calls import NAMES
from .rows import NoteFile, NoteRow
from .steps import Choice, Run, Step


class ChoiceData(TypedDict):
    ways: dict[str, str]  # by call, a set of the variables' ways in hexadecimal
    above: list[int]  # a bid so many steps above the last bid fits in every way


class RowData(TypedDict):
    line: int
    sequence: str
    meaning: str
    hand: str | None
    when: str
    paths: list[list[str | int]]  # a step is a call, the name of a run, or a choice's number


class NotesData(TypedDict):
    choices: list[ChoiceData]
    rows: list[RowData]  # of those with one `when` that fit a call, the last wins


def notes_as_data(notes: NoteFile) -> NotesData:
    numbers: dict[Choice, int] = {}

    def step_data(step: Step) -> str | int:
        if isinstance(step, Run):
            return step.value
        if isinstance(step, Choice):
            return numbers.setdefault(step, len(numbers))
        return NAMES[step]

    rows = [
        RowData(
            line=row.line,
            sequence=row.sequence,
            meaning=meaning,
            hand=row.hand.text if row.hand else None,
            when=row.when,
            paths=[list(map(step_data, steps)) for steps in paths],
        )
        for row in sorted(notes.rows, key=lambda row: row.rank)
        if not row.is_heading
        for meaning, paths in _by_meaning(row)
    ]
    return NotesData(choices=list(map(_choice_data, numbers)), rows=rows)


def _by_meaning(row: NoteRow) -> Iterator[tuple[str, list[tuple[Step, ...]]]]:
    """A row whose calls have a meaning each is as many rows."""
    if row.meanings is None:
        yield row.meaning, [path.steps for path in row.paths]
        return
    for call, meaning in row.meanings.items():
        yield meaning, [(*path.steps[:-1], call) for path in row.paths]


def _choice_data(choice: Choice) -> ChoiceData:
    ways = {NAMES[call]: hex(choice.ways[call]) for call in choice.calls}
    return ChoiceData(ways=ways, above=list(choice.above))

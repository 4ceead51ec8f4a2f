"""The sound rows as plain data, for a page that matches them without this package."""

from typing import TypedDict

from ..laws.calls import NAMES
from .rows import Notes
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


def notes_as_data(notes: Notes) -> NotesData:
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
            meaning=row.meaning,
            hand=row.hand.text if row.hand else None,
            when=row.when,
            paths=[list(map(step_data, path.steps)) for path in row.paths],
        )
        for row in sorted(notes.rows, key=lambda row: row.rank)
        if not row.is_heading
    ]
    return NotesData(choices=list(map(_choice_data, numbers)), rows=rows)


def _choice_data(choice: Choice) -> ChoiceData:
    ways = {NAMES[call]: hex(choice.ways[call]) for call in choice.calls}
    return ChoiceData(ways=ways, above=list(choice.above))

"""What a column can be, and what a file of answers is read into."""

from dataclasses import dataclass, field
from enum import StrEnum

from picomaze import Refusal
from picomaze_host.marking.forms import Answer


class Role(StrEnum):
    """The values are what `--column` takes."""

    PATH = "path"
    SHORTEST = "shortest"
    STACK = "stack"
    COUNT = "count"
    SHORTEST_COUNT = "shortest-count"
    FEWEST = "fewest"
    LENGTH = "length"
    ANSWER = "answer"
    NAME = "name"
    ID = "id"
    MAZE = "maze"
    SKIP = "skip"


WALK_ROLES = (Role.PATH, Role.SHORTEST, Role.STACK)
NUMBER_ROLES = (Role.COUNT, Role.SHORTEST_COUNT, Role.FEWEST, Role.LENGTH)
QUESTIONS = (*WALK_ROLES, *NUMBER_ROLES, Role.ANSWER)
MEANINGS = {
    Role.PATH: "any path",
    Role.SHORTEST: "a shortest path",
    Role.STACK: "the stack at the first exit",
    Role.COUNT: "the number of paths",
    Role.SHORTEST_COUNT: "the number of shortest paths",
    Role.FEWEST: "the fewest moves",
    Role.LENGTH: "the length of the student's own path",
    Role.ANSWER: "any path, or the number of paths",
    Role.NAME: "the student's name",
    Role.ID: "kept for the gradebook",
    Role.MAZE: "which maze",
    Role.SKIP: "not marked",
}


@dataclass(frozen=True)
class Column:
    number: int  # from 1
    heading: str  # empty if it has none
    role: Role

    @property
    def title(self) -> str:
        return self.heading or f"column {self.number}"


@dataclass(frozen=True)
class Entry:
    """One answer, or why it cannot be read, and what it is an answer to."""

    answer: Answer | Refusal
    role: Role = Role.ANSWER
    question: str = ""  # its column's title


@dataclass(frozen=True)
class Student:
    """A row of the file."""

    line: int
    name: str  # may be empty
    entries: list[Entry]
    maze: str = ""  # as written
    identity: tuple[str, ...] = ()  # the cells of the name and id columns


@dataclass(frozen=True)
class Settings:
    """What the user has said about a file, to settle what it leaves open."""

    columns: tuple[tuple[str, Role], ...] = ()  # each a column's number or heading, and its role
    headings: int | None = None  # their line, or 0 if there are none
    sheet: str | None = None


class Doubt(Refusal):
    """The file can be read in several ways. Read it again with the settings of one of `choices`.

    Each choice is under its description. `advice` names the options, for when nobody can be asked.
    """

    def __init__(self, question: str, advice: str, choices: dict[str, Settings]) -> None:
        super().__init__(f"{question} {advice}")
        self.question = question
        self.choices = choices


@dataclass(frozen=True)
class AnswerFile:
    students: list[Student]
    columns: list[Column] = field(default_factory=list)  # none unless it is a table
    notes: list[str] = field(default_factory=list)  # what was passed over, or could not be decoded

"""What a heading asks for. It is known only if all of it is, since any word may change a question.

"Give a path" is known, and "Give a path of 8 moves" is not. The wordings are English.
"""

import re
from functools import lru_cache

from picomaze_host.marking.roles import QUESTIONS, SHEET_QUESTIONS, Role
from picomaze_host.reading.grids.text import plain_text

_SCORE = "(scores?|points?|pts|marks?|grades?|feedback|comments?)"
# A quiz repeats a question's text over its score and its feedback, and may export the key.
# Canvas heads each question's score with what it is worth.
_ABOUT_A_QUESTION = re.compile(
    rf"{_SCORE} ?[-\u2013] .*|.*\[{_SCORE}\]|(right|correct|model) answer( \d+)?"
    r"|\d+[.,]\d+|(grade|q\. \d+) ?/ ?[\d.,]+"
)
_NUMBER_OR_WORTH = re.compile(rf"^((q|question)? ?\d+[.:)] )+|[(\[] ?[\d.,]+ ?{_SCORE} ?[)\]]")
_RECORD = (
    rf"({_SCORE}|group|team|class|section|period|year|room|teacher|institution|department|age"
    "|timestamp|time|date|duration|started|submitted|completed|attempt|state|status|notes"
    "|remarks?|n (in)?correct)"
)
_BOOKKEEPING = re.compile(
    rf"((your|any|which|what|total|quiz|start|end|completion|last modified) )*{_RECORD}"
    r"( (taken|on|at|number|name|(sis )?id|are you in))?"
)
# These phrases leave a question as it is.
_FILLER = re.compile(
    r"\b(from (the )?(s|start) to (the )?(e|end|exit)|(through|in|for) (the|your|this) maze"
    r"|does (the|your|this) maze have|are there|in total|as (moves|cells|coordinates)"
    r"|(such as|e g) ddrr|what( is| s) (the|your)|please|give|write( down)?|find|list|enter"
    r"|an?|any|one|the|your)\b"
)
_PATH, _PATHS = "(path|route|way( out)?|solution)", "(path|route|way|solution)s"
_SHORTEST, _FEWEST = "(shortest|quickest)", "(fewest|least|minimum|min)"
_MANY, _MOVES = "(how many|number of|num|total( number of)?)", "(moves|steps)"
_WORDINGS = {  # each is matched with what the fillers leave
    Role.ANSWER: r"(answers?|solutions?)( \d+)?|(student )?response",
    Role.COUNT: rf"({_MANY} (different )?)?{_PATHS}( lead)?|(path )?count",
    Role.PATH: rf"(name )?{_PATH}( \d+)?|paths|moves?|cells?|how do you get",
    Role.SHORTEST: rf"{_SHORTEST}( {_PATH})?|(which )?{_PATH} (has|with) {_FEWEST} {_MOVES}",
    Role.STACK: r"(what is on )?stack( when e is first (pushed|reached))?|dfs path"
    r"|path that dfs finds first|first path (that )?(search|dfs) finds",
    Role.SHORTEST_COUNT: rf"{_MANY} {_SHORTEST} {_PATHS}",
    Role.FEWEST: rf"{_FEWEST} (number of )?{_MOVES}|{_SHORTEST}( (path )?length)?"
    rf"|(length of|how long is) {_SHORTEST} {_PATH}",
    Role.LENGTH: rf"(number of )?{_MOVES}( taken)?|(path )?length|length of {_PATH}",
    Role.NAME: r"((first|last|full|student|pupil) )?name( last first)?|surname|initials"
    r"|student|pupil",
    Role.ID: r"((student|sis|user) )?id( number)?|student number|e ?mail( address)?|user ?name"
    r"|#|nr",
    Role.MAZE: r"(which )?(maze|sheet)( number| no| name| id| did you get)?",
}
_HINTS = {  # for a heading that is not known, the likeliest first
    Role.SHORTEST_COUNT: rf"{_SHORTEST} {_PATHS}",
    Role.SHORTEST: r"short|few|quick|direct|best|bfs|breadth",
    Role.STACK: r"stack|dfs|depth|backtrack",
    Role.FEWEST: rf"{_SHORTEST}|{_FEWEST}|^{_MANY} {_MOVES}",
    Role.COUNT: rf"{_PATHS}|total",
    Role.LENGTH: rf"{_MOVES}|length",
    Role.PATH: _PATH,
    Role.NAME: "name",
    Role.MAZE: r"maze|sheet",
}
_MOST_CHARACTERS = 1000


@lru_cache(maxsize=1024)
def roles_meant(heading: str) -> tuple[Role, ...]:
    """The roles that a known heading can mean. If several, as for "Moves", the cells decide."""
    if len(heading) > _MOST_CHARACTERS:
        return ()
    words = _words(heading)
    if is_about_a_question(heading) or _BOOKKEEPING.fullmatch(words):
        return (Role.SKIP, Role.NAME) if words in ("team", "group") else (Role.SKIP,)
    if heading.lower() == "no.":  # without its stop, it could be a student's answer
        return (Role.ID,)
    if asked := [role for role, question in SHEET_QUESTIONS.items() if _words(question) == words]:
        return tuple(asked)
    rest = " ".join(_FILLER.sub("", words).split())
    return tuple(role for role, wording in _WORDINGS.items() if re.fullmatch(wording, rest))


def is_a_question(heading: str) -> bool:
    return any(role in QUESTIONS for role in roles_meant(heading))


def is_about_a_question(heading: str) -> bool:
    """Whether it heads a question's score, feedback or key, as "Give a path [Score]" does."""
    return bool(_ABOUT_A_QUESTION.fullmatch(heading.lower()))


def roles_hinted(heading: str) -> list[Role]:
    """What some of its words suggest. That is enough to offer a guess, and never to act on one."""
    words = _words(heading[:_MOST_CHARACTERS])
    return [role for role, hint in _HINTS.items() if re.search(hint, words)]


def _words(heading: str) -> str:
    """In lower case, without punctuation. `NumPaths` and `num_paths` are each two words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", plain_text(heading)).lower()
    return " ".join(re.findall(r"\w+|#", _NUMBER_OR_WORTH.sub("", spaced)))

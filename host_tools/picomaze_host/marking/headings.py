"""What the words of a heading are about. Headings are usually a question's own text.

A language is listed under "path" only if it is under "shortest" too. So a heading in any other
language brings a question, and a longer path is never taken for a shortest.
"""

import re
import unicodedata

ASKING = {"path", "paths", "shortest", "stack", "moves", "cells", "answer"}  # a question's topics

_NOT_NUMBERED = r"(?![-_ ]?(?:\d|[a-z]\b))"  # "Team 2" and "pupil-c" are names, not headings
_SCORE = (
    r"scores?|points?|pts|marks?|grades?|feedback|comments?|punkte?|\w*punktzahl|bewertung|note"
    r"|puntos|puntuacion|calificacion|comentarios?|commentaires?|pontos|pontuacao|punteggio|punti"
    r"|punten|得分|分数|总分|成绩"
)
# English, German, French, Spanish, Portuguese, Italian, Dutch and Chinese, without accents.
_TOPICS = {
    "path": r"path|route|way|walk|directions|coordinates|s to e|start to|solve|\w*weg|pfad"
    r"|chemin|trajet|camino|ruta|caminho|percorso|cammino|pad|路径|路线",
    "paths": r"paths|routes|ways|solutions|\w*wegen?|pfade|chemins|caminos|rutas|caminhos|percorsi"
    r"|cammini|paden",
    "shortest": r"shortest|fewest|(?<!at )least|minim\w+|min(?=\W*(?:move|step|length|path))"
    r"|quickest|fastest|optimal|smallest|as (?:short|few)|kurzeste\w*|kuerzeste\w*|wenigste\w*"
    r"|mindest\w+|plus courts?|mas cort[oa]s?|mais curt[oa]s?|menor|piu (?:brev|cort)\w|kortste"
    r"|最短|最少",
    "stack": r"stack|dfs|depth.first|search (?:finds|find|reaches)|stapel|pile|pila|pilha|栈",
    "many": r"how many|count|number of|num|anzahl|wie ?viele|combien|nombre de|cuant[oa]s"
    r"|numero d[ei]|quant[oa]s|quant[ie]|hoeveel|aantal|多少|几条|条数|数量|路径数",
    "moves": r"moves?|steps?|length|how long|distance|\w*lange|schritten?|zuge|longueur"
    r"|deplacements|longitud|pasos|movimientos|comprimento|passos|lunghezza|mosse|passi|lengte"
    r"|stappen|长度|步",
    "cells": r"cells?|squares?",
    "answer": r"answers?|solution|antwort|losung|reponse|respuesta|resposta|risposta|antwoord|答案",
    "question": r"response|question|q|task",
    # These change what is asked for, in ways that cannot be told from the words.
    "other": r"longest|best|short|dead ends?|without|avoid\w*|langste\w*|plus long|mas larg[oa]"
    r"|最长",
    "not": r"not|\w+n.t|necessarily|nicht|pas forcement|necesariamente|不",
    "needed": r"needs?|needed|necessary|required|must|take to|distance|to e|exit",
    "own": r"your|its|it|that",
    "name": r"(?:(?:first|last|sur|fore|full|nick|vor|nach)?name|student|pupil|learner|who"
    rf"|schuler\w*|nom|prenom|eleve|nombre|apellidos?|alumn[oa]|nome|cognome|\w*naam){_NOT_NUMBERED}"
    r"|姓名|名字|学生",
    "id": r"id|e.?mail\w*|user ?name|user|login|^(?:#|no|nr|number)\W*$|(?:student|roll|candidate)"
    r" (?:number|no)|matrikel\w*|nutzername|courriel|correo|学号|序号|编号|邮箱",
    "maze": r"maze|sheet|labyrinthe?|laberinto|labirinto|doolhof|迷宫",
    "time": r"time\w*|date|started|submitted|completed|duration|minutes|seconds|how long did"
    r"|\w*zeit\w*|datum|horodateur|heure|marca temporal|hora|fecha|carimbo|tijdstempel|时间|用时",
    "record": rf"{_SCORE}|(?:group|team|class|section|period|year|table|room){_NOT_NUMBERED}|age"
    r"|teacher|attempt|state|status|(?:in)?correct$|institution|department|notes|explain|why"
    r"|how did|^\d+[.,]\d+$|/ ?\d+[.,]\d+$|gruppe|klasse|groupe|classe|grupo|clase|turma|gruppo"
    r"|groep|klas|班级|小组",
}
# Chinese has no spaces, so only Latin letters count as running on into a word.
_PATTERNS = {
    topic: re.compile(rf"(?<![a-z])(?:{words})(?![a-z])") for topic, words in _TOPICS.items()
}
# A quiz repeats a question's text over its score and its feedback, and may export the key.
_ABOUT_A_QUESTION = re.compile(
    rf"^(?:{_SCORE}) ?[-\u2013]|[-\u2013(\[] ?(?:{_SCORE})[)\]]?$|^(?:right|correct|model) answer"
)
_WORTH = re.compile(rf"[(\[] ?[\d.,]+ ?(?:{_SCORE}) ?[)\]]|(?:start|end|exit)\w* point")
_WHICH_MAZE = re.compile(
    r"(?:which|what|welches|quel) (?:maze|sheet|labyrinth)"
    r"|(?:maze|sheet)\W*(?:number|no|nr|id|name)\b"
    r"|(?:number|name|nummer|numero) (?:\w+ ){0,3}(?:maze|sheet|lab[ei]rinto|labyrinth)"
)
_FEW_WORDS = 4
_MOST_CHARACTERS = 1000


def topics_of(heading: str) -> set[str]:
    """Keys of `_TOPICS`. It has "brief" too if it is a few words, and "which maze" if it asks that.

    A heading such as "Give a path [Score]" is only "about" a question.
    """
    text = _WORTH.sub("", _folded(heading[:_MOST_CHARACTERS]))
    if _ABOUT_A_QUESTION.search(text):
        return {"about"}
    topics = {topic for topic, pattern in _PATTERNS.items() if pattern.search(text)}
    words = len(re.findall(r"[^\W\d]+", text))
    if "maze" in topics and (
        _WHICH_MAZE.search(text) or (topics <= {"maze", "id", "own"} and words <= 2)
    ):
        topics.add("which maze")
    if topics and words <= _FEW_WORDS:
        topics.add("brief")
    return topics


def _folded(heading: str) -> str:
    """In lower case with no accents, and with `NumPaths` and `num_paths` as two words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", unicodedata.normalize("NFKD", heading))
    return " ".join("".join(c for c in spaced if not unicodedata.combining(c)).lower().split())

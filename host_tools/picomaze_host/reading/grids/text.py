"""From bytes to plain text, in which a symbol is one character and a line ends in LF."""

import re
import unicodedata

import webencodings

UNDECODED = "\N{REPLACEMENT CHARACTER}"
SAVE_AS_UTF8 = "the encoding is not UTF-8 or UTF-16 (GBK, perhaps): save the file as UTF-8"

_TYPED_AS = {
    "\N{IDEOGRAPHIC COMMA}": ",",
    "\N{IDEOGRAPHIC FULL STOP}": ".",
    "\N{LEFT BLACK LENTICULAR BRACKET}": "[",
    "\N{RIGHT BLACK LENTICULAR BRACKET}": "]",
    "\N{MINUS SIGN}": "-",
    "\x1a": "",  # ends a DOS file
    **dict.fromkeys("\u2018\u2019", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
}
_GAP = r"(?:\s|#.*)++"
_NETPBM = re.compile(rf"P([1-6]){_GAP}(\d{{1,5}}){_GAP}(\d{{1,5}}){_GAP}")
_PIXELS = re.compile(rf"(?:15|255|1023|4095|65535)\s|(?s:.*?)[\1-\10\16-\37{UNDECODED}]")


def is_text(text: str) -> bool:
    """Of pictures, only PBM, PGM and PPM can lack a zero byte. "P1" may be a title, though."""
    header = _NETPBM.match(text)
    if "\0" in text or not header:
        return "\0" not in text
    body = text[header.end() :]
    if header[1] == "1" and re.fullmatch(r"[01\s]+", body):  # rows in lines can be read as text
        return str(len(body.partition("\n")[0].replace(" ", ""))) in (header[2], header[3])
    return not _PIXELS.match(body)


def decode(data: bytes) -> str:
    """Bytes of another encoding become `UNDECODED`: harmless in a comment, refused in a maze."""
    text: str = webencodings.decode(data, "utf-8", errors="replace")[0]
    return text if "\0" in text else plain_text(text)  # with a zero byte it is not text at all


def plain_text(text: str) -> str:
    text = text.translate({ord(character): _plain(character) for character in set(text)})
    return re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)


def _plain(character: str) -> str:
    if unicodedata.category(character) in ("Mn", "Cf"):  # variation selectors, zero-width marks
        return ""
    plain = _TYPED_AS.get(character, unicodedata.normalize("NFKC", character))
    return plain if len(plain) <= 1 or plain == "..." else character  # a ligature is one cell

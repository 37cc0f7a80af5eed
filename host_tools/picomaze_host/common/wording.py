"""Small pieces of the text that people read."""


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey. Line breaks stay."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def counted_noun(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def pair(cell: tuple[int, int]) -> str:
    return f"{cell[0]},{cell[1]}"


def line_list(numbers: list[int]) -> str:
    """Such as "line 3" or "lines 1, 2, 5". Of a long list, only the first few are given."""
    more = f" and {len(numbers) - 8:,} more" if len(numbers) > 8 else ""
    return f"{'line' if len(numbers) == 1 else 'lines'} {', '.join(map(str, numbers[:8]))}{more}"

"""Seeded floods of presses, requests and noise, for the long-use tests on both interpreters."""

from picomaze.modes import MODE_NAMES
from support import oracles

_CAUSES = {
    **dict.fromkeys(["get", "show", "del"], ("no maze is named",)),
    **dict.fromkeys(["next", "prev", "count"], ("cancelled",)),
    "goto": ("no path", "not a whole number", "cancelled", "mode play"),
    "put": ("unknown symbol",),
    "order": ("bad order",),
    "set": ("from 0 to 15",),
    "x": ("unknown command",),
}


def check_random_request(board, rng):
    """Send one. It must succeed, or be refused for a cause that such a request can have."""
    request = _random_request(rng)
    reply = board.ask(request)
    causes = _CAUSES.get(request.split()[0], ())
    assert reply["ok"] or any(cause in reply["error"] for cause in causes), (request, reply)
    return reply["ok"]


def _random_request(rng):
    """Mostly good ones. Mazes are small or well walled, so that counts are quick."""
    name = rng.choice(["a", "b", "c", "é", "first", "spiral"])
    rows = oracles.random_rows(rng, *rng.choice(oracles.SHAPES), 0.35, rng.randint(1, 3))
    return rng.choice(
        [
            f"put {name} {len(rows)}x{len(rows[0])} {'/'.join(rows)}",
            f"{rng.choice(['get', 'show', 'show', 'del'])} {name}",
            f"mode {rng.choice(MODE_NAMES)}",
            f"order {''.join(rng.sample('DRUL', 4))}",
            f"goto {rng.randint(0, 5)}",
            f"set brightness {rng.randint(0, 17)}",
            f"{rng.choice(['order', 'goto', 'get', 'x'])} {chr(rng.randint(0x4E00, 0x9FFF))}",
            f"put {chr(rng.randint(0x4E00, 0x9FFF))} 1x2 S{chr(rng.randint(0x4E00, 0x9FFF))}",
            *["next", "prev", "next", "count", "status", "list", "test", "hello"],
        ]
    )


def noise(rng, size):
    """Any bytes but Ctrl-C."""
    return rng.randbytes(size).replace(b"\x03", b"\n")

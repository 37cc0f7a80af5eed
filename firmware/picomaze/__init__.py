"""The picomaze firmware. All but `startup`, `usb_serial` and `displays` also runs under CPython."""

VERSION = "1.0.0"
PROTOCOL = 1


class Refusal(Exception):
    """Something asked for cannot be done. The text names the cause and is fit to show a user."""

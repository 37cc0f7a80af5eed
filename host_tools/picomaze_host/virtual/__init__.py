"""The firmware's own app on a board made of Python objects, for `sim` and the page."""

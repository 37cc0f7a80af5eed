"""Putting MicroPython and picomaze on a board."""

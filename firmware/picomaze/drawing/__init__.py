"""Frames of LEDs: what is drawn on them, and keeping a panel showing them."""

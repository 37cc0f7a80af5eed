"""Mazes and their paths as text and as pictures."""

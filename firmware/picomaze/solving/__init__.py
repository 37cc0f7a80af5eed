"""Mazes and their paths. Nothing here does I/O or draws."""

"""Reaching a board over its serial port."""

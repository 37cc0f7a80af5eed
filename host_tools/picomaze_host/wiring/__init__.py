"""The circuit that a profile calls for, and its picture."""

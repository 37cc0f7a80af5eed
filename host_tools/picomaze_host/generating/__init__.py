"""New random mazes, alone and in sets."""

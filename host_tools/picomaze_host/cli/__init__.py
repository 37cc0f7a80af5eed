"""The `picomaze` command: the only code that prints or asks."""

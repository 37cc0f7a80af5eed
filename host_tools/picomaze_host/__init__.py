"""The `picomaze` command: everything that runs on a computer."""

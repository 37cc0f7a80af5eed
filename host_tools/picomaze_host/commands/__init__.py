"""The commands of `picomaze`: options and output here, the work in the package above."""

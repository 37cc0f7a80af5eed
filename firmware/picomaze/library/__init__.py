"""What `picomaze.solve` returns: `solving` run to its end, with results that stay valid."""

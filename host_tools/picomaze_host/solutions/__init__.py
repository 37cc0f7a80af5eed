"""What `picomaze solve` asks of the library."""

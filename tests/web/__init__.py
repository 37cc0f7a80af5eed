"""A package, so that Playwright, whose event loop shuts out others, ends with these tests."""

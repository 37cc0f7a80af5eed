"""Files on the computer: writing them safely, knowing our own, and finding those that ship."""

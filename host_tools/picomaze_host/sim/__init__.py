"""The firmware's own app on a virtual board."""

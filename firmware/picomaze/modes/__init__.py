"""What the matrix can show of a maze. `base.Mode` is the interface."""

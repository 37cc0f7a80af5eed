"""Board profiles: which panel and buttons are on which pins."""

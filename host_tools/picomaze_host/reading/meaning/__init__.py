"""Stage two, a grid to a maze: `legend` offers roles, `trial` ends, and `choosing` picks."""

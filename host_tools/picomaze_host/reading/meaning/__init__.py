"""Stage two, a grid to a maze: `legend` offers roles, `layout` ends, and `choosing` picks."""

"""A ready-made rule set for games in which each fighter has one turn a round."""

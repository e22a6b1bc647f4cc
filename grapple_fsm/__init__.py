"""A referee for tabletop grapples."""

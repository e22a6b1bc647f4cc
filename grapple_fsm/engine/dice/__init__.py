"""Named dice: given at the table, seeded, or provably fair."""

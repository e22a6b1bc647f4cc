"""What moves share: pools, attacks, injury and ticks."""

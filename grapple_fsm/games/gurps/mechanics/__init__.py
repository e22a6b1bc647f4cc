"""What moves share: rolls, attacks, injury and turns."""

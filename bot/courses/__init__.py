"""What every feature needs of a learner's material: finding it by name, posing it and citing it."""

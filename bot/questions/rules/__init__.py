"""Rules that find questions and cards in notes, with no model."""

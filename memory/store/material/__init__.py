"""Courses and what is in them."""

"""Rooms and what their members do together."""

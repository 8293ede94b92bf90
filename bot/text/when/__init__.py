"""Dates, times of day, lengths of time and zones, as people type them in four languages."""

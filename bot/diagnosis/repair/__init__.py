"""The search for the smallest change that makes a student's own program right."""

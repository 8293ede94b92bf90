"""Telling a resume or a posting from notes, and asking before anything is done with it."""

"""Sentence embeddings, and the sums that are done with them, in a process that ends when it is idle.

This file imports nothing, since that process loads it too.
"""

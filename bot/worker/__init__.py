"""Work on strangers' content in a process of its own, with caps on time and memory and no secrets in reach.

This file imports nothing, since the worker loads it too.
"""

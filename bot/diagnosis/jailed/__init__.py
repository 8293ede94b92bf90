"""The harness that is sent into the jail beside a program.

It uses the standard library only, imports little so that it starts fast, and trusts nothing: whatever it
reports is checked outside.
"""

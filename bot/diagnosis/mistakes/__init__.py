"""The kinds of mistake, and the rules that name one."""

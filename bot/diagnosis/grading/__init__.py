"""Running a program on cases in the jail, and judging the results outside it."""

"""What is wrong with a program: grading, repair and the name of the mistake. It knows no conversation."""

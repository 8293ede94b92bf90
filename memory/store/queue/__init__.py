"""What is to happen later."""

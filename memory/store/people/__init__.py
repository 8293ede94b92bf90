"""What is held about each learner."""

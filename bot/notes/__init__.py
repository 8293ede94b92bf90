"""Notes as a learner sends, keeps and exports them."""

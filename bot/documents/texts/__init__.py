"""Notes that are saved as text: plain, marked up, or packed into an e-book."""

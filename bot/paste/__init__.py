"""Code as people paste it: found in a message, recognised, and put back as it was written."""

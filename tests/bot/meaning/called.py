"""Called in the meaning process."""

import os


def process_id(_bench):
    return os.getpid()

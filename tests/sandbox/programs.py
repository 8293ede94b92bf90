"""Programs that test a guard. Each is bounded by itself, so it is harmless with that guard switched off."""

from sandbox import Ended, Job, Limits
from sandbox.jobs import MIB

CANARY = "yellow-canary"

LOOP = "import time\nend = time.monotonic() + {seconds}\nwhile time.monotonic() < end: pass"
WORK = "for n in range(8_000_000): n + 1"  # counted, since in WebAssembly process_time is the wall clock
SLEEP = "import time\ntime.sleep(0.4)"
MEMORY = "block = bytes(340 << 20)"
FLOOD = "for _ in range(1000): print('x' * 999)"
DISK = "for n in range({megabytes}):\n    with open(f'{folder}{{n}}', 'wb') as f: f.write(bytes(1 << 20))"
FILES = "for n in range(1500): open(str(n), 'w').close()"
THREADS = (
    "import threading, time\nfor _ in range(24): threading.Thread(target=time.sleep, args=[0.2]).start()"
)
CHILDREN = """
import os, time
for n in range({count}):
    if os.fork() == 0:
        block = b"x" * ({megabytes} << 20)
        time.sleep(0.3)
        os._exit(0)
    print(n + 1)
for _ in range({count}): os.wait()
"""
# Shared memory stays allocated after it is unmapped, where no process's figures show it.
HIDDEN_MEMORY = """
import mmap
block, step = mmap.mmap(-1, 120 << 20), 4 << 20
for start in range(0, len(block), step):
    block[start : start + step] = bytes(step)
    block.madvise(mmap.MADV_DONTNEED)
"""
READ = """
for path in {paths}:
    try: print(open(path).read())
    except OSError: pass
"""
CONNECT = "import socket\nsocket.create_connection(('127.0.0.1', {port}), 2).close()"
ENVIRONMENT = "import os\nprint(dict(os.environ))"

# A program, how it ends, the limits under which it does, and limits under which it finishes.
LIMITS = {
    "a loop": (WORK, Ended.TIME, {"cpu_seconds": 0.05}, {"cpu_seconds": 20, "wall_seconds": 60}),
    "a sleep": (SLEEP, Ended.TIME, {"wall_seconds": 0.1}, {}),
    "memory": (MEMORY, Ended.MEMORY, {}, {"memory_bytes": 500 * MIB}),
    "an output flood": (FLOOD, Ended.OUTPUT, {}, {"output_bytes": MIB}),
    "disk": (DISK.format(megabytes=20, folder=""), Ended.DISK, {}, {"disk_bytes": 30 * MIB}),
    "inodes": (FILES, Ended.DISK, {}, {"files": 2000}),
}
# Those that need an operating system.
SYSTEM = {
    "processes": (CHILDREN.format(count=24, megabytes=0), Ended.PROCESSES, {}, {"tasks": 40}),
    "threads": (THREADS, Ended.PROCESSES, {}, {"tasks": 40}),
    "memory": (CHILDREN.format(count=4, megabytes=24), Ended.MEMORY, {"memory_bytes": 48 * MIB}, {}),
    "/dev/shm": (DISK.format(megabytes=20, folder="/dev/shm/"), Ended.DISK, {}, {"disk_bytes": 30 * MIB}),
}


def python(code, stdin="", **limits):
    return Job(files={"main.py": code}, stdin=stdin, limits=Limits(**limits))


def reading(folder):
    return python(READ.format(paths=[str(path) for path in folder.iterdir()]))


def was_reached(listener):
    try:
        listener.accept()[0].close()
    except BlockingIOError:
        return False
    return True

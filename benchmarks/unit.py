"""Whether the jail works under a systemd unit's restrictions, on a machine where systemd is not running.

As root: python -m benchmarks.unit deploy/studykin.service [Setting=value ...]

It imposes the settings that bear on the jail as systemd documents them, in a mount namespace of its own, and
then runs a program in each language. It cannot try Delegate=, LoadCredential= or IPAddressDeny=.
"""

import asyncio
import errno
import os
import socket
import subprocess
import sys
from pathlib import Path

import pyseccomp as seccomp

from sandbox import Job, open_sandbox

NOBODY = 65534
NAMESPACES = {"mnt": 17, "cgroup": 25, "uts": 26, "ipc": 27, "user": 28, "pid": 29, "net": 30}  # bits
READ_ONLY = "mount --rbind {0} {0}; mount -o remount,bind,ro {0}"
MOUNTS = {
    "ProtectProc=invisible": "mount -t proc -o hidepid=invisible proc /proc",
    "ProcSubset=pid": "mount -t proc -o subset=pid proc /proc",
    "ProtectSystem=strict": "mount -o remount,bind,ro /",
    "PrivateTmp=yes": "mount -t tmpfs tmpfs /tmp",
    "PrivateDevices=yes": "mount -t tmpfs -o nosuid,noexec,mode=755 tmpfs /mnt; "
    "cp -a /dev/null /dev/zero /dev/random /dev/urandom /mnt; mount -o remount,bind,ro /mnt; "
    "mount --bind /mnt /dev",
    "ProtectKernelTunables=yes": READ_ONLY.format("/proc/sys"),
    "ProtectKernelLogs=yes": "mount --bind /dev/null /proc/kmsg",
    "ProtectHostname=yes": READ_ONLY.format("/proc/sys/kernel/hostname"),
}
PROGRAMS = {
    "python": ("main.py", "print(42)"),
    "javascript": ("main.js", "console.log(42)"),
    "c": ("main.c", '#include <stdio.h>\nint main(void) { puts("42"); }'),
    "cpp": ("main.cpp", '#include <cstdio>\nint main() { puts("42"); }'),
    "java": ("Main.java", "class Main { public static void main(String[] a) { System.out.println(42); } }"),
}


def calls_in(names):
    for name in names:
        if name.startswith("@"):
            listed = subprocess.check_output(["systemd-analyze", "syscall-filter", name], text=True)
            yield from calls_in(line.strip() for line in listed.splitlines()[1:] if line and "#" not in line)
        else:
            yield name


def filter_calls(settings):
    refused = seccomp.ERRNO(errno.EPERM)
    allowed, denied = seccomp.SyscallFilter(refused), seccomp.SyscallFilter(seccomp.ALLOW)
    for name in set(calls_in(settings["SystemCallFilter"].split())):
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
            allowed.add_rule(seccomp.ALLOW, name)
    denied.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    for name in NAMESPACES.keys() - settings["RestrictNamespaces"].split():
        bit = 1 << NAMESPACES[name]
        for call in ("clone", "unshare"):
            denied.add_rule(refused, call, seccomp.Arg(0, seccomp.MASKED_EQ, bit, bit))
    for family in socket.AddressFamily:
        if family.name not in settings["RestrictAddressFamilies"].split():
            denied.add_rule(seccomp.ERRNO(errno.EAFNOSUPPORT), "socket", seccomp.Arg(0, seccomp.EQ, family))
    denied.load()
    allowed.load()


async def run_each_language():
    async with open_sandbox("bwrap") as box:
        health = await box.check()
        print(health.backend or health.problem)
        for language in health.languages:
            result = await box.run(Job(files=dict([PROGRAMS[language]]), language=language))
            print(f"{language}: {'ok' if result.stdout.strip() == '42' else result}")


def main(unit, *changes):
    lines = [line for line in (*Path(unit).read_text().splitlines(), *changes) if line[:1].isalpha()]
    if os.geteuid() != 0:  # the second time round
        filter_calls(dict(line.split("=", 1) for line in lines))
        asyncio.run(run_each_language())
        return
    user = f"--reuid={NOBODY} --regid={NOBODY} --clear-groups --no-new-privs --bounding-set=-all"
    script = "; ".join([*(MOUNTS[each] for each in MOUNTS if each in lines), f'exec setpriv {user} "$@"'])
    again = [sys.executable, "-m", "benchmarks.unit", unit, *changes]
    apart = ["unshare", "--mount", "--propagation=private", "--ipc"]
    subprocess.run([*apart, "sh", "-ec", script, "sh", *again], check=True, umask=0o077)


if __name__ == "__main__":
    main(*sys.argv[1:])

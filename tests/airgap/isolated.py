"""Runs a command in a network namespace that has only loopback, and counts attempts to leave it.

The kernel does the counting, so Java, llama.cpp and compiled libraries are covered as well as
Python. A connection to anywhere else finds no route, and a name look-up is a UDP datagram.
"""

import json
import socket
import struct
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

UNSHARE = ["unshare", "--map-root-user", "--net"]
SET_INTERFACE_FLAGS, UP = 0x8914, 1


def is_possible():
    with suppress(OSError):
        return subprocess.run([*UNSHARE, "true"], capture_output=True).returncode == 0
    return False


def run_isolated(*command, **options):
    """The finished process, and its attempts by kind."""
    done = subprocess.run(
        [*UNSHARE, sys.executable, "-I", __file__, *map(str, command)],
        capture_output=True,
        encoding="utf-8",
        **options,
    )
    assert done.stdout.endswith("}\n"), done.stderr
    return done, json.loads(done.stdout.splitlines()[-1])


def counters():
    rows = [line.split() for line in Path("/proc/net/snmp").read_text().splitlines()]
    counts = {
        names[0][:-1] + name: int(value)
        for names, values in zip(rows[::2], rows[1::2], strict=True)
        for name, value in zip(names[1:], values[1:], strict=True)
    }
    with suppress(FileNotFoundError):
        rows = map(str.split, Path("/proc/net/snmp6").read_text().splitlines())
        counts |= {name: int(value) for name, value in rows}
    watched = ("IpOutNoRoutes", "Ip6OutNoRoutes", "UdpOutDatagrams", "Udp6OutDatagrams")
    return {name: counts.get(name, 0) for name in watched}


def main():
    import fcntl

    # Until it is up, even this namespace's own loopback has no route: proof that counting works.
    with socket.socket() as probe:
        probe.connect_ex(("127.0.0.1", 1))
        assert counters()["IpOutNoRoutes"] > 0, "this kernel does not count unroutable connections"
        fcntl.ioctl(probe, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))
    before = counters()
    status = subprocess.call(sys.argv[1:])
    attempts = {name: n - before[name] for name, n in counters().items() if n > before[name]}
    print(f"\n{json.dumps(attempts)}")
    sys.exit(status)


if __name__ == "__main__":
    main()

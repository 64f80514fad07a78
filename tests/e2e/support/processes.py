"""Child processes, loopback ports and waiting."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

# Long enough for a sanitizer build on a loaded machine. Only a failing test waits this long. Trino takes a while over
# each query, and indexing runs many.
PATIENCE = 600 if "TRINO_PREFIX" in os.environ else 60

IS_ROOT = os.geteuid() == 0


def environment(**more):
    """A child's whole environment, so that no key, proxy or PGHOST of the developer's reaches a test."""
    names = ("TZ", "TMPDIR", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS")
    kept = {name: os.environ[name] for name in names if name in os.environ}
    return {**kept, "PATH": os.environ["PATH"] + ":/usr/sbin", "LANG": "C.UTF-8", "G_SLICE": "always-malloc",
            "G_DEBUG": "fatal-criticals", **{name: str(value) for name, value in more.items()}}


def wait_for(condition, what="the condition"):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    pause = 0.005
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause)
        pause = min(pause * 1.3, 0.1)
    return value


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **{"env": environment(), **options})
    assert done.returncode == 0, f"{command[0]} failed: {done.stderr}{done.stdout}"
    return done.stdout


class Port:
    """A loopback port that refuses connections until a server listens on it.

    It stays bound, so the kernel gives it to nobody else; SO_REUSEADDR lets the server bind it too.
    """

    def __init__(self):
        self._socket = socket.socket()
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._socket.bind(("127.0.0.1", 0))
        self.number = self._socket.getsockname()[1]

    def accepts(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.number)) == 0

    def close(self):
        self._socket.close()


class Process:
    """A server with its output in the file `log`. It leads a process group, so no child outlives it."""

    def __init__(self, command, log, env=None, **options):
        self.log = Path(log)
        with self.log.open("a") as output:
            self._popen = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd="/",
                                           env=env or environment(), start_new_session=True, **options)
        self.pid = self._popen.pid

    def running(self):
        return self._popen.poll() is None

    def children(self):
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        return sorted(int(pid) for listed in lists for pid in listed.read_text().split())

    def wait_until(self, ready):
        wait_for(lambda: not self.running() or ready(), f"{self._popen.args[0]} to start")
        assert self.running(), f"{self._popen.args[0]} did not start:\n{self.log.read_text(errors='replace')}"

    def send_signal(self, number):
        self._popen.send_signal(number)

    def wait(self):
        """Returns the exit status, which is minus the signal's number if one ended it."""
        wait_for(lambda: not self.running(), f"{self._popen.args[0]} to end")
        return self._popen.returncode

    def kill(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self._popen.wait()

    def stop(self, how=signal.SIGTERM):
        if not self.running():
            return self.wait()
        try:
            self.send_signal(how)
            return self.wait()
        finally:
            self.kill()

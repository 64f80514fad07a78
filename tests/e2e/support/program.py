"""The program under test: where it is, its settings file, and the signs that it went wrong."""

import os
import re
import signal
import subprocess
from pathlib import Path
from urllib.parse import quote

from support import PROJECT
from support.databases import PASSWORD
from support.processes import PATIENCE, environment

PROGRAM = Path(os.environ.get("ROWSAY", PROJECT / "build" / "rowsay")).absolute()

CRASHES = [signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGTRAP]

# A sanitizer's report, a failed GLib precondition, or the supervisor's note on a child that crashed.
FAULT = re.compile(r"^==\d+==.*(ERROR|Sanitizer)|^\S+: runtime error: |^WARNING: ThreadSanitizer|-CRITICAL \*\*"
                   rf"|was ended by .*({'|'.join(map(signal.strsignal, CRASHES))})", re.MULTILINE)


def assert_sound(output):
    if fault := FAULT.search(output):
        line_start = output.rfind("\n", 0, fault.start()) + 1
        raise AssertionError(f"Rowsay went wrong:\n{output[line_start:line_start + 8000]}")
    assert PASSWORD not in output and quote(PASSWORD, safe="") not in output, "Rowsay showed a database's password"


def write_settings(folder, settings):
    """Writes {section: {key: value}} over a small [server] section. A value of None leaves its key out."""
    server = {"listen": f"unix:{folder}/rowsay.sock", "state": folder / "state", "auth": "none", "workers": 2,
              "threads": 32, "cache_mb": 8, **settings.get("server", {})}
    lines = []
    for section, values in {**settings, "server": server}.items():
        lines.append(f"[{section}]\n")
        lines += [f"{key} = {str(value).lower() if isinstance(value, bool) else value}\n"
                  for key, value in values.items() if value is not None]
    path = folder / "rowsay.conf"
    path.write_text("".join(lines), encoding="utf-8")
    return path


def run_command(*arguments, env=None, input="", cwd="/"):
    done = subprocess.run([PROGRAM, *map(str, arguments)], env=environment(**env or {}), input=input, cwd=cwd,
                          capture_output=True, encoding="utf-8", errors="surrogateescape", timeout=PATIENCE)
    assert_sound(done.stdout + done.stderr)
    assert done.returncode >= 0, f"Rowsay was ended by signal {-done.returncode}:\n{done.stderr}"
    return done

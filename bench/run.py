#!/usr/bin/python3 -B
"""Runs the benchmarks, and prints their figures as Markdown. `make bench` builds what they need and calls this."""

import argparse
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

from harness import PROJECT, SHOP, Bench, figure, program, shop_script

PAGE = PROJECT / "docs" / "performance.md"
TABLE = re.compile(r"^(\|.*\n)(?:\|.*\n)+", re.MULTILINE)
NAMES = ("serving", "export", "sheets", "large", "mcp", "startup", "growth", "registry", "linking", "values",
         "planner", "vectors", "jobs", "soak")


def machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (f"| Machine | |\n|---|---|\n"
            f"| Processor | {processor[1] if processor else platform.machine()}, {os.cpu_count()} cores |\n"
            f"| Memory | {figure(gigabytes)} GB |\n"
            f"| System | {platform.freedesktop_os_release()['PRETTY_NAME']} |\n"
            f"| Build | {os.environ.get('BUILT_WITH', 'unknown')} |\n"
            f"| Load average at the start | {figure(os.getloadavg()[0])} |\n")


def command_of(name: str, bench: Bench) -> list[Path]:
    script, built = PROJECT / "bench" / f"{name}.py", program.PROGRAM.parent / "bench" / name
    if name != "planner":
        return [script if script.exists() else built]
    shop = bench.folder() / "shop.sql"
    shop.write_text(shop_script())
    return [built, shop, SHOP / "app-schema.md", PROJECT / "tests" / "e2e" / "planner" / "answered.txt"]


def run(name: str) -> str | None:
    """Shows its output as it comes, and gives it unless the benchmark failed."""
    print(f"\n## {name}", flush=True)
    lines = []
    with Bench() as bench, subprocess.Popen(command_of(name, bench), stdout=subprocess.PIPE, encoding="utf-8",
                                            env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}) as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
            lines.append(line)
    return "".join(lines) if process.returncode == 0 else None


def write(output: str) -> None:
    """Each table takes the place of the one with the same head."""
    tables = {table[1]: table[0] for table in TABLE.finditer(output)}
    PAGE.write_text(TABLE.sub(lambda old: tables.pop(old[1], old[0]), PAGE.read_text()))
    if tables:
        print(f"\n{PAGE.name} does not show these tables, so check what it says of them:\n{''.join(tables)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}; left out, all")
    parser.add_argument("--skip", action="append", default=[], choices=NAMES, metavar="NAME")
    parser.add_argument("--write", action="store_true", help="also put the tables into docs/performance.md")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"there is no benchmark {', '.join(unknown)}; choose from {', '.join(NAMES)}")

    heading = machine()
    print(heading, end="")
    outputs = {name: run(name) for name in options.names or NAMES if name not in options.skip}
    if options.write:
        write("\n".join(filter(None, [heading, *outputs.values()])))
    if failed := [name for name, output in outputs.items() if output is None]:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()

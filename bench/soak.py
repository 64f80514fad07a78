#!/usr/bin/python3
"""Runs mixed work for five minutes while workers and runners are killed and the databases restarted.

Usage: ROWSAY=build/rowsay bench/soak.py [--seconds N]. Two Rowsays run side by side, one on each kind of store. It
fails on a wrong reply, a failure with no fault to blame, an acknowledged turn or job that is lost, or growth.

A new process starts clean, so killing would hide a leak. One worker is therefore never killed, and the runner only in
the first third; growth is that of these two.
"""

import argparse
import contextlib
import itertools
import os
import random
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from harness import Bench, Table, databases, proc_number, processes, usage
from soak_work import SETUP, Ledger, Visitor, write_sql

VISITORS = 4  # for each Rowsay
SECONDS_BETWEEN_FAULTS = 6
OUTAGE_SECONDS = 1
RECOVERY_SECONDS = 2  # after a fault has ended, failures are still put down to it for this long
PERIODS = 6
MOST_GROWTH_MB = 1.5
MOST_GROWTH_DESCRIPTORS = 8


class Sample(NamedTuple):
    worker_mb: float
    worker_descriptors: int
    runner_mb: float
    runner_descriptors: int
    all_mb: float


def own_usage(pid: int) -> tuple[float, int]:
    """Heap and stacks. Shared pages are left out, as a process's share of them moves when another dies."""
    return proc_number(pid, "status", "RssAnon") / 1024, len(os.listdir(f"/proc/{pid}/fd"))


class Subject:
    """One Rowsay, and what was seen of it."""

    def __init__(self, store: str, app: Any) -> None:
        self.store, self.app, self.ledger = store, app, Ledger()
        self.spared, *_ = processes.wait_for(lambda: self.named("worker"))
        self.samples: list[list[Sample]] = [[] for _ in range(PERIODS)]

    def named(self, kind: str) -> list[int]:
        found = []
        for pid in self.app.children:
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                if Path(f"/proc/{pid}/comm").read_text() == f"rowsay-{kind}\n":
                    found.append(pid)
        return found

    def sample(self, period: int) -> None:
        for runner in self.named("runner"):
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                seen = Sample(*own_usage(self.spared), *own_usage(runner), usage(self.app).megabytes)
                if seen.runner_mb > 0:
                    self.samples[period].append(seen)

    def typical(self, period: int) -> Sample:
        """Each measure's median."""
        return Sample(*(sorted(values)[len(values) // 2] for values in zip(*self.samples[period])))


class Saboteur:
    def __init__(self, subjects: list[Subject], servers: dict[str, Any]) -> None:
        self.subjects, self.servers = subjects, servers
        self.faults: Counter[str] = Counter()
        self.spans: list[tuple[float, float]] = []

    @contextlib.contextmanager
    def fault(self, name: str) -> Iterator[None]:
        began = time.monotonic()
        yield
        self.spans.append((began, time.monotonic() + RECOVERY_SECONDS))
        self.faults[name] += 1

    def kill(self, kind: str) -> None:
        with self.fault(f"{kind}s killed"):
            for subject in self.subjects:
                os.kill(random.choice([pid for pid in subject.named(kind) if pid != subject.spared]), signal.SIGKILL)

    def restart(self, engine: str) -> None:
        """Every other time it gets no chance to shut down, and must recover from its log."""
        server, name = self.servers[engine], f"{engine} restarts"
        crash = {"postgresql": signal.SIGQUIT, "mysql": signal.SIGKILL}[engine]
        with self.fault(name):
            server.process.stop(crash if self.faults[name] % 2 else server.stop_signal)
            time.sleep(OUTAGE_SECONDS)
            server.start()

    def run(self, began: float, seconds: float) -> None:
        faults: list[Callable[[], None]] = [lambda: self.kill("worker"), lambda: self.restart("postgresql"),
                                            lambda: self.kill("worker"), lambda: self.restart("mysql")]
        for fault in itertools.cycle(faults):
            time.sleep(SECONDS_BETWEEN_FAULTS)
            if time.monotonic() > began + seconds:
                return
            if time.monotonic() < began + seconds / 3:
                self.kill("runner")
            fault()

    def explains(self, began: float, ended: float) -> bool:
        return any(began < last and first < ended for first, last in self.spans)


def start_subjects(bench: Bench, servers: dict[str, Any], model: Any) -> list[Subject]:
    settings = {**model.settings(), "jobs": {"lease": 3, "attempts": 20, "backoff": 0.2}}
    for engine, server in servers.items():
        settings |= server.new_database(SETUP).settings(engine, cache_ttl=10)
    stores = {"SQLite": None, "PostgreSQL": servers["postgresql"].new_database("").url}
    # The cache is small so that it fills, and evicts, early on.
    return [Subject(name, bench.serve({**settings, "server": {"store": url, "workers": 2, "cache_mb": 8}}))
            for name, url in stores.items()]


def soak(subjects: list[Subject], saboteur: Saboteur, model: Any, seconds: float) -> None:
    began = time.monotonic()
    with ThreadPoolExecutor(1 + VISITORS * len(subjects)) as threads:
        running = [threads.submit(Visitor(subject.app, subject.ledger, seed).work_until, began + seconds)
                   for subject in subjects for seed in range(VISITORS)]
        running.append(threads.submit(saboteur.run, began, seconds))
        while (elapsed := time.monotonic() - began) < seconds:
            for subject in subjects:
                subject.sample(int(elapsed / seconds * PERIODS))
            model.calls.clear()
            time.sleep(0.5)
    for thread in running:
        thread.result()


def growth(subject: Subject) -> list[str]:
    """From the fourth period on: by then the last runner has had a whole one to warm up."""
    limits = [MOST_GROWTH_MB, MOST_GROWTH_DESCRIPTORS] * 2
    return [f"{name} grew from {before:.1f} to {after:.1f}"
            for name, before, after, most in zip(Sample._fields, subject.typical(3), subject.typical(-1), limits)
            if after > before + most]


def report_usage(subjects: list[Subject], seconds: float) -> None:
    table = Table("Soak: store", "Until second", "Spared worker, MB", "Its descriptors", "Runner, MB",
                  "Its descriptors", "All processes, MB")
    for subject, period in itertools.product(subjects, range(PERIODS)):
        table.row(subject.store, round(seconds * (period + 1) / PERIODS), *subject.typical(period))


def report_work(subjects: list[Subject], saboteur: Saboteur) -> list[str]:
    """Gives what went wrong."""
    table = Table("Soak: work on", "Requests", "Failed during a fault", "Failed otherwise", "Wrong", "Turns", "Lost",
                  "Jobs", "Lost")
    problems = []
    for subject in subjects:
        ledger = subject.ledger
        stray = [failure.what for failure in ledger.failures if not saboteur.explains(failure.began, failure.ended)]
        lost_turns, lost_jobs = ledger.lost_turns(subject.app), ledger.lost_jobs(subject.app)
        table.row(subject.store, ledger.requests, len(ledger.failures) - len(stray), len(stray), len(ledger.wrong),
                  sum(map(len, ledger.turns.values())), len(lost_turns), len(ledger.jobs), len(lost_jobs))
        died = [] if subject.spared in subject.app.children else ["the spared worker died"]
        for found in stray, ledger.wrong, lost_turns, lost_jobs, growth(subject), died:
            problems += [f"{subject.store}: {problem[:400]}" for problem in found[:5]]
    print("\nFaults:", ", ".join(f"{count} {name}" for name, count in saboteur.faults.items()))
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    seconds = parser.parse_args().seconds
    with Bench() as bench:
        servers, model = {engine: bench.server(engine) for engine in databases.ENGINES}, bench.model(write_sql)
        subjects = start_subjects(bench, servers, model)
        saboteur = Saboteur(subjects, servers)
        soak(subjects, saboteur, model, seconds)
        report_usage(subjects, seconds)
        problems = report_work(subjects, saboteur)
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()

"""What the scenarios of growth.py share: how they fill a server, and how they measure it."""

import itertools
import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from harness import cpu_ms, succeeded, usage

# One worker, so that every request finds the registry built.
SERVER = {"server": {"workers": 1}}
COUNT = "How many customers are there?"
BATCHES, BATCH = 10, 10
FILLING_THREADS = 4
SECONDS_TO_CLOSE = 11  # an idle connection to SQLite
FLAT, LINEAR = 1, 10


class Measure(NamedTuple):
    title: str
    work: int  # how many times the work grows
    value: float
    unit: str = "ms"


def cost(title: str, work: int, app: Any, action: Callable[[], Any]) -> Measure:
    """The cheapest batch, which leaves out the warming of caches and any chore of the runner's."""
    return Measure(title, work, min(cpu_ms(app, lambda: succeeded(action()), BATCH) for _ in range(BATCHES)))


def page(title: str, work: int, app: Any, route: str) -> Measure:
    return cost(title, work, app, lambda: app.get(route))


def memory(work: int, app: Any) -> Measure:
    return Measure("Memory", work, usage(app).megabytes, "MB")


def fill(count: int, action: Callable[[], Any]) -> None:
    with ThreadPoolExecutor(FILLING_THREADS) as pool:
        for pending in [pool.submit(action) for _ in range(count)]:
            succeeded(pending.result())


def made_up_words(count: int) -> list[str]:
    syllables = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
    return ["".join(word) for word in random.Random(1).sample(list(itertools.product(syllables, repeat=3)), count)]

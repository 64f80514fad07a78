#!/usr/bin/python3
"""The ten nearest of 100,000 vectors of 384 dimensions: Rowsay's index beside NumPy, in one thread's CPU time."""

import importlib
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from harness import Table, program

COUNT, DIMENSIONS, QUERIES, TOP = 100_000, 384, 100, 10


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    numpy = importlib.import_module("numpy")  # only this benchmark needs it, so type checks do without
    vectors = numpy.random.default_rng(1).standard_normal((COUNT + QUERIES, DIMENSIONS), dtype=numpy.float32)
    vectors /= numpy.linalg.norm(vectors, axis=1, keepdims=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "vectors"
        vectors.tofile(path)
        output = subprocess.check_output([program.PROGRAM.parent / "bench" / "vectors", path, str(COUNT),
                                          str(DIMENSIONS)], text=True)
    ours = [line.split() for line in output.splitlines()]

    times, shared = [], 0
    for query, (_, *found) in zip(vectors[COUNT:], ours, strict=True):
        began = time.process_time()
        nearest = numpy.argpartition(vectors[:COUNT] @ query, -TOP)[-TOP:]
        times.append(1000 * (time.process_time() - began))
        shared += len(set(nearest.tolist()) & set(map(int, found)))
    table = Table("The ten nearest vectors", "Median, ms", "Share of NumPy's that it found")
    table.row("Rowsay: 16-bit integers, with the mapping of the file",
              statistics.median(float(line[0]) for line in ours), f"{shared / (QUERIES * TOP):.1%}")
    table.row("NumPy: 32-bit floats, already in memory", statistics.median(times), "")


if __name__ == "__main__":
    main()

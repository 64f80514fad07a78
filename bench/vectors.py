#!/usr/bin/env python3
"""The ten nearest of 100,000 vectors of 384 dimensions: Rowsay's index beside NumPy, in one thread's CPU time.

    make -C build bench/vectors && OPENBLAS_NUM_THREADS=1 bench/vectors.py build/bench/vectors
"""

import importlib
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COUNT, DIMENSIONS, QUERIES, TOP = 100_000, 384, 100, 10


def report(name: str, milliseconds: list[float]) -> None:
    print(f"{name:7} best {min(milliseconds):6.1f} ms, median {statistics.median(milliseconds):6.1f} ms")


def main(program: str) -> None:
    numpy = importlib.import_module("numpy")  # only this benchmark needs it, so type checks do without
    vectors = numpy.random.default_rng(1).standard_normal((COUNT + QUERIES, DIMENSIONS), dtype=numpy.float32)
    vectors /= numpy.linalg.norm(vectors, axis=1, keepdims=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "vectors"
        vectors.tofile(path)
        output = subprocess.check_output([program, str(path), str(COUNT), str(DIMENSIONS)], text=True)
    ours = [line.split() for line in output.splitlines()]

    times, shared = [], 0
    for query, (_, *found) in zip(vectors[COUNT:], ours, strict=True):
        began = time.process_time()
        nearest = numpy.argpartition(vectors[:COUNT] @ query, -TOP)[-TOP:]
        times.append(1000 * (time.process_time() - began))
        shared += len(set(nearest.tolist()) & set(map(int, found)))
    report("Rowsay", [float(line[0]) for line in ours])
    report("NumPy", times)
    print(f"{shared} of NumPy's {QUERIES * TOP} nearest were found")


if __name__ == "__main__":
    main(sys.argv[1])

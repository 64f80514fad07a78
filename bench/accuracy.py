#!/usr/bin/env python3
"""Measures what Rowsay adds to a model: a bare prompt against the levels, on a fixed sample of questions.

QUESTIONS is JSON Lines of db, question and gold, with databases/DB.sqlite beside it. The planner is off.
"""

import argparse
import contextlib
import json
import random
import re
import sqlite3
import subprocess
import tempfile
import urllib.request
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

Rows = list[tuple[object, ...]]


@dataclass
class Question:
    text: str
    gold: str
    database: Path


@dataclass
class Attempt:
    sql: str | None
    calls: int
    tokens: int
    grade: str | None = None


def read_sample(path: Path, size: int) -> list[Question]:
    """In the file's order, so that the model's server can reuse each schema's prefix."""
    lines = [json.loads(line) for line in path.read_text().splitlines() if line]
    chosen = sorted(random.Random(1).sample(range(len(lines)), min(size, len(lines))))
    return [Question(lines[i]["question"], lines[i]["gold"], path.parent / f"databases/{lines[i]['db']}.sqlite")
            for i in chosen]


def query(database: Path, sql: str) -> Rows:
    with contextlib.closing(sqlite3.connect(f"file:{database}?immutable=1", uri=True)) as connection:
        steps = iter(range(10_000))
        connection.set_progress_handler(lambda: next(steps, None) is None, 10_000)
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        return connection.execute(sql).fetchall()


def is_right(question: Question, sql: str | None) -> bool:
    """The same rows, whatever the order of columns; in order if the right SQL sorts."""
    def canonical(rows: Rows) -> list[tuple[str, ...]]:
        return [tuple(sorted(f"{cell:.10g}" if isinstance(cell, int | float) else str(cell) for cell in row))
                for row in rows]

    try:
        given = canonical(query(question.database, sql or "no SQL"))
    except (sqlite3.Error, sqlite3.Warning):
        return False
    wanted = canonical(query(question.database, question.gold))
    return given == wanted if re.search(r"order\s+by[^()]*(\([^()]*\)[^()]*)*$", question.gold, re.I) \
        else Counter(given) == Counter(wanted)


def ask_bare(question: Question, options: argparse.Namespace) -> Attempt:
    tables = query(question.database, "SELECT sql FROM sqlite_master WHERE type = 'table'")
    schema = ";\n".join(" ".join(str(table[0]).split()) for table in tables)
    prompt = f"{schema};\n\nWrite one SQLite query that answers this question: {question.text}"
    body = {"model": options.model, "temperature": 0, "max_tokens": options.reply_tokens,
            "messages": [{"role": "user", "content": prompt}]}
    request = urllib.request.Request(f"{options.url}/chat/completions", json.dumps(body).encode(),
                                     {"Content-Type": "application/json"})
    with urllib.request.urlopen(request) as response:
        reply = json.load(response)
    text = reply["choices"][0]["message"]["content"]
    found = re.search(r"```(?:sql\w*)?(.*?)(?:;|```)", text, re.S) or re.search(r"(\bSELECT\b[^;]*)", text)
    return Attempt(found[1] if found else None, 1, reply["usage"]["total_tokens"])


def ask_rowsay(question: Question, level: str, options: argparse.Namespace, folder: Path) -> Attempt:
    config = folder / "rowsay.conf"
    config.write_text(f"[server]\nstate = state\n[source {question.database.stem}]\nurl = sqlite:{question.database}\n"
                      f"timeout = 5\n[model m]\nurl = {options.url}\nname = {options.model}\ntimeout = 3000\n"
                      f"reply_tokens = {options.reply_tokens}\n"
                      f"[pipeline]\nplanner = off\ntimeout = 9000\nmax_calls = {options.max_calls}\n")
    command = [options.rowsay, "ask", "--config", config, "--level", level, "--no-cache", "--format", "json"]
    answer = json.loads(subprocess.run([*command, question.text], stdout=subprocess.PIPE).stdout)
    return Attempt(answer["sql"], sum(stage["model_calls"] for stage in answer["trace"]),
                   sum(stage["tokens_in"] + stage["tokens_out"] for stage in answer["trace"]), answer["grade"])


def measure(way: str, questions: list[Question], options: argparse.Namespace, folder: Path) -> str:
    attempts, right = [], 0
    for question in questions:
        attempts.append(ask_bare(question, options) if way == "bare" else ask_rowsay(question, way, options, folder))
        verdict = is_right(question, attempts[-1].sql)
        right += verdict
        print(json.dumps({"way": way, "right": verdict, "question": question.text, **vars(attempts[-1])}), flush=True)
    count = len(questions)
    return (f"{way}: {right} of {count} right, {sum(each.calls for each in attempts) / count:.2f} calls and "
            f"{sum(each.tokens for each in attempts) / count:.0f} tokens a question")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, metavar="QUESTIONS")
    parser.add_argument("--url", required=True, help="the base URL of a server that speaks OpenAI's protocol")
    parser.add_argument("--model", default="model")
    parser.add_argument("--rowsay", default="rowsay")
    parser.add_argument("--ways", default="bare,basic,advanced")
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--reply-tokens", type=int, default=1024)
    parser.add_argument("--max-calls", type=int, default=16)
    options = parser.parse_args()

    questions = read_sample(options.questions.resolve(), options.sample)
    with tempfile.TemporaryDirectory() as folder:
        print("\n".join([measure(way, questions, options, Path(folder)) for way in options.ways.split(",")]))


if __name__ == "__main__":
    main()

#!/usr/bin/python3 -B
"""Reproduces the manual's figures for the planner, false alarms, the lifter and linking, from a folder of questions.

No real model is used. ROWSAY names the program. Misses go to standard error.

For "planner" and "linking", FOLDER has dev.jsonl, train.jsonl and databases/DB.sqlite. Each line has "db",
"question" and "gold", the right SQL. "linking" merges the databases of the chosen set and of train.jsonl.

For the other modes, sources.json maps each database's name to its "engine" (sqlite, postgres or mysql), "scripts",
"schema_file" and optional "settings". A script is SQL, or a .py program that prints it. It is run, so use only
folders that you trust. Each line of questions.jsonl has:

  db, question  the database and the words
  kind          the row of the report that it counts in
  gold          a query for each reading that is accepted; if there is none, to decline is right
  before        optional: questions to ask first in the same conversation, which are not scored
  percent       optional: true for percentages, which need one decimal and may come as fractions
  names         optional: words that the answer's text must have; its rows are then not compared

Such an answer is right if its rows pair off with those of one gold query, each containing its partner's texts, and
its numbers to two decimals. It may have more columns, another order, and one more row that starts with NULL.
"""

import argparse
import contextlib
import json
import os
import sqlite3
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import scoring
from accuracy import query
from harness import Bench, Settings, Table, processes, succeeded

Question = dict[str, Any]

MAX_TABLES = 20
LIST_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
VERDICTS = ("right", "declined", "wrong")
FORMS = Path(__file__).parent.parent / "src" / "planner" / "forms.txt"
FORM_NOTE = "Confirmed form: "


def read_questions(path: Path) -> list[Question]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def percent(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}%" if whole else ""


def report_miss(verdict: str, question: Question, detail: str | None) -> None:
    turns = " → ".join([*question.get("before", []), question["question"]])
    print(f"{verdict} ({question['db']}): {turns}\n    {' '.join((detail or '').split())}", file=sys.stderr)


def database_of(folder: Path, question: Question) -> Path:
    return folder / "databases" / f"{question['db']}.sqlite"


def score_planner(bench: Bench, options: argparse.Namespace) -> None:
    folder = options.folder
    questions = read_questions(folder / f"{options.set}.jsonl")
    app = bench.serve({f"source {each['db']}": {"url": f"sqlite:{database_of(folder, each)}", "max_rows": 100_000,
                                                "timeout": 5} for each in questions})
    answered = right = 0
    for question in questions:
        answer = succeeded(app.ask(question["question"], source=question["db"]))
        if answer["status"] != "answered":
            continue
        answered += 1
        expected = query(database_of(folder, question), question["gold"])
        if scoring.equal_rows(expected, answer["rows"], scoring.is_sorted(question["gold"])):
            right += 1
        else:
            report_miss("wrong", question, answer["sql"])
    Table("Questions", "Answered", "Right, of those").row(
        len(questions), percent(answered, len(questions)), percent(right, answered))


def read_script(path: Path) -> str:
    return str(processes.output_of(sys.executable, "-B", path)) if path.suffix == ".py" else path.read_text("utf-8")


def create_sources(bench: Bench, folder: Path, is_bare: bool) -> Settings:
    servers: dict[str, Any] = {}
    settings: Settings = {}
    for name, source in json.loads((folder / "sources.json").read_text()).items():
        engine = "postgresql" if source["engine"] == "postgres" else source["engine"]
        if engine not in servers:
            servers[engine] = bench.server(engine)
            if engine == "postgresql":  # dumps name it as the owner of their tables
                servers[engine].run("postgres", "CREATE ROLE postgres SUPERUSER")
        servers[engine].create(name)
        servers[engine].run(name, "\n".join(read_script(folder / os.path.expandvars(script))
                                            for script in source["scripts"]))
        section = settings[f"source {name}"] = {"url": servers[engine].url(name), "max_rows": 20_000}
        if not is_bare:
            section.update(source.get("settings", {}), schema_file=folder / source["schema_file"])
    return settings


def converse(app: Any, question: Question, ending: str = "") -> Any:
    """The answer to the last turn."""
    conversation = None
    for text in (*question.get("before", []), question["question"]):
        answer = succeeded(app.post("/api/v1/reasoning/chat", {
            "question": text + ending, "source": question["db"], "conversation_id": conversation, "cache": False}))
        conversation = answer["conversation_id"]
    return answer


def verdict_on(app: Any, question: Question, answer: Any) -> str:
    names = question.get("names", [])
    if answer["status"] != "answered":
        return "declined" if question["gold"] or names else "right"
    if names:
        is_right = all(name.lower() in answer["text"].lower() for name in names)
    else:
        readings = (succeeded(app.execute(question["db"], sql))["rows"] for sql in question["gold"])
        is_right = any(scoring.contains_rows(rows, answer["rows"], question.get("percent", False)) for rows in readings)
    return "right" if is_right else "wrong"


def score_business(bench: Bench, options: argparse.Namespace) -> None:
    sources = create_sources(bench, options.folder, options.bare)
    app = bench.serve(sources)
    for section in sources if options.mined else ():
        app.command("knowledge", "mine", "--accept", "--source", section.removeprefix("source ")).check_returncode()
    kinds: dict[str, Counter[str]] = {}
    for question in read_questions(options.folder / "questions.jsonl"):
        answer = converse(app, question)
        verdict = verdict_on(app, question, answer)
        kinds.setdefault(question["kind"], Counter())[verdict] += 1
        if verdict != "right":
            report_miss(verdict, question, answer["sql"] or answer["text"])
    total: Counter[str] = sum(kinds.values(), Counter())
    table = Table("Kind", "Right", "Declined", "Wrong")
    for kind, counts in (*kinds.items(), ("All", total)):
        table.row(kind, *(counts[verdict] for verdict in VERDICTS))
    table.row("Share", *(percent(total[verdict], total.total()) for verdict in VERDICTS))


def learn_forms(bench: Bench, options: argparse.Namespace) -> None:
    """Adds the forms of the questions that are read rightly to the planner's list."""
    app = bench.serve(create_sources(bench, options.folder, options.bare))
    forms: list[str] = []
    for question in read_questions(options.folder / "questions.jsonl"):
        answer = converse(app, question, " (as read)")
        if verdict_on(app, question, answer) == "right":
            forms += (note.removeprefix(FORM_NOTE) for stage in answer["trace"] for note in stage.get("notes", [])
                      if note.startswith(FORM_NOTE))
    print(with_forms(FORMS.read_text("utf-8"), forms), end="")


def with_forms(known: str, forms: list[str]) -> str:
    comments = [line for line in known.splitlines() if line.startswith("#")]
    pairs = (line.split(": ") for line in known.splitlines() if line not in comments)
    following = defaultdict(set, {pair: set(kinds.split()) for pair, kinds in pairs})
    for kinds in map(str.split, forms):
        for first, second, third in zip(kinds, kinds[1:], kinds[2:]):
            following[f"{first} {second}"].add(third)
    return "\n".join([*comments, *(f"{pair}: {' '.join(sorted(following[pair]))}" for pair in sorted(following)), ""])


def score_scripted(bench: Bench, options: argparse.Namespace) -> None:
    """A scripted model replies with each question's first right query, so each further call is a false alarm."""
    model = bench.model()
    app = bench.serve({**create_sources(bench, options.folder, options.bare), **model.settings(context_tokens=100_000),
                       "pipeline": {"planner": "off"}})
    counts: Counter[str] = Counter()
    for question in read_questions(options.folder / "questions.jsonl"):
        if question.get("before") or not question["gold"]:
            continue
        model.says(question["gold"][0])
        answer = converse(app, question)
        counts.update(["asked", answer["status"], verdict_on(app, question, answer)])
        counts["lifted"] += answer["query"] is not None
        if answer["query"] is None:
            report_miss("only SQL", question, answer["sql"])
    Table("Questions", "Right", "Calls a question", "Answers with a query").row(
        counts["asked"], percent(counts["right"], counts["asked"]), f"{len(model.calls) / max(counts['asked'], 1):.2f}",
        percent(counts["lifted"], counts["answered"]))


def quoted(*parts: str) -> str:
    return '"' + "__".join(parts).replace('"', '""') + '"'


def copy_table(merged: sqlite3.Connection, database: str, table: str) -> None:
    """From the attached database, with its keys but no other constraints."""
    columns = merged.execute("SELECT name, type, pk FROM pragma_table_info(?, 'single')", [table]).fetchall()
    keys = merged.execute("""SELECT "from", "table", "to" FROM pragma_foreign_key_list(?, 'single')""", [table])
    primary = ", ".join(quoted(name) for name, _, in_key in columns if in_key)
    clauses = [f"{quoted(name)} {declared}" for name, declared, _ in columns]
    clauses += [f"PRIMARY KEY ({primary})"] if primary else []
    clauses += [f"FOREIGN KEY ({quoted(column)}) REFERENCES {quoted(database, parent)}"
                + (f" ({quoted(target)})" if target else "") for column, parent, target in keys]
    merged.execute(f"CREATE TABLE {quoted(database, table)} ({', '.join(clauses)})")
    merged.execute(f"INSERT OR IGNORE INTO {quoted(database, table)} SELECT * FROM single.{quoted(table)}")


def merge_databases(paths: set[Path], target: Path) -> int:
    """Gives the number of tables, which are named DATABASE__TABLE."""
    count = 0
    with contextlib.closing(sqlite3.connect(target, isolation_level=None, uri=True)) as merged:
        merged.execute("PRAGMA synchronous = OFF")
        for path in sorted(paths):
            merged.execute("ATTACH ? AS single", [f"{path.as_uri()}?immutable=1"])
            for table, in query(path, LIST_TABLES):
                copy_table(merged, path.stem, str(table))
                count += 1
            merged.execute("DETACH single")
    return count


def tables_read(path: Path, sql: str) -> set[str]:
    """By their merged names. SQLite tells which they are while it prepares the query."""
    names = set()

    def note(action: int, table: str | None, *_: str | None) -> int:
        if action == sqlite3.SQLITE_READ:
            names.add(f"{path.stem}__{table}".lower())
        return sqlite3.SQLITE_OK

    with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
        connection.set_authorizer(note)
        connection.execute(f"EXPLAIN {sql}")
    return names


def score_linking(bench: Bench, options: argparse.Namespace) -> None:
    folder, merged = options.folder, bench.folder() / "merged.db"
    questions = read_questions(folder / f"{options.set}.jsonl")
    tables = merge_databases({database_of(folder, each) for each in questions + read_questions(folder / "train.jsonl")},
                             merged)
    app = bench.serve({"source merged": {"url": f"sqlite:{merged}"}, "pipeline": {"max_tables": MAX_TABLES}})
    complete = 0
    for question in questions:
        schema = succeeded(app.ask(question["question"], stop_after="schema")).json.get("schema") or {}
        missing = tables_read(database_of(folder, question), question["gold"]) - {name.lower() for name in schema}
        if missing or len(schema) > MAX_TABLES:
            report_miss("not linked", question, ", ".join(sorted(missing)))
        else:
            complete += 1
    Table("Questions", "Tables", "Recall").row(len(questions), tables, percent(complete, len(questions)))


def main() -> None:
    measures = {"business": score_business, "scripted": score_scripted, "planner": score_planner,
                "linking": score_linking, "forms": learn_forms}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("folder", type=lambda text: Path(text).resolve(), metavar="FOLDER")
    parser.add_argument("--set", default="dev", help="for planner and linking: ask FOLDER/SET.jsonl (default: dev)")
    parser.add_argument("--bare", action="store_true", help="for business and scripted: no notes or settings")
    parser.add_argument("--mined", action="store_true", help="for business: first accept all that Rowsay suggests")
    options = parser.parse_args()
    with Bench() as bench:
        measures[options.measure](bench, options)


if __name__ == "__main__":
    main()

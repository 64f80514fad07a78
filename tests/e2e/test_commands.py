"""The command line: ask, check, index and eval."""

import json

import pytest

from support.model import Fail

DEPOT = """CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot TEXT, km INTEGER);
INSERT INTO bikes VALUES (1, 'São Paulo', 120), (2, '=1+1', -80), (3, char(27) || '[2J', NULL);"""
ALL = "SELECT depot, km FROM bikes"


@pytest.fixture
def run(database, model, config, rowsay):
    depot = database("sqlite", DEPOT).settings("depot")

    def run(*arguments, more=None):
        path = config({**depot, **(more or {})})
        return rowsay(*arguments, env={"ROWSAY_CONFIG": str(path), "LC_ALL": "C"})

    return run


@pytest.fixture
def scripted(model):
    return {**model.settings(), "pipeline": {"planner": "off"}}


def test_ask_needs_no_server_model_or_index(run):
    said = run("ask", "How many bikes are in", "são paulo?")
    assert said.returncode == 0 and said.stdout.startswith("There is 1 bike (São Paulo)."), said


def test_ask_prints_a_table_that_cannot_steer_the_terminal(run, model, scripted):
    model.says(ALL)
    table = run("ask", "Show the bikes", more=scripted).stdout.split("\n\n")[1]
    assert table.split("\n") == ["Depot          Km", "---------  ------", "São Paulo     120", "=1+1          -80",
                                 "\\x1b[2J    (none)"]


def test_ask_prints_csv_and_json(run, model, scripted):
    model.says(ALL + " WHERE id < 3")
    assert run("ask", "--format", "csv", "Show bikes", more=scripted).stdout.split() == \
        ["depot,km", "São", "Paulo,120", "\"'=1+1\",-80"]
    assert json.loads(run("ask", "--format=json", "Show bikes", more=scripted).stdout)["rows"][1] == ["=1+1", -80]


def test_an_unanswered_question_exits_with_1(run):
    said = run("ask", "Which bikes would please a gloomy poet?")
    assert said.returncode == 1 and "gloomy" in said.stdout


@pytest.mark.parametrize("arguments, words", [
    ([], "Usage"), (["aks"], 'did you mean "ask"'), (["ask"], "QUESTION"), (["ask", "--bogus", "x"], "--bogus"),
    (["ask", "--level", "top", "x"], "basic, advanced, expert"), (["ask", "--source", "nope", "x"], "nope"),
    (["ask", "--format", "xml", "x"], "table, csv or json"), (["check", "x"], "only options"),
    (["eval", "--min-accuracy", "high", "x"], "90%"), (["eval", "/no/such.jsonl"], "cannot read"),
])
def test_misuse_exits_with_2(run, arguments, words):
    said = run(*arguments)
    assert (said.returncode, said.stdout) == (2, "") and words in said.stderr


def test_a_wrong_setting_is_named_with_its_line(run):
    said = run("check", more={"pipeline": {"max_table": 5}})
    assert said.returncode == 1 and 'did you mean "max_tables"' in said.stderr and ".conf:" in said.stderr


def test_check_tries_every_source_and_model(run, model, closed_port):
    assert run("check", more=model.settings()).returncode == 0
    model.on("check", Fail(401))
    down = {"source down": {"url": f"postgresql://u:hunter2@127.0.0.1:{closed_port}/d"}}
    said = run("check", more=model.settings() | down)
    assert said.returncode == 1 and "hunter2" not in said.stdout
    assert [line.split(":")[0] for line in said.stdout.splitlines() if line.startswith("FAIL")] == \
        ["FAIL  source down", "FAIL  model scripted"]


def test_check_warns_while_nobody_can_sign_in(database, config, rowsay):
    path = config({**database("sqlite", DEPOT).settings("depot"), "server": {"auth": "local"}})
    said = rowsay("check", "--config", path)
    assert said.returncode == 0 and "warn  server: auth = local, but no user" in said.stdout
    assert rowsay("user", "add", "--config", path, "rider", input="a long enough phrase\n").returncode == 0
    assert "auth = local" not in rowsay("check", "--config", path).stdout


def test_index_goes_on_past_a_source_that_is_down(run, closed_port):
    said = run("index", more={"source down": {"url": f"mysql://u@127.0.0.1:{closed_port}/d"}})
    assert said.returncode == 1 and "depot: indexed" in said.stdout and "down: not indexed" in said.stderr


def test_eval_scores_and_sets_the_exit_status(run, model, scripted, tmp_path):
    cases = [{"question": "Show the bikes", "sql": "SELECT km, depot FROM bikes"},
             {"question": "Show the bikes again", "gold": ALL + " ORDER BY id DESC", "db": "depot"}]
    suite = tmp_path / "suite.jsonl"
    suite.write_bytes(("\ufeff" + "\r\n\r\n".join(map(json.dumps, cases))).encode())
    model.says(ALL)

    said = run("eval", "--min-accuracy", "50", suite, more=scripted)
    assert said.returncode == 0 and "50.0% (1 of 2)" in said.stdout and "Line 3: Show the bikes again" in said.stdout
    said = run("eval", "--min-accuracy", "0.6", "--format", "json", suite, more=scripted)
    report = json.loads(said.stdout)
    assert (said.returncode, report["model_calls"], report["grades"]["silver"]["right"]) == (1, 2, 1)
    assert report["misses"][0]["why"] == "the right rows in another order"

    suite.write_text(json.dumps(cases[0]) + '\n{"question": "No SQL"}\n')
    assert "suite.jsonl:2: " in run("eval", suite).stderr

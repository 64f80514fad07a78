"""scripts/demo, on the program that is already built."""

import contextlib
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from support import PROJECT
from support.client import Client
from support.databases import PASSWORD
from support.processes import PATIENCE, Process, environment
from support.program import PROGRAM, assert_sound

DEMO = PROJECT / "scripts" / "demo"
PETS = "CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO pets VALUES (1, 'Rex'), (2, 'Tom');"


class Demo(Client):
    def __init__(self, folder, arguments, env):
        self.temporary = folder / "tmp"
        self.temporary.mkdir()
        self.process = Process([DEMO, *arguments], folder / "output",
                               environment(ROWSAY=PROGRAM, TMPDIR=self.temporary, **env),
                               # A shell cannot trap a signal that it inherits as ignored.
                               preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def wait_until_ready(self):
        self.process.wait_until(lambda: "Ctrl-C" in self.output)
        super().__init__(int(re.search(r"http://127\.0\.0\.1:(\d+)/", self.output)[1]), "")

    @property
    def output(self):
        return self.process.log.read_text()

    def close(self):
        logs = "".join(log.read_text() for log in self.temporary.glob("*/log"))
        self.process.stop()
        assert_sound(self.output + logs)


@pytest.fixture
def demo(new_folder):
    with contextlib.ExitStack() as demos:
        def start(*arguments, **env):
            started = demos.enter_context(contextlib.closing(Demo(new_folder(), arguments, env)))
            started.wait_until_ready()
            return started

        yield start


def test_it_answers_with_no_model_and_leaves_nothing_after_ctrl_c(demo):
    running = demo()
    [shop] = running.temporary.glob("*/shop.db")
    newest = subprocess.check_output(["sqlite3", shop, """
        SELECT name FROM customers JOIN orders ON customer_id = customers.id
        WHERE customers.status = 'active' ORDER BY ordered_at DESC LIMIT 1"""], text=True).strip()
    answer = running.ask("Find all active customers and their recent orders")

    assert (answer["status"], answer["origin"]) == ("answered", "planner")
    assert any(newest in row for row in answer["rows"])
    assert running.ask("Top 3 countries by revenue last month")["text"] in running.output
    board = re.search(r"/boards/\w+", running.output)[0]
    tiles = running.get(f"/api/v1{board}")["pins"]
    assert len(tiles) >= 8 and all(tile["answer"]["rows"] for tile in tiles)
    assert running.get(board).text.count('class="chart ') >= 7
    assert 'name="question"' in running.get("/").text
    assert running.get("/", {"Host": "elsewhere.example"}).status == 421

    servers = running.process.children()
    os.killpg(running.process.pid, signal.SIGINT)  # as a terminal does
    assert running.process.wait() == 0
    assert len(servers) == 2 and not any(Path(f"/proc/{pid}").exists() for pid in servers)
    assert list(running.temporary.iterdir()) == []


def test_it_serves_your_own_database(demo, database):
    pets = database("postgresql", PETS)
    answer = demo(pets.url).ask("How many pets are there?")
    assert (answer["rows"], answer["source"]) == ([[2]], pets.name)


@pytest.mark.parametrize("options, authorization", [([], None), (["--key-env=MY_KEY"], "Bearer mine")])
def test_a_model_url_gets_only_the_key_that_is_meant_for_it(demo, database, model, options, authorization):
    pets = database("sqlite", PETS)
    model.on("check", "OK")
    model.says("SELECT name FROM pets WHERE id = 2")
    running = demo("--model-url", model.url, "--model", "tiny", *options, pets.server.path(pets.name),
                   OPENAI_API_KEY="for-openai", MY_KEY="mine")

    answer = running.ask("Which of the pets purrs?")
    assert (answer["rows"], answer["source"]) == ([["Tom"]], pets.name)
    assert {(call.model, call.headers["Authorization"]) for call in model.calls} == {("tiny", authorization)}


def run_to_the_end(folder, *arguments):
    done = subprocess.run([DEMO, *arguments], env=environment(ROWSAY=PROGRAM, TMPDIR=folder), capture_output=True,
                          text=True, timeout=PATIENCE)
    assert_sound(done.stdout + done.stderr)
    assert list(folder.iterdir()) == []
    return done


def test_a_database_that_is_down_stops_it_with_the_reason(new_folder, closed_port):
    password = PASSWORD.replace("@/", "%40%2F")
    done = run_to_the_end(new_folder(), f"postgresql://reader:{password}@127.0.0.1:{closed_port}/shop")
    assert done.returncode == 1 and "refused" in done.stderr


def test_a_bad_url_is_explained_without_the_scratch_file(new_folder):
    done = run_to_the_end(new_folder(), "postgress://reader:half/secret?@127.0.0.1/pets")
    assert done.returncode == 1 and "the URL must" in done.stderr
    assert "rowsay.conf" not in done.stderr and "secret" not in done.stderr


@pytest.mark.parametrize("arguments, complaint", [
    (["--modle", "x"], "no option --modle"),
    (["--model-url"], "needs a value"),
    (["--model", "tiny"], "needs --model-url"),
    (["no-such.db"], "neither a URL nor a file"),
])
def test_misuse_is_explained(new_folder, arguments, complaint):
    done = run_to_the_end(new_folder(), *arguments)
    assert done.returncode == 2 and complaint in done.stderr

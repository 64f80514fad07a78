"""Many users doing different things at once, through reloads. scripts/races runs it longer, under ThreadSanitizer."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from support.databases import ENGINES
from support.processes import wait_for

ROUNDS = int(os.environ.get("ROWSAY_ROUNDS", 1))
USERS = ["ana", "ben", "cy", "dee", "eve", "root"]
SETUP = """
CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot VARCHAR(9), km INTEGER, note VARCHAR(40), cost INTEGER);
INSERT INTO bikes VALUES (1, 'north', 120, 'a loud bell', 5), (2, 'north', 80, 'worn brakes', 6),
    (3, 'south', 400, 'a quiet bell', 7);"""
NOTES = "## bikes\nEdition {}.\n\n| Column | Role |\n|---|---|\n| note | searchable |\n"
COUNT = "SELECT COUNT(*) FROM bikes"
RESTRICTED = ["ana", "ben"]
WITH_KEYS = ["ben", "cy"]
PASSWORD = "correct horse battery"


class Visitor:
    """Each step checks its own reply, so that one user's rows cannot pass for another's."""

    def __init__(self, app, name):
        self.app, self.name, self.random, self.headers = app, name, Random(name), {"X-Test-User": name}
        self.count = [[2 if name in RESTRICTED else 3]]

    def call(self, route, body=None):
        reply = self.app.request("GET" if body is None else "POST", route, body, self.headers)
        assert reply.status < 400, (self.name, route, reply)
        return reply

    def sign_in(self, auth):
        if auth == "local":
            assert self.app.command("user", "add", self.name, input=PASSWORD).returncode == 0
            welcome = self.app.post_form("/sign-in", {"name": self.name, "password": PASSWORD})
            self.headers = {"Cookie": welcome.headers["Set-Cookie"].split(";")[0]}
        if self.name in WITH_KEYS:
            self.headers = {"Authorization": "Bearer " + self.call("/api/v1/keys", {"name": "Load"})["key"]}

    def ask(self, source, question="How many bikes are there?", route="/api/v1/ask", **fields):
        answer = self.call(route, {"question": question, "source": source, **fields})
        assert answer["rows"] == self.count, (self.name, answer)
        return answer

    def asks_again(self, source):
        for _ in range(3):
            self.ask(source)

    def asks_a_model(self, source):
        self.ask(source, "Tally the whole fleet of bikes", cache=False, level=self.random.choice(["basic", "expert"]))

    def searches(self, source):
        self.call("/api/v1/ask", {"question": "bikes with a bell", "source": source, "strategy": "vector_only"})

    def streams(self, source):
        with self.app.stream(f"Tally the bikes, take {self.random.random()}", headers=self.headers,
                             source=source) as stream:
            assert list(stream)[-1][1]["rows"] == self.count

    def hangs_up(self, source):
        self.app.stream("Tally the bikes in a hurry", headers=self.headers, source=source, cache=False).close()

    def chats(self, source):
        conversation = self.ask(source, route="/api/v1/reasoning/chat")["conversation_id"]
        self.call("/api/v1/reasoning/chat", {"question": "and by depot?", "conversation_id": conversation})
        self.call(f"/conversations/{conversation}")

    def types_sql(self, source):
        assert self.call("/api/v1/sql/execute", {"source": source, "sql": COUNT})["rows"] == self.count
        assert self.app.execute(source, "SELECT gears FROM bikes", self.headers).status == 422

    def exports(self, source):
        answer = self.ask(source)
        for kind in ["csv", "json", "xlsx"]:
            self.call(f"/answers/{answer['id']}/export.{kind}")

    def shares(self, source):
        link = self.call("/api/v1/links", {"answer_id": self.ask(source)["id"]})
        self.call(f"/links/{link['id']}")

    def starts_a_job(self, source):
        question = {"question": "How many bikes are there?", "source": source, "cache": False}
        job = self.call("/api/v1/workflows", {"workflow": "askWithRetrieval", "input": question})
        result = wait_for(lambda: self.call(f"/api/v1/workflows/{job['id']}").json.get("result"), "the job")
        assert result["rows"] == self.count

    def browses(self, source):
        for route in ["/", f"/sources/{source}", f"/api/v1/sources/{source}", "/api/v1/runs", "/board", "/readyz"]:
            self.call(route)

    def operates(self, source):
        if self.name == "root":
            self.call(f"/api/v1/sources/{source}/changed", {})
            self.call("/api/v1/workflows", {"workflow": "bulkReindex", "input": {}})
            self.call("/metrics")
            self.call("/api/v1/operator")

    def visit(self):
        steps = [self.asks_again, self.asks_a_model, self.searches, self.streams, self.hangs_up, self.chats,
                 self.types_sql, self.exports, self.shares, self.starts_a_job, self.browses, self.operates]
        for step in self.random.sample(steps, len(steps)):
            step(self.random.choice(ENGINES))


@pytest.mark.parametrize("auth, store", [("proxy", "sqlite"), ("local", "postgresql")])
def test_everyone_gets_their_own_answers_under_mixed_load(auth, store, database, model, serve, new_folder):
    notes = new_folder() / "app-schema.md"
    notes.write_text(NOTES.format(0))
    settings = {**model.settings(), "pipeline": {"planner": "first"},
                "server": {"auth": auth, "admins": "root", "store": None if store == "sqlite" else database(store).url},
                "limits": {"questions_per_minute": 100000, "tokens_per_day": 1000000000, "jobs": 1000}}
    for engine in ENGINES:
        settings |= database(engine, SETUP).settings(engine, schema_file=notes, refresh=0.2, cache_ttl=1, connections=4)
        settings[f"access {engine} north"] = {"users": ", ".join(RESTRICTED), "hide": "bikes.cost",
                                              "rows.bikes": "depot = 'north'"}
        settings[f"access {engine} others"] = {"users": "*"}
    model.says(COUNT)
    app = serve(settings, index=True)
    visitors = [Visitor(app, name) for name in USERS]

    with ThreadPoolExecutor(len(visitors)) as pool:
        list(pool.map(lambda visitor: visitor.sign_in(auth), visitors))
        for number in range(ROUNDS):
            visits = [pool.submit(visitor.visit) for visitor in visitors]
            notes.with_suffix(".new").write_text(NOTES.format(number + 1))
            notes.with_suffix(".new").replace(notes)
            if number % 4 == 0:
                app.signal(signal.SIGHUP)
            for visit in visits:
                visit.result()

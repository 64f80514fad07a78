"""The soak's users. Each knows the right reply to what it asks, and notes what Rowsay has acknowledged."""

import http.client
import random
import re
import threading
import time
from collections import defaultdict
from typing import Any, NamedTuple

from harness import databases

ROWS = 10_000
SETUP = f"""
    CREATE TABLE digits (n INTEGER);
    INSERT INTO digits VALUES {", ".join(f"({n})" for n in range(10))};
    CREATE TABLE orders (id INTEGER PRIMARY KEY, city VARCHAR(20), total DECIMAL(10, 2));
    INSERT INTO orders
    SELECT a.n + 10 * b.n + 100 * c.n + 1000 * d.n, CASE WHEN a.n < 4 THEN 'Lyon' ELSE 'Graz' END, b.n + 0.5
    FROM digits a, digits b, digits c, digits d;
    DROP TABLE digits;"""
TURNS_IN_A_CONVERSATION = 12
REPEATED_QUESTIONS = 20
SECONDS_FOR_JOBS_TO_END = 120
HTML = {"Accept": "text/html"}


def write_sql(call: Any) -> str:
    """The scripted model."""
    verb, low, high = re.findall(r"(How many|List the) orders .*? between (\d+) and (\d+)", call.prompt)[-1]
    return f"SELECT {'COUNT(*)' if verb == 'How many' else '*'} FROM orders WHERE id BETWEEN {low} AND {high}"


class Unavailable(Exception):
    """Rowsay or nginx said plainly that it could not serve."""


class Failure(NamedTuple):
    began: float
    ended: float
    what: str


class Ledger:
    def __init__(self) -> None:
        self.requests = 0
        self.failures: list[Failure] = []
        self.wrong: list[str] = []
        self.turns: dict[str, dict[str, Any]] = defaultdict(dict)  # the rows of each conversation's turns
        self.jobs: dict[str, Any] = {}  # the rows that each must give
        self._lock = threading.Lock()

    def count_request(self) -> None:
        with self._lock:
            self.requests += 1

    def lost_turns(self, app: Any) -> list[str]:
        lost = []
        for conversation, turns in self.turns.items():
            read = app.get(f"/api/v1/conversations/{conversation}?limit=200").json
            stored = {turn["id"]: turn["rows"] for turn in read.get("turns", [])}
            lost += [f"turn {id} is lost" for id, rows in turns.items() if stored.get(id) != rows]
        return lost

    def lost_jobs(self, app: Any) -> list[str]:
        deadline, lost = time.monotonic() + SECONDS_FOR_JOBS_TO_END, []
        for id, rows in self.jobs.items():
            while ((job := app.get(f"/api/v1/workflows/{id}").json).get("state") in ("queued", "running")
                   and time.monotonic() < deadline):
                time.sleep(0.2)
            if (job.get("result") or {}).get("rows") != rows:
                lost.append(f"job {id} is lost: {job}")
        return lost


class Visitor:
    def __init__(self, app: Any, ledger: Ledger, seed: int) -> None:
        self.app, self.ledger, self.random = app, ledger, random.Random(seed)
        self.source = self.random.choice(databases.ENGINES)
        self.conversations: dict[str, str] = {}  # the open one on each source

    def checked(self, reply: Any) -> Any:
        self.ledger.count_request()
        if reply.status in (502, 503, 504):
            raise Unavailable(reply)
        assert reply.status < 300, reply
        return reply

    def span(self) -> tuple[int, int]:
        low = self.random.randrange(ROWS // 2)
        return low, low + self.random.randrange(1, ROWS // 4)

    def counting(self, low: int, high: int) -> tuple[dict[str, str], list[list[int]]]:
        """A request's body, and the right rows."""
        question = f"How many orders have an id between {low} and {high}?"
        return {"question": question, "source": self.source}, [[high - low + 1]]

    def ask(self, low: int, high: int) -> None:
        body, rows = self.counting(low, high)
        answer = self.checked(self.app.post("/api/v1/ask", body))
        assert answer["rows"] == rows, answer

    def ask_again(self) -> None:
        self.ask(1, 2 + self.random.randrange(REPEATED_QUESTIONS))

    def ask_afresh(self) -> None:
        self.ask(*self.span())

    def ask_and_leave(self) -> None:
        self.ledger.count_request()
        with self.app.stream(**self.counting(*self.span())[0]) as stream:
            next(iter(stream), None)

    def say(self, body: dict[str, str]) -> Any:
        if self.source in self.conversations:
            body["conversation_id"] = self.conversations[self.source]
        turn = self.checked(self.app.post("/api/v1/reasoning/chat", body))
        self.ledger.turns[turn["conversation_id"]][turn["id"]] = turn["rows"]
        self.conversations[self.source] = turn["conversation_id"]
        if turn["turn"] >= TURNS_IN_A_CONVERSATION:
            del self.conversations[self.source]
        return turn

    def chat(self) -> None:
        body, rows = self.counting(*self.span())
        turn = self.say(body)
        assert turn["rows"] == rows, turn

    def type_sql(self) -> None:
        low, _ = self.span()
        result = self.checked(self.app.execute(self.source, f"SELECT id FROM orders WHERE id = {low}"))
        assert result["rows"] == [[low]], result

    def type_bad_sql(self) -> None:
        refusal = self.app.execute(self.source, self.random.choice(["DELETE FROM orders", "SELECT nope FROM orders"]))
        if refusal.status == 422:
            self.ledger.count_request()
        else:
            raise AssertionError(self.checked(refusal))

    def export(self) -> None:
        low, high = self.span()
        turn = self.say({"question": f"List the orders with an id between {low} and {high}", "source": self.source})
        extension = self.random.choice(["csv", "json", "xlsx"])
        file = self.checked(self.app.get(f"/answers/{turn['id']}/export.{extension}"))
        if extension == "xlsx":
            assert file.body[-22:].startswith(b"PK\5\6"), "a workbook is cut short"
        else:
            assert len(re.findall("Lyon|Graz", file.text)) == high - low + 1, f"a {extension} file is cut short"

    def queue_job(self) -> None:
        body, rows = self.counting(*self.span())
        job = self.checked(self.app.post("/api/v1/workflows", {"workflow": "askWithRetrieval", "input": body}))
        self.ledger.jobs[job["id"]] = rows

    def browse(self) -> None:
        pages = ["/", "/conversations", "/sources", "/runs", "/operator",
                 *(f"/conversations/{id}" for id in self.conversations.values())]
        page = self.checked(self.app.get(self.random.choice(pages), HTML))
        assert page.text.rstrip().endswith("</html>"), "a page is cut short"

    def work_until(self, deadline: float) -> None:
        shares = {self.ask_again: 40, self.ask_afresh: 15, self.chat: 12, self.type_sql: 10, self.queue_job: 10,
                  self.browse: 7, self.type_bad_sql: 2, self.ask_and_leave: 2, self.export: 2}
        while (began := time.monotonic()) < deadline:
            self.source = self.random.choice(databases.ENGINES)
            [action] = self.random.choices(list(shares), list(shares.values()))
            try:
                action()
            except (Unavailable, http.client.HTTPException, ConnectionError) as failure:
                self.ledger.failures.append(Failure(began, time.monotonic(), f"{action.__name__}: {failure!r}"))
            except (AssertionError, ValueError, TimeoutError) as fault:
                self.ledger.wrong.append(f"{action.__name__} on {self.source}: {fault}")

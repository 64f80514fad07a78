"""Two Rowsays that share nothing but a PostgreSQL store, behind the upstream block of docs/operating.md."""

import contextlib
import http.client
import re
import socket

import pytest

from support import PROJECT
from support.app import PREFIX, location_block, start_nginx
from support.client import Client
from support.model import Hang
from support.processes import Port, wait_for

SETUP = "CREATE TABLE orders (id INTEGER PRIMARY KEY, city TEXT); INSERT INTO orders VALUES (1, 'Lyon'), (2, 'Graz');"
COUNT = "SELECT COUNT(*) FROM orders"
IN_LYON = f"{COUNT} WHERE city = 'Lyon'"
QUESTION = "How many orders are there?"
CHAT = "/api/v1/reasoning/chat"
PASSPHRASE = "a long passphrase for tests"


class Site(Client):
    """nginx in front of `machines`. Each reply names, in X-Machine, the sockets that were tried."""

    def __init__(self, folder, machines):
        self._port = Port()
        super().__init__(self._port.number, PREFIX)
        self.machines = machines
        manual = (PROJECT / "docs/operating.md").read_text().partition("## Several machines")[2]
        upstream, passing = re.findall(r"```nginx\n(.*?)```", manual, re.S)
        sockets = iter(machines)
        upstream = re.sub(r"[\d.]+:9000", lambda _: f"unix:{next(sockets).socket}", upstream)
        location = location_block(PREFIX, "SOCKET").replace("fastcgi_pass unix:SOCKET;", passing)
        for_tests = "add_header X-Machine $upstream_addr always; fastcgi_max_temp_file_size 0;"
        self._nginx = start_nginx(folder, self._port, for_tests + location, upstream)

    def on_each(self, request):
        """Repeats `request` until every machine has served it, and gives each one's first reply."""
        replies = {}

        def all_have_served():
            reply = request()
            replies.setdefault(reply.headers["X-Machine"].split(", ")[-1], reply)
            return len(replies) == len(self.machines)

        wait_for(all_have_served, "every machine to serve")
        return list(replies.values())

    def close(self):
        self._nginx.kill()
        self._port.close()


@pytest.fixture(scope="module")
def store(database):
    return database("postgresql")


@pytest.fixture(scope="module")
def orders(database):
    return database("sqlite", SETUP)


@pytest.fixture(scope="module")
def machines(serve, store, orders, model):
    settings = {**orders.settings("north", cache_ttl=600), **model.settings(retries=0), "pipeline": {"planner": "off"},
                "server": {"store": store.url, "auth": "local", "admins": "ana", "workers": 1},
                "jobs": {"lease": 1, "attempts": 50, "backoff": 0.01, "threads": 2}}
    return [serve(settings, index=True) for _ in range(2)]


@pytest.fixture
def site(machines, new_folder):
    with contextlib.closing(Site(new_folder(), machines)) as started:
        yield started


def sign_in(client):
    reply = client.post_form("/sign-in", {"name": "ana", "password": PASSPHRASE})
    return {"Cookie": reply.headers["Set-Cookie"].split(";")[0]}


@pytest.fixture(scope="module")
def ana(machines):
    """Her account is made on one machine, and she signs in on the other."""
    added = machines[0].command("user", "add", "ana", input=PASSPHRASE + "\n")
    assert added.returncode == 0, added.stderr
    return sign_in(machines[1])


def job_for(question):
    return {"workflow": "askWithRetrieval", "input": {"question": question, "cache": False}}


def await_success(site, ana, job):
    route = f"/api/v1/workflows/{job['id']}"
    wait_for(lambda: site.get(route, ana)["state"] == "succeeded")
    return site.get(route, ana)


def test_a_conversation_moves_between_machines(site, ana, model):
    model.says(COUNT, IN_LYON)
    first = site.post(CHAT, {"question": QUESTION}, ana)
    conversation = first["conversation_id"]
    later = site.on_each(lambda: site.post(CHAT, {"question": "Only in Lyon?", "conversation_id": conversation}, ana))
    assert [(turn["turn"], turn["rows"]) for turn in later] == [(2, [[1]]), (3, [[1]])]
    assert later[0].headers["X-Machine"] != first.headers["X-Machine"]
    assert COUNT in model.calls_of("generate")[1].prompt

    for read in site.on_each(lambda: site.get(f"/api/v1/conversations/{conversation}", ana)):
        assert [turn["id"] for turn in read["turns"]] == [turn["id"] for turn in (first, *later)]


def test_any_machine_exports_an_answer_that_was_just_given(site, ana, model):
    model.says("SELECT city FROM orders ORDER BY id")
    route = f"/answers/{site.ask('List the cities of the orders', ana)['id']}/export.csv"
    assert [file.text.split()[1:] for file in site.on_each(lambda: site.get(route, ana))] == [["Lyon", "Graz"]] * 2


def statuses(site, headers):
    return [reply.status for reply in site.on_each(lambda: site.get("/api/v1/sources", headers))]


def test_a_revoked_key_stops_on_both(site, ana):
    made = site.post("/api/v1/keys", {"name": "reports"}, ana)
    bearer = {"Authorization": f"Bearer {made['key']}"}
    assert statuses(site, bearer) == [200, 200]
    assert site.request("DELETE", f"/api/v1/keys/{made['id']}", None, ana).status == 204
    assert statuses(site, bearer) == [401, 401]


def test_a_sign_in_holds_on_both_until_it_is_ended(site, ana):
    session = sign_in(site)
    assert statuses(site, session) == [200, 200]
    site.post_form("/sign-out", {}, session)
    assert (statuses(site, session), statuses(site, ana)) == ([401, 401], [200, 200])


def test_a_schedule_fires_once(site, ana, store, model):
    model.says(COUNT)
    schedules = [site.post("/api/v1/schedules", {"cron": "@yearly", **job_for(QUESTION)}, ana)["id"] for _ in range(10)]
    # Both runners find them due, and then queue for the rows that this holds.
    store.run("""
        UPDATE schedules SET next_at = (extract(epoch FROM now()) + 0.5) * 1000;
        BEGIN; SELECT FROM schedules FOR UPDATE;
        SET statement_timeout = '60s';
        DO $$ BEGIN
            WHILE (SELECT count(*) FROM pg_locks WHERE NOT granted) < 2 LOOP PERFORM pg_sleep(0.02); END LOOP;
        END $$;
        COMMIT""")
    fired = "SELECT schedule FROM jobs WHERE schedule IS NOT NULL AND state = 'succeeded'"
    wait_for(lambda: len(set(store.rows(fired))) == len(schedules))
    assert sorted(id for id, in store.rows("SELECT schedule FROM jobs WHERE schedule IS NOT NULL")) == sorted(schedules)


def listens(machine):
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(machine.socket)) == 0


def test_a_killed_machine_loses_no_job(site, machines, ana, model):
    model.says(Hang(COUNT))
    jobs = [site.post("/api/v1/workflows", job_for(f"How many orders, take {take}?"), ana) for take in range(8)]
    wait_for(lambda: sum(not call.abandoned for call in model.calls) >= 4, "both threads of both runners to be busy")
    machines[0].kill()
    try:
        wait_for(lambda: not listens(machines[0]), "its last process to die")
        jobs += [site.post("/api/v1/workflows", job_for(QUESTION), ana) for _ in range(4)]
        assert [job.status for job in jobs] == [202] * 12
        model.release()
        ended = [await_success(site, ana, job) for job in jobs]
    finally:
        machines[0].start()
    assert [job["result"]["rows"] for job in ended] == [[[2]]] * 12
    assert sum(job["attempts"] > 1 for job in ended) >= 2


def test_a_download_that_a_death_cuts_short_fails_at_once(site, machines, ana, model):
    model.says("WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 25000)"
               f" SELECT n, city || '{'x' * 500}' FROM counted, orders")  # more than the sockets can hold
    route = f"/answers/{site.ask('List the orders many times over', ana)['id']}/export.csv"
    with contextlib.closing(site.send("GET", route, None, ana)) as connection:
        reply = connection.getresponse()
        [serving] = (machine for machine in machines if str(machine.socket) in reply.headers["X-Machine"])
        serving.kill()
        wait_for(lambda: not listens(serving), "its last process to die")
        serving.start()
        with pytest.raises(http.client.IncompleteRead):
            reply.read()


def test_jobs_and_sign_ins_outlast_a_restart_of_the_store(site, ana, store, model):
    model.says(Hang(COUNT))
    job = site.post("/api/v1/workflows", job_for(QUESTION), ana)
    wait_for(lambda: model.calls)
    store.server.stop()
    try:
        model.release()
        refusals = site.on_each(lambda: site.post(CHAT, {"question": QUESTION}, ana))
        assert [(refusal.status, refusal["code"]) for refusal in refusals] == [(503, "store_error")] * 2
    finally:
        store.server.start()
    assert statuses(site, ana) == [200, 200]
    assert await_success(site, ana, job)["result"]["rows"] == [[2]]


def test_feedback_reaches_every_machine(machines, ana, model):
    question, other = "How many orders are urgent?", "How many orders are there in all?"

    def settle_on(expected, member):
        for machine in machines:
            wait_for(lambda: machine.ask(question, ana)[member] == expected, f"{member} to be {expected}")

    model.says(COUNT)
    answer, *_ = (machine.ask(asked, ana) for asked in (question, other) for machine in machines)
    model.says(IN_LYON)
    settle_on(True, "cached")
    feedback = machines[1].post("/api/v1/feedback", {"answer_id": answer["id"], "verdict": "wrong"}, ana)
    settle_on([[1]], "rows")
    assert [machine.ask(other, ana)["rows"] for machine in machines] == [[[2]]] * 2

    machines[0].post(f"/api/v1/feedback/{feedback['id']}/approve", {"sql": f"{COUNT} WHERE id > 9"}, ana)
    settle_on("verified", "origin")


def test_a_changed_source_reaches_every_machine(machines, ana, orders, model):
    model.says(COUNT)
    assert [machine.ask(QUESTION, ana)["rows"] for machine in machines] == [[[2]]] * 2
    orders.run("INSERT INTO orders VALUES (3, 'Ljubljana')")
    assert machines[0].post("/api/v1/sources/north/changed", {}, ana).status == 202

    def knows_the_new_city(machine):
        machine.ask("How many orders are from ljubljana?", ana, cache=False)
        return "Ljubljana" in model.calls_of("generate")[-1].prompt

    for machine in machines:
        wait_for(lambda: machine.ask(QUESTION, ana)["rows"] == [[3]])
        wait_for(lambda: knows_the_new_city(machine))
    orders.run("DELETE FROM orders WHERE id = 3")

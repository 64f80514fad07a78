"""The processes: sockets, replacement, draining, reloading, plain CGI and the shipped nginx snippet."""

import contextlib
import grp
import json
import os
import signal
import socket
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support import PROJECT
from support.app import location_block, start_nginx
from support.client import Client, Reply
from support.model import Hang
from support.processes import Port, Process, wait_for
from support.program import PROGRAM

QUESTION = "How many bikes are there?"
COUNT = "SELECT COUNT(*) FROM bikes"


@pytest.fixture(scope="module")
def bikes(database):
    return database("sqlite", "CREATE TABLE bikes (id INTEGER PRIMARY KEY); INSERT INTO bikes VALUES (1), (2);")


@pytest.fixture
def settings(bikes, model):
    """The settings, with its arguments in [server]."""
    return lambda **server: {**bikes.settings("depot"), **model.settings(), "pipeline": {"planner": "off"},
                             "server": server}


@pytest.fixture
def nginx(new_folder):
    """Starts another nginx on the inside of a server block, and returns a client for it."""
    with contextlib.ExitStack() as started:
        def start(site, prefix=""):
            port = started.enter_context(contextlib.closing(Port()))
            started.callback(start_nginx(new_folder(), port, site).kill)
            return Client(port.number, prefix)

        yield start


def start_hanging_questions(app, model, count=1):
    """Returns their connections once all have reached the model."""
    model.says(Hang(COUNT))
    connections = [app.send("POST", "/api/v1/ask", {"question": f"{QUESTION} Try {chr(97 + n)}."})
                   for n in range(count)]
    wait_for(lambda: len(model.calls) == count, "the calls to the model")
    return connections


def reply_of(connection):
    with contextlib.closing(connection):
        return Reply(connection.getresponse())


def is_running(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def test_killed_children_are_replaced(settings, serve):
    app = serve(settings(workers=2))
    before = set(wait_for(lambda: len(app.children) == 3 and app.children))
    for pid in before:
        os.kill(pid, signal.SIGKILL)
    wait_for(lambda: len(set(app.children) - before) == 3, "three new children")
    assert app.execute("depot", COUNT)["rows"] == [[2]]


def test_children_end_with_a_killed_supervisor_and_its_socket_is_replaced(settings, serve):
    app = serve(settings())
    children = app.children
    app.signal(signal.SIGKILL)
    wait_for(lambda: not any(map(is_running, children)), "the children to end")
    app.kill()
    assert app.socket.is_socket()
    app.start()
    assert app.execute("depot", COUNT)["rows"] == [[2]]


def test_live_socket_is_private_and_never_stolen(settings, serve):
    app = serve(settings(socket_group=grp.getgrgid(os.getgid()).gr_name))
    assert stat.S_IMODE(app.socket.stat().st_mode) == 0o660
    second = app.command("serve")
    assert second.returncode == 1 and "it is in use" in second.stderr
    assert app.get("/healthz").status == 200
    assert app.stop() == 0
    assert not app.socket.exists()


@pytest.mark.parametrize("server, complaint", [
    ({"auth": None}, "set auth in [server]"),
    ({"listen": None}, "there is no socket to serve"),
    ({"listen": "9000"}, "HOST:PORT"),
    ({"listen": "unix:rowsay.sock"}, "must be absolute"),
    ({"socket_group": "no-such-group"}, "no-such-group"),
])
def test_start_fails_with_its_cause(settings, config, rowsay, server, complaint):
    done = rowsay("serve", "--config", config(settings(**server)))
    assert done.returncode == 1 and complaint in done.stderr


def test_term_lets_a_question_finish(settings, serve, model):
    app = serve(settings())
    [pending] = start_hanging_questions(app, model)
    app.signal(signal.SIGTERM)
    wait_for(lambda: not app.socket.exists(), "the socket to go")
    model.release()
    assert reply_of(pending)["rows"] == [[2]]
    assert app.process.wait() == 0


def test_question_that_outlasts_drain_is_told_so(settings, serve, model):
    app = serve(settings(drain=0))
    [pending] = start_hanging_questions(app, model)
    assert app.stop() == 0
    reply = reply_of(pending)
    assert reply.status == 503 and "ask again" in reply["detail"]


def test_reload_loses_no_request(settings, serve, model, bikes):
    app = serve(settings())
    [pending] = start_hanging_questions(app, model)
    done = threading.Event()

    def statuses():
        seen = set()
        while not done.is_set():
            seen.add(app.execute("depot", COUNT).status)
        return seen

    with ThreadPoolExecutor(2) as pool:
        traffic = [pool.submit(statuses) for _ in range(2)]
        try:
            for name in ("first", "second", "third"):
                app.configure({**settings(), **bikes.settings(name)})
                app.signal(signal.SIGHUP)
                wait_for(lambda: app.get(f"/api/v1/sources/{name}").status == 200, "the new settings")
        finally:
            done.set()
    assert [each.result() for each in traffic] == [{200}, {200}]
    model.release()
    assert reply_of(pending)["rows"] == [[2]]
    wait_for(lambda: len(app.children) == 3, "the old children to end")


def test_bad_settings_keep_the_old_workers(settings, serve):
    app = serve(settings())
    children = wait_for(lambda: len(app.children) == 3 and app.children)
    for bad, complaint in ((settings(wrokers=3), "wrokers"), (settings(auth=None), "set auth"),
                           (settings(listen=f"unix:{app.folder}/other.sock"), "needs a restart")):
        app.configure(bad)
        app.signal(signal.SIGHUP)
        wait_for(lambda: complaint in app.log, complaint)
    assert app.children == children
    assert app.execute("depot", COUNT)["rows"] == [[2]]


def test_full_worker_is_busy_but_serves_quick_requests_and_then_shrinks(settings, serve, model):
    app = serve(settings(workers=1, threads=20), index=True)
    model.says(COUNT)
    assert app.ask(QUESTION)["rows"] == [[2]]
    model.reset()
    pending = start_hanging_questions(app, model, 19)

    for refused in (app.ask("How many other bikes are there?"), app.execute("depot", COUNT)):
        assert (refused.status, refused["code"], refused.headers["Retry-After"]) == (503, "busy", "1")
    assert app.ask(QUESTION)["cached"] is True
    assert app.get("/").status == 200

    def threads(pid):
        return len(os.listdir(f"/proc/{pid}/task"))

    worker = max(app.children, key=threads)
    assert threads(worker) >= 20
    model.release()
    assert [reply_of(each).status for each in pending] == [200] * 19
    wait_for(lambda: threads(worker) < 12, "threads to retire")


def test_lone_requests_share_a_worker_and_a_crowd_gets_them_all(settings, serve, model, bikes):
    app = serve(settings(workers=6), index=True)

    def workers():
        found = (Path(f"/proc/{pid}") for pid in app.children)
        return [worker for worker in found if (worker / "comm").read_text() == "rowsay-worker\n"]

    def all_are_waiting():
        """A thread that is still running would take a connection ahead of those that wait for one."""
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            threads = [status for worker in workers() for status in worker.glob("task/*/status")]
            return len(workers()) == 6 and all("(sleeping)" in status.read_text() for status in threads)

    def workers_with_the_database_open():
        path = bikes.url.removeprefix("sqlite:")
        return sum(any(os.path.realpath(fd) == path for fd in (worker / "fd").iterdir()) for worker in workers())

    for _ in range(12):
        wait_for(all_are_waiting, "the workers to wait")
        assert reply_of(app.send("POST", "/api/v1/sql/execute", {"source": "depot", "sql": COUNT}))["rows"] == [[2]]
    assert 1 <= workers_with_the_database_open() <= 2

    model.says(Hang(COUNT))
    pending = []
    for letter in "abcdefghijklmnopqr":
        wait_for(all_are_waiting, "the workers to wait")
        pending.append(app.send("POST", "/api/v1/ask", {"question": f"{QUESTION} Try {letter}."}))
        wait_for(lambda: len(model.calls) == len(pending), "the call to the model")
    model.release()
    assert [reply_of(each).status for each in pending] == [200] * 18
    assert workers_with_the_database_open() == 6


def test_client_that_leaves_cancels_its_model_call(settings, serve, model):
    app = serve(settings())
    [pending] = start_hanging_questions(app, model)
    pending.close()
    wait_for(lambda: model.calls[0].abandoned, "the call to be abandoned")


def test_connection_that_is_not_fastcgi_is_closed(settings, serve):
    app = serve(settings(workers=1, threads=1))
    with socket.socket(socket.AF_UNIX) as stray:
        stray.connect(str(app.socket))
        stray.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert stray.recv(100) == b""
    assert app.execute("depot", COUNT)["rows"] == [[2]]


def test_runner_indexes_despite_a_source_that_is_down(settings, serve, closed_port):
    app = serve({"source down": {"url": f"postgresql://nobody@127.0.0.1:{closed_port}/none"}, **settings()})
    wait_for(lambda: app.get("/api/v1/sources/depot")["indexed"], "the index")
    assert "cannot index source down" in app.log


def test_tcp(settings, config, nginx):
    with contextlib.closing(Port()) as port:
        path = config(settings(listen=f"127.0.0.1:{port.number}"))
        server = Process([PROGRAM, "serve", "--config", path], path.parent / "rowsay.log")
        try:
            server.wait_until(port.accepts)
            client = nginx(location_block("", "HERE").replace("unix:HERE", f"127.0.0.1:{port.number}"))
            assert client.execute("depot", COUNT)["rows"] == [[2]]
            assert client.ask("a" * 20_000_000)["code"] == "too_large"
        finally:
            assert server.stop() == 0


def test_socket_from_spawn_fcgi(settings, serve):
    app = serve(settings(listen=None), start=False)
    app.start(["spawn-fcgi", "-n", "-s", app.socket, "--", PROGRAM, "serve", "--config", app.config])
    assert app.execute("depot", COUNT)["rows"] == [[2]]


def test_socket_as_systemd_passes_it(settings, serve):
    app = serve(settings(listen=None), start=False)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(app.socket))
        listener.listen()
        listener.setblocking(False)
        activate = f'LISTEN_PID=$$ LISTEN_FDS=1 exec "$@" 3<&{listener.fileno()}'
        app.start(["bash", "-c", activate, "-", PROGRAM, "serve", "--config", app.config], pass_fds=[listener.fileno()])
    assert app.execute("depot", COUNT)["rows"] == [[2]]
    assert app.stop() == 0
    assert app.socket.exists()


def test_plain_cgi(settings, config, rowsay):
    def post(path):
        body = json.dumps({"sql": COUNT})
        done = rowsay(input=body + "not part of the body", env={
            "GATEWAY_INTERFACE": "CGI/1.1", "REQUEST_METHOD": "POST", "PATH_INFO": "/api/v1/sql/execute",
            "CONTENT_LENGTH": len(body), "ROWSAY_CONFIG": path})
        head, _, reply = done.stdout.partition("\n\n")
        return head.split("\n")[0], json.loads(reply), done.stderr

    status, reply, _ = post(config(settings()))
    assert (status, reply["rows"]) == ("Status: 200 OK", [[2]])
    status, reply, log = post(config(settings(auth=None)))
    assert (status, reply["code"]) == ("Status: 500 Internal Server Error", "settings_error")
    assert "set auth" in log


def test_plain_snippet_names_no_user(settings, serve, nginx):
    app = serve(settings(auth="proxy"))
    client = nginx((PROJECT / "nginx" / "snippet.conf").read_text().replace("/run/rowsay/", f"{app.folder}/"), "/ask")
    assert client.get("/api/v1/sources", {"Authorization": "Basic YW5hOmFueQ==", "Remote-User": "ana"}).status == 401
    assert client.get("/healthz").status == 200
    assert client.get("").status == 301

"""The container's start script, run outside a container on the program that is already built."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from support import PROJECT
from support.client import Client
from support.processes import Port, Process, environment, wait_for
from support.program import PROGRAM, assert_sound

PETS = "CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO pets VALUES (1, 'Rex'), (2, 'Tom');"


class Container(Client):
    def __init__(self, volume, folder, port, files=PROJECT, **env):
        super().__init__(port.number, "")
        self.process = Process([files / "container/start"], folder / "output", environment(
            PATH=f"{PROGRAM.parent}:{os.environ['PATH']}:/usr/sbin", TMPDIR=folder,
            ROWSAY_CONFIG=volume / "rowsay.conf", ROWSAY_LISTEN=f"127.0.0.1:{port.number}", **env))
        wait_for(lambda: not self.process.running() or (port.accepts() and self.get("/healthz").status == 200))

    @property
    def output(self):
        return self.process.log.read_text()

    def close(self):
        self.process.stop()
        assert_sound(self.output)


@pytest.fixture
def container(new_folder):
    with contextlib.ExitStack() as stack:
        def start(volume, **env):
            port = stack.enter_context(contextlib.closing(Port()))
            return stack.enter_context(contextlib.closing(Container(volume, new_folder(), port, **env)))

        yield start


def test_it_sets_itself_up_once_and_serves_only_with_sign_in(container, database, new_folder):
    volume, url = new_folder(), database("postgresql", PETS).url
    assert "set ROWSAY_DATABASE" in container(volume).output and list(volume.iterdir()) == []

    first = container(volume, ROWSAY_DATABASE=url, ROWSAY_ADMIN="ana")
    assert first.ask("How many pets are there?").status == 401
    password = re.search(r"Sign in as ana with the password (\w+)", first.output)[1]
    signed_in = first.post_form("/sign-in", {"name": "ana", "password": password})
    ana = {"Cookie": signed_in.headers["Set-Cookie"].split(";")[0]}
    chat = first.post("/api/v1/reasoning/chat", {"question": "How many pets are there?"}, ana)
    assert chat["rows"] == [[2]] and first.get("/api/v1/operator", ana).status == 200

    servers = first.process.children()
    first.process.send_signal(signal.SIGTERM)
    assert first.process.wait() == 0
    assert len(servers) == 2 and not any(Path(f"/proc/{pid}").exists() for pid in servers)

    second = container(volume, ROWSAY_DATABASE=url, ROWSAY_ADMIN="ben")
    assert second.get(f"/api/v1/conversations/{chat['conversation_id']}", ana)["turns"][0]["rows"] == [[2]]
    assert "Sign in as" not in second.output
    second.process.send_signal(signal.SIGHUP)
    wait_for(lambda: "reloaded" in second.output)

    settings = volume / "rowsay.conf"
    settings.write_text(settings.read_text().replace("auth = local", "auth = none"))
    second.process.send_signal(signal.SIGHUP)
    wait_for(lambda: "only with" in second.output)
    assert second.get("/api/v1/sources").status == 401
    third = container(volume)
    assert third.process.wait() == 1 and "only with" in third.output


def test_the_sample_comes_with_its_board_and_leaves_no_key(container, new_folder):
    files = new_folder()
    for folder in "container", "nginx", "examples/shop":
        shutil.copytree(PROJECT / folder, files / folder)
    subprocess.run("./generate.py sqlite | sqlite3 -bail shop.db", shell=True, check=True, cwd=files / "examples/shop")

    running = container(new_folder(), files=files, ROWSAY_DATABASE="sample", ROWSAY_ADMIN_PASSWORD="a long phrase")
    wait_for(lambda: "Starting Rowsay" in running.output)
    signed_in = running.post_form("/sign-in", {"name": "admin", "password": "a long phrase"})
    admin = {"Cookie": signed_in.headers["Set-Cookie"].split(";")[0]}
    [board] = running.get("/api/v1/boards", admin)["boards"]
    assert (board["title"], board["pin_count"]) == ("The shop", 9) and "could not" not in running.output
    assert running.get("/api/v1/keys", admin)["keys"] == []

"""Rowsay behind a real nginx."""

import json
import signal
import socket

from support import PROJECT
from support.client import Client
from support.processes import Port, Process, environment
from support.program import PROGRAM, assert_sound, run_command, write_settings

PREFIX = "/tools/rowsay"


def location_block(prefix, socket_path):
    """The snippet that users get, changed as they would change it, with a way for tests to name a user."""
    snippet = (PROJECT / "nginx" / "snippet.conf").read_text()
    block = snippet.replace("/ask", prefix).replace("/run/rowsay/rowsay.sock", str(socket_path))
    user = "fastcgi_param REMOTE_USER $http_x_test_user; fastcgi_param REMOTE_GROUPS $http_x_test_groups;"
    return block.replace("fastcgi_pass ", f"{user} fastcgi_pass ")


def start_nginx(folder, port, site, upstream=""):
    """`site` is the inside of its one server block, and `upstream` stands before that."""
    temporary = " ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "fastcgi", "proxy", "scgi", "uwsgi"))
    (folder / "nginx.conf").write_text(f"""
        daemon off;
        master_process off;
        pid nginx.pid;
        events {{ worker_connections 4096; }}
        http {{
            {temporary}
            access_log off;
            {upstream}
            server {{
                listen 127.0.0.1:{port.number};
                location = /favicon.ico {{ return 204; }}
                {site}
            }}
        }}""")
    nginx = Process(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder / "nginx.log")
    nginx.wait_until(port.accepts)
    return nginx


class App(Client):
    def __init__(self, folder, settings, env, prefix):
        self._port = Port()
        super().__init__(self._port.number, prefix)
        self.folder, self.env, self.socket = folder, env or {}, folder / "rowsay.sock"
        self.config = write_settings(folder, settings)
        self.process = None
        self._log = folder / "rowsay.log"
        self._log.touch()
        self._log_checked = 0
        self._nginx = start_nginx(folder, self._port, location_block(prefix, self.socket))

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    @property
    def records(self):
        """The log's complete lines, parsed."""
        return [json.loads(line) for line in self.log.split("\n")[:-1]]

    @property
    def pid(self):
        return self.process.pid

    @property
    def children(self):
        return self.process.children()

    def command(self, name, *arguments, **options):
        """Runs a command on this app's settings."""
        return run_command(name, "--config", self.config, *arguments, **{"env": self.env, **options})

    def configure(self, settings):
        """Rewrites the settings file. Follow with signal(SIGHUP) or restart()."""
        write_settings(self.folder, settings)

    def start(self, command=None, **options):
        """`command` replaces `rowsay serve`, and `options` go to Popen."""
        self.process = Process(command or [PROGRAM, "serve", "--config", self.config], self._log,
                               environment(**self.env), **options)
        self.process.wait_until(lambda: self.get("/healthz").status == 200)

    def signal(self, number):
        self.process.send_signal(number)

    def stop(self):
        """Sends TERM unless it has ended already, and returns the exit status."""
        process, self.process = self.process, None
        return process.stop(signal.SIGTERM)

    def kill(self):
        """As a power cut would."""
        process, self.process = self.process, None
        process.kill()

    def restart(self):
        assert self.stop() == 0
        self.start()

    def check_log(self):
        log = self.log
        unchecked, self._log_checked = log[self._log_checked:], log.rfind("\n") + 1
        assert_sound(unchecked)

    def close(self):
        self._nginx.kill()  # first, so that requests in flight are cancelled rather than drained
        self._port.close()
        status = self.stop() if self.process else 0
        self.check_log()
        assert status == 0, f"Rowsay ended with status {status}:\n{self.log[-4000:]}"


class AppInTurns(App):
    """Lone requests would all go to one worker. Here two take turns, so that tests notice where they disagree."""

    _requests = 0

    def request(self, method, route, body=None, headers=None):
        self._requests += 1
        with socket.socket(socket.AF_UNIX) as distraction:
            if self._requests % 2 and "\nworkers = 1\n" not in self.config.read_text():
                distraction.connect_ex(str(self.socket))
            return super().request(method, route, body, headers)

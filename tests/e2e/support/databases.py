"""Scratch database servers. Their URLs log in as a superuser, which is the hardest case for the guard.

They are Debian's, unless POSTGRESQL_BIN or MYSQL_BIN names a folder with other programs, as scripts/test --newest does.
"""

import contextlib
import getpass
import itertools
import os
import re
import secrets
import shutil
import signal
import sqlite3
from pathlib import Path
from urllib.parse import quote

from support.processes import IS_ROOT, Port, Process, environment, output_of

ADMIN = "admin"
PASSWORD = "pass@/" + secrets.token_hex(8)  # must be percent-encoded in a URL
POSTGRESQL_BIN = os.environ.get("POSTGRESQL_BIN")
MYSQL_BIN = os.environ.get("MYSQL_BIN")  # MySQL itself, which then takes MariaDB's place


class Database:
    def __init__(self, server, name):
        self.server, self.name, self.engine, self.url = server, name, server.engine, server.url(name)

    def settings(self, name, **more):
        """The settings' section for a source of this name."""
        return {f"source {name}": self.server.source_settings(self.name, {"url": self.url, **more})}

    def run(self, script):
        """Runs any statements as the administrator."""
        self.server.run(self.name, script)

    def rows(self, query):
        """Tuples of the engine's own text, with None for NULL."""
        return self.server.rows(self.name, query)

    def value(self, query):
        [(cell,)] = self.rows(query)
        return cell


class Server:
    engine = product = None

    def __init__(self, folder):
        self.folder = folder
        self._numbers = itertools.count(1)

    def new_database(self, script):
        database = Database(self, f"test_{next(self._numbers)}")
        self.create(database.name)
        database.run(script)
        return database

    def source_settings(self, name, settings):
        return settings


class Sqlite(Server):
    engine = "sqlite"

    def path(self, name):
        return self.folder / f"{name}.db"

    def url(self, name):
        return f"sqlite:{quote(str(self.path(name)))}"

    def create(self, name):
        self.path(name).touch()

    def run(self, name, script):
        with contextlib.closing(sqlite3.connect(self.path(name))) as connection:
            connection.executescript(f"PRAGMA synchronous = OFF; {script}")

    def rows(self, name, query):
        with contextlib.closing(sqlite3.connect(self.path(name))) as connection:
            return [tuple(None if cell is None else str(cell) for cell in row) for row in connection.execute(query)]

    def close(self):
        pass


class NetworkServer(Server):
    """A test may stop() one to see an outage, and must start() it again."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder):
        super().__init__(folder)
        self._port = Port()
        self.port = self._port.number
        self.data = folder / "data"
        self.install()
        self.start()

    def url(self, name, user=ADMIN, password=PASSWORD):
        return f"{self.engine}://{user}:{quote(password, safe='')}@127.0.0.1:{self.port}/{name}"

    def stop(self):
        self.process.stop(self.stop_signal)

    def close(self):
        self.process.stop(self.stop_signal)
        self._port.close()


class Postgresql(NetworkServer):
    engine = "postgresql"
    stop_signal = signal.SIGINT  # TERM would wait for the clients to leave
    account = {"user": "nobody"} if IS_ROOT else {}  # it refuses to run as root

    def find_tools(self):
        return Path(POSTGRESQL_BIN) if POSTGRESQL_BIN else max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent

    def install(self):
        self.tools = self.find_tools()
        password_file = self.folder / "password"
        password_file.write_text(PASSWORD)
        if IS_ROOT:
            shutil.chown(self.folder, **self.account)
            shutil.chown(password_file, **self.account)
        output_of(self.tools / "initdb", self.data, f"--username={ADMIN}", f"--pwfile={password_file}", "--auth=md5",
                  "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync", cwd="/", **self.account)

    def start(self):
        settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": "", "fsync": "off",
                    "shared_buffers": "16MB", "max_connections": 200, "jit": "off",
                    "shared_preload_libraries": "pg_stat_statements", "pg_stat_statements.save": "off"}
        command = [self.tools / "postgres", "-D", self.data, *(f"--{key}={value}" for key, value in settings.items())]
        self.process = Process(command, self.folder / "log", **self.account)
        self.process.wait_until(self._ready)

    def _ready(self):
        with contextlib.suppress(FileNotFoundError):
            return "\nready" in (self.data / "postmaster.pid").read_text()

    def create(self, name):
        self.run("postgres", f"CREATE DATABASE {name}")

    def run(self, name, script):
        return output_of(self.tools / "psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-F", "\x1f", "-0", "-P", "null=\x1e",
                         self.url(name), input=script)

    def rows(self, name, query):
        return [tuple(None if cell == "\x1e" else cell for cell in row.split("\x1f"))
                for row in self.run(name, query).split("\0")[:-1]]


class Mariadb(NetworkServer):
    engine = "mysql"
    product = "MariaDB"

    def _options(self):
        return ["--no-defaults", f"--datadir={self.data}", f"--user={getpass.getuser()}", "--skip-name-resolve",
                f"--tmpdir={self.folder}", "--innodb-log-file-size=8M", "--innodb-buffer-pool-size=32M",
                "--innodb-flush-log-at-trx-commit=0", "--innodb-flush-method=fsync", "--debug-no-sync", "--skip-ssl"]

    def install(self):
        output_of("mariadb-install-db", *self._options(), "--skip-test-db")
        (self.folder / "admin.sql").write_text(
            f"GRANT ALL ON *.* TO {ADMIN}@127.0.0.1 IDENTIFIED BY '{PASSWORD}' WITH GRANT OPTION;\n")

    def start(self):
        command = ["mariadbd", *self._options(), "--bind-address=127.0.0.1", f"--port={self.port}",
                   f"--socket={self.folder}/socket", f"--init-file={self.folder}/admin.sql", "--performance-schema=ON"]
        self.process = Process(command, self.folder / "log")
        self.process.wait_until(self._port.accepts)

    def create(self, name):
        self.run("mysql", f"CREATE DATABASE {name} CHARACTER SET utf8mb4")

    def run(self, name, script):
        return output_of("mariadb", "--no-defaults", "--batch", "--skip-column-names", "--host=127.0.0.1",
                         f"--port={self.port}", f"--user={ADMIN}", "--default-character-set=utf8mb4",
                         "--skip-ssl", name, input=script, env=environment(MYSQL_PWD=PASSWORD))

    def rows(self, name, query):
        return [tuple(map(self._cell, row.split("\t"))) for row in self.run(name, query).split("\n")[:-1]]

    @staticmethod
    def _cell(text):
        escapes = {"n": "\n", "t": "\t", "0": "\0", "\\": "\\"}
        return None if text == "NULL" else re.sub(r"\\(.)", lambda found: escapes[found[1]], text)


class Mysql(Mariadb):
    """MariaDB's client talks to it."""

    product = "MySQL"

    def _mysqld(self):
        return [Path(MYSQL_BIN) / "mysqld", "--no-defaults", f"--datadir={self.data}", f"--user={getpass.getuser()}",
                "--skip-name-resolve", f"--tmpdir={self.folder}", "--skip-log-bin", "--performance-schema=ON",
                "--innodb-redo-log-capacity=8M", "--innodb-buffer-pool-size=32M", "--innodb-doublewrite=OFF",
                "--innodb-flush-log-at-trx-commit=0", "--innodb-flush-method=nosync", "--tls-version="]

    def install(self):
        (self.folder / "admin.sql").write_text(f"CREATE USER {ADMIN}@127.0.0.1 IDENTIFIED BY '{PASSWORD}';\n"
                                               f"GRANT ALL ON *.* TO {ADMIN}@127.0.0.1 WITH GRANT OPTION;\n")
        output_of(*self._mysqld(), "--initialize-insecure", f"--init-file={self.folder}/admin.sql")

    def start(self):
        command = [*self._mysqld(), "--mysqlx=OFF", "--bind-address=127.0.0.1", f"--port={self.port}",
                   f"--socket={self.folder}/socket"]
        self.process = Process(command, self.folder / "log")
        self.process.wait_until(self._port.accepts)


SERVERS = {server.engine: server for server in (Sqlite, Postgresql, Mysql if MYSQL_BIN else Mariadb)}
ENGINES = tuple(SERVERS)

"""A real Trino, for scripts/test --trino. TRINO_PREFIX names the environment that has conda-forge's trino-server.

Trino takes neither keys nor dates written as text, so a test's script runs on a PostgreSQL beside it, which is the
catalog `staging`. The tables are then copied to the catalog `memory`, and their keys are stated in app-schema.md.
"""

import base64
import hashlib
import hmac
import json
import os
import secrets
import signal
import urllib.request
from pathlib import Path
from urllib.parse import quote

from support.databases import ADMIN, PASSWORD, NetworkServer, Postgresql
from support.processes import Port, Process, output_of

PLUGINS = ["memory", "password-authenticators", "postgresql", "tpch"]
JAVA_OPTIONS = ["-Xmx1500m", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=200m",
                "-XX:ActiveProcessorCount=2", "-Djdk.attach.allowAttachSelf=true", "-Duser.timezone=UTC",
                "-Dfile.encoding=UTF-8"]
# `clerk` may set no session property, and reads only one table.
RULES = {"system_session_properties": [{"user": "clerk", "allow": False}, {"allow": True}],
         "tables": [{"user": "clerk", "table": "nation", "privileges": ["SELECT"]},
                    {"user": "clerk", "privileges": []},
                    {"privileges": ["SELECT", "INSERT", "DELETE", "UPDATE", "OWNERSHIP", "GRANT_SELECT"]}]}
KEYS = """
    SELECT conrelid::regclass, a.attname,
           CASE contype WHEN 'p' THEN 'primary key' ELSE 'references ' || confrelid::regclass || '.' || b.attname END
    FROM pg_constraint JOIN pg_attribute a ON a.attrelid = conrelid AND a.attnum = ANY (conkey)
    LEFT JOIN pg_attribute b ON b.attrelid = confrelid AND b.attnum = confkey[1]
    WHERE connamespace = current_schema::regnamespace AND (contype = 'p' OR contype = 'f' AND cardinality(conkey) = 1)
    UNION ALL SELECT attrelid::regclass, attname, 'required' FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
    WHERE relnamespace = current_schema::regnamespace AND relkind = 'r' AND attnum > 0 AND attnotnull
    ORDER BY 1, 2, 3"""


def write_properties(path, properties):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))


def notes_with_keys(notes, keys):
    """The text of the file `notes`, which may be None, and a section for each (table, column, role)."""
    return (Path(notes).read_text() if notes else "") + "".join(
        f"\n## {table}\n| Column | Role |\n|---|---|\n| {column} | {role} |\n" for table, column, role in keys)


def make_certificate(folder):
    """Writes certificate.pem, which is for localhost and signs itself, and server.pem, which also holds its key."""
    output_of("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes",
              "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost", "-keyout", "key.pem",
              "-out", "certificate.pem", cwd=folder)
    (folder / "server.pem").write_text((folder / "key.pem").read_text() + (folder / "certificate.pem").read_text())
    return folder / "certificate.pem"


class Trino(NetworkServer):
    """`port` takes anyone by name. `tls_port` wants ADMIN's password or a token()."""

    engine = "trino"
    stop_signal = signal.SIGKILL

    def install(self):
        self.prefix = Path(os.environ["TRINO_PREFIX"])
        self.home = self.prefix / "opt/trino-server"
        self._tls_port = Port()
        self.tls_port = self._tls_port.number
        self.folder.chmod(0o711)
        for name in ("staging", "plugin", "etc"):
            (self.folder / name).mkdir()
        self.staging = Postgresql(self.folder / "staging")
        for plugin in PLUGINS:
            (self.folder / "plugin" / plugin).symlink_to(self.home / "plugin" / plugin)
        self.certificate = make_certificate(self.folder)
        self._write_logins(self.folder / "etc")
        self._write_settings(self.folder / "etc")

    def _write_logins(self, etc):
        salt, self.token_key = secrets.token_bytes(16), secrets.token_bytes(32)
        digest = hashlib.pbkdf2_hmac("sha1", PASSWORD.encode(), salt, 1000, 64)
        (etc / "passwords").write_text(f"{ADMIN}:1000:{salt.hex()}:{digest.hex()}\n")
        (etc / "token.key").write_bytes(base64.b64encode(self.token_key))
        (etc / "rules.json").write_text(json.dumps(RULES))
        write_properties(etc / "password.properties",
                         {"password-authenticator.name": "file", "file.password-file": etc / "passwords"})
        write_properties(etc / "access.properties",
                         {"access-control.name": "file", "security.config-file": etc / "rules.json"})

    def _write_settings(self, etc):
        write_properties(etc / "config.properties", {
            "node.environment": "test", "node.bind-ip": "127.0.0.1", "node.internal-address": "127.0.0.1",
            "plugin.dir": self.folder / "plugin", "catalog.config-dir": etc / "catalog",
            "discovery.uri": f"http://127.0.0.1:{self.port}", "http-server.http.port": self.port,
            "http-server.log.enabled": "false", "web-ui.enabled": "false", "task.concurrency": 1,
            "query.max-history": 200, "query.min-expire-age": "20s", "access-control.config-files":
            etc / "access.properties", "internal-communication.shared-secret": secrets.token_hex(32),
            "http-server.https.enabled": "true", "http-server.https.port": self.tls_port,
            "http-server.https.keystore.path": self.folder / "server.pem",
            "http-server.authentication.type": "PASSWORD,JWT",
            "http-server.authentication.allow-insecure-over-http": "true",
            "http-server.authentication.jwt.key-file": etc / "token.key",
            "password-authenticator.config-files": etc / "password.properties"})
        write_properties(etc / "catalog/memory.properties", {"connector.name": "memory", "memory.splits-per-node": 1})
        write_properties(etc / "catalog/tpch.properties", {"connector.name": "tpch"})
        write_properties(etc / "catalog/staging.properties", {
            "connector.name": "postgresql", "connection-user": ADMIN, "connection-password": PASSWORD,
            "connection-url": f"jdbc:postgresql://127.0.0.1:{self.staging.port}/postgres",
            "decimal-mapping": "allow_overflow", "decimal-default-scale": 4, "decimal-rounding-mode": "HALF_UP"})

    def start(self):
        command = ["nice", self.prefix / "bin/java", *JAVA_OPTIONS, "-cp", f"{self.home}/lib/*",
                   f"-Dconfig={self.folder}/etc/config.properties", "io.trino.server.TrinoServer"]
        self.process = Process(command, self.folder / "log")
        self.process.wait_until(self._port.accepts)
        self.process.wait_until(lambda: "SERVER STARTED" in self.process.log.read_text())
        self.process.wait_until(lambda: "error" not in self._pages("tiny", "TABLE tpch.tiny.region")[-1])

    def close(self):
        super().close()
        self._tls_port.close()
        self.staging.close()

    def url(self, name, user=ADMIN):
        return f"trino://{user}@127.0.0.1:{self.port}/{name if '/' in name else 'memory/' + name}"

    def tls_url(self, login, options=""):
        return (f"trino://{login}@localhost:{self.tls_port}/tpch/tiny"
                f"?sslmode=verify-full&connect_timeout=60&sslrootcert={quote(str(self.certificate))}{options}")

    def token(self, user):
        def encoded(data):
            return base64.urlsafe_b64encode(data).rstrip(b"=")

        signed = b".".join(encoded(json.dumps(part).encode()) for part in ({"alg": "HS256"}, {"sub": user}))
        return (signed + b"." + encoded(hmac.digest(self.token_key, signed, "sha256"))).decode()

    def _pages(self, name, sql):
        headers = {"X-Trino-User": ADMIN, "X-Trino-Catalog": "memory", "X-Trino-Schema": name,
                   "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME"}
        client = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        pages, address, body = [], f"http://127.0.0.1:{self.port}/v1/statement", sql.encode()
        while address:
            with client.open(urllib.request.Request(address, body, headers)) as reply:
                pages.append(json.load(reply))
            address, body = pages[-1].get("nextUri"), None
        return pages

    def rows(self, name, query):
        pages = self._pages(name, query)
        assert "error" not in pages[-1], f"{query}\n{pages[-1]['error']['message']}"
        return [tuple(None if cell is None else str(cell) for cell in row)
                for page in pages for row in page.get("data", [])]

    def staged(self, name, script):
        return self.staging.rows("postgres", f"SET search_path = {name};\n{script}")

    def create(self, name):
        self.staged(name, f"CREATE SCHEMA {name}")
        self.rows("default", f"CREATE SCHEMA {name}")

    def run(self, name, script):
        self.staged(name, script)
        for table, kind in self.rows(name, "SELECT table_name, table_type FROM information_schema.tables"
                                           f" WHERE table_schema = '{name}'"):
            self.rows(name, f'DROP {kind.split()[-1]} "{table}"')
        for table, view in self.staged(name, """
                SELECT relname, pg_get_viewdef(oid) FROM pg_class
                WHERE relkind IN ('r', 'v') AND relnamespace = current_schema::regnamespace ORDER BY oid"""):
            self.rows(name, f'CREATE VIEW "{table}" AS {view.rstrip(";")}' if view else
                      f'CREATE TABLE "{table}" AS SELECT * FROM staging.{name}."{table}"')

    def source_settings(self, name, settings):
        notes = self.folder / f"{secrets.token_hex(4)}.md"
        notes.write_text(notes_with_keys(settings.get("schema_file"), self.staged(name, KEYS)))
        return {"refresh": 3600, "index_timeout": 120, "timeout": 120} | settings | {"schema_file": notes}

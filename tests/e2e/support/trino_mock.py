"""A stand-in for Trino's coordinator, for the tests that have no real one. It speaks the protocol, but not the SQL.

It describes a SQLite database as memory.shop, and answers the queries that sample it. A query that holds the key of a
script gets that script's replies, one for each request. Any other gets no rows.
"""

import contextlib
import itertools
import json
import re
import sqlite3
import ssl
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.processes import Port

ENDLESS = object()  # as a script's last reply: empty pages until the query is deleted
HANG_UP = object()


@dataclass
class Request:
    method: str
    path: str
    headers: object
    sql: str


def columns(*types):
    return [{"name": f"c{number}", "type": kind} for number, kind in enumerate(types)]


def page_of(rows, width):
    kinds = ({type(row[place]) for row in rows} for place in range(width))
    types = ["varchar" if str in kind else "double" if float in kind else "bigint" for kind in kinds]
    return {"columns": columns(*types), "data": rows}


def failure(name, message, kind="USER_ERROR"):
    return {"error": {"errorName": name, "errorType": kind, "message": message}}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def send(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json" if status == 200 else "text/plain")
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    def handle_request(self):
        mock, number = self.server, self.path.rpartition("/")[2]
        if self.path == "/v1/info":
            mock.requests.append(Request(self.command, self.path, self.headers, ""))
            return self.send(200, "{}")
        if self.path == "/v1/query":
            return self.send(200, json.dumps([
                {"queryId": number, "query": sql, "state": "RUNNING" if replies and not deleted.is_set() else "FAILED"}
                for number, (sql, replies, deleted) in list(mock.queries.items())]))
        if self.command == "POST":
            number, sql = str(next(mock.numbers)), self.rfile.read(int(self.headers["Content-Length"])).decode()
            mock.queries[number] = sql, mock.replies_to(sql, self.headers), threading.Event()
        sql, replies, deleted = mock.queries[number]
        mock.requests.append(Request(self.command, self.path, self.headers, sql))
        if self.command == "DELETE":
            deleted.set()
            return self.send(204, "")
        if replies[0] is ENDLESS:
            deleted.wait(1)  # as the real one holds a request
        reply = {} if replies[0] is ENDLESS else replies.pop(0)
        if reply is HANG_UP:
            self.close_connection = True
        elif isinstance(reply, tuple):
            self.send(*reply)
        else:
            # A server behind a proxy gives an address that only the proxy can reach.
            more = {"nextUri": f"{mock.elsewhere}/v1/statement/executing/{number}"} if replies else {}
            self.send(200, json.dumps({"id": number, **more, **reply}))

    do_GET = do_POST = do_DELETE = handle_request


class MockTrino(ThreadingHTTPServer):
    """`scripts` maps a word to replies, or to a function of the headers that gives them. A reply is a page's members,
    (status, text), HANG_UP or ENDLESS."""

    def __init__(self, database, identity=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if identity:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(identity)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.path, self.port = database.server.path(database.name), self.server_address[1]
        self._closed = Port()
        self.elsewhere = f"http://127.0.0.1:{self._closed.number}"
        self.scripts, self.queries, self.requests, self.numbers = {}, {}, [], itertools.count()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self._closed.close()

    def handle_error(self, *_):
        """Clients hang up on purpose, and try TLS where there is none."""

    def url(self, login="reader"):
        return f"trino://{login}@127.0.0.1:{self.port}/memory/shop?sslmode=disable"

    def requests_of(self, word):
        return [request for request in self.requests if word in request.sql]

    def read(self, sql):
        with contextlib.closing(sqlite3.connect(self.path)) as connection:
            cursor = connection.execute(sql)
            return page_of(cursor.fetchall(), len(cursor.description))

    def keys(self):
        """(table, column, role), as Trino.source_settings() states them."""
        return self.read("""
            SELECT t.name, c.name, 'primary key' FROM sqlite_schema t, pragma_table_info(t.name) c WHERE pk UNION ALL
            SELECT t.name, c.name, 'required' FROM sqlite_schema t, pragma_table_info(t.name) c
            WHERE pk OR "notnull" UNION ALL
            SELECT t.name, "from", 'references ' || "table" || '.' || "to"
            FROM sqlite_schema t, pragma_foreign_key_list(t.name)""")["data"]

    def replies_to(self, sql, headers):
        for word, replies in self.scripts.items():
            if word in sql:
                return list(replies(headers) if callable(replies) else replies)
        if "version()" in sql:
            return [page_of([["Trino 434", 0]], 2)]
        if "metadata.catalogs" in sql:
            return [page_of([["memory", "memory"]], 2)]
        if "information_schema.tables" in sql:
            overlap = "'any'" if "'any'" in sql else "NULL"
            return [self.read(f"SELECT 'memory.shop', name, 0, 'table', NULL, NULL, {overlap} FROM sqlite_schema"
                              " WHERE type = 'table' ORDER BY 2")]
        if "information_schema.columns" in sql:
            return [self.read("SELECT 'memory.shop', t.name, c.name, lower(c.type), lower(c.type), 1, NULL"
                              " FROM sqlite_schema t, pragma_table_info(t.name) c ORDER BY 2, cid")]
        if re.search(r"\*/ SELECT .*\nFROM +memory\.shop\.\w+ *\nLIMIT \d+$", sql):
            return [self.read(sql.replace("memory.shop.", ""))]
        return [page_of([], 4)]

"""An HTTP client for Rowsay's routes."""

import contextlib
import functools
import http.client
import json
from urllib.parse import urlencode

from support.processes import PATIENCE


def parse_json(text):
    def refuse(word):
        raise AssertionError(f"{word} is not JSON")

    return json.loads(text, parse_constant=refuse)


class Reply:
    """`status`, `headers`, `body` (bytes), `text` and `json`; reply["key"] is reply.json["key"]."""

    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()

    @property
    def text(self):
        return self.body.decode()

    @functools.cached_property
    def json(self):
        return parse_json(self.text)

    def __getitem__(self, key):
        assert key in self.json, f"no {key!r} in {self}"
        return self.json[key]

    def __repr__(self):
        return f"<{self.status} {self.body[:2000].decode(errors='replace')}>"


class Stream:
    """Yields (event, parsed data) as each arrives. close() hangs up."""

    def __init__(self, connection):
        self._connection, self._response = connection, connection.getresponse()
        self.status, self.headers = self._response.status, self._response.headers

    def __iter__(self):
        event, data = "message", []
        while line := self._response.readline().decode():
            name, _, value = line.rstrip("\r\n").partition(":")
            if name == "event":
                event = value.strip()
            elif name == "data":
                data.append(value)
            elif data and not line.strip():
                yield event, parse_json("\n".join(data))
                event, data = "message", []

    def close(self):
        self._response.close()
        self._connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class Client:
    """Routes are relative to the prefix. Redirects are not followed."""

    timeout = PATIENCE

    def __init__(self, port, prefix):
        self.port, self.prefix = port, prefix
        self.url = f"http://127.0.0.1:{port}{prefix}"

    def send(self, method, route, body=None, headers=None):
        """Returns the connection with the reply unread. Bytes go as they are, all else as JSON."""
        if body is not None:
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            headers = {"Content-Type": "application/json", **(headers or {})}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=self.timeout)
        connection.request(method, self.prefix + route, body, headers or {})
        return connection

    def request(self, method, route, body=None, headers=None):
        with contextlib.closing(self.send(method, route, body, headers)) as connection:
            return Reply(connection.getresponse())

    def get(self, route, headers=None):
        return self.request("GET", route, None, headers)

    def post(self, route, body, headers=None):
        return self.request("POST", route, body, headers)

    def post_form(self, route, fields, headers=None):
        return self.post(route, urlencode(fields).encode(),
                         {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})})

    def ask(self, question, headers=None, **fields):
        return self.post("/api/v1/ask", {"question": question, **fields}, headers)

    def execute(self, source, sql, headers=None):
        return self.post("/api/v1/sql/execute", {"source": source, "sql": sql}, headers)

    def stream(self, question, route="/api/v1/ask", headers=None, **fields):
        return Stream(self.send("POST", route, {"question": question, **fields},
                                {"Accept": "text/event-stream", **(headers or {})}))

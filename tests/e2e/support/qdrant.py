"""Qdrant's REST API on loopback, before a plain stand-in or before the official client's local mode."""

import json
import math
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.outside import SCRIPTS, program
from support.processes import environment

KEY = "key-of-qdrant"


def cosine(a, b):
    return sum(x * y for x, y in zip(a, b)) / (math.hypot(*a) * math.hypot(*b))


class StandIn:
    """`handle` gives the status, and the result or the reason."""

    def __init__(self):
        self.collections = {}

    def handle(self, operation, name, body):
        if operation == "PUT ":
            self.collections[name] = {}
            return 200, True
        if name not in self.collections:
            return 404, f"Collection `{name}` doesn't exist!"
        points = self.collections[name]
        among = body["filter"]["must"][0]["has_id"] if "filter" in body else body.get("ids", sorted(points))
        found = [id for id in among if id in points and id >= (body.get("offset") or "")]
        if operation == "DELETE ":
            del self.collections[name]
        elif operation == "PUT /points":
            points.update((point["id"], point["vector"]) for point in body["points"])
        elif operation == "POST /points/delete":
            self.collections[name] = {id: points[id] for id in points.keys() - set(body["points"])}
        elif operation == "POST /points/count":
            return 200, {"count": len(found)}
        elif operation == "POST /points":
            return 200, [{"id": id} for id in found]
        elif operation == "POST /points/scroll":
            return 200, {"points": [{"id": id} for id in found[:body["limit"]]],
                         "next_page_offset": next(iter(found[body["limit"]:]), None)}
        elif operation == "POST /points/query":
            scored = [{"id": id, "score": cosine(points[id], body["query"])} for id in found]
            return 200, {"points": sorted(scored, key=lambda point: -point["score"])[:body["limit"]]}
        return 200, {"status": "completed"}

    def close(self):
        pass


class LocalMode:
    def __init__(self):
        self.process = subprocess.Popen([program("python"), SCRIPTS / "qdrant_local.py"], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, env=environment(), encoding="utf-8")

    def handle(self, *request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def close(self):
        self.process.communicate()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        name, path = re.fullmatch(r"/collections/([\w-]+)([/\w]*)(?:\?wait=true)?", self.path).groups()
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, result = (self.server.handle(f"{self.command} {path}", name, body) if self.headers["api-key"] == KEY
                          else (401, "Invalid API key"))
        reply = json.dumps({"result": result, "status": "ok"} if status == 200 else {"status": {"error": result}})
        self.send_response(status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply.encode())

    do_PUT = do_POST


class Qdrant(ThreadingHTTPServer):
    """`requests` has each operation, collection and body. An operation in `failing` gets a 500."""

    def __init__(self, backend):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.backend, self.requests, self.failing, self._lock = backend, [], set(), threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle(self, operation, name, body):
        with self._lock:
            self.requests.append((operation, name, body))
            return (500, "Out of disk") if operation in self.failing else self.backend.handle(operation, name, body)

    def bodies(self, operation):
        return [body for sent, _, body in self.requests if sent == operation]

    def close(self):
        self.shutdown()
        self.server_close()
        self.backend.close()

"""A scripted model that speaks OpenAI's protocol."""

import json
import re
import select
import sys
import threading
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DIMENSIONS = 64


@dataclass
class Text:
    """A reply. A plain string stands for Text(string)."""

    text: str
    finish: str = "stop"
    usage: dict = field(default_factory=dict)


@dataclass
class Fail:
    status: int = 500
    headers: dict = field(default_factory=dict)
    message: str = "scripted failure"


@dataclass
class Hang:
    """Sends nothing until model.release(), and then the reply `then`."""

    then: object = ""


@dataclass
class Call:
    path: str
    headers: object
    body: dict
    abandoned: bool = False  # Rowsay hung up during a Hang

    @property
    def step(self):
        return self.headers["X-Rowsay-Step"]

    @property
    def model(self):
        return self.body.get("model")

    @property
    def texts(self):
        """The messages' contents, or the texts to embed."""
        if "messages" in self.body:
            return [message["content"] for message in self.body["messages"]]
        return self.body["input"] if isinstance(self.body["input"], list) else [self.body["input"]]

    @property
    def prompt(self):
        return "\n".join(self.texts)


def word_vector(text):
    """Texts that share words come out close."""
    vector = [0.0] * DIMENSIONS
    for word in re.findall(r"\w+", text.lower()):
        vector[zlib.crc32(word.encode()) % DIMENSIONS] += 1
    return vector


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.listings.append(self.path)
        self.send_json(200, {"object": "list", "data": self.server.offers})

    def do_POST(self):
        call = Call(self.path, self.headers, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        reply = self.server.reply_to(call)
        if isinstance(reply, Hang):
            if not self.wait_for_release():
                call.abandoned = self.close_connection = True
                return
            reply = reply.then
        if isinstance(reply, Fail):
            self.send_json(reply.status, {"error": {"message": reply.message, "type": "server_error"}}, reply.headers)
        elif call.path.endswith("/embeddings"):
            data = [{"index": index, "embedding": self.server.embed(text)} for index, text in enumerate(call.texts)]
            self.send_json(200, {"data": data, "usage": {"prompt_tokens": len(call.prompt) // 4}})
        else:
            self.send_text(call, Text(reply) if isinstance(reply, str) else reply)

    def wait_for_release(self):
        """False if the client leaves first."""
        hangup = select.poll()
        hangup.register(self.connection, select.POLLRDHUP)
        while not self.released.wait(0.02):
            if hangup.poll(0):
                return False
        return True

    def parse_request(self):
        self.released = self.server.released  # reset() replaces it, and this call belongs to the old one
        return super().parse_request()

    def send_text(self, call, reply):
        usage = {"prompt_tokens": len(call.prompt) // 4, "completion_tokens": len(reply.text) // 4, **reply.usage}
        if not call.body.get("stream"):
            message = {"role": "assistant", "content": reply.text}
            choice = {"index": 0, "message": message, "finish_reason": reply.finish}
            return self.send_json(200, {"choices": [choice], "usage": usage})
        choices = [{"index": 0, "delta": {"content": word}} for word in re.findall(r"\s*\S+|\s+", reply.text)]
        choices.append({"index": 0, "delta": {}, "finish_reason": reply.finish})
        chunks = [*({"choices": [choice]} for choice in choices), {"choices": [], "usage": usage}]
        events = "".join(f"data: {data}\n\n" for data in [*map(json.dumps, chunks), "[DONE]"])
        self.send(200, events.encode(), {"Content-Type": "text/event-stream"})

    def send_json(self, status, value, headers=None):
        self.send(status, json.dumps(value).encode(), {"Content-Type": "application/json", **(headers or {})})

    def send(self, status, body, headers):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)


class Model(ThreadingHTTPServer):
    """A step with no script gets an empty reply, and embeddings come from `embed(text)`. It lists `offers`."""

    request_queue_size = 1024

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self._lock = threading.Lock()
        self.released = threading.Event()
        self.reset()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def settings(self, name="scripted", **more):
        """The settings' section for a model of this name. Calls tell names apart by `call.model`."""
        return {f"model {name}": {"provider": "openai", "url": self.url, "name": name, **more}}

    def on(self, step, *replies):
        """Answers the step's calls with `replies` in turn, then with the last again and again.

        Each is a string, a Text, a Fail, a Hang, or a function from the Call to one of these.
        """
        self._scripts[step] = list(replies)

    def says(self, *replies):
        """One script for the two steps that write SQL."""
        self._scripts["generate"] = self._scripts["repair"] = list(replies)

    def calls_of(self, step):
        return [call for call in self.calls if call.step == step]

    def release(self):
        """Ends every Hang, now and for the rest of the test."""
        self.released.set()

    def reset(self):
        self.release()
        self.released, self.calls, self.embed, self._scripts = threading.Event(), [], word_vector, {}
        self.offers, self.listings = [], []

    def reply_to(self, call):
        with self._lock:
            self.calls.append(call)
            script = self._scripts.get(call.step, [""])
            reply = script.pop(0) if len(script) > 1 else script[0]
        return reply(call) if callable(reply) else reply

    def handle_error(self, *arguments):
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(*arguments)

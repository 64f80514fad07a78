"""The model client in the running product: each provider's protocol, retries, the breaker, leaving and secrecy."""

import contextlib
import json
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.model import Fail, Hang, Text
from support.processes import output_of, wait_for

SETUP = "CREATE TABLE bikes (id INTEGER PRIMARY KEY); INSERT INTO bikes VALUES (1), (2);"
QUESTION = "How many bikes are there?"
PIECES = ["SELECT COUNT(*) AS vélos FROM bikes", " WHERE id > 0"]  # the first alone is a valid query too
SQL = "".join(PIECES)
KEY = "key-5f2c9d41e7b8a360"
TOKENS_IN, TOKENS_OUT = 321, 17


def events(*values):
    return [f"data: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}\r\n\r\n"
            for value in values]


def roles(body):
    return [message["role"] for message in body["messages"]]


def openai_stream():
    deltas = [{"role": "assistant", "reasoning_content": "SELECT 0"}, *({"content": piece} for piece in PIECES)]
    return events(*({"choices": [{"index": 0, "delta": delta}]} for delta in deltas),
                  {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]},
                  {"choices": [], "usage": {"prompt_tokens": TOKENS_IN, "completion_tokens": TOKENS_OUT}}, "[DONE]")


def openai(path, headers, body):
    assert (path, headers["Authorization"]) == ("/chat/completions", f"Bearer {KEY}")
    assert set(body) == {"model", "messages", "stream", "stream_options", "temperature", "max_tokens"}
    assert roles(body) == ["system", "user"] and body["stream_options"] == {"include_usage": True}
    return [": ping\r\n\r\n", *openai_stream()]


def azure(path, headers, body):
    assert (path, headers["api-key"]) == ("/openai/v1/chat/completions", KEY)
    assert set(body) == {"model", "messages", "stream", "stream_options", "max_completion_tokens"}
    return [*events({"choices": [], "prompt_filter_results": []}), *openai_stream()]


def anthropic(path, headers, body):
    assert (path, headers["x-api-key"], headers["anthropic-version"]) == ("/v1/messages", KEY, "2023-06-01")
    assert set(body) == {"model", "system", "messages", "stream", "temperature", "max_tokens"}
    assert roles(body) == ["user"] and body["system"][-1]["cache_control"] == {"type": "ephemeral"}
    deltas = [{"type": "thinking_delta", "thinking": "SELECT 0"},
              *({"type": "text_delta", "text": piece} for piece in PIECES)]
    usage = {"input_tokens": 21, "cache_read_input_tokens": TOKENS_IN - 21, "output_tokens": 1}
    stream = [{"type": "message_start", "message": {"content": [], "usage": usage}}, {"type": "ping"},
              *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
              {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": TOKENS_OUT}},
              {"type": "message_stop"}]
    return [f"event: {event['type']}\n{events(event)[0]}" for event in stream]


def ollama(path, headers, body):
    assert path == "/api/chat" and roles(body) == ["system", "user"]
    assert set(body) == {"model", "messages", "stream", "options", "truncate", "shift"}
    assert body["truncate"] is False and body["shift"] is False
    assert body["options"] == {"num_ctx": 4096, "num_predict": 1024, "temperature": body["options"]["temperature"]}
    messages = [{"content": "", "thinking": "SELECT 0"}, *({"content": piece} for piece in PIECES)]
    lines = [*({"message": message, "done": False} for message in messages),
             {"done": True, "done_reason": "stop", "prompt_eval_count": TOKENS_IN, "eval_count": TOKENS_OUT}]
    return [json.dumps(line, ensure_ascii=False) + "\n" for line in lines]


PROVIDERS = {protocol.__name__: protocol for protocol in (openai, azure, anthropic, ollama)}


class StrictHandler(BaseHTTPRequestHandler):
    """Takes only what the provider would, and streams in chunks that split lines and characters."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append(self.headers)
        assert self.headers["Content-Type"] == "application/json" and body["model"] == "tiny" and body["stream"]
        stream = "".join(self.server.protocol(self.path, self.headers, body))
        if self.server.breaks_off:
            stream = stream[:stream.rindex("\n", 0, stream.index(PIECES[1])) + 1]
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        data = stream.encode()
        chunks = [*(data[at:at + 1] for at in range(len(data))), b""]
        self.wfile.write(b"".join(b"%x\r\n%s\r\n" % (len(chunk), chunk) for chunk in chunks))


@contextlib.contextmanager
def strict_server(protocol, tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), StrictHandler) as server:
        server.protocol, server.calls, server.breaks_off = protocol, [], False
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def start(database, serve):
    depot = database("sqlite", SETUP)

    def start_with(url, env=None, **more):
        model = {"url": url, "name": "tiny", "api_key_env": "MODEL_KEY", "context_tokens": 4096, **more}
        return serve({**depot.settings("depot"), "pipeline": {"planner": "off"},
                      "model main": {key: value for key, value in model.items() if value is not None}},
                     env={"MODEL_KEY": KEY, **(env or {})}, index=True)

    return start_with


def ask(app):
    return app.ask(QUESTION, cache=False)


def assert_failed(reply, *words):
    assert (reply.status, reply["code"]) == (502, "model_error"), reply
    assert all(word in reply["detail"] for word in ('model "main"', *words)), reply


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_provider_is_understood_and_half_a_stream_is_not(start, provider):
    with strict_server(PROVIDERS[provider]) as server:
        app = start(server.url, provider=provider, retries=0, send_temperature=provider != "azure")
        answer = ask(app)
        assert (answer["sql"], answer["rows"]) == (SQL, [[2]])
        assert [(call["X-Rowsay-Run"], call["X-Rowsay-Step"]) for call in server.calls] == [(answer["id"], "generate")]
        assert [sum(stage[count] for stage in answer["trace"]) for count in ("tokens_in", "tokens_out")] == [
            TOKENS_IN, TOKENS_OUT]

        server.breaks_off = True
        assert_failed(ask(app), "broke off")


def test_https_needs_a_trusted_certificate(start, new_folder):
    certificate, key = (folder := new_folder()) / "certificate.pem", folder / "key.pem"
    output_of("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-keyout", key, "-out", certificate,
              "-subj", "/CN=model", "-addext", "subjectAltName=IP:127.0.0.1")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with strict_server(openai, tls) as server:
        assert_failed(ask(start(server.url)), "certificate")
        assert server.calls == []
        assert ask(start(server.url, env={"SSL_CERT_FILE": certificate}))["rows"] == [[2]]


def test_passing_failures_are_retried_and_others_are_not(start, model):
    app = start(model.url)
    model.says(Fail(429, {"Retry-After": 0.01}), Fail(503, {"retry-after-ms": 1}), SQL)
    assert ask(app)["rows"] == [[2]] and len(model.calls) == 3

    for failure, mend in ((Fail(401), "api_key_env"), (Fail(404), "check name"),
                          (Fail(429, {"Retry-After": 3600}), "rate limit")):
        model.reset()
        model.says(failure, SQL)
        assert_failed(ask(app), mend)
        assert len(model.calls) == 1


def test_a_cut_reply_is_not_run(start, model):
    model.says(Text(PIECES[0], finish="length"))
    reply = ask(start(model.url))
    assert not reply.json.get("rows") and "reply_tokens" in reply.text, reply


def test_a_rejected_field_is_left_out_from_then_on(start, model):
    app = start(model.url)
    model.says(lambda call: Fail(400, message="temperature is not supported") if "temperature" in call.body else SQL)
    assert ask(app)["rows"] == [[2]]
    assert app.command("ask", "Count the bikes").returncode == 0
    assert ["temperature" in call.body for call in model.calls] == [True, False, False]


def test_a_model_that_hangs_times_out(start, model):
    model.says(Hang())
    reply = ask(start(model.url, timeout=0.1))
    assert (reply.status, reply["code"]) == (504, "model_timeout"), reply


def test_the_breaker_spares_a_failing_model_until_it_recovers(start, model):
    app = start(model.url, retries=0)
    model.says(Fail(500))
    for _ in range(5):
        assert_failed(ask(app), "HTTP 500")
    wait_for(lambda: "last 5 calls failed" in app.command("ask", QUESTION).stderr, "another process to be spared")
    model.says(SQL)
    wait_for(lambda: ask(app).status == 200, "a probe")
    assert all(ask(app).status == 200 for _ in range(3))


def test_a_client_that_leaves_ends_its_call(start, model):
    app = start(model.url, timeout=3600)
    model.says(Hang())
    with contextlib.closing(app.send("POST", "/api/v1/ask", {"question": QUESTION})):
        call, = wait_for(lambda: model.calls, "the call")
    wait_for(lambda: call.abandoned, "Rowsay to hang up")
    assert len(model.calls) == 1


def test_identical_questions_share_one_call(start, model):
    app = start(model.url)
    model.says(Hang(then=SQL))
    with ThreadPoolExecutor(20) as pool:
        answers = [pool.submit(app.ask, QUESTION) for _ in range(20)]
        wait_for(lambda: model.calls, "the call")
        model.release()
    assert [answer.result()["rows"] for answer in answers] == [[[2]]] * 20
    assert len(model.calls) == 1


def test_no_secret_is_shown_even_if_the_server_echoes_it(start, model, closed_port):
    model.says(lambda call: Fail(403, message=f"denied: {call.headers['Authorization']} at {call.path}"))
    for address, cause in ((model.url.removeprefix("http://"), "denied"), (f"127.0.0.1:{closed_port}", "connect")):
        app = start(f"http://me:marmalade@{address}?token=gooseberry", retries=0)
        reply, command = ask(app), app.command("ask", QUESTION)
        assert_failed(reply, cause)
        shown = reply.text + app.log + command.stdout + command.stderr
        assert not [secret for secret in (KEY, "marmalade", "gooseberry") if secret in shown]


def test_the_usual_key_is_not_sent_to_another_server(start, model):
    model.says(SQL)
    assert ask(start(model.url, api_key_env=None, env={"OPENAI_API_KEY": KEY}))["rows"] == [[2]]
    assert KEY not in str(model.calls[0].headers)

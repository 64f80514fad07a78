"""An event stream is never silent for long, whatever it waits for."""

import contextlib
import json

import pytest

from support.model import Hang
from support.processes import wait_for

SQL = "SELECT COUNT(*) FROM customers"
BEAT = ": heartbeat\n\n"


@pytest.fixture(scope="module")
def app(shop, model, serve):
    return serve({**shop("sqlite").settings(), **model.settings(), "pipeline": {"planner": "off"},
                  "server": {"heartbeat": 0.05}}, index=True)


@contextlib.contextmanager
def stream(app, route, question):
    with contextlib.closing(app.send("POST", route, {"question": question}, {"Accept": "text/event-stream"})) as sent:
        reply = sent.getresponse()
        assert reply.headers["Content-Type"] == "text/event-stream"
        yield reply


def await_beats(reply):
    text = ""
    while not text.endswith(BEAT * 3):
        line = reply.readline().decode()
        assert line, f"the stream ended: {text}"
        text += line


def last_event(reply):
    name, data = reply.read().decode().replace(BEAT, "").split("\n\n")[-2].split("\n")
    return name.removeprefix("event: "), json.loads(data.removeprefix("data: "))


@pytest.mark.parametrize("route", ["/api/v1/ask", "/api/v1/reasoning/chat", "/"])
def test_a_stream_beats_while_the_model_is_silent(app, model, route):
    model.says(Hang(SQL))
    with stream(app, route, f"How many customers came by way of {route}?") as reply:
        wait_for(lambda: model.calls_of("generate"))
        await_beats(reply)
        model.release()
        assert last_event(reply)[0] == "answer"


def test_a_stream_beats_while_it_waits_for_the_same_question_of_another(app, model):
    model.says(Hang(SQL))
    with stream(app, "/api/v1/ask", "How many customers are there?") as first:
        wait_for(lambda: model.calls_of("generate"))
        with stream(app, "/api/v1/ask", "How many customers are there?") as second:
            await_beats(second)
            model.release()
            assert last_event(first)[1]["rows"] == last_event(second)[1]["rows"] == [[300]]


def test_a_page_takes_no_heartbeat_for_an_event(app, model, browser):
    model.says(Hang(SQL))
    page = browser()
    page.get(app.url + "/")
    page.find("#question").send_keys("How many customers are on the books?\n")
    wait_for(lambda: model.calls_of("generate"))
    with stream(app, "/api/v1/ask", "How many customers are known?") as other:
        await_beats(other)  # by now the page has had as many
    model.release()
    assert "300" in page.find(".answer .sentence").text

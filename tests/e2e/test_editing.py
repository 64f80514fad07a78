"""Turns that are made of a Query, with no words and no model."""

import json

import pytest

CHAT = "/api/v1/reasoning/chat"
COUNTRY = {"table": "customers", "column": "country"}
REVENUE = {"term": "revenue"}


@pytest.fixture(scope="module")
def app(shop, serve):
    return serve(shop("sqlite").settings(), index=True)


def test_a_posted_query_is_a_turn_that_can_be_followed_up(app):
    query = {"measures": [REVENUE], "filter": {"op": "=", "args": [COUNTRY, "Germany"]}}
    first = app.post(CHAT, {"source": "shop", "query": query, "view": "table"})
    assert (first["question"], first["read_as"]) == ("Revenue where country is “Germany”", None)
    assert first["view"] == "table"

    then = app.post(CHAT, {"conversation_id": first["conversation_id"], "question": "by category"})
    assert sum(row[1] for row in then["rows"]) == pytest.approx(first["rows"][0][0])
    assert "view" not in then.json

    posted = app.post_form("/", {"source": "shop", "query": json.dumps(query)})
    assert "Revenue where country is" in app.get(posted.headers["Location"].removeprefix(app.prefix)).text


@pytest.mark.parametrize("body, words", [
    ({"query": {"measures": [{"term": "luck"}]}}, "luck"),
    ({"query": {"measures": [REVENUE]}, "view": "globe"}, "kind of chart"),
    ({"query": {"measures": [REVENUE]}, "sql": "SELECT 1"}, "only one of"),
    ({"question": "revenue", "view": "table"}, "goes only with"),
])
def test_a_faulty_query_is_refused(app, body, words):
    reply = app.post(CHAT, body)
    assert reply.status == 400 and words in reply["detail"]

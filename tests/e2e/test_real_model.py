"""Questions on the Chinook music shop, answered by a real model behind llama.cpp's server.

Opt-in; docs/development.md gives the command. It prints how each question went.
"""

from collections import Counter

import pytest

from support.llama import file_named_by, llama_server

pytestmark = pytest.mark.real_model

CONTEXT_TOKENS = 4096
SECONDS = 290  # for one question; nginx waits 300

# A floor that shows the path works even with a very small model. It is no measure of accuracy.
LEAST_RIGHT = 3

QUESTIONS = {
    "How many tracks are there?": "SELECT COUNT(*) FROM Track",
    "List the names of all media types.": "SELECT Name FROM MediaType",
    "How many customers live in Canada?": "SELECT COUNT(*) FROM Customer WHERE Country = 'Canada'",
    "What is the largest invoice total?": "SELECT MAX(Total) FROM Invoice",
    "What are the last names of the employees who live in Lethbridge?":
        "SELECT LastName FROM Employee WHERE City = 'Lethbridge'",
    "What is the name of the longest track?": "SELECT Name FROM Track ORDER BY Milliseconds DESC LIMIT 1",
    "How many tracks have no composer?": "SELECT COUNT(*) FROM Track WHERE Composer IS NULL",
    "How many invoices were billed to each country?":
        "SELECT BillingCountry, COUNT(*) FROM Invoice GROUP BY BillingCountry",
    "What are the titles of the albums by Queen?":
        "SELECT Title FROM Album JOIN Artist USING (ArtistId) WHERE Name = 'Queen'",
    "How many tracks are in the Jazz genre?":
        "SELECT COUNT(*) FROM Track JOIN Genre USING (GenreId) WHERE Genre.Name = 'Jazz'",
    "Which artist has the most albums?":
        "SELECT Name FROM Artist JOIN Album USING (ArtistId) GROUP BY ArtistId ORDER BY COUNT(*) DESC LIMIT 1",
    "How many artists have no album?":
        "SELECT COUNT(*) FROM Artist WHERE ArtistId NOT IN (SELECT ArtistId FROM Album)",
}


@pytest.fixture
def llama_url(new_folder):
    with llama_server(new_folder(), "LLAMA_MODEL", "--parallel", "1", "--ctx-size", str(CONTEXT_TOKENS)) as url:
        yield url


def holds_the_answer(rows, right_rows):
    """In any order, and with any further columns."""
    columns = [Counter(map(str, column)) for column in zip(*rows)]
    cells = [set(map(str, row)) for row in rows]
    return (all(Counter(column) in columns for column in zip(*right_rows))
            and all(any(set(right) <= row for row in cells) for right in right_rows))


def test_chinook(llama_url, database, serve, capsys):
    chinook = database("sqlite", file_named_by("CHINOOK_SQL").read_text(encoding="utf-8-sig"))
    # One query and one more try for each question, as a CPU is slow.
    app = serve({**chinook.settings("chinook"), "pipeline": {"planner": "off", "max_calls": 2, "timeout": SECONDS},
                 "model real": {"url": llama_url, "name": "real", "reply_tokens": 160, "timeout": SECONDS}}, index=True)
    app.timeout = 2 * SECONDS
    assert f"context {CONTEXT_TOKENS} tokens (as its server says)" in app.command("check").stdout

    outcomes = Counter()
    for question, right_sql in QUESTIONS.items():
        answer = app.ask(question)
        assert answer.status == 200, answer
        outcome = answer["status"]
        if outcome == "answered":
            assert answer["origin"] == "model"
            outcome = "right" if holds_the_answer(answer["rows"], chinook.rows(right_sql)) else "wrong"
        outcomes[outcome] += 1
        with capsys.disabled():
            shown = " ".join((answer.json.get("sql") or answer["text"]).split())
            print(f"\n{outcome} ({answer.json.get('grade')}): {question}\n    {shown}", end="", flush=True)

    with capsys.disabled():
        print(f"\n{dict(outcomes)}")
    assert outcomes["right"] >= LEAST_RIGHT

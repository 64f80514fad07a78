"""Retrieval with a real embedding model, and in a real pgvector. Opt-in; docs/development.md gives the command."""

import contextlib
import os
from pathlib import Path

import pytest

from support.databases import Postgresql
from support.llama import llama_server
from support.model import DIMENSIONS, word_vector
from support.processes import wait_for

pytestmark = pytest.mark.real_model

NOTES = "## posts\n\n| Column | Role |\n|---|---|\n| body | searchable |\n| meaning | vector |\n"


def test_a_real_model_finds_passages_that_share_no_word(database, serve, new_folder):
    with llama_server(new_folder(), "LLAMA_EMBEDDING_MODEL", "--embeddings") as url:
        small = database("sqlite", """CREATE TABLE posts (id INTEGER PRIMARY KEY, body TEXT);
            INSERT INTO posts (body) VALUES ('It wakes the whole house, it is so loud.'),
            ('The box arrived a week late.'), ('Far too expensive for what it is.'),
            ('Water drips from the seal onto the counter.');""")
        notes = new_folder() / "app-schema.md"
        notes.write_text(NOTES.replace("| meaning | vector |\n", ""))
        app = serve({**small.settings("forum", schema_file=notes, embed=True, embedding_share="rows"),
                     "model embedder": {"url": url, "name": "embedder", "timeout": 200},
                     "pipeline": {"embedding_model": "embedder"}}, index=True)
        for topic, row in {"noise": 1, "slow shipping": 2, "the price": 3, "leaks": 4}.items():
            assert app.ask(f"What do posts say about {topic}?")["evidence"][0]["key"] == {"id": row}, topic


class Pgvector(Postgresql):
    def find_tools(self):
        tools = Path(os.environ.get("PGVECTOR_BIN", ""))
        assert (tools / "initdb").is_file(), "set PGVECTOR_BIN to the programs of a PostgreSQL that has pgvector"
        return tools


@pytest.fixture(scope="module")
def forum(new_folder):
    """3,000 posts on switches in Oslo crowd the three in Lima out of an approximate search."""
    posts = [("Oslo", f"switch model{number} batch{number % 53} lot{number % 47}") for number in range(3000)]
    posts += [("Lima", "my old switch sticks when it is cold"), ("Lima", "bright light"), ("Lima", "short cable")]
    values = ", ".join(f"('{city}', '{body}', '{word_vector(body)}')" for city, body in posts)
    with contextlib.closing(Pgvector(new_folder())) as server:
        yield server.new_database(f"""CREATE EXTENSION vector;
            CREATE TABLE posts (id serial PRIMARY KEY, city text, body text, meaning vector({DIMENSIONS}));
            INSERT INTO posts (city, body, meaning) VALUES {values}, ('Lima', 'a new switch', NULL);
            CREATE INDEX nearest ON posts USING hnsw (meaning vector_cosine_ops); ANALYZE;""")


@pytest.fixture(scope="module")
def app(forum, model, serve, new_folder):
    notes = new_folder() / "app-schema.md"
    notes.write_text(NOTES)
    return serve({**forum.settings("forum", schema_file=notes), **model.settings("embedder"),
                  "pipeline": {"embedding_model": "embedder"}}, index=True)


@pytest.mark.parametrize("question", ["What do posts say about lot7?", "What do posts from Oslo say about lot7?"])
def test_pgvector_ranks_through_its_index(app, forum, model, question):
    def scans():
        forum.run("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"  # a session reports its counts as it ends
                  " WHERE datname = current_database() AND pid <> pg_backend_pid()")
        return int(forum.value("SELECT idx_scan FROM pg_stat_user_indexes WHERE indexrelname = 'nearest'"))

    before = scans()
    answer = app.ask(question)
    assert "Had the database find" in answer["plan"][0] and "lot7" in answer["evidence"][0]["text"]
    assert all(call.texts in (["lot7"], [question]) for call in model.calls)
    wait_for(lambda: scans() > before)


def test_pgvector_loses_no_filtered_row_to_its_index_or_to_a_missing_vector(app):
    answer = app.ask("What do posts from Lima say about the switch?")
    found = [passage["text"] for passage in answer["evidence"]]
    assert found[0] == "my old switch sticks when it is cold" and "a new switch" in found and len(found) == 4
    assert "no vector" in answer["notes"][0]


def test_words_rank_when_the_vectors_are_of_another_model(app, model):
    model.embed = lambda text: [1.0, 0.0]
    answer = app.ask("What do posts from Lima say about the cable?")
    assert [passage["text"] for passage in answer["evidence"]] == ["short cable"]
    assert "dimensions" in answer["notes"][0]

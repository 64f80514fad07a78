"""Passages' vectors in Qdrant: on a stand-in, and with scripts/test --outside on the official client's local mode."""

import contextlib
import json

import pytest

from support.processes import wait_for
from support.qdrant import KEY, LocalMode, Qdrant, StandIn

FORUM = """CREATE TABLE gadgets (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE posts (id INTEGER PRIMARY KEY, gadget_id INTEGER REFERENCES gadgets (id), body TEXT);
INSERT INTO gadgets VALUES (1, 'torch'), (2, 'radio');
INSERT INTO posts VALUES (11, 1, 'Bright and light.'), (12, 1, 'The switch sticks.'), (13, 2, 'The switch hums.'),
  (14, 2, 'The switch sticks.');"""
STICKS, HUMS = "The switch sticks.", "The switch hums."
BUTTON = "What do posts say about the button?"
ROOT, ANA = {"X-Test-User": "root"}, {"X-Test-User": "ana"}


def texts(answer):
    return sorted(passage["text"] for passage in answer["evidence"])


def embedded(model):
    return [text for call in model.calls if call.path.endswith("/embeddings") for text in call.texts]


@pytest.fixture(scope="module", params=[StandIn, pytest.param(LocalMode, marks=pytest.mark.outside)])
def server(request):
    with contextlib.closing(Qdrant(request.param())) as qdrant:
        yield qdrant


@pytest.fixture
def qdrant(server, model):
    server.requests.clear()
    server.failing.clear()
    model.embed = lambda text: [1, 0.1] if "button" in text or "switch" in text else [0, 1]
    return server


@pytest.fixture
def forum(database):
    return database("sqlite", FORUM)


@pytest.fixture
def settings(qdrant, forum, model, new_folder):
    folder = new_folder()
    (folder / "app-schema.md").write_text("## posts\n- body: What was written (searchable)\n")
    (folder / "key").write_text(KEY + "\n")
    source = {"schema_file": folder / "app-schema.md", "cache_ttl": 0, "embed": True, "embedding_share": "rows",
              "qdrant_url": qdrant.url + "/", "qdrant_key_file": folder / "key", "qdrant_collection": folder.name}
    return lambda embedder="embedder", **more: {
        **forum.settings("forum", **{**source, **more}), **model.settings(embedder, retries=0),
        "pipeline": {"embedding_model": embedder}, "server": {"auth": "proxy", "workers": 1},
        "access forum torches": {"users": "ana", "rows.posts": "gadget_id = 1"}, "access forum all": {"users": "root"}}


def test_the_filter_and_the_rules_decide_what_is_ranked(qdrant, settings, forum, model, serve):
    app = serve(settings(), index=True)
    assert sorted(embedded(model)) == ["Bright and light.", HUMS, STICKS]
    assert not list(app.folder.rglob("*.vectors")) and "has 3 vectors" in app.command("check").stdout

    for user, question, found, compared in [(ROOT, BUTTON, [HUMS, STICKS], 3), (ANA, BUTTON, [STICKS], 2),
                                            (ROOT, "What do posts of the torch say about the button?", [STICKS], 2)]:
        answer = app.ask(question, user)
        assert (texts(answer), answer["notes"]) == (found, []) and "meaning and words" in answer["plan"][-2]
        assert len(qdrant.bodies("POST /points/query")[-1]["filter"]["must"][0]["has_id"]) == compared

    # Until the next indexing, a deleted row's point is there but not compared, and a new row has none.
    forum.run("DELETE FROM posts WHERE id = 13; INSERT INTO posts VALUES (15, 1, 'A loose switch.');")
    model.calls.clear()
    assert texts(app.ask(BUTTON, ROOT)) == ["A loose switch.", STICKS] and STICKS not in embedded(model)
    model.calls.clear()
    assert app.command("index").returncode == 0 and embedded(model) == ["A loose switch."]
    assert "has 3 vectors" in app.command("check").stdout

    assert {tuple(point) for body in qdrant.bodies("PUT /points") for point in body["points"]} == {("id", "vector")}
    assert not any(word in json.dumps(qdrant.requests) for word in ("switch", "button", "posts"))
    assert KEY not in app.log

    qdrant.failing.add("POST /points/query")
    answer = app.ask("What do posts say about brightness?", ROOT)
    assert texts(answer) == ["Bright and light."] and "words alone, because Qdrant answered 500" in answer["notes"][0]
    qdrant.failing.clear()

    name = qdrant.requests[-1][1]
    qdrant.handle("DELETE ", name, {})
    assert texts(app.ask(BUTTON, ROOT)) == ["A loose switch.", STICKS]
    assert app.command("ask", BUTTON).returncode == 0
    wait_for(lambda: qdrant.handle("POST /points/count", name, {"exact": True})[1] == {"count": 3})


def test_machines_share_a_collection_and_models_do_not(qdrant, settings, model, config, rowsay):
    assert rowsay("index", "--config", config(settings())).returncode == 0
    model.calls.clear()
    assert rowsay("index", "--config", config(settings())).returncode == 0 and embedded(model) == []
    assert rowsay("index", "--config", config(settings("another"))).returncode == 0 and len(embedded(model)) == 3
    assert len({name for _, name, _ in qdrant.requests}) == 2


def test_more_passages_than_one_request_names(qdrant, settings, forum, model, config, rowsay):
    forum.run("""WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 10200)
                 INSERT INTO posts SELECT i, 1, 'Post ' || i FROM n;
                 INSERT INTO posts VALUES (20000, 1, 'The last switch.');""")
    path = config(settings(index_rows=10, timeout=300))
    answer = json.loads(rowsay("ask", "--config", path, "--format", "json", BUTTON).stdout)
    assert (texts(answer), answer["notes"]) == (["The last switch.", HUMS, STICKS], [])
    assert len(qdrant.bodies("POST /points/query")) == 2

    forum.run("DELETE FROM posts WHERE id >= 100")
    assert rowsay("index", "--config", path).returncode == 0
    assert "has 3 vectors" in rowsay("check", "--config", path).stdout


def test_a_failure_names_its_cause_and_drops_no_vector(qdrant, settings, forum, config, rowsay, closed_port):
    def told(command, **more):
        done = rowsay(command, "--config", config(settings(**more)), env={"OTHER": "wrong"})
        return done.returncode, done.stdout + done.stderr

    assert "indexing will make the collection" in told("check")[1]
    for more, cause in [({"qdrant_key_file": None, "qdrant_key_env": "OTHER"}, "Qdrant refused the key"),
                        ({"qdrant_url": f"http://127.0.0.1:{closed_port}"}, "Qdrant cannot be reached"),
                        ({"qdrant_url": "127.0.0.1:6333"}, "qdrant_url must be a URL"),
                        ({"qdrant_url": None}, "need qdrant_url"), ({"embed": False}, "needs embed = true"),
                        ({"qdrant_collection": "a/b"}, "only letters")]:
        status, output = told("check", **more)
        assert status == 1 and cause in output

    assert told("index")[0] == 0
    forum.run("UPDATE posts SET body = 'Changed ' || id")
    qdrant.failing.add("PUT /points")
    status, output = told("index")
    assert status == 1 and "Out of disk" in output and "has 3 vectors" in told("check")[1]


def test_two_sources_cannot_share_a_collection(config, rowsay, model, closed_port):
    source = {"url": "sqlite:forum.db", "embed": True, "share": "rows", "qdrant_collection": "posts"}
    address = f"http://127.0.0.1:{closed_port}"
    done = rowsay("check", "--config", config({"source a": {**source, "qdrant_url": address + "/"},
                                               "source b": {**source, "qdrant_url": address}, **model.settings(),
                                               "pipeline": {"embedding_model": "scripted"}}))
    assert done.returncode != 0 and "has the same qdrant_collection" in done.stdout + done.stderr

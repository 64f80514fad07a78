"""What Rowsay knows of a source: app-schema.md, comments, hiding, a changing schema and drafts."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.model import Fail
from support.processes import wait_for

DEPOT = """
CREATE TABLE owners (id INTEGER PRIMARY KEY, name VARCHAR(40), pay VARCHAR(40));
CREATE TABLE bikes (id INTEGER PRIMARY KEY, owner_id INTEGER, colour VARCHAR(40), sold DATE);
CREATE TABLE audit_log (note VARCHAR(40));
INSERT INTO owners VALUES (1, 'Ana', 'hushed'), (2, 'Ben', 'hushed');
INSERT INTO bikes VALUES (1, 1, 'vermilion', '2024-01-02'), (2, 1, 'vermilion', '2024-01-03'),
                         (3, 2, 'vermilion', NULL), (4, 2, 'vermilion', NULL);
"""
HIDES_PAY = "## owners\n- pay: hidden\n"


@pytest.fixture
def notes(tmp_path):
    path = tmp_path / "app-schema.md"
    path.write_text(HIDES_PAY)
    return path


def by_name(items):
    return {item["name"]: item for item in items}


def registry(app):
    return app.get("/api/v1/sources/depot").json


def tables(app):
    return by_name(registry(app)["tables"])


def test_the_registry_merges_hides_and_follows_changes(engine, database, serve, notes):
    depot = database(engine, DEPOT)
    notes.write_text(HIDES_PAY + "## bikes\nFor sale. Also called: cycles\n## Terms\n- unsold: `sold IS NULL`")
    app = serve(depot.settings("depot", schema_file=notes, exclude="AUDIT*"), index=True)

    known = registry(app)
    assert [column["name"] for column in by_name(known["tables"])["owners"]["columns"]] == ["id", "name"]
    bikes = by_name(known["tables"])["bikes"]
    assert (bikes["description"], bikes["synonyms"]) == ("For sale.", ["cycles"])
    assert by_name(bikes["columns"])["colour"]["examples"] == ["vermilion"]
    assert by_name(bikes["columns"])["sold"]["roles"] == ["timestamp"]
    assert known["keys"] == [{"from": "bikes", "from_columns": ["owner_id"], "to": "owners", "to_columns": ["id"],
                              "origin": "inferred"}]
    assert known["terms"][0]["sql"] == "bikes.sold IS NULL"
    assert app.execute("depot", "SELECT * FROM owners ORDER BY id")["rows"] == [[1, "Ana"], [2, "Ben"]]
    for sql in ("SELECT pay FROM owners", "SELECT * FROM audit_log", "SELECT * FROM invented"):
        assert app.execute("depot", sql).status == 422

    depot.run("ALTER TABLE bikes RENAME TO cycles")
    assert app.execute("depot", "SELECT COUNT(*) FROM cycles")["rows"] == [[4]]
    assert all(set(tables(app)) == {"cycles", "owners"} for _ in range(8))


def test_comments_come_first_and_namesakes_are_hidden_too(database, serve, notes):
    depot = database("postgresql", DEPOT + """
        COMMENT ON TABLE bikes IS 'In stock. Also called: rides';
        CREATE SCHEMA old; CREATE TABLE old.owners (id INTEGER PRIMARY KEY, pay TEXT)""")
    notes.write_text(HIDES_PAY + "## public.bikes\nFor sale.\n## old.owners\nGone.")
    known = tables(serve(depot.settings("depot", schema_file=notes)))
    assert (known["bikes"]["description"], known["bikes"]["synonyms"]) == ("In stock. For sale.", ["rides"])
    assert (known["old.owners"]["description"], list(by_name(known["old.owners"]["columns"]))) == ("Gone.", ["id"])


def test_the_timer_and_an_edit_need_no_restart(database, serve, notes):
    depot = database("sqlite", DEPOT)
    app = serve(depot.settings("depot", schema_file=notes, refresh=0.1))
    assert "locks" not in tables(app)
    depot.run("CREATE TABLE locks (id INTEGER)")
    wait_for(lambda: "locks" in tables(app))
    notes.write_text(HIDES_PAY + "## locks (hidden)")
    wait_for(lambda: "locks" not in tables(app))


def test_a_source_that_hangs_blocks_no_other(database, serve):
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor(4) as pool:
        url = f"postgresql://reader@127.0.0.1:{silent.getsockname()[1]}/none"
        app = serve({**database("sqlite", DEPOT).settings("depot"), "source silent": {"url": url},
                     "server": {"workers": 1}})
        stuck = [pool.submit(app.execute, "silent", "SELECT 1") for _ in range(4)]
        assert app.execute("depot", "SELECT COUNT(*) FROM bikes")["rows"] == [[4]]
        silent.close()
        assert [reply.result()["code"] for reply in stuck] == ["source_error"] * 4


RECENT = {"sqlite": "sold > date('now', '-30 days') AND CAST(colour AS TEXT) = 'red'",
          "postgresql": "sold::timestamp AT TIME ZONE 'UTC' > now() - INTERVAL '30 days' "
                        "AND EXTRACT(YEAR FROM sold)::double precision > 2000",
          "mysql": "sold > CURRENT_DATE - INTERVAL 30 DAY AND TIMESTAMPDIFF(DAY, sold, NOW()) < 9"}


def test_check_validates_terms_and_examples_in_the_engine(engine, database, config, rowsay, notes):
    notes.write_text(f"## Terms\n- recent: `{RECENT[engine]}`\n"
                     "- odd: `round(owner_id, 1, 2, 3)`\n"
                     "## Examples\n### Which colours?\n```sql\nSELECT color FROM bikes\n```\n")
    result = rowsay("check", "--config", config(database(engine, DEPOT).settings("depot", schema_file=notes)))
    report = result.stdout + result.stderr
    assert re.findall(r"app-schema.md:(\d+)", report) == ["3", "5"]
    assert 'did you mean "colour"?' in report


def describe_all(call):
    names = re.findall(r"^(\S+) \(", call.texts[-1], re.MULTILINE)
    return "\n".join(f"- `{name}`: " + ("Hidden" if name == "bikes.id" else f"About | {name}") for name in names)


@pytest.mark.parametrize("share", ["schema", "values"])
def test_a_draft_is_described_in_batches_and_reads_back(share, database, model, config, rowsay, notes):
    depot = database("sqlite", DEPOT)
    model.on("draft", describe_all)
    depot.run("INSERT INTO bikes VALUES (5, 2, 'vermilion', NULL)")
    settings = config({**depot.settings("depot", schema_file=notes, share=share), **model.settings(reply_tokens=128)})
    draft = rowsay("schema", "draft", "--config", settings)

    assert (draft.returncode, draft.stderr) == (0, "")
    assert "| `owner_id` | About \\| bikes.owner_id | references owners.id |" in draft.stdout
    assert "| `pay` |  | hidden |" in draft.stdout
    assert "| `id` |  |  |" in draft.stdout
    sent = "".join(call.prompt for call in model.calls)
    assert len(model.calls) == 3
    assert ("vermilion" in sent) == (share == "values")
    assert "hushed" not in sent and "pay" not in sent

    notes.write_text(draft.stdout)
    assert rowsay("check", "--config", config(depot.settings("depot", schema_file=notes))).returncode == 0


@pytest.mark.parametrize("reply", ["I would rather not.", Fail(401)])
def test_a_draft_starts_the_named_file_and_never_overwrites(reply, database, model, config, rowsay, tmp_path):
    output = tmp_path / "new.md"
    model.on("draft", reply)
    settings = config({**database("sqlite", DEPOT).settings("depot", schema_file=output), **model.settings()})
    assert "new.md: No such file" in rowsay("schema", "draft", "--config", settings).stderr

    first = rowsay("schema", "draft", "--config", settings, "--output", output)
    assert first.returncode == 0 and "warning: no descriptions" in first.stderr
    assert "## `bikes`" in output.read_text()

    output.write_text("# Mine")
    second = rowsay("schema", "draft", "--config", settings, "--output", output)
    assert second.returncode == 1 and "overwrites nothing" in second.stderr
    assert (output.read_text(), len(model.calls)) == ("# Mine", 1)

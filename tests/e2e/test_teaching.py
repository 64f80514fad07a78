"""Records: each kind takes effect, is checked, can be undone, and widens nobody's rights."""

import html
import json
import re
import sqlite3
from contextlib import closing
from hashlib import sha256
from urllib.parse import urlencode

import pytest

from support.processes import wait_for

SCRIPT = """
CREATE TABLE stores (id INTEGER PRIMARY KEY, name VARCHAR(20));
CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(20), region VARCHAR(10), salary INTEGER,
    store_id INTEGER REFERENCES stores (id));
CREATE TABLE copies (id INTEGER PRIMARY KEY, store_id INTEGER REFERENCES stores (id));
CREATE TABLE rentals (id INTEGER PRIMARY KEY, customer_id INTEGER, copy_id INTEGER REFERENCES copies (id), st INTEGER,
    status VARCHAR(10), fee INTEGER, rented_on DATE, returned_on DATE, spare INTEGER);
CREATE TABLE notes (k INTEGER PRIMARY KEY, who INTEGER, ip VARCHAR(20), pinned BOOLEAN);
INSERT INTO stores VALUES (1, 'Harbour'), (2, 'Hill');
INSERT INTO customers VALUES (1, 'Ida', 'north', 50, 1), (2, 'Quentin', 'south', 70, 1);
INSERT INTO copies VALUES (1, 1), (2, 2);
INSERT INTO rentals VALUES (1, 1, 1, 1, 'paid', 1, '2024-01-30', '2024-02-02', 1),
    (2, 1, 2, 2, 'paid', 10, '2024-02-10', '2024-02-12', 1), (3, 2, 2, 2, 'paid', 100, '2024-02-27', '2024-03-01', 2),
    (4, 2, 2, 1, 'void', 1000, '2024-03-05', '2024-03-06', 2);
INSERT INTO notes VALUES (1, 1, 'a', TRUE), (2, 2, 'b', FALSE), (3, 2, 'c', FALSE);
"""
FILE = """# Films
Stores that rent out films.
## notes
- ip: hidden
## Terms
- **takings**: All fees. Also called: income. `SUM(rentals.fee)`
- **payroll**: `SUM(customers.salary)`
"""
SOURCES = ["kinds", "edits", "rights", "out", "back", "drift", "browser", "many"]


@pytest.fixture(scope="module")
def app(database, serve, new_folder):
    db, notes = database("sqlite", SCRIPT), new_folder() / "app-schema.md"
    notes.write_text(FILE)
    settings = {"server": {"auth": "proxy", "admins": "root", "curators": "cy, nora", "workers": 2}}
    for name in SOURCES:
        settings |= db.settings(name, schema_file=notes)
    drifting = database("sqlite", SCRIPT)
    app = serve({**settings, **drifting.settings("drift", refresh=0.1),
                 "access rights north": {"users": "nora", "hide": "customers.salary",
                                         "rows.customers": "region = 'north'"},
                 "access rights all": {"users": "*"}}, index=True)
    app.drifting = drifting
    return app


def by(user):
    return {"X-Test-User": user}


def teach(app, source, markdown, user="root", **more):
    return app.post(f"/api/v1/sources/{source}/knowledge", {"markdown": markdown, **more}, by(user))


def exact(*records):
    return "## Exact records\n```json\n" + "".join(json.dumps(record) + "\n" for record in records) + "```\n"


def term(name, sql):
    return f"## Terms\n- **{name}**: `{sql}`\n"


def ask(app, source, question, user="al"):
    return app.ask(question, by(user), source=source)


def figures(app, source, question, user="al"):
    answer = ask(app, source, question, user)
    assert answer["status"] == "answered", answer
    return sorted([row[-2], row[-1]] if len(row) > 1 else row for row in answer["rows"])


def page(app, source, path="", user="root", **query):
    return app.get(f"/sources/{source}/knowledge{path}?{urlencode(query)}", by(user))


def hidden_field(reply, name):
    return re.search(rf'name="{name}" value="(\w*)"', reply.text)[1]


def post(app, source, user="root", **fields):
    return app.post_form(f"/sources/{source}/knowledge/record", fields, by(user))


def save(app, source, user="root", **fields):
    previewed = post(app, source, user, action="preview", **fields)
    assert previewed.status == 200, re.findall('class="problem".*', previewed.text)
    return post(app, source, user, action="save", previewed=hidden_field(previewed, "previewed"), **fields)


def saved_id(reply):
    assert reply.status == 303
    return re.search(r"id=(\w+)", reply.headers["Location"])[1]


def export(app, source, user="root"):
    return app.get(f"/api/v1/sources/{source}/knowledge", by(user)).text


def test_a_join_path_decides_between_two_ways(app):
    assert teach(app, "kinds", exact({"kind": "join_path", "subject": "rentals to stores",
                                      "via": ["rentals.customer_id", "customers.store_id"]})).status == 201
    assert figures(app, "kinds", "takings by store") == [["Harbour", 1111]]
    assert teach(app, "kinds", "## Join paths\n| From | To | Via |\n|-|-|-|\n"
                               "| Rentals | stores | rentals.copy_id, copies.store_id |").status == 201
    assert figures(app, "kinds", "takings by store") == [["Harbour", 1], ["Hill", 1110]]
    assert figures(app, "kinds", "takings by store for customers in the north") == [["Harbour", 1], ["Hill", 10]]
    query = {"measures": [{"term": "takings"}],
             "dimensions": [{"table": "stores", "column": "name", "via": ["rentals.customer_id"]}]}
    assert app.post("/api/v1/query", {"source": "kinds", "query": query}, by("al"))["rows"] == [["Harbour", 1111]]


def test_a_measure_goes_by_its_own_time_also_inside_another(app):
    assert teach(app, "kinds",
                 "## Terms\n- **settled**: Dated by: rentals.returned_on. Format: currency EUR. `SUM(fee)`\n"
                 "- **backlog**: `takings - settled`").status == 201
    answer = ask(app, "kinds", "settled in February 2024")
    assert answer["rows"] == [[11]] and "returned on" in answer["explanation"] \
        and "EUR" in json.dumps(answer["display"])
    assert figures(app, "kinds", "backlog in February 2024") == [[99]]
    query = {"measures": [{"term": "settled"}], "time": {"table": "rentals", "column": "rented_on"},
             "period": answer["query"]["period"]}
    assert app.post("/api/v1/query", {"source": "kinds", "query": query}, by("al"))["rows"] == [[110]]


def test_keys_codes_synonyms_and_default_filters_take_effect(app):
    assert figures(app, "kinds", "takings") == [[1111]]
    reply = teach(app, "kinds", exact(
        {"kind": "key", "subject": "notes.who", "references": "customers"},
        {"kind": "table", "subject": "notes", "synonyms": ["memos"]},
        {"kind": "code", "subject": "rentals.st", "meanings": {"1": ["overdue", "late", "tardy"], "2": ["punctual"]}},
        {"kind": "code", "subject": "notes.pinned", "meanings": {"true": ["sticky"]}},
        {"kind": "default_filter", "subject": "rentals.status", "values": ["void"]},
        {"kind": "example", "subject": "What is the magic figure?", "sql": "SELECT MAX(fee) FROM rentals"}))
    assert reply.json == {"added": 6, "changed": 0, "unchanged": 0, "warnings": []}
    answer = ask(app, "kinds", "takings")
    assert answer["rows"] == [[111]] and "leaving out void rentals" in answer["explanation"]
    assert figures(app, "kinds", "takings of void rentals") == [[1000]]
    assert figures(app, "kinds", "takings of tardy rentals") == [[1]]
    assert figures(app, "kinds", "takings by st") == [["overdue", 1], ["punctual", 110]]
    assert figures(app, "kinds", "how many memos by region") == [["north", 1], ["south", 2]]
    assert figures(app, "kinds", "how many sticky memos") == [[1]]
    assert figures(app, "kinds", "What is the magic figure?") == [[1000]]


@pytest.mark.parametrize("markdown, cause", [
    (term("x", "SUM(rentals.fe)"), 'line 3: the term "x": rentals has no column "fe"; did you mean "fee"?'),
    (term("x", "nonsense(rentals.fee)"), "nonsense"),
    (term("x", "COUNT(notes.ip)"), "it names something hidden"),
    (term("x", "y + 1") + "- **y**: `x + 1`", "built from itself"),
    ("## rentals\n- fee: hidden", "teaching cannot hide"),
    ("## rentalz\n- fee: The price", 'line 2: there is no table "rentalz"'),
    (exact({"kind": "key", "subject": "notes.who", "references": "rentals.spare"}), "several rows have the same"),
    (exact({"kind": "key", "subject": "copies.store_id", "references": "notes.k"}), "the database declares"),
    (exact({"kind": "join_path", "subject": "rentals → stores", "via": ["rentals.copy_id"]}),
     "lead to copies, not to stores"),
    (exact({"kind": "code", "subject": "rentals.st", "meanings": {"A": ["open"]}}), "holds numbers"),
    (exact({"kind": "term", "subject": "x", "sql": "SUM(fee)", "time": "rentals.status"}), "holds no dates"),
    (exact({"kind": "term", "subject": "x", "sql": "SUM(fee)", "format": "furlongs"}), "furlongs"),
    (exact({"kind": "column", "subject": "notes.k", "hidden": False}),
     'line 4: this record is not used: it cannot have a field "hidden"'),
    (exact({"kind": "example", "subject": "Go", "sql": "DELETE FROM notes"}), 'the example "Go"'),
])
def test_what_does_not_fit_is_named_and_changes_nothing(app, markdown, cause):
    before = export(app, "edits")
    reply = teach(app, "edits", "# Another title\n" + markdown)
    assert reply.status == 400 and cause in reply["detail"], reply
    assert export(app, "edits") == before


def test_a_value_that_no_row_has_is_reported(app):
    reply = teach(app, "edits", term("settled rental", "rentals.status = 'Paid'"))
    assert reply["warnings"] == \
        ["line 2: the term \"settled rental\": no row has 'Paid' in rentals.status; did you mean 'paid'?"]


def test_a_record_wins_over_the_file_and_every_version_can_be_gone_back_to(app):
    fields = {"kind": "term", "subject": "Takings", "sql": "SUM(rentals.fee) * 2", "synonyms": "proceeds"}
    assert post(app, "edits", action="save", previewed="0", **fields).status == 200
    assert figures(app, "edits", "takings") == [[1111]]
    record = saved_id(save(app, "edits", "cy", **fields))
    assert all(figures(app, "edits", name) == [[2222]] for name in ("takings", "income", "proceeds"))
    shown = page(app, "edits", "/record", id=record).text
    assert "file says, on line 6" in shown and "the record wins" in shown and "Written by cy" in shown

    assert post(app, "edits", id=record, version=1, action="delete").status == 303
    assert figures(app, "edits", "takings") == [[1111]]
    assert post(app, "edits", id=record, version=2, restore=1).status == 303
    assert figures(app, "edits", "takings") == [[2222]]


def test_two_editors_do_not_overwrite_each_other(app):
    record = saved_id(save(app, "edits", kind="term", subject="top fee", sql="MAX(fee)"))
    mine = {"id": record, "version": 1, "subject": "top fee", "sql": "MAX(fee) + 1"}
    previewed = hidden_field(post(app, "edits", action="preview", **mine), "previewed")
    saved_id(save(app, "edits", "cy", **{**mine, "sql": "MAX(fee) + 2"}))
    refused = post(app, "edits", action="save", previewed=previewed, **mine)
    assert refused.status == 409 and "changed by cy" in refused.text and "MAX(fee) + 1" in refused.text
    assert post(app, "edits", kind="term", subject="Top Fee", sql="MAX(fee)", action="preview").status == 409
    assert teach(app, "edits", term("top fee", "MIN(fee)")).status == 409
    assert figures(app, "edits", "top fee") == [[1002]]


def test_an_import_keeps_edits_and_a_term_that_others_need_stays(app, tmp_path):
    def imported(sql, meaning):
        (tmp_path / "a.md").write_text(f"## Terms\n- **base**: {meaning}. `{sql}`\n- **twice**: `base * 2`\n")
        return app.command("knowledge", "import", "--source", "edits", tmp_path / "a.md").stdout

    assert "2 added" in imported("MIN(fee)", "Old")
    record = hidden_field(page(app, "edits", "/record", kind="term", subject="base"), "id")
    saved_id(save(app, "edits", "cy", id=record, version=1, subject="base", sql="MIN(fee)", description="Mine."))
    assert "its description stays as cy left it" in imported("MAX(fee)", "New")
    assert figures(app, "edits", "twice") == [[2000]] and "Mine." in export(app, "edits")
    refused = post(app, "edits", id=record, version=3, action="delete")
    assert refused.status == 400 and 'would break the term "twice"' in html.unescape(refused.text)


def suggest(app, source, key, name, origin="mined", **fields):
    with closing(sqlite3.connect(next(app.folder.rglob("store.db")))) as store, store:
        store.execute("INSERT INTO knowledge VALUES (?1, ?2, ?1, 'term', ?3, ?4, 'suggested', ?5,"
                      " 'in 14 queries', NULL, 1, NULL, 1)",
                      (key, source, name, json.dumps(fields), origin))


def test_a_suggestion_is_used_only_once_it_is_accepted(app):
    for name, sql in (("spread", "MAX(fee) - MIN(fee)"), ("noise", "SUM(spare)"), ("stale", "SUM(gone)")):
        suggest(app, "edits", name, name, sql=sql)

    def decide(**decision):
        return app.post_form("/sources/edits/knowledge/suggestions", decision, by("cy")).status

    assert page(app, "edits", tab="suggested").text.count("in 14 queries") == 3
    assert ">999<" in page(app, "edits", "/suggestion", id="spread").text
    assert ask(app, "edits", "spread")["status"] == "unanswered"
    assert [decide(dismiss="noise"), decide(accept="noise"), decide(accept="stale"),
            decide(accept="spread stale")] == [303, 409, 400, 303]
    assert figures(app, "edits", "spread") == [[999]] and ask(app, "edits", "noise")["status"] == "unanswered"
    assert page(app, "edits", tab="suggested").text.count("in 14 queries") == 1


def test_accepting_many_at_once_replaces_nothing_and_loses_nothing(app):
    assert teach(app, "many", term("peak", "MAX(fee)")).status == 201
    waiting = {"a": ("peak", {"sql": "MIN(fee)"}), "b": ("takings", {"sql": "MIN(fee)"}),
               "c": ("income", {"sql": "MIN(fee)"}),
               "d": ("dregs", {"sql": "MIN(fee)"}), "e": ("dregs", {"format": "no such format"}),
               "f": ("peak", {"synonyms": ["summit"]})}
    for key, (name, fields) in waiting.items():
        suggest(app, "many", key, name, **fields)

    def accept(ids):
        assert app.post_form("/sources/many/knowledge/suggestions", {"accept": ids}, by("cy")).status == 303
        return sorted(re.findall(r'name="dismiss" value="(\w)"', page(app, "many", tab="suggested").text))

    assert accept("a b c d e f") == [*"abcde"]
    assert [figures(app, "many", name) for name in ("summit", "takings", "income")] == [[[1000]], [[1111]], [[1111]]]
    assert accept("a") == [*"bcde"] and figures(app, "many", "peak") == [[1]]


def test_an_import_says_which_of_the_files_terms_it_overrules(app, tmp_path):
    metrics = [{"name": name, "expression": {"dialects": [{"dialect": "ANSI_SQL", "expression": "AVG(rentals.fee)"}]}}
               for name in ("payroll", "usual_fee")]
    (tmp_path / "a.json").write_text(json.dumps({"version": "0.1.1", "semantic_model": [
        {"name": "films", "datasets": [{"name": "rentals", "source": "rentals"}], "metrics": metrics}]}))
    done = app.command("knowledge", "import", "--source", "many", tmp_path / "a.json")
    assert re.findall(r'"(.*)": its SQL takes the place', done.stdout + done.stderr) == ["payroll"]


def test_a_named_filter_does_not_take_the_word_of_how_long(app):
    assert teach(app, "many", term("long rentals", "rentals.spare = 2")).status == 201
    assert figures(app, "many", "how long did it take on average from rented on to returned on") == [[2.25]]
    assert figures(app, "many", "how many rentals are long") == [[2]]


def test_what_comes_from_a_question_keeps_hidden_rows_hidden(app):
    """These pick a customer of the south by a name in lower case, by a key, and by a part of the name."""
    answer = app.post("/api/v1/reasoning/chat", {"question": "fees of quentin", "source": "rights",
                                                 "sql": "SELECT SUM(fee) FROM rentals WHERE customer_id = 2"},
                      by("root"))
    feedback = app.post("/api/v1/feedback", {"answer_id": answer["id"], "verdict": "right"}, by("root"))
    assert app.post(f"/api/v1/feedback/{feedback['id']}/approve", {}, by("root")).status == 200
    assert teach(app, "rights", exact(
        {"kind": "example", "subject": "our best regular", "sql": "SELECT id FROM customers WHERE name LIKE 'Quent%'"},
        {"kind": "example", "subject": "our second shop", "sql": "SELECT name FROM stores WHERE id = 2"})).status == 201
    suggest(app, "rights", "guess", "regulars", "fix", sql="customers.id IN (2, 4711)")

    def seen(user):
        routes = ["/api/v1/sources/rights", "/api/v1/sources/rights/knowledge", "/sources/rights/checks",
                  *(f"/sources/rights/knowledge?tab={tab}" for tab in ("used", "changes", "suggested"))]
        return set(re.findall("of quentin|best regular|4711|second shop",
                              "".join(app.get(route, by(user)).text for route in routes)))

    assert len(seen("cy")) == 4 and seen("nora") == {"second shop"}


def test_a_curator_holds_their_own_rights(app):
    assert teach(app, "rights", term("x", "SUM(fee)"), "al").status == page(app, "rights", user="al").status == 403
    assert teach(app, "rights",
                 term("wages", "AVG(customers.salary)") + "- **star**: `customers.name = 'Quentin'`").status == 201
    for user, column in (("nora", "customers.salary"), ("nora", "notes.ip"), ("cy", "notes.ip")):
        hidden, absent = (teach(app, "rights", term("x", f"MAX({name})"), user)["detail"]
                          for name in (column, column + "xqz"))
        assert hidden == absent.replace("xqz", "")
    unseen, absent = (teach(app, "rights", term("x", f"customers.name = '{name}'"), "nora", dry_run=True).text
                      for name in ("Quentin", "Quixote"))
    assert unseen == absent.replace("Quixote", "Quentin") and "no row that you may see" in unseen
    assert teach(app, "rights", term("x", "wages * 2"), "nora")["detail"] == \
        teach(app, "rights", term("x", "wugez * 2"), "nora")["detail"].replace("wugez", "wages")
    for name in ("wages", "payroll"):
        assert teach(app, "rights", term(name, "SUM(fee)"), "nora", overwrite=True).status == 400

    wages = hidden_field(page(app, "rights", "/record", subject="wages"), "id")
    assert page(app, "rights", "/record", "nora", id=wages).status == 404
    assert post(app, "rights", "nora", id=wages, version=1, action="delete").status == 404
    seen = "".join([export(app, "rights", "nora"),
                    *(page(app, "rights", "", "nora", tab=tab).text for tab in ("used", "changes")),
                    page(app, "rights", "/record", "nora", kind="table", subject="customers",
                         description="Buyers").text])
    assert "Ida" in seen and not re.search("salary|wages|payroll|Quentin", seen)


def test_a_taught_key_does_not_free_rows_from_a_filter(app):
    assert teach(app, "rights", exact({"kind": "key", "subject": "rentals.customer_id", "references": "stores.id"}),
                 "nora").status == 201
    assert app.execute("rights", "SELECT SUM(fee) FROM rentals", by("nora"))["rows"] == [[11]]


def test_a_preview_shows_no_code_that_is_withheld(app):
    assert teach(app, "rights", exact({"kind": "code", "subject": "customers.name",
                                       "meanings": {"Quentin": ["the spy"]}})).status == 201
    shown = page(app, "rights", "/record", "nora", kind="default_filter", subject="customers.name", values="Ida").text
    assert "previewed" in shown and not re.search("Quentin|spy", shown)


def test_a_taught_key_does_not_keep_a_credential_from_being_found(app):
    app.drifting.run("CREATE TABLE grants (id INTEGER PRIMARY KEY, pattern TEXT)")
    key = exact({"kind": "key", "subject": "grants.pattern", "references": "stores.name"})
    wait_for(lambda: teach(app, "drift", key).status == 201)
    app.drifting.run("".join(f"INSERT INTO grants VALUES ({n}, '{sha256(bytes([n])).hexdigest()}');" for n in range(9)))
    assert [column["name"] for column in app.execute("drift", "SELECT * FROM grants", by("al"))["columns"]] == ["id"]


AWKWARD = ["Hidden.", "a | b \\| `c` *d* _e_ <b> &amp; [x](y)", "Also called: nothing, really", "# 1. - not a list",
           "Role: label",
           "naïve “日本” -- x --> y", "Format: hours", "SELECT 1", "plain words", "Two sentences. Both plain."]


def test_an_export_imports_again_unchanged(app, tmp_path):
    columns = ["id", "customer_id", "copy_id", "st", "status", "fee", "rented_on", "returned_on", "spare"]
    records = [{"kind": "term", "subject": f"t{number} {text}", "description": text, "synonyms": [text + "!", "a, b"],
                "sql": "SUM(CASE WHEN rentals.status <> 'a|`b`  \u00a0\\'\n  THEN fee END)"}
               for number, text in enumerate(AWKWARD)]
    records += [{"kind": "column", "subject": f"rentals.{column}", "description": text}
                for column, text in zip(columns, AWKWARD)]
    records += [{"kind": "example", "subject": text, "sql": "SELECT fee -- ```\nFROM rentals"} for text in AWKWARD[:3]]
    records += [{"kind": "term", "subject": "net", "description": "After tax", "synonyms": ["gain"],
                 "sql": "SUM(fee)\n  * 0.8",
                 "format": "currency EUR", "time": "rentals.returned_on"},
                {"kind": "table", "subject": "stores", "description": "Hidden."},
                {"kind": "code", "subject": "rentals.status",
                 "meanings": {"void": ["hidden", "a, b"], "paid": ["x|y"]}},
                {"kind": "default_filter", "subject": "rentals.status", "values": ["paid", " x "], "only": True},
                {"kind": "key", "subject": "notes.who", "references": "customers.id"},
                {"kind": "column", "subject": "notes.who", "label": True, "synonyms": ["author"]},
                {"kind": "join_path", "subject": "rentals → stores", "via": ["rentals.copy_id", "copies.store_id"]}]
    reply = teach(app, "out", exact(*records))
    assert reply.status == 201, reply
    text = app.command("knowledge", "export", "--source", "out").stdout
    assert "- **net**: Also called: gain. Format: currency EUR. Dated by: rentals.returned_on. After tax\n" in text
    assert "| `ip` | | hidden |" in text and "| `rentals` | `stores` |" in text
    assert teach(app, "back", text).status == 201
    assert export(app, "back") == text

    def knowledge(source):
        registry = app.get(f"/api/v1/sources/{source}", by("root")).json
        return [sorted(map(json.dumps, registry[part])) for part in ("tables", "keys", "terms", "examples")]

    assert knowledge("back") == knowledge("out")
    assert teach(app, "back", text).json["unchanged"] == len(records) + 3


def test_primary_keys_and_required_columns_are_taught_checked_exported_and_drafted(database, serve, tmp_path):
    db = database("sqlite", """CREATE TABLE lines (sale INTEGER, line INTEGER, remark TEXT);
        CREATE TABLE parts (code INTEGER, maker INTEGER); CREATE TABLE seats (hall INTEGER, seat INTEGER);
        INSERT INTO lines VALUES (1, 1, NULL), (1, 2, 'x'); INSERT INTO parts VALUES (1, 7), (2, 7);""")
    titles = "| Column | Role |\n|-|-|\n"
    notes, exported = tmp_path / "app-schema.md", tmp_path / "exported.md"
    notes.write_text(f"## parts\n{titles}| maker | required |\n"
                     f"## seats\n{titles}| hall | pk, hidden |\n| seat | pk |\n")
    app = serve({**db.settings("plain", schema_file=notes),
                 "server": {"auth": "proxy", "admins": "root", "workers": 1}})

    assert "several rows have the same lines.sale" in teach(app, "plain", f"## lines\n{titles}| sale | pk |").text
    assert "some rows have no lines.remark" in teach(app, "plain", f"## lines\n{titles}| remark | required |").text
    assert teach(app, "plain", f"## lines\n{titles}| line | primary key |\n| sale | pk, required |").status == 201
    saved_id(save(app, "plain", kind="column", subject="parts.code", primary_key="on"))
    assert {table["name"]: (table["primary_key"],
                            [column["name"] for column in table["columns"] if not column["nullable"]])
            for table in app.get("/api/v1/sources/plain", by("root"))["tables"]} == {
        "lines": (["sale", "line"], ["sale"]), "parts": (["code"], ["maker"]), "seats": ([], [])}

    exported.write_text(export(app, "plain"))
    app.configure(db.settings("again", schema_file=exported))
    for text in (exported.read_text(), app.command("schema", "draft").stdout):
        assert dict(re.findall(r"`(\w+)` \| +\| (primary key.*|required) \|", text)) == {
            "sale": "primary key, required", "line": "primary key", "code": "primary key", "maker": "required"}


def test_a_record_that_the_schema_breaks_is_shown_and_harms_nothing(app):
    assert teach(app, "drift", term("extra", "SUM(rentals.spare)") + "- **fees**: `SUM(rentals.fee)`\n" +
                 exact({"kind": "example", "subject": "Spare?", "sql": "SELECT spare FROM rentals"})).status == 201
    app.drifting.run("ALTER TABLE rentals DROP COLUMN spare")
    wait_for(lambda: "has no column" in page(app, "drift", tab="broken").text)
    assert "Spare?" in page(app, "drift", tab="broken").text and "</a> no longer" in page(app, "drift").text
    assert figures(app, "drift", "fees") == [[1111]] and ask(app, "drift", "extra")["status"] != "answered"
    assert teach(app, "drift", term("least", "MIN(fee)")).status == 201
    assert re.search(r'<!-- Not in use: rentals has no column "spare".*\n.*"extra"', export(app, "drift"))


def test_an_answer_is_saved_as_a_measure_and_links_to_its_definition(app, browser):
    turn = app.post("/api/v1/reasoning/chat", {"question": "takings of paid rentals by region", "source": "browser"},
                    by("cy"))
    as_filter = page(app, "browser", "/record", "cy", answer=turn["id"], subject="good rental", **{"as": "filter"})
    assert ">rentals.status = 'paid'</textarea>" in html.unescape(as_filter.text)

    driver = browser(javascript=False)
    driver.execute_cdp_cmd("Network.enable", {})
    driver.execute_cdp_cmd("Network.setExtraHTTPHeaders", {"headers": by("cy")})
    driver.get(f"{app.url}/conversations/{turn['conversation_id']}")
    assert driver.find(".definitions a").get_attribute("href").endswith("/sources/browser/term?name=takings")
    driver.find("button[popovertarget^=term-]").click()
    driver.find("[id^=term-] [name=subject]").send_keys("banked\n")
    wait_for(lambda: driver.find_all(".previewed td"))
    assert driver.find(".previewed td").text == "111"
    driver.find("[value=save]").click()
    wait_for(lambda: driver.find_all(".success"))
    driver.execute_cdp_cmd("Network.setExtraHTTPHeaders", {"headers": {}})
    assert figures(app, "browser", "banked by region") == [["north", 11], ["south", 100]]
    assert "CASE" in app.get("/sources/browser/term?name=banked", by("al")).text


@pytest.mark.parametrize("question, kind, asked, rows", [
    ("customers with more than 1 paid rental", "filter", "how many {}", [[1]]),
    ("takings from customers with more than 1 paid rental", "measure", "{}", [[11]]),
    ("how many rentals have a fee over 5", "measure", "{} by region", [["north", 1], ["south", 2]]),
    ("average fee of paid rentals in February 2024", "measure", "{}", [[37]]),
])
def test_a_saved_answer_gives_the_same_rows_with_no_period(app, question, kind, asked, rows):
    name = "zork" + "abcdefghijklmnopqrstuvwxyz"[len(question) % 26] * 3
    form = page(app, "browser", "/record", answer=ask(app, "browser", f"{question} (as read)", "root")["id"],
                subject=name, **{"as": kind})
    saved_id(save(app, "browser", subject=name,
                  sql=html.unescape(re.search('name="sql".*?>(.*?)</textarea', form.text, re.S)[1])))
    assert figures(app, "browser", asked.format(name)) == rows


def test_another_machine_has_it_at_once(database, serve):
    settings = {**database("postgresql", SCRIPT).settings("films"),
                "server": {"store": database("postgresql").url, "workers": 1}}
    one = serve(settings, index=True)
    other = serve(settings, index=True)
    for factor in (1, 2):
        assert teach(one, "films", term("takings", f"SUM(fee) * {factor}")).status == 201
        assert figures(other, "films", "takings") == [[1111 * factor]]
    assert "void" in teach(other, "films",
                           exact({"kind": "default_filter", "subject": "rentals.status", "values": ["Void"]})).text
    assert teach(other, "films", exact({"kind": "key", "subject": "notes.ip", "references": "stores.id"})).status == 400

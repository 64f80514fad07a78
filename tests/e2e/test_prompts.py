"""What a model is told, what it may ask to see, and that no call is made that code can spare."""

import json

import pytest

SURGERY = """
CREATE TABLE vets (id INTEGER PRIMARY KEY, name TEXT, born_on DATE, home_city TEXT);
INSERT INTO vets VALUES (1, 'Marlin', '1970-02-03', 'Los Lagos'), (2, 'Okoye', '1981-04-05', 'Genève'),
    (3, 'Ito', '1982-04-05', 'Oslo'), (4, 'Roy', '1983-04-05', 'Oslo'), (5, 'Lund', '1984-04-05', 'Oslo');
CREATE TABLE visits (id INTEGER PRIMARY KEY, vet_id INTEGER REFERENCES vets, seen_at INTEGER, fee_cents INTEGER,
    discount REAL, payment_method TEXT, model_year INTEGER, remark TEXT, deleted_at DATETIME);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60)
INSERT INTO visits SELECT i, 1 + i % 2, 1704110400 + (i - 1) * 86400, 100 * i, i / 100.0,
    CASE i % 2 WHEN 0 THEN 'card' ELSE 'cash' END, 2020 + i % 3, 'remark ' || i, NULL FROM n;
CREATE TABLE x7 (id INTEGER PRIMARY KEY, vet_id INTEGER REFERENCES vets, label TEXT, wage INTEGER);
INSERT INTO x7 VALUES (1, 1, 'Night Owl', 7654321), (2, 2, 'Early Bird', 7654321);
""" + "".join(f"CREATE TABLE ledger_{number} (id INTEGER PRIMARY KEY, amount INTEGER);" for number in range(25))
NOTES = """A small surgery.

## visits
- vet_id: Also called: sales rep

## Terms
- **sales**: `SUM(visits.fee_cents) / 100.0`
"""
COUNT, VISITS = "SELECT COUNT(*) FROM visits", "How many visits are there?"
CHAT = "/api/v1/reasoning/chat"


@pytest.fixture(scope="module")
def start(database, model, serve, new_folder):
    surgery, notes = database("sqlite", SURGERY), new_folder() / "app-schema.md"
    notes.write_text(NOTES)

    def start(pipeline=None, more=None, context_tokens=20000, **source):
        return serve({**surgery.settings("surgery", schema_file=notes, **source), **(more or {}),
                      **model.settings(retries=0, context_tokens=context_tokens),
                      "pipeline": {"planner": "off", **(pipeline or {})}}, index=True)

    return start


@pytest.fixture(scope="module")
def app(start):
    return start()


@pytest.fixture(scope="module")
def narrow(start):
    """It shows a model two tables, shares rows, and hides a column and some rows from everyone."""
    return start({"max_tables": 2}, share="rows", more={
        "server": {"auth": "proxy"},
        "access surgery all": {"users": "*", "hide": "x7.wage", "rows.x7": "id = 1"}})


def ask(app, model, question, *replies, **fields):
    """The answer, and the part of each prompt that goes with the question."""
    model.calls.clear()
    model.says(*replies or [COUNT])
    answer = app.post(CHAT, {"question": question, "cache": False, **fields}, {"X-Test-User": "ana"})
    assert answer.status == 200, answer
    return answer, [call.texts[1] for call in model.calls]


def test_the_profile_is_given_as_share_allows(app, start, model):
    _, [told] = ask(app, model, "How many visits have vets had?")
    for fact in ("visits.seen_at: from 2024-01-01 to 2024-02-29", "visits.discount: fractions from 0 to 1",
                 "visits.model_year: from 2020 to 2022\n", "visits.payment_method: one of 'ca"):
        assert fact in told
    assert "1970" not in told, "the first date of birth is one person's"

    _, [told] = ask(start(share="schema"), model, "How many visits have vets had?")
    assert "visits." not in told
    for encoding in ("seen_at INTEGER, -- Holds epoch seconds", "fee_cents INTEGER, -- In cents", "Marks deleted rows"):
        assert encoding in model.calls[0].texts[0]


def test_the_whole_schema_goes_when_it_fits(app, start, model):
    ask(app, model, VISITS)
    assert model.calls[0].texts[0].count("CREATE TABLE") == 28 and "more tables" not in model.calls[0].prompt
    assert "A small surgery." in model.calls[0].texts[0] and "- sales:" in model.calls[0].texts[0]

    ask(start(context_tokens=1200), model, VISITS)
    assert "CREATE TABLE visits" in model.calls[0].prompt and "more tables" in model.calls[0].prompt


@pytest.mark.parametrize("question, noise", [
    ("What is the margin of each vet?", "Marlin"), ("How many visits has each sales rep had?", "- sales:")])
def test_chance_matches_are_left_out(app, model, question, noise):
    assert noise not in ask(app, model, question)[1][0]


def test_a_meant_match_stays(app, model):
    told = ask(app, model, "What were the sales of Marlen?")[1][0]
    assert "vets.name = 'Marlin'" in told and "- sales:" in told


@pytest.mark.parametrize("question, is_english", [
    ("gross margin ytd", True), ("vets in Los Lagos", True), ("genève vets", True), ("churn cohorts", True),
    ("Combien de visites par vétérinaire ?", False), ("Сколько визитов?", False),
    ("Besuche pro Tierarzt im Mai", False)])
def test_only_another_language_is_translated(app, model, question, is_english):
    ask(app, model, question)
    assert bool(model.calls_of("translate")) != is_english


def test_another_language_costs_no_call_for_prose(narrow, model):
    phrases = {"language": "Spanish", "translation": VISITS, "one_value": "Hay {value} visitas."}
    model.on("translate", json.dumps(phrases))
    assert ask(narrow, model, "¿Cuántas visitas hay?")[0]["text"] == "Hay 60 visitas."
    assert [call.step for call in model.calls] == ["translate", "generate"]


def test_every_try_starts_with_the_same_text(app, model):
    ask(app, model, VISITS, "DESCRIBE: x7", "SELECT nothing FROM nowhere", level="advanced")
    tries = model.calls_of("generate") + model.calls_of("repair")
    assert len(model.calls_of("generate")) > 2 and model.calls_of("repair")
    assert len({call.texts[0] for call in tries}) == 1


def test_one_call_can_decline(app, model):
    answer, told = ask(app, model, "Which pets were the heaviest?", "CANNOT: no weights are kept")
    assert (answer["status"], len(told)) == ("unanswered", 1) and "no weights are kept" in answer["text"]


def test_a_search_finds_a_table_by_its_value(narrow, model):
    answer, told = ask(narrow, model, "Visits on the late shift", "SEARCH: night owl, early bird", COUNT)
    assert "x7" not in model.calls[0].prompt and len(told) == 2
    assert "CREATE TABLE x7" in told[1] and "REFERENCES vets" in told[1]
    assert "wage" not in told[1] and "Early Bird" not in told[1]
    assert answer["rows"] == [[60]] and "x7" in answer["schema"]
    assert sum(stage["model_calls"] for stage in answer["trace"]) == 2


def test_a_search_gives_values_as_share_allows(app, start, model):
    assert "x7.label = 'Night Owl'" in ask(app, model, VISITS, "**SEARCH:** night owl", COUNT)[1][1]
    assert "Night Owl" not in ask(start(share="schema"), model, VISITS, "SEARCH: night owl", COUNT)[1][1]


def test_a_probe_passes_the_guard_and_the_roles_rules(narrow, model):
    answer, told = ask(narrow, model, VISITS, "PROBE:\n```sql\nSELECT * FROM x7\n```", "PROBE: SELECT wage FROM x7",
                       "PROBE:\n```sql\nDELETE FROM visits\n```", COUNT)
    assert "Night Owl" in told[1] and "Early Bird" not in told[3] and "7654321" not in told[3]
    assert "last look" in told[3] and "last look" not in told[2]
    assert (answer["rows"], len(told)) == ([[60]], 4)


def test_a_result_that_is_empty_for_an_unknown_value_earns_a_look(app, model):
    in_city = "SELECT COUNT(*) FROM vets WHERE home_city = '{}'".format
    answer, told = ask(app, model, "How many vets live in Genf?", in_city("Genf"), "SEARCH: Geneve", in_city("Genève"))
    assert "finds nothing" in told[1] and "vets.home_city = 'Genève'" in told[2]
    assert (answer["rows"], len(told)) == ([[1]], 3)

    answer, told = ask(app, model, "How many vets live in Lima?", in_city("Lima"), "Best: A")
    assert (answer["rows"], len(told)) == ([[0]], 2)
    answer, told = ask(app, model, "How many visits were paid by cheque?", f"{COUNT} WHERE payment_method = 'cheque'")
    assert (answer["rows"], len(told)) == ([[0]], 1), "it was shown all ways to pay"


def test_a_probe_needs_shared_rows(app, model):
    _, told = ask(app, model, VISITS, "PROBE: SELECT remark FROM visits", COUNT)
    assert "PROBE" not in model.calls[0].prompt and "does not show its rows" in told[1] and "remark 1" not in told[1]


def test_looks_are_few_and_never_the_answer(narrow, model):
    numbers = iter(range(1, 100))
    answer, told = ask(narrow, model, VISITS, lambda call: f"PROBE: SELECT {next(numbers)}")
    assert answer["status"] == "unanswered" and max(text.count("You asked for") for text in told) == 3
    assert ask(narrow, model, VISITS, "DESCRIBE: nowhere", COUNT)[1][1].count("There is no such table.") == 1


@pytest.mark.parametrize("message", ["per vet?", "card only", "which vet did the most?",
                                     "excluding Okoye", "whats that in $"])
def test_a_follow_up_has_its_history(app, model, message):
    first, _ = ask(app, model, "How many visits had a discount?", f"{COUNT} WHERE discount > 0")
    _, told = ask(app, model, message, conversation_id=first["conversation_id"])
    assert "Earlier question: How many visits had a discount?" in told[0] and "discount > 0" in told[0]


@pytest.mark.parametrize("mark, remembered", [("\nFOLLOW-UP", True), ("", False)])
def test_in_doubt_the_model_says_whether_it_follows_on(app, model, mark, remembered):
    first, _ = ask(app, model, "How many visits had a discount?", f"{COUNT} WHERE discount > 0")
    talk = {"conversation_id": first["conversation_id"]}
    best = "```sql\nSELECT vet_id, COUNT(*) FROM visits GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 1\n```"
    assert "may follow on" in ask(app, model, "which vet did the most?", best + mark, **talk)[1][0]
    assert ("had a discount" in ask(app, model, "and in January?", **talk)[1][0]) == remembered

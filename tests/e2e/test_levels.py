"""Candidates, the vote, grades, repairs and reviews by the model, escalation, and models that are down."""

import pytest

from support.model import Fail, Text

DEPOT = """CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot TEXT, km INTEGER);
INSERT INTO bikes VALUES (1, 'Tallow Yard', 120), (2, 'Tallow Yard', 80), (3, 'Fig Lane', 400);"""
PLAIN, COUNT = "How many bikes are there?", "SELECT COUNT(*) FROM bikes"
HARD, SPREAD = "How far apart do the bikes lie in wear?", "SELECT MAX(km) - MIN(km) FROM bikes"
DEPOTS = "SELECT COUNT(DISTINCT depot) FROM bikes"
VALUED, FILTERED = "How worn is Fig Lane?", "SELECT MAX(km) FROM bikes WHERE depot = 'Fig Lane'"
OTHER, BROKEN = "SELECT MAX(km) FROM bikes", "SELECT wear FROM bikes"


@pytest.fixture(scope="module")
def start(database, model, serve):
    depot = database("sqlite", DEPOT)

    def start(**pipeline):
        models = {key: value for name in "abcde" for key, value in model.settings(name, retries=0).items()}
        return serve({**depot.settings("depot"), **depot.settings("private", share="schema"), **models,
                      "level basic": {"models": "a"}, "level advanced": {"models": "b, c", "candidates": 4},
                      "level expert": {"models": "a, b, c, d, e", "candidates": 5}, "pipeline": pipeline}, index=True)

    return start


@pytest.fixture(scope="module")
def app(start):
    return start()


@pytest.fixture(scope="module")
def alone(database, model, serve):
    """The default: one model for every level."""
    return serve({**database("sqlite", DEPOT).settings("depot"), **model.settings()}, index=True)


@pytest.fixture
def ask(app, model):
    def ask(question, others=None, source="depot", level=None, on=app, **said):
        model.says(lambda call: said.get(call.model, others))
        return on.ask(question, source=source, cache=False, **({"level": level} if level else {}))

    return ask


def steps(model):
    return sorted(call.step for call in model.calls)


def fates(answer):
    return [candidate["fate"] for candidate in answer["candidates"]]


def test_the_planner_confirms_a_model_in_one_call(ask, model):
    answer = ask(PLAIN, "SELECT COUNT(id), 'bikes' FROM bikes")
    assert (answer["grade"], answer["origin"], answer["rows"]) == ("gold", "model", [[3, "bikes"]])
    assert steps(model) == ["generate"] and fates(answer) == ["agreed", "chosen"]
    assert [stage["stage"] for stage in answer["trace"]] == ["intent", "schema", "generate", "evaluate", "answer"]
    assert answer["trace"][2]["model_calls"] == 1 and answer["trace"][2]["tokens_in"] > 0


def test_a_lone_voice_is_silver(ask, model):
    answer = ask(HARD, f"```sql\n{SPREAD}\n```\nASSUMED: Wear means km.")
    assert (answer["grade"], answer["assumptions"], steps(model)) == ("silver", ["Wear means km."], ["generate"])
    assert answer["explanation"] == "Highest km minus lowest km."


def test_a_disagreement_goes_to_a_model_that_wrote_neither_reading(ask, model):
    answer = ask(PLAIN, COUNT, a=DEPOTS)
    assert (answer["rows"], answer["grade"], [call.model for call in model.calls]) == ([[3]], "silver", ["a", "b"])
    assert DEPOTS in model.calls[1].prompt and "Query B: Number of bikes" in model.calls[1].prompt
    assert fates(answer) == ["agreed", "outvoted", "chosen"] and "second look" in answer["notes"][0]


@pytest.mark.parametrize("reply, rows, origin", [
    ("They count other things.\nBest: A", [[2]], "model"), (DEPOTS, [[2]], "model"), ("**Best: B**", [[3]], "planner"),
    ("SELECT COUNT(*) + 1 FROM bikes", [[4]], "model"),
])
def test_one_call_settles_a_disagreement(alone, model, reply, rows, origin):
    model.says(DEPOTS, reply)
    answer = alone.ask(PLAIN, cache=False)
    assert (answer["rows"], answer["origin"], answer["grade"], len(model.calls)) == (rows, origin, "silver", 2)


@pytest.mark.parametrize("reply, labels", [
    ("CLARIFY: What shall I count?\n- Depots\n- Bikes", ["Depots", "Bikes"]),
    ("Hard to say.", ["Gives the number of different depot values from bikes.", "Number of bikes."]),
    (BROKEN, None), (Fail(401), None),
])
def test_an_open_disagreement_is_the_users_to_settle(alone, model, reply, labels):
    model.says(DEPOTS, reply)
    answer = alone.ask(PLAIN, cache=False)
    assert (answer["status"], answer["rows"], len(model.calls)) == ("clarify", [], 2)
    assert [answer["candidates"][choice["attempt"]["candidate"]]["origin"] for choice in answer["choices"]] == [
        "model", "planner"]
    assert labels is None or [choice["label"] for choice in answer["choices"]] == labels


@pytest.mark.parametrize("question, sql, grade", [
    ("Average km by depot", "SELECT depot, ROUND(AVG(km) + 0.001, 3), COUNT(*) FROM bikes GROUP BY 1", "gold"),
    ("Total km by depot", "SELECT UPPER(depot), SUM(km) FROM bikes GROUP BY 1", "silver"),
    ("List the bikes", "SELECT depot, km * 2 FROM bikes", "silver"),
])
def test_another_layout_is_no_disagreement(alone, model, question, sql, grade):
    model.says(sql)
    answer = alone.ask(question, cache=False)
    assert (answer["grade"], answer["notes"], len(model.calls), len(answer["candidates"])) == (grade, [], 1, 2)


def test_a_hundredfold_amount_is_a_disagreement(alone, model):
    model.says("SELECT AVG(km) / 100.0 + 0.0 AS km FROM bikes", "Best: B")
    assert alone.ask("Average km of bikes", cache=False)["rows"] == [[200]]


def test_the_planner_does_not_overrule_a_model_that_declines(alone, model):
    model.says("CANNOT: These are scooters.")
    answer = alone.ask(PLAIN, cache=False)
    assert (answer["status"], answer["choices"][0]["attempt"]["grade"], len(model.calls)) == ("unanswered", "bronze", 1)


@pytest.mark.parametrize("reply, sql, notes", [(FILTERED, FILTERED, 0), (OTHER, OTHER, 1), ("Best: A", OTHER, 1)])
def test_a_hint_costs_one_call_and_the_model_may_stand_by_its_query(alone, model, reply, sql, notes):
    model.says(OTHER, reply)
    answer = alone.ask(VALUED, cache=False)
    assert (answer["sql"], answer["grade"], len(answer["notes"]), len(model.calls)) == (sql, "silver", notes, 2)
    assert "names “Fig Lane”" in model.calls[1].prompt and model.calls[0].texts[0] == model.calls[1].texts[0]


def test_a_hint_that_gets_no_answer_withholds_the_result(alone, model):
    model.says(OTHER, "")
    answer = alone.ask(VALUED, cache=False)
    assert (answer["status"], answer["rows"], answer["choices"][0]["label"]) == (
        "unanswered", [], "Show the best attempt")


def test_an_echo_does_not_settle_a_hint_and_a_disagreement_together(alone, model):
    model.says(COUNT)
    assert alone.ask("How many bikes are at Fig Lane?", cache=False)["status"] == "clarify" and len(model.calls) == 2


@pytest.mark.parametrize("reply, level", [(BROKEN, "basic"), ("No idea.", "basic"), (SPREAD, "expert")])
def test_a_model_that_has_answered_twice_alike_is_not_asked_again(alone, model, reply, level):
    model.says(reply)
    alone.ask(HARD, level=level, cache=False)
    assert len(model.calls) <= (3 if reply == "No idea." else 2)


def test_waves_stop_once_a_result_leads(ask, model):
    assert ask(HARD, SPREAD, level="advanced")["grade"] == "gold"
    assert steps(model) == ["generate"] * 2
    assert len({(call.model, call.prompt, call.body["temperature"]) for call in model.calls}) == 2


def test_the_majority_wins_whatever_its_columns_are_called(ask):
    answer = ask(HARD, level="expert", a=OTHER, b=SPREAD, c="SELECT 320.0 AS wear", d=SPREAD)
    assert float(answer["rows"][0][0]) == 320
    assert [candidate["votes"] for candidate in answer["candidates"]] == [1, 3, 3, 3]


def test_an_empty_result_can_win(ask):
    assert ask(HARD, "SELECT km FROM bikes WHERE km < 0", level="expert", a=OTHER)["text"] == "No rows matched."


def test_a_setting_makes_an_empty_result_a_hint(model, start):
    model.says("SELECT km FROM bikes WHERE km < 0", SPREAD)
    assert start(empty_is_failure="true").ask(HARD, source="depot")["rows"] == [[320]]


@pytest.mark.parametrize("verdict, sql", [("Best: B", SPREAD), ("Best: A", OTHER), ("Hard to say.", None)])
def test_a_tied_vote_is_a_disagreement(ask, model, verdict, sql):
    assert ask(HARD, level="advanced", a=verdict, b=SPREAD, c=OTHER)["sql"] == sql
    assert steps(model) == [*["generate"] * 4, "repair"]


def test_a_vote_that_is_only_repeated_breaks_no_tie(ask):
    answer = ask(HARD, level="expert", a=SPREAD, b=OTHER, c=SPREAD, d=OTHER, e="SELECT 1")
    assert answer["status"] == "clarify"


def test_the_model_repairs_from_the_engines_error(app, model):
    model.says(BROKEN, SPREAD)
    answer = app.ask(HARD, source="depot", cache=False)
    assert (answer["rows"], fates(answer), answer["level"]) == ([[320]], ["repaired", "chosen"], "basic")
    assert "no such column: wear" in model.calls_of("repair")[0].prompt


def test_escalation_passes_on_why(ask, model):
    assert ask(HARD, SPREAD, a=BROKEN)["level"] == "advanced"
    assert "no such column: wear" in model.calls[-1].prompt


def test_nothing_runs_within_the_cap(ask, model, start):
    answer = ask(HARD, BROKEN, on=start(max_calls=4))
    assert (answer["status"], answer["rows"], len(model.calls)) == ("unanswered", [], 4)
    assert "no such column" in answer["text"]


def test_a_write_is_refused(ask):
    assert ask(HARD, "DELETE FROM bikes")["status"] == "refused"


def test_a_cut_reply_is_never_run(ask):
    answer = ask(HARD, Text(SPREAD, finish="length"))
    assert (answer.status, answer["code"]) == (502, "model_error") and "cut off" in answer["detail"]


def test_min_grade_withholds(ask, start):
    answer = ask(HARD, SPREAD, on=start(min_grade="gold"))
    assert (answer["status"], answer["rows"]) == ("unanswered", []) and "silver" in answer["text"]


def test_the_model_may_decline_or_ask_back(ask, model):
    answer = ask(HARD, "CANNOT: No column holds wear.")
    assert answer["status"] == "unanswered" and "No column holds wear." in answer["text"] and len(model.calls) == 1
    answer = ask(HARD, "CLARIFY: Which wear?\n- What is the range of km?\n- by age")
    assert (answer["status"], answer["text"]) == ("clarify", "Which wear?")
    assert [choice["question"] for choice in answer["choices"]] == ["What is the range of km?", f"{HARD} (by age)"]


def test_a_model_that_is_down_gives_way_and_is_not_asked_again(ask, model):
    answer = ask(HARD, SPREAD, level="advanced", b=Fail(401))
    assert answer["rows"] == [[320]] and answer["notes"]
    assert [call.model for call in model.calls].count("b") == 1


def test_with_all_models_down_the_planner_answers_or_it_is_an_error(ask):
    answer = ask(PLAIN, Fail(401))
    assert answer["origin"] == "planner" and "planner answered" in answer["notes"][0]
    assert ask(HARD, Fail(401))["code"] == "model_error"


def test_a_prompt_that_is_too_large_is_tried_again(app, model):
    model.says(Fail(400, message="This model's maximum context length is 100 tokens"), SPREAD)
    assert app.ask(HARD, source="depot", cache=False)["level"] == "basic"


def test_planner_first_skips_the_model(ask, model, start):
    assert ask(PLAIN, BROKEN, on=start(planner="first"))["origin"] == "planner" and not model.calls


def test_no_step_discloses_a_value_of_a_private_source(ask, model):
    ask("How many bikes are at tallow yard?", "SELECT json_extract('{}', depot) FROM bikes", source="private")
    ask("How many bikes are at tallow yard?", "SELECT json_extract('{}', depot) FROM bikes", source="private",
        a="SELECT MAX(km) FROM bikes WHERE depot = 'tallow yard'")
    assert "Query B" in model.calls[-1].prompt
    assert not [call.prompt for call in model.calls if "Tallow" in call.prompt or "Fig" in call.prompt]

"""Candidates, the vote, grades, repairs by the model, escalation, and models that are down."""

import pytest

from support.model import Fail, Text

DEPOT = """CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot TEXT, km INTEGER);
INSERT INTO bikes VALUES (1, 'Tallow Yard', 120), (2, 'Tallow Yard', 80), (3, 'Fig Lane', 400);"""
PLAIN, COUNT = "How many bikes are there?", "SELECT COUNT(*) FROM bikes"
HARD, SPREAD = "How far apart do the bikes lie in wear?", "SELECT MAX(km) - MIN(km) FROM bikes"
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
    assert answer["explanation"] == "Gives the highest km − the lowest km from bikes."


def test_disagreement_with_the_planner_escalates(ask):
    answer = ask(PLAIN, COUNT, a="SELECT COUNT(DISTINCT depot) FROM bikes")
    assert (answer["rows"], answer["level"], answer["grade"]) == ([[3]], "advanced", "silver")
    assert fates(answer).count("outvoted") == 1 and "3 of 4" in answer["notes"][0]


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


def test_a_setting_makes_an_empty_result_fail(ask, start):
    answer = ask(HARD, SPREAD, on=start(empty_is_failure="true"), a="SELECT km FROM bikes WHERE km < 0")
    assert answer["rows"] == [[320]]


@pytest.mark.parametrize("verdict, sql", [("Best: B", SPREAD), ("Best: A", OTHER), ("Hard to say.", OTHER)])
def test_a_judge_decides_a_close_vote_and_else_the_simplest_wins(ask, model, verdict, sql):
    model.on("judge", verdict)
    assert ask(HARD, level="advanced", b=SPREAD, c=OTHER)["sql"] == sql
    assert len(model.calls_of("judge")) == 1


def test_written_tests_outweigh_a_close_vote(ask, model):
    model.on("write_tests", "- It subtracts the lowest km from the highest\n- it subtracts the lowest km from highest.")
    model.on("more_tests", "1. The result is a difference between two bikes")
    model.on("check_tests", "A1: FAIL\nA2: FAIL\nB1: PASS\nB2: PASS")
    answer = ask(HARD, OTHER, level="expert", a=SPREAD, b=SPREAD)
    assert answer["sql"] == SPREAD
    assert "2. The result is a difference" in model.calls_of("check_tests")[0].prompt
    assert steps(model) == ["check_tests", *["generate"] * 5, "more_tests", "write_tests"]


def test_the_model_repairs_from_the_engines_error(app, model):
    model.says(BROKEN, SPREAD)
    answer = app.ask(HARD, source="depot", cache=False)
    assert (answer["rows"], fates(answer), answer["level"]) == ([[320]], ["repaired", "chosen"], "basic")
    assert "no such column: wear" in model.calls_of("repair")[0].prompt


def test_the_model_repairs_from_a_failed_test(app, model):
    model.says("SELECT id FROM bikes ORDER BY km LIMIT 1", "SELECT id FROM bikes ORDER BY km DESC LIMIT 1")
    assert app.ask("Which bike shows the greatest wear?", source="depot", cache=False)["rows"] == [[3]]
    assert "sorts the other way" in model.calls_of("repair")[0].prompt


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
    model.on("write_tests", "- It counts the bikes of one depot")
    ask("How many bikes are at tallow yard?", "SELECT json_extract('{}', depot) FROM bikes", source="private")
    ask("How many bikes are at tallow yard?", "SELECT json_extract('{}', depot) FROM bikes", source="private",
        level="expert", a="SELECT MAX(km) FROM bikes WHERE depot = 'tallow yard'")
    assert {"repair", "check_tests", "judge"} <= set(steps(model))
    assert not [call.prompt for call in model.calls if "Tallow" in call.prompt or "Fig" in call.prompt]

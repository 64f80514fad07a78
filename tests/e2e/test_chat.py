"""Conversations, memory and feedback, through the JSON API."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.model import Fail, Hang
from support.processes import wait_for

SETUP = """CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot TEXT, km INTEGER);
INSERT INTO bikes VALUES (1, 'north', 120), (2, 'north', 80), (3, 'south', 400);"""
CHAT = "/api/v1/reasoning/chat"
NORTH = "How many bikes are at the north depot?"
COUNT = "SELECT COUNT(*) FROM bikes"
IN_NORTH, IN_SOUTH = (f"{COUNT} WHERE depot = '{depot}'" for depot in ("north", "south"))
numbers = itertools.count()


class User:
    """Says things in one conversation, and is new to the app unless named."""

    def __init__(self, app, name=None):
        self.app, self.conversation = app, None
        self.headers = {"X-Test-User": name or f"user{next(numbers)}"}

    def request(self, method, route, body=None):
        return self.app.request(method, "/api/v1" + route, body, self.headers)

    def say(self, question, **fields):
        body = {"question": question, "conversation_id": self.conversation, "cache": False, **fields}
        reply = self.app.post(CHAT, body, self.headers)
        self.conversation = reply.json.get("conversation_id", self.conversation)
        return reply

    def turns(self):
        return self.request("GET", f"/conversations/{self.conversation}")["turns"]

    def facts(self):
        return [fact["text"] for fact in self.request("GET", "/facts")["facts"]]

    def judge(self, answer, verdict, **fields):
        return self.request("POST", "/feedback", {"answer_id": answer["id"], "verdict": verdict, **fields})

    def review(self, feedback, action, **fields):
        return self.request("POST", f"/feedback/{feedback['id']}/{action}", fields)


@pytest.fixture(scope="module")
def bikes(database):
    return database("sqlite", SETUP)


@pytest.fixture(scope="module")
def app(bikes, model, serve):
    return serve({**bikes.settings("depot"), **model.settings(retries=0), "pipeline": {"planner": "off"},
                  "server": {"auth": "proxy", "admins": "admin", "workers": 2}, "jobs": {"backoff": 0.05}}, index=True)


@pytest.fixture(scope="module")
def modelless(bikes, database, serve):
    stock = database("sqlite", "CREATE TABLE bikes (id INTEGER PRIMARY KEY); INSERT INTO bikes VALUES (1);")
    return serve({**bikes.settings("depot"), **stock.settings("stock"), "server": {"auth": "proxy"}}, index=True)


@pytest.fixture
def user(app, model):
    model.says(IN_NORTH)
    return User(app)


@pytest.fixture
def admin(app):
    return User(app, "admin")


def last_prompt(model):
    return model.calls_of("generate")[-1].prompt


def test_history_is_bounded_and_skips_what_led_nowhere(user, model):
    user.say("How many bikes have a depot?")
    user.say(NORTH)
    assert "have a depot" not in last_prompt(model)
    for km in range(11, 16):
        model.says(f"{IN_NORTH} AND km > {km}")
        user.say(f"And over {km} km?")
    user.say("Thanks!")
    model.says("CANNOT: there are no colours")
    assert user.say("And the purple ones?")["status"] == "unanswered"
    model.says(IN_SOUTH)
    answer = user.say("And in the south?")
    assert answer["rows"] == [[1]] and "was not answered" in answer["notes"][-1]
    prompt = last_prompt(model)
    assert [part for part in (NORTH, "over 12", "over 13", "km > 15", "Thanks", "purple") if part in prompt] == [
        NORTH, "over 13", "km > 15"]


def test_a_whole_question_is_cached_whatever_came_before(app, user):
    User(app).say(NORTH)
    user.say("How many bikes have a depot?")
    assert user.say(NORTH, cache=True)["cached"] is True
    assert user.say("And in the north?", cache=True)["cached"] is False


def test_a_failure_stores_nothing(user, model):
    model.says(Fail(400))
    assert user.say(NORTH).status == 502
    assert user.say("Remember that km are rounded", level="best").status == 400
    assert (user.request("GET", "/conversations")["conversations"], user.facts()) == ([], [])


def test_stream_ends_with_the_turn_that_outlives_a_kill(app, user):
    with app.stream(NORTH, CHAT, user.headers, cache=False) as stream:
        events = list(stream)
    app.kill()
    app.start()
    (first, _), (last, answer) = events[0], events[-1]
    user.conversation = answer["conversation_id"]
    [turn] = user.turns()
    assert (first, last) == ("stage", "answer") and answer.items() <= turn.items()


def test_turns_at_once_are_all_kept(user):
    user.say("Hello")
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: user.say(NORTH), range(6)))
    assert sorted(answer["turn"] for answer in answers) == [2, 3, 4, 5, 6, 7]
    page = user.request("GET", f"/conversations/{user.conversation}?limit=2&before=6")
    assert ([turn["turn"] for turn in page["turns"]], page["earlier"], page["turn_count"]) == ([4, 5], 4, 7)


def test_a_conversation_deleted_during_a_turn_stays_gone(user, model):
    first = user.say("Hello")
    model.says(Hang(IN_NORTH))
    with ThreadPoolExecutor(1) as pool:
        late = pool.submit(user.say, NORTH)
        wait_for(lambda: model.calls)
        assert user.request("DELETE", f"/conversations/{user.conversation}").status == 204
        model.release()
        assert late.result().status == 404
    assert user.request("GET", "/conversations")["conversations"] == []
    assert user.judge(first, "right").status == 404


def test_list_search_and_rename(user):
    for question in ("Hello", NORTH, "Thanks"):
        user.conversation = None
        user.say(question)
    assert user.request("PATCH", f"/conversations/{user.conversation}", {"title": " Good\nmanners "}).status == 204
    assert user.request("PATCH", f"/conversations/{user.conversation}", {"title": " "}).status == 400

    def titles(page):
        return [conversation["title"] for conversation in page["conversations"]]

    page = user.request("GET", "/conversations?limit=2")
    assert titles(page) == ["Good manners", NORTH]
    assert titles(user.request("GET", f"/conversations?after={page['next']}")) == ["Hello"]
    assert titles(user.request("GET", "/conversations?search=DEPOT+north")) == [NORTH]
    assert user.request("GET", "/conversations?after=yesterday").status == 400


def test_all_of_it_belongs_to_its_user(user, admin):
    answer = user.say(NORTH)
    user.say("Remember that km are rounded")
    [fact] = user.request("GET", "/facts")["facts"]
    route = f"/conversations/{user.conversation}"
    admin.conversation = user.conversation
    replies = [admin.request("GET", route), admin.request("PATCH", route, {"title": "Mine"}), admin.say("Hello"),
               admin.request("DELETE", route), admin.request("DELETE", f"/facts/{fact['id']}"),
               admin.judge(answer, "wrong"), admin.judge(user.app.ask(NORTH, user.headers), "wrong")]
    assert [reply.status for reply in replies] == [404] * 7
    assert admin.facts() == [] and len(user.turns()) == 2
    assert user.request("DELETE", f"/facts/{fact['id']}").status == 204 and user.facts() == []


def test_a_reply_continues_a_clarify(user, model):
    model.says("CLARIFY: Best in what way?\n- by km\n- by age", "SELECT id FROM bikes ORDER BY km DESC LIMIT 1")
    assert user.say("Which bike is best?")["status"] == "clarify"
    answer = user.say("the first one")
    assert (answer["question"], answer["read_as"]) == ("the first one", "Which bike is best? (by km)")
    assert answer["rows"] == [[3]] and user.say("2")["read_as"] is None


def test_a_conversation_stays_on_the_source_that_was_chosen(modelless):
    user = User(modelless)
    assert user.say("How many bikes are there?")["status"] == "clarify"
    assert user.say("stock")["rows"] == [[1]]
    assert user.say("How many bikes are there?")["source"] == "stock"
    assert user.say("How many bikes are there?", source="depot").status == 409


def test_edited_sql_is_a_turn_that_follow_ups_build_on(user, model):
    user.say(NORTH)
    assert user.say(NORTH, sql="DELETE FROM bikes")["code"] == "sql_refused"
    edited = user.say(NORTH, sql=f"{IN_NORTH} AND km > 100")
    assert (edited["rows"], edited["origin"], edited["turn"]) == ([[1]], "user", 2)
    user.say("And in the south?")
    assert "km > 100" in last_prompt(model) and last_prompt(model).count(NORTH) == 1


def test_the_planner_does_not_drop_an_edit_in_silence(modelless):
    user = User(modelless)
    user.say(NORTH, source="depot")
    assert user.say("And in the south?")["rows"] == [[1]]
    user.say("And in the south?", sql=f"{IN_SOUTH} AND km < 100")
    assert user.say("And in the north?")["status"] == "unanswered"


@pytest.mark.parametrize("before", [[NORTH, "Only the haunted ones"], [NORTH, "How many unicorns are there?"],
                                    ["How many bikes are haunted?"]])
def test_a_follow_up_does_not_pass_over_an_unanswered_question(modelless, before):
    user = User(modelless)
    assert [user.say(question, source="depot")["status"] for question in before][-1] == "unanswered"
    assert "not answered" not in user.say(before[-1])["text"]
    assert user.say("Thanks!")["status"] == "reply"
    for follow_up in "And in the south?", "by depot":
        answer = user.say(follow_up)
        assert answer["status"] == "unanswered" and "last question was not answered" in answer["text"]
    assert user.say(NORTH)["rows"] == [[2]]
    user.say("Thanks!")
    assert user.say("And in the south?")["rows"] == [[1]]


def test_memory_needs_no_model(modelless):
    user = User(modelless)
    told = user.say("Remember that by my depot I mean north")
    assert told.json.keys() == user.say("Hello").json.keys()
    user.conversation = None
    answer = user.say("How many bikes are in my depot?", source="depot")
    assert answer["rows"] == [[2]] and "You told me: by my depot I mean north" in answer["assumptions"]
    assert "That replaces: by my depot I mean north" in user.say("My depot is south")["text"]
    assert user.say("How many bikes are in my depot?")["rows"] == [[1]]
    assert "My depot is south" in user.say("What do you remember?")["text"]
    assert user.say("Remember that " + "very " * 70 + "long").status == 413
    user.say("Forget my depot")
    assert user.facts() == []


def test_forgetting_never_guesses(user):
    user.say("Remember that prices are in cents. Remember that prices are before tax.")
    assert len(user.say("Forget it")["suggestions"]) == 1
    choices = user.say("Forget about prices")["suggestions"]
    assert len(user.facts()) == len(choices) == 2
    user.say("Forget that prices are in cents")
    assert user.facts() == ["prices are before tax"]
    user.say("Forget everything")
    assert user.facts() == []


def test_only_relevant_facts_reach_the_prompt_and_the_cache_key(app, user, model):
    User(app).say(NORTH)
    user.say("Remember that worn bikes are those over 100 km. Remember that our fiscal year starts in April.")
    assert user.say(NORTH, cache=True)["cached"] is True
    model.says(f"{COUNT} WHERE km > 100")
    answer = user.say("How many worn bikes are there?")
    assert "over 100 km" in last_prompt(model) and "April" not in last_prompt(model)
    assert answer["assumptions"] == ["You told me: worn bikes are those over 100 km"]
    assert User(app).say("How many worn bikes are there?", cache=True)["cached"] is False


def test_facts_are_extracted_in_the_background_from_the_users_words(user, model):
    model.on("facts", Fail(400), Hang("- Our fiscal year starts in April\n- The south depot has 400 km"))
    user.say(NORTH)
    said = "Our fiscal year starts in April, so how many bikes are at the north depot?"
    assert user.say(said)["status"] == "answered" and user.facts() == []
    model.release()
    wait_for(lambda: user.turns()[-1]["extraction"])
    assert user.facts() == ["Our fiscal year starts in April"]
    trace = user.turns()[-1]["extraction"]
    assert trace["facts"] == 1 and trace["tokens_in"] > 0 and trace["ms"] > 0
    assert [call.texts[1:] for call in model.calls_of("facts")] == [[said]] * 2


@pytest.mark.parametrize("route", ["/api/v1/ask", CHAT])
def test_wrong_drops_the_answer_from_the_cache(app, user, route):
    def ask():
        return app.post(route, {"question": "How many north bikes are there?"}, user.headers)

    assert user.judge(ask(), "right").status == 201
    answer = ask()
    assert answer["cached"] is True
    assert user.judge(answer, "wrong", sql="SELECT colour FROM bikes")["code"] == "sql_error"
    assert user.judge(answer, "maybe").status == 400
    assert user.judge(answer, "wrong", comment="Too few")["comment"] == "Too few"
    assert ask()["trace"][0]["stage"] == "intent"


def test_an_approved_correction_is_verified_until_it_is_retired(app, user, admin):
    question = "How many bikes are ready?"
    feedback = user.judge(user.say(question), "wrong", sql=COUNT)
    assert user.turns()[0]["feedback"] == "wrong"
    assert [user.review(feedback, "approve").status, user.request("GET", "/feedback").status] == [403, 403]
    assert admin.request("GET", "/feedback?state=open&limit=1")["feedback"] == [feedback.json]

    def origins():
        return {app.ask(question, user.headers)["origin"] for _ in range(8)}

    assert origins() == {"model"}
    assert admin.review(feedback, "approve")["example_sql"] == COUNT
    assert origins() == {"verified"}
    assert app.command("ask", "--format", "csv", question).stdout.split()[-1] == "3"
    assert admin.review(feedback, "dismiss").status == 409
    assert admin.review(feedback, "retire")["state"] == "retired"
    assert origins() == {"model"}


def test_an_example_must_stand_alone_and_stay_true(user, admin, model):
    unsure = user.judge(user.say(NORTH), "wrong")
    assert "no right SQL" in admin.review(unsure, "approve")["detail"]
    assert admin.review(unsure, "dismiss")["state"] == "dismissed"
    model.says(IN_SOUTH)
    feedback = user.judge(user.say("Only the south"), "right")
    for fields, objection in [({}, "stands alone"), ({"question": "only the south?"}, "stands alone"),
                              ({"question": "Bikes last month?", "sql": f"{COUNT} WHERE depot > '2024-05'"}, "fixed"),
                              ({"question": "Southern bikes?", "sql": "DROP TABLE bikes"}, "")]:
        refusal = admin.review(feedback, "approve", **fields)
        assert refusal.status in (400, 422) and objection in refusal["detail"]
    admin.review(feedback, "approve", question="Size of the southern fleet?")
    answer = user.say("size of the southern fleet")
    assert (answer["origin"], answer["rows"]) == ("verified", [[1]])


def test_a_long_chain_of_follow_ups_keeps_its_first_change(shop, serve):
    app = serve(shop("sqlite").settings(), index=True)
    turn = {}
    for question in ("orders by country", "by status instead", "in Spain", "in Germany", "in France", "in Spain"):
        answer = app.post("/api/v1/reasoning/chat", {"question": question, **turn})
        turn = {"conversation_id": answer["conversation_id"]}
    assert answer["columns"][0]["name"] == "status" and "'Spain'" in answer["sql"]


def test_saved_sql_says_that_its_dates_are_fixed(shop, serve):
    answer = serve(shop("sqlite").settings()).post("/api/v1/reasoning/chat", {
        "question": "orders in the last 7 days", "sql": "SELECT COUNT(*) FROM orders WHERE ordered_at >= '2020-01-01'"})
    assert "do not move" in answer["notes"][0]


def test_approving_an_answer_about_texts_keeps_its_passages(shop, serve):
    app, question = serve(shop("sqlite").settings(), index=True), "What do Spanish customers say about the kettle?"
    feedback = app.post("/api/v1/feedback", {"answer_id": app.ask(question)["id"], "verdict": "right"})
    assert app.post(f"/api/v1/feedback/{feedback['id']}/approve", {}).status == 200
    assert app.ask(question, cache=False)["evidence"]

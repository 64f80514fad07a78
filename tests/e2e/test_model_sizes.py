"""A model works with only a name and a key: its sizes, its reasoning, and the names on offer."""

import pytest

from support.model import Fail, Text

SETUP = "CREATE TABLE bikes (id INTEGER PRIMARY KEY); INSERT INTO bikes VALUES (1), (2);"
COUNT = "SELECT COUNT(*) FROM bikes"
CUT = Text("", finish="length", usage={"completion_tokens": 1024})
OFFERS = [{"id": "old", "created": 1, "shutdown_date": "2031-05-06"}, {"id": "new", "created": 20},
          {"id": "gone", "created": 3, "lifecycle": "retired"}]


@pytest.fixture(scope="module")
def depot(database):
    return database("sqlite", SETUP)


@pytest.fixture
def settings(depot, model):
    def settings(name="scripted", **more):
        return {**depot.settings("depot"), **model.settings(name, **more), "pipeline": {"planner": "off"}}

    return settings


def ask(app):
    return app.ask("How many bikes are there?", cache=False)


def limits(model):
    return [call.body.get("max_tokens") or call.body["max_completion_tokens"] for call in model.calls]


def calls_in(answer):
    return [call for stage in answer["trace"] for call in stage.get("calls", [])]


def thinks_for(tokens):
    return lambda call: COUNT if call.body["max_tokens"] > tokens else CUT


def test_a_cut_reply_is_asked_for_once_more_and_later_calls_start_high(settings, model, serve):
    app = serve(settings())
    model.says(thinks_for(6000))
    answer = ask(app)
    assert answer["rows"] == [[2]] and sum(stage["model_calls"] for stage in answer["trace"]) == 2
    assert calls_in(answer)[0]["tokens_out"] > 1024
    assert ask(app)["rows"] == [[2]] and limits(model) == [1024, 8192, 8192]


@pytest.mark.parametrize("more, asked", [({}, [1024, 8192]), ({"reply_tokens": 500}, [500])])
def test_a_model_that_never_gets_to_its_reply_is_not_asked_again(settings, model, serve, more, asked):
    model.says(CUT)
    reply = ask(serve(settings(**more)))
    assert reply["code"] == "model_error" and "reply_tokens" in reply["detail"] and limits(model) == asked


def test_a_raise_stays_within_the_cap_on_calls(settings, model, serve):
    model.says(CUT)
    ask(serve({**settings(), "pipeline": {"planner": "off", "max_calls": 1}}))
    assert limits(model) == [1024]


def test_a_hosted_model_gets_room_and_no_temperature_and_its_errors_teach_its_sizes(settings, model, serve):
    app = serve(settings(provider="azure"))
    model.says(Fail(400, message="max_tokens is too large: 16000. This model supports at most 4096 completion tokens"),
               COUNT, Fail(400, message="This model's maximum context length is 16384 tokens."), COUNT)
    assert [ask(app)["rows"] for _ in range(3)] == [[[2]]] * 3
    assert limits(model) == [16000, 4096, 4096, 2048, 2048] and not model.listings
    assert not any("temperature" in call.body for call in model.calls)


def test_a_question_that_a_server_echoes_teaches_no_size(settings, model, serve):
    app = serve(settings())
    model.says(lambda call: Fail(422, message=call.texts[1]), COUNT)
    app.ask("Which bikes say max_tokens supports at most 1?")
    assert ask(app)["rows"] == [[2]] and set(limits(model)) == {1024}


@pytest.mark.parametrize("offer, limit", [
    ({"id": "scripted", "max_model_len": 40000}, 5000), ({"id": "another", "max_model_len": 40000}, 1024),
    ({"id": "scripted-20310101", "max_input_tokens": 200000, "max_tokens": 8000}, 8000),
    ({"id": "file.gguf", "owned_by": "llamacpp", "meta": {"n_ctx": 1024, "n_ctx_train": 99999}}, 512)])
def test_sizes_are_learnt_from_the_servers_list(settings, model, serve, offer, limit):
    model.offers = [offer]
    model.says(COUNT)
    app = serve(settings())
    assert ask(app)["rows"] == ask(app)["rows"] == [[2]]
    assert limits(model) == [limit] * 2 and model.listings == ["/v1/models"]


@pytest.mark.parametrize("usage", [
    {"completion_tokens": 710, "total_tokens": 810, "completion_tokens_details": {"reasoning_tokens": 700}},
    {"completion_tokens": 10, "total_tokens": 810}])
def test_reasoning_is_counted_and_ends_the_temperature(settings, model, serve, usage):
    model.says(Text(COUNT, usage={"prompt_tokens": 100, "prompt_tokens_details": {"cached_tokens": 64}, **usage}))
    app = serve(settings())
    [call] = calls_in(ask(app))
    assert [call[f"tokens_{kind}"] for kind in ("in", "cached", "out", "reasoning")] == [100, 64, 710, 700]
    ask(app)
    assert ["temperature" in call.body for call in model.calls] == [True, False]


@pytest.mark.parametrize("provider, effort, sent", [
    ("openai", "low", {"reasoning_effort": "low"}),
    ("anthropic", "minimal", {"thinking": {"type": "adaptive"}, "output_config": {"effort": "low"}}),
    ("anthropic", "none", {"thinking": {"type": "disabled"}, "temperature": 0}),
    ("ollama", "max", {"think": "high"}), ("ollama", "none", {"think": False})])
def test_effort_is_put_in_each_providers_words(settings, config, model, rowsay, provider, effort, sent):
    model.on("check", Fail(400, message="no such effort"))
    checked = rowsay("check", "--config", config(settings(provider=provider, reasoning_effort=effort)))
    body = model.calls[0].body
    assert "no such effort" in checked.stdout
    assert {key: body[key] for key in ("reasoning_effort", "thinking", "output_config", "think", "temperature")
            if key in body} == sent


@pytest.mark.parametrize("name, reply, status, line", [
    ("new", "OK", 0, "ok    model new: its server offers: new, old (to be retired)\n"),
    ("new", "OK", 0, "context 8192 tokens (assumed), reply 1024\n"),
    ("old", "OK", 0, "warn  model old: old is to be retired on 2031-05-06"),
    ("typo", Fail(404), 1, "FAIL  model typo: its server offers only other names: new, old"),
    ("new", CUT, 1, "cut off at the token limit"),
    ("new", Text("<think>" + "Hm. " * 300 + "</think>OK"), 0, "warn  model new: it reasoned for"),
], ids=["offers", "sizes", "retiring", "wrong name", "cut", "long reasoning"])
def test_check_says_what_is_on_offer_and_what_will_fail(settings, config, model, rowsay, name, reply, status, line):
    model.offers = OFFERS
    model.on("check", reply)
    checked = rowsay("check", "--config", config(settings(name)))
    assert checked.returncode == status and line in checked.stdout, checked.stdout


@pytest.mark.parametrize("provider, path", [
    ("openai", "/v1/models"), ("anthropic", "/v1/models?limit=1000"), ("ollama", "/api/tags")])
def test_init_lists_the_names_and_so_does_check_until_one_is_chosen(depot, model, rowsay, new_folder, provider, path):
    model.offers, file = OFFERS, new_folder() / "rowsay.conf"
    made = rowsay("init", "--config", file, "--provider", provider, "--model-url", model.url, depot.url)
    assert "offers: new, old (to be retired)\n" in made.stdout and model.listings == [path]
    assert "no model" in rowsay("check", "--config", file).stdout

    before, section = file.read_text().split("#[model")
    file.write_text(f"{before}[model" + section.replace("\n#", "\n").replace("api_key_file", "#"))
    checked = rowsay("check", "--config", file)
    assert checked.returncode == 1 and "choose a name. Its server offers: new, old" in checked.stdout
    assert not model.calls


def test_init_writes_a_model_that_answers(depot, model, rowsay, new_folder):
    model.offers, file, key = OFFERS, new_folder() / "rowsay.conf", {"MY_KEY": "mine"}
    model.says(COUNT)
    options = ["--config", file, "--model-url", model.url, "--key-env", "MY_KEY", depot.url]
    assert "one line" in rowsay("init", "--model", "new\n[hook x]", *options, env=key).stderr and not file.exists()
    assert "must be one of" in rowsay("init", "--provider", "acme", *options, env=key).stderr
    assert "only other names: new" in rowsay("init", "--model", "newer", *options, env=key).stderr
    assert rowsay("ask", "--config", file, "Count our fleet", env=key).returncode == 0
    assert (model.calls[0].model, model.calls[0].headers["Authorization"]) == ("newer", "Bearer mine")

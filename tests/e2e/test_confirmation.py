"""A reading that the planner is not sure of is answered once the user has confirmed it."""

import pytest


@pytest.fixture(scope="module")
def app(shop, serve):
    return serve(shop("sqlite").settings(), index=True)


@pytest.fixture
def unsure(app):
    """A way to go on with a conversation that waits for a confirmation, and the choice that it offers."""
    first = app.post("/api/v1/reasoning/chat", {"question": "revenue by country"})

    def say(text):
        return app.post("/api/v1/reasoning/chat", {"question": text, "conversation_id": first["conversation_id"]})

    asked = say("by month and category")
    assert "Did you mean this?" in asked["text"]
    return say, asked["choices"][0]


@pytest.mark.parametrize("reply", ["yes", "Yes, that is right.", "yes, thanks"])
def test_a_yes_confirms(app, unsure, reply):
    say, choice = unsure
    assert say(reply)["rows"] == app.ask(choice["label"])["rows"] != []


def test_the_button_gives_its_reading_after_another_question(app, unsure):
    say, choice = unsure
    assert say("how many orders in 2025")["status"] == "answered"
    assert say(choice["question"])["rows"] == app.ask(choice["label"])["rows"] != []


def test_the_command_line_says_what_to_ask(app):
    asked = app.command("ask", "units by category and country with product name")
    assert "Did you mean this?" in asked.stdout
    assert app.command("ask", asked.stdout.split("Ask: ")[1].strip()).returncode == 0

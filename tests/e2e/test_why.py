"""Asking why a figure changed. Each of March to July 2024 differs from February, June and so on in one planted way."""

import itertools
from datetime import date, timedelta

import pytest

from support.turns import Turn

PLANS = {"Basic": 10, "Team": 20, "Large": 60}
REGIONS = ["North", "South", "East", "West"]
CLIENTS = [(number + 1, plan, region)
           for number, (plan, region, _) in enumerate(itertools.product(PLANS, REGIONS, "ab"))]
NOTES = """# Sales
## Terms
- **revenue**: `SUM(sales.amount)`
- **refund rate**: `100.0 * SUM(CASE WHEN sales.outcome = 'refunded' THEN 1 ELSE 0 END) / COUNT(sales.id)`
"""


def sales_of(month, client, plan, region):
    """A usual month has four sales for each client, two by each channel, and one of the four is refunded."""
    usual = [(channel, PLANS[plan], "refunded" if (channel, n) == ("web", 0) else "kept")
             for channel in ("web", "phone") for n in range(2)]
    return {
        "2024-03": [] if region == "West" else usual,
        "2024-05": [(channel, amount // 2, outcome) for channel, amount, outcome in usual],
        "2024-07": usual + [("web", 3000, "kept")] * (client == 7),
        "2024-09": usual * (4 if plan == "Basic" else 1),
        "2024-11": [(channel, amount, "refunded" if region == "East" else outcome)
                    for channel, amount, outcome in usual],
    }.get(month, usual)


def parcels():
    """Last month has fewer by air. Some are still on their way, and so fewer have been delivered."""
    last = (date.today().replace(day=1) - timedelta(1)).replace(day=1)
    before = (last - timedelta(1)).replace(day=1)
    rows = [(before, "delivered", n % 2) for n in range(200)]
    rows += [(last, "delivered" if n < 90 else "pending", int(n % 3 == 0)) for n in range(150)]
    rows += [(date.today(), "pending", 0)]
    values = ", ".join(str((n, str(row[0]), row[1], row[2], row[2] + 1)) for n, row in enumerate(rows))
    return f"""
CREATE TABLE couriers (id INTEGER PRIMARY KEY, last_name VARCHAR(9), first_name VARCHAR(9));
INSERT INTO couriers VALUES (1, 'Berg', 'Ida'), (2, 'Moss', 'Tom');
CREATE TABLE parcels (id INTEGER PRIMARY KEY, sent_on DATE, status VARCHAR(9), is_air BOOLEAN,
    courier_id INTEGER REFERENCES couriers (id));
INSERT INTO parcels VALUES {values};"""


def script():
    sales = [(client, f"{month}-10", *sale) for month in (f"2024-{n:02}" for n in range(1, 12))
             for client, plan, region in CLIENTS for sale in sales_of(month, client, plan, region)]
    return f"""
CREATE TABLE clients (id INTEGER PRIMARY KEY, name VARCHAR(20) NOT NULL, plan VARCHAR(10), region VARCHAR(10));
INSERT INTO clients VALUES {", ".join(str((n, f"<b>Firm {n}", plan, region)) for n, plan, region in CLIENTS)};
CREATE TABLE sales (id INTEGER PRIMARY KEY, client_id INTEGER NOT NULL, sold_on DATE NOT NULL, channel VARCHAR(10),
    amount INTEGER NOT NULL, outcome VARCHAR(10), FOREIGN KEY (client_id) REFERENCES clients (id));
INSERT INTO sales VALUES {", ".join(str((n, *sale)) for n, sale in enumerate(sales))};"""


@pytest.fixture(scope="module")
def notes(new_folder):
    path = new_folder() / "app-schema.md"
    path.write_text(NOTES)
    return path


@pytest.fixture(scope="module")
def sales(database):
    return database("sqlite", script())


@pytest.fixture(scope="module")
def app(sales, database, serve, notes):
    others = {name: section for engine in ("postgresql", "mysql")
              for name, section in database(engine, script()).settings(engine, schema_file=notes).items()}
    return serve({"server": {"auth": "proxy"}, **sales.settings("sqlite", schema_file=notes), **others,
                  **database("sqlite", parcels()).settings("post"),
                  "access sqlite blind": {"users": "bo", "hide": "clients.region"},
                  "access sqlite all": {"users": "*"}}, index=True)


def ask(app, *turns, source="sqlite", user="al"):
    fields = {"source": source}
    for question in turns:
        answer = app.post("/api/v1/reasoning/chat", {"question": question, **fields}, headers={"X-Test-User": user})
        fields["conversation_id"] = answer["conversation_id"]
    return answer


def best(answer):
    first = answer["why"]["breakdowns"][0]
    return first["dimension"], first["shape"], first["values"]


def test_it_names_the_value_and_its_part(app, engine):
    answer = ask(app, "Why did revenue drop in March 2024?", source=engine)
    assert answer["text"].startswith("Revenue fell by 25%, from 2,880 in February 2024 to 2,160 in March 2024. "
                                     "By region, “West” accounts for 100% of the fall: it went from 720 to 0.")
    assert "need not be its cause" in answer["text"]
    assert [float(cell) for cell in answer["rows"][0][1:]] == [0, 720, -720] and answer["rows"][0][0] == "West"
    why = answer["why"]
    assert why["from"]["figure"] + sum(step["change"] for step in why["steps"]) == why["to"]["figure"] == 2160
    assert all(app.post("/api/v1/sql/execute", {"source": engine, "sql": query["sql"]},
                        headers={"X-Test-User": "al"})["rows"]
               for query in why["queries"])


def test_a_ratio_is_parted_into_mix_and_rate(app, engine):
    mixed = ask(app, "why did the average sale amount fall in September 2024", source=engine)
    assert best(mixed) == ("plan", "mix", ["Basic"]) and "“Basic”, at 10, went from 33% to 67%" in mixed["text"]
    first = mixed["why"]["breakdowns"][0]
    assert (first["mix"], first["rate"]) == pytest.approx((-10, 0), abs=1e-3)
    rated = ask(app, "what drove the refund rate up in November 2024", source=engine)
    assert best(rated) == ("region", "concentrated", ["East"])
    assert rated["why"]["breakdowns"][0]["rate"] == pytest.approx(18.75, abs=1e-3)


@pytest.mark.parametrize("turns, words", [
    (["why was revenue so low in May 2024"], "The fall is spread out"),
    (["why did revenue drop in July 2024"], "Revenue did not fall: it rose by 104%"),
    (["why did revenue jump in July 2024"], "By client, “<b>Firm 7” accounts for 100% of the rise"),
    (["why did revenue drop in February 2024"], "did not fall: it hardly changed"),
    (["why did revenue drop in January 2024"], "came to 0 in December 2023 and to 2,880 in January 2024"),
    (["why did revenue drop in March 2024? was it one client?"], "No one client makes half of it"),
    (["why did revenue drop in March 2024? was it the weather?"], "could not break it down by “the weather"),
    (["why did revenue from Team clients fall from January to March 2024"],
     "from 640 in January 2024 to 480 in March 2024"),
    (["why so many sales in September 2024"], "“Basic” accounts for 100%"),
    (["why did the median sale amount drop in May 2024"], "I cannot say where"),
    (["revenue in March 2024", "why?"], "“West”"),
    (["revenue by month in 2024", "why the spike?"], "in July 2024. By client"),
    (["revenue by quarter in 2024", "why the spike?"], "in Q3 2024"),
    (["revenue by month in 2024", "what happened in March 2024?"], "“West”"),
    (["why did revenue drop in March 2024? was it Team?"],
     "As for “Team”, it went from 640 to 480, which is 22% of the fall"),
    (["why did revenue drop in May 2024", "what about March 2024", "only Team"],
     "Revenue (Team) fell by 25%, from 640 in February 2024 to 480 in March 2024. By region, “West”"),
    (["why did revenue drop in Q4 2024"],
     "may be incomplete, as the dates end on 10 Nov 2024. That alone could give much"),
])
def test_it_says_what_it_found_and_no_more(app, turns, words):
    assert words in ask(app, *turns)["text"]


@pytest.mark.parametrize("question",
                         ["why?", "why did morale drop in March 2024", "why did clients drop in March 2024"])
def test_it_declines_what_it_cannot_compare(app, question):
    assert ask(app, question)["status"] != "answered"


def test_a_status_that_recent_rows_have_not_reached_is_not_blamed(app):
    text = ask(app, "why did parcels drop last month", source="post")["text"]
    assert "delivered" not in text and "“Tom Moss”" in text and "air: Yes”" in text


def test_a_figure_of_a_period_offers_it(app):
    def start(question):
        return Turn.start(app, {"X-Test-User": "al"}, source="sqlite", question=question)

    figure = start("revenue from Team clients by channel in March 2024")
    assert 'name="why"' in figure.page() and 'name="why"' not in start("revenue by channel").page()
    why = figure.do(why="true")
    assert "from 640 in February 2024 to 480 in March 2024. By region, “West”" in why["text"]
    assert 'value="Why did revenue change in March 2024?"' in why.page() and 'name="why"' not in why.page()


def test_a_hidden_column_is_not_tried(app):
    answer = ask(app, "why did revenue drop in March 2024", user="bo")
    assert answer["status"] == "answered" and "region" not in answer.text and "West" not in answer.text


@pytest.mark.parametrize("turns, look", [
    (["why did revenue drop in March 2024"], {}),
    (["why did revenue drop in March 2024"], {"title": "The spring"}),
    (["why did revenue drop in May 2024", "what about March 2024"], {}),
])
def test_a_pin_is_analysed_afresh(app, turns, look):
    headers = {"X-Test-User": "al"}
    answer = ask(app, *turns)
    pin = app.post("/api/v1/pins", {"answer_id": answer["id"], **look}, headers=headers)
    assert app.get(f"/api/v1/pins/{pin['id']}", headers=headers)["answer"]["text"] == answer["text"]


def test_its_page_has_a_waterfall_and_each_query(app):
    answer = ask(app, "why did revenue jump in July 2024")
    page = app.get(f"/conversations/{answer['conversation_id']}", headers={"X-Test-User": "al"}).text
    assert "waterfall" in page and "<b>Firm" not in page and "&lt;b&gt;Firm 7" in page
    assert page.count('class="why-query"') == len(answer["why"]["queries"]) == 6


def test_a_model_gives_the_figure_where_the_planner_cannot(sales, model, serve, notes):
    app = serve({**sales.settings("s", schema_file=notes), **model.settings()}, index=True)
    assert "“West”" in app.ask("why did revenue drop in March 2024")["text"] and model.calls == []
    model.says("SELECT SUM(amount) FROM sales WHERE sold_on >= '2024-03-01' AND sold_on < '2024-04-01'")
    answer = app.ask("why did the loot we raked in drop in March 2024")
    assert "“West”" in answer["text"] and "only that figure" in model.calls_of("generate")[0].prompt

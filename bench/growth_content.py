"""The scenarios of growth.py in which what people add grows: measures, boards, uploads, and a log to mine."""

import itertools
import resource
import time
from collections.abc import Iterator
from typing import Any

from growth_costs import COUNT, FLAT, LINEAR, SECONDS_TO_CLOSE, SERVER, Measure, cost, made_up_words, memory, page
from harness import Bench, answered, command, cpu_ms, succeeded, usage

SIGNED_IN = {"server": {"workers": 1, "auth": "proxy"}}
SAVES = 5
BOARDS_EACH = 10
LOGGED_NAMES = 50  # queries for each name of a measure


def user(name: str) -> dict[str, str]:
    return {"X-Test-User": name}


def giving(rows: list[list[Any]], reply: Any) -> Any:
    assert answered(reply)["rows"] == rows, reply
    return reply


def showing(text: str, times: int, reply: Any) -> Any:
    assert reply.text.count(text) >= times, reply
    return reply


def measures(bench: Bench, count: int) -> Iterator[Measure]:
    app = bench.serve({**bench.shop(), **SERVER})
    names = made_up_words(count + SAVES)
    [[units]] = app.execute("shop", "SELECT SUM(quantity) FROM order_items")["rows"]

    def teach(*numbers: int) -> None:
        terms = "".join(f"- **{names[n]}**: `SUM(order_items.quantity * {n + 2})`\n" for n in numbers)
        succeeded(app.post("/api/v1/sources/shop/knowledge", {"markdown": f"## Terms\n{terms}"}))

    def ask(number: int) -> Any:
        return giving([[units * (number + 2)]], app.ask(f"What is the {names[number]}?", cache=False))

    def teach_and_ask(number: int) -> None:
        teach(number)
        ask(number)

    yield Measure("Importing them all", LINEAR, cpu_ms(app, lambda: teach(*range(count))))
    yield Measure("Saving one, and asking for it", LINEAR,
                  min(cpu_ms(app, lambda: teach_and_ask(number)) for number in range(count, count + SAVES)))
    yield cost("A fresh answer", FLAT, app, lambda: ask(count - 1))
    yield page("The page that lists them", LINEAR, app, "/sources/shop/knowledge")
    yield page("The home page", FLAT, app, "/")
    yield memory(LINEAR, app)


def answers(app: Any, owner: dict[str, str], count: int) -> list[str]:
    """They differ, because a board takes the same query only once."""
    return [answered(app.ask(f"Top {20 + number} countries by revenue", owner))["id"] for number in range(count)]


def make_board(app: Any, owner: dict[str, str], pinned: list[str], readers: list[str]) -> str:
    board = succeeded(app.post("/api/v1/boards", {"title": "Monday", "readers": readers}, owner))["id"]
    for answer in pinned:
        succeeded(app.post("/api/v1/pins", {"answer_id": answer, "board_id": board}, owner))
    return f"/boards/{board}"


def boards(bench: Bench, count: int) -> Iterator[Measure]:
    """Each is shared with Ana, and none with Ben."""
    app = bench.serve({**bench.shop(), **SIGNED_IN})
    ana, ben = user("ana"), user("ben")
    owners = [user(f"user{number}") for number in range(count // BOARDS_EACH)]
    asked = [(owner, answers(app, owner, 1)) for owner in owners]
    routes = [make_board(app, owner, pinned, ["ana"]) for owner, pinned in asked * BOARDS_EACH]
    make_board(app, ben, [], [])
    yield cost("Opening one", FLAT, app, lambda: showing("Spain", 1, app.get(routes[-1], ana)))
    yield cost("The list, if all are shared with you", LINEAR, app,
               lambda: showing("Monday", 50, app.get("/boards", ana)))
    yield cost("The list, if none is", FLAT, app, lambda: showing("Monday", 1, app.get("/boards", ben)))
    yield cost("The home page", FLAT, app, lambda: app.get("/", ana))
    yield memory(FLAT, app)


def tiles(bench: Bench, count: int) -> Iterator[Measure]:
    app = bench.serve({**bench.shop(), **SERVER})
    route = make_board(app, {}, answers(app, {}, count), [])
    for title, query in (("The board's page", ""), ("The same, filtered", "?where.customers.country=Spain")):
        yield Measure(title, LINEAR,
                      min(cpu_ms(app, lambda: showing("Spain", count, app.get(route + query))) for _ in range(SAVES)))
    yield memory(LINEAR, app)


def uploads(bench: Bench, owners: list[str], home_work: int) -> Iterator[Measure]:
    """Each file is asked once. The last owner asks the rest."""
    app = bench.serve({**bench.shop(), **SIGNED_IN})
    sheet = "Town,Amount\n" + "".join(f"Town {row % 20},{row}\n" for row in range(1000))
    customers, asker = app.execute("shop", "SELECT COUNT(*) FROM customers", user("ana"))["rows"], user(owners[-1])

    def ask(owner: dict[str, str], source: str) -> Any:
        return giving([[sum(range(1000))]], app.ask("What is the total amount?", owner, source=source, cache=False))

    def add(owner: dict[str, str], name: str) -> None:
        sent = app.post(f"/api/v1/uploads?filename={name}.csv", sheet.encode(), {**owner, "Content-Type": "text/csv"})
        sources.append(succeeded(sent)["source"])
        ask(owner, sources[-1])

    sources: list[str] = []
    added = [cpu_ms(app, lambda: add(user(owner), name)) for owner, name in zip(owners, made_up_words(len(owners)))]
    yield Measure("Adding one, and asking it", FLAT, min(added[-3:]))
    yield cost("A fresh answer from one", FLAT, app, lambda: ask(asker, sources[-1]))
    yield cost("A fresh answer that names no source", FLAT, app,
               lambda: giving(customers, app.ask(COUNT, asker, cache=False)))
    yield cost("The home page", home_work, app, lambda: app.get("/", asker))
    time.sleep(SECONDS_TO_CLOSE)
    yield Measure("An idle second", LINEAR, cpu_ms(app, lambda: time.sleep(1), 2))
    yield Measure("Descriptors, once idle", FLAT, usage(app).descriptors, "")
    yield memory(LINEAR, app)


def own_uploads(bench: Bench, count: int) -> Iterator[Measure]:
    return uploads(bench, ["ana"] * count, LINEAR)


def server_uploads(bench: Bench, count: int) -> Iterator[Measure]:
    return uploads(bench, [f"user{number // 5}" for number in range(count)], FLAT)


def log(bench: Bench, count: int) -> Iterator[Measure]:
    """All its queries differ, and the measures that they name grow with it."""
    def children_cpu_ms() -> float:
        return 1000 * sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    app = bench.app({**bench.shop(), **SERVER})
    command(app, "index")
    names, path = made_up_words(count // LOGGED_NAMES), bench.folder() / "queries.log"
    path.write_text("".join(
        f"SELECT c.country, SUM(i.quantity * i.unit_price / {number + 2}) AS {name} FROM order_items i "
        "JOIN orders o ON o.id = i.order_id JOIN customers c ON c.id = o.customer_id "
        f"WHERE o.id > {least} GROUP BY 1;\n"
        for least, (number, name) in itertools.product(range(LOGGED_NAMES), enumerate(names))))
    before = children_cpu_ms()
    said = command(app, "knowledge", "mine", "--source", "shop", str(path))
    yield Measure("Mining it", LINEAR, children_cpu_ms() - before)
    assert f"Read {count} different queries" in said and all(name in said for name in names), said[:2000]

#!/usr/bin/env python3
"""Makes a board of the sample shop through Rowsay's API, and prints its address.

Usage: board.py URL, where URL is that of a Rowsay which needs no sign-in and has the shop as its only source.
"""

import json
import sys
import urllib.request
from typing import Any

Json = dict[str, Any]

REVENUE = {"term": "revenue"}
MONTH = {"op": "grain", "unit": "month", "args": [{"op": "time"}]}


def against_earlier(measure: Json, unit: str) -> Json:
    return {"measures": [measure, {"op": "earlier", "args": [measure]}], "baseline": {"unit": unit}}


def figure(title: str, measure: Json) -> tuple[Json, Json]:
    return {"title": title, "size": "quarter"}, {**against_earlier(measure, "month"), "period": "last month"}


def revenue_by(dimension: Json, **more: Any) -> Json:
    return {"measures": [REVENUE], "dimensions": [dimension], "period": "last 12 months", **more}


# How each tile looks, and its query or its question.
TILES: list[tuple[Json, Any]] = [
    figure("Revenue", REVENUE),
    figure("Orders", {"op": "count", "table": "orders"}),
    figure("Average order value", {"term": "average order value"}),
    figure("Units sold", {"term": "units sold"}),
    ({"title": "Revenue against the year before", "size": "two-thirds", "keeps_period": True},
     {**against_earlier(REVENUE, "year"), "dimensions": [MONTH],
      "period": {"kind": "calendar", "unit": "month", "count": 12, "offset": -12}}),
    ({"title": "Revenue by category", "size": "third", "view": "pie"},
     revenue_by({"table": "products", "column": "category"})),
    ({"size": "full", "view": "waterfall"}, "Why did revenue drop last month?"),
    ({"title": "Top products", "size": "half"},
     revenue_by({"op": "row", "table": "products"}, order=[{"by": REVENUE, "descending": True}], limit=8)),
    ({"title": "Top countries", "size": "half", "view": "table"},
     revenue_by({"table": "customers", "column": "country"}, order=[{"by": REVENUE, "descending": True}], limit=8,
                measures=[REVENUE, {"op": "share", "args": [REVENUE]}])),
]


def post(url: str, route: str, body: Json) -> Json:
    request = urllib.request.Request(f"{url}/api/v1/{route}", json.dumps(body).encode(),
                                     {"Content-Type": "application/json"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        result: Json = json.load(reply)
    return result


def make_board(url: str) -> str:
    filters: Json = {"where": {"customers.country": [], "products.category": []}}
    board = post(url, "boards", {"title": "The shop", "filters": filters})
    for look, asked in TILES:
        route, field = ("ask", "question") if isinstance(asked, str) else ("query", "query")
        answer = post(url, route, {field: asked})
        post(url, "pins", {"answer_id": answer["id"], "board_id": board["id"], **look})
    return f"{url}/boards/{board['id']}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(make_board(sys.argv[1].rstrip("/")))

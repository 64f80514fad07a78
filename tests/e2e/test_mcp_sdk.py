"""MCP with the official Python SDK as the client. Opt-in: scripts/test --outside."""

import json

import pytest

from support.outside import SCRIPTS, program
from support.processes import PATIENCE, environment, output_of
from support.program import PROGRAM

pytestmark = pytest.mark.outside

CALLS = [("describe", {}),
         ("describe", {"source": "shop", "tables": ["orders"]}),
         ("search", {"source": "shop", "text": "revenue in Spain"}),
         ("ask", {"source": "shop", "question": "How many customers are there?", "cache": False}),
         ("query", {"source": "shop", "query": {"measures": [{"op": "count", "table": "customers"}]}}),
         ("run_sql", {"source": "shop", "sql": "SELECT COUNT(*) FROM customers"}),
         ("ask", {"source": "private", "question": "How many customers are there?"}),
         ("run_sql", {"source": "shop", "sql": "DELETE FROM customers"})]


@pytest.fixture(scope="module")
def app(shop, serve):
    return serve({**shop("sqlite").settings(mcp_share="rows"), **shop("sqlite").settings("private"),
                  "server": {"auth": "proxy", "public_url": "https://example.com"}}, index=True)


@pytest.mark.parametrize("transport", ["http", "stdio"])
@pytest.mark.parametrize("mode, revision", [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
def test_the_sdk_uses_every_tool(app, transport, mode, revision):
    if transport == "http":
        key = app.command("key", "add", "ana", mode).stdout.strip()
        job = {"url": app.url + "/mcp", "headers": {"Authorization": f"Bearer {key}"}}
    else:
        job = {"command": [str(PROGRAM), "mcp", "--config", str(app.config), "--user", "ana"], "env": environment()}
    told = json.loads(output_of(program("python"), SCRIPTS / "mcp_client.py",
                                json.dumps({**job, "mode": mode, "calls": CALLS}), timeout=3 * PATIENCE))

    assert (told["revision"], told["server"]) == (revision, "rowsay") and "generate" in told["steps"]
    assert told["read_only"] == dict.fromkeys(["ask", "search", "describe", "query", "run_sql"], True)
    assert [result["is_error"] for result in told["results"]] == [False] * 7 + [True]
    sources, orders, found, *counts, withheld, _ = [result["structured_content"] for result in told["results"]]
    assert [source["name"] for source in sources["sources"]] == ["shop", "private"]
    assert orders["tables"][0]["name"] == "orders" and "Spain" in [match["value"] for match in found["values"]]
    assert [count["rows"] for count in counts] == [[[300]]] * 3
    assert "rows" not in withheld and withheld["link"] == f"https://example.com/answers/{withheld['id']}"

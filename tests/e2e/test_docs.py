"""The manual says what the code does."""

import re
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def test_every_setting_is_described_with_its_default():
    table = (PROJECT / "src/base/settings_table.c").read_text()
    sections = dict(re.findall(r'#define (\w+)\(key, type\) "(\w+)"', table))
    in_code = {(sections[macro], key, default)
               for macro, key, default in re.findall(r'\{ ([A-Z]+)\((\w+), \w+\)(?:, "([^"]*)")?', table)}
    in_code |= {(section, key, "") for section, key in re.findall(r'\{ "(\w+)", "([\w.*]+)", SETTING_', table)}

    parts = re.findall(r"^## \[(\w+).*?\n(.*?)(?=^## |\Z)", (PROJECT / "docs/settings.md").read_text(), re.M | re.S)
    in_docs = {(section, key, default) for section, text in parts
               for key, default in re.findall(r"^\| `([\w.*]+)` \|(?: `(.*?)`)? \|", text, re.M)}
    assert len(in_code) > 50 and in_docs == in_code


def routes_in_code():
    """Each as its method and its path, with "*" for an argument."""
    rows = re.findall(r'\{ "([A-Z]+)", +"(\S+)",', (PROJECT / "src/web/routes.c").read_text())
    assert len(rows) > 50
    return {(method, re.sub(r":\w+", "*", path)) for method, path in rows}


def test_the_routes_in_the_manual_are_those_of_the_route_table():
    """The API's routes have a test beside the OpenAPI document, too. The targets of pages' forms are no interface."""
    routes = routes_in_code()
    manual = "".join(page.read_text() for page in PAGES)
    named = {(method, re.sub(r"\b(ID|NAME)\b", "*", path))
             for method, path in re.findall(r"`(?:([A-Z]+) )?(/[\w./-]*)[`?]", manual)}
    pages = {path for method, path in routes if method == "GET" and not path.startswith(("/api/", "/static/"))}
    assert pages - {path for _, path in named} == set()

    def exists(method, path):
        return any(path in (known, known.removeprefix("/api/v1")) and method in ("", verb) for verb, known in routes)

    surely_routes = {(method, path) for method, path in named if method or path.startswith("/api/v1/")}
    assert {route for route in surely_routes if not exists(*route)} == set()


def test_every_command_is_described(rowsay):
    commands = re.findall(r"^  (\w+(?: \w+)?)  ", rowsay("--help").stdout, re.M)
    manual = "".join(page.read_text() for page in PAGES)
    assert len(commands) > 10 and [name for name in commands if f"rowsay {name}" not in manual] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", re.sub(r"```.*?```", "", page.read_text(), flags=re.S), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\(docs/([\w-]+\.md)\)", PAGES[0].read_text().partition("## Manual")[2])
    assert sorted(listed) == sorted(page.name for page in PAGES[1:])

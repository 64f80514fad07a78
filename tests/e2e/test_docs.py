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

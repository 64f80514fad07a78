"""Copies a man page's template from standard input, with roff in place of its line @BODY@.

    roff.py commands PROGRAM    from what --help prints
    roff.py settings PAGE.md    from the manual's page of settings
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ESCAPES = str.maketrans({"\\": r"\e", "-": r"\-", "'": r"\(aq", '"': r"\(dq", "…": "..."})


def text(plain: str) -> str:
    escaped = re.sub(r"[^\0-~]", lambda found: rf"\[u{ord(found[0]):04X}]", plain.translate(ESCAPES))
    return r"\&" + escaped if escaped.startswith(".") else escaped


def bold(plain: str) -> str:
    return rf"\fB{text(plain)}\fR"


def help_of(*command: str) -> str:
    return subprocess.run([*command, "--help"], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def options_in(help_text: str) -> list[tuple[str, str]]:
    return re.findall(r"^  (-\S+(?: --\S+)?) +(.*)", help_text, re.MULTILINE)


def option_list(options: list[tuple[str, str]]) -> Iterator[str]:
    for option, meaning in options:
        yield from (".TP", bold(option), text(meaning) + ".")


def commands(source: str) -> Iterator[str]:
    summaries = dict(re.findall(r"^  ([a-z]+(?: [a-z]+)?) *([A-Z].*)", help_of(source), re.MULTILINE))
    helps = {name: help_of(source, *name.split()) for name in summaries}
    options = {name: options_in(help_text) for name, help_text in helps.items()}
    common = [option for option in options["serve"] if all(option in own for own in options.values())]

    yield ".SH COMMANDS"
    for name, summary in summaries.items():
        [operands] = re.findall(r"\[OPTION.*?\](.*)", helps[name])
        yield from (f'.SS "rowsay {text(name + operands)}"', text(summary) + ".")
        yield from option_list([option for option in options[name] if option not in common])
    yield from (".SH OPTIONS", "Every command takes these.")
    yield from option_list(common)


def inline(markdown: str) -> str:
    unlinked = re.sub(r"\[([^]]+)\]\(([\w-]+\.md)[^)]*\)", r"\1 (\2)", markdown.replace("SYSCONFDIR", "@sysconfdir@"))
    return "".join(bold(part) if index % 2 else text(part) for index, part in enumerate(unlinked.split("`")))


def key_list(table: str) -> Iterator[str]:
    for row in table.splitlines()[2:]:
        key, default, meaning = (cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", row)[1:-1])
        yield from (".TP", inline(key) + (f" (default: {inline(default)})" if default else ""), inline(meaning))


def block(markdown: str) -> Iterator[str]:
    if markdown.startswith("## "):
        yield f'.SH "{text(markdown[3:])}"'
    elif markdown.startswith("```"):
        yield from (".PP", ".RS", ".EX", *map(text, markdown.splitlines()[1:-1]), ".EE", ".RE")
    elif markdown.startswith("|"):
        yield from key_list(markdown)
    elif markdown.startswith("- "):
        for item in markdown[2:].split("\n- "):
            yield from (r".IP \(bu 2", inline(" ".join(item.split())))
    elif not markdown.startswith("# "):
        yield from (".PP", inline(" ".join(markdown.split())))


def settings(source: str) -> Iterator[str]:
    for markdown in re.findall(r"```.*?```|\S.*?(?=\n\n|\n?\Z)", Path(source).read_text(encoding="utf-8"), re.S):
        yield from block(markdown)


if __name__ == "__main__":
    kind, source = sys.argv[1:]
    body = {"commands": commands, "settings": settings}[kind](source)
    sys.stdout.write(sys.stdin.read().replace("@BODY@", "\n".join(body)))

"""The man pages and the package's description agree with the program. scripts/test-install tries installing."""

import re

from support import PROJECT
from support.program import PROGRAM


def man_page(name):
    roff = (PROGRAM.parent / name).read_text()
    assert not re.search(r"@\w+@", roff)
    return re.sub(r"\\f[BR]", "", roff).replace(r"\-", "-")


def test_the_command_page_has_every_command_and_option(rowsay):
    sources = "".join(path.read_text() for path in (PROJECT / "src/cli").rglob("*.c"))
    names = re.findall(r'^const Command \w+ = \{\s+\.name = "(.*?)"', sources, re.M)
    commands, common = man_page("rowsay.1").split(".SH COMMANDS")[1].split(".SH EXIT")[0].split(".SH OPTIONS")
    parts = dict(re.findall(r'^\.SS "rowsay ([a-z]+(?: [a-z]+)?)(.*?)(?=^\.SS|\Z)', commands, re.M | re.S))
    assert "init" in names and sorted(parts) == sorted(names)

    def options(text):
        return set(re.findall(r"--[a-z][\w-]*", text))

    for name, part in parts.items():
        assert options(part + common) == options(rowsay(*name.split(), "--help").stdout), name


def test_the_settings_page_has_every_key_and_default():
    rows = re.findall(r"^\| `(.*?)` \|(?: `(.*?)`)? \|", (PROJECT / "docs/settings.md").read_text(), re.M)
    page = man_page("rowsay.conf.5")
    assert len(rows) > 50 and re.findall(r"^\.TP\n(\S+)(?: \(default: (.*)\))?$", page, re.M) == rows
    assert "`" not in page and "](" not in page


def test_the_package_has_the_programs_version_and_libraries(rowsay):
    version = re.match(r"rowsay \((.*?)\)", (PROJECT / "debian/changelog").read_text())[1]
    assert rowsay("--version").stdout == f"rowsay {version}\n"

    to_run = " ".join(re.findall(r"^run .*", (PROJECT / "scripts/packages").read_text(), re.M))
    libraries = re.compile(r"[\w.-]+-dev\b")
    assert set(libraries.findall((PROJECT / "debian/control").read_text())) == set(libraries.findall(to_run))

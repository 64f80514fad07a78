"""The source tree's shape: who may include whom, who may know SQL, and that the distribution leaves nothing out."""

import re
from collections import Counter

import pytest

from support import PROJECT
from support.processes import output_of
from support.program import PROGRAM

# From the bottom up. A folder may include itself and the folders of earlier layers.
LAYERS = ["base", "sql english shm net", "db store model search sheets", "knowledge", "catalog", "semantic", "link",
          "analysis planner present", "pipeline", "boards chat teach uploads", "jobs", "web", "server", "cli"]
HEIGHT = {folder: height for height, layer in enumerate(LAYERS) for folder in layer.split()}
SHIPPED = [".ci", "bench", "container", "debian", "docs", "examples", "man", "nginx", "scripts", "src", "static",
           "systemd", "templates", "tests"]

# What only sql/ and db/ may do, how it looks in C, and the other places that have good reason to.
SQL_RULES = {
    "name an engine": (r"\b(dialect_(postgresql|mysql|sqlite|trino)|SQL_(POSTGRESQL|MYSQL|SQLITE)|dialect->engine)\b",
                       []),
    "write SQL as text": (
        r'\bsql_append_\w+\(|\brow_filter_append\(|"(\s|\\n|\()*(SELECT|FROM|WHERE|JOIN|(GROUP|ORDER) BY|LIMIT) ',
        ["store/", "jobs/quota.c", "search/vector_store.c", "sheets/",  # constant statements for Rowsay's own data
         "pipeline/schema/render.c", "pipeline/schema/ddl_parts.c", "pipeline/schema/contents.c"]),  # for prompts
    "scan SQL's tokens": (r"\bsql_lex\w*\(",
                          ["web/answer/highlight.c", "pipeline/generate/extract.c", "pipeline/generate/punctuation.c"]),
}
# These still break those rules. Add nothing here, and take out what is converted.
NOT_YET_CONVERTED = ["pipeline/evaluate/autofix/token_fixer.c", "catalog/apply_notes.c", "catalog/access/trial.c"]


def test_every_folder_has_a_layer():
    assert {folder.name for folder in (PROJECT / "src").iterdir()} <= HEIGHT.keys()


def test_includes_only_point_down():
    includes = [(path.relative_to(PROJECT / "src"), header) for path in (PROJECT / "src").rglob("*.[ch]")
                for header in re.findall(r'^#\s*include ["<]([^">]+/[^">]+)', path.read_text(), re.MULTILINE)]
    assert includes

    def allowed(own, other):
        return other != ".." and (other == own or HEIGHT.get(other, -1) < HEIGHT[own])

    assert [f"{path} includes {header}" for path, header in includes
            if not allowed(path.parts[0], header.split("/")[0])] == []


def test_no_type_name_is_used_twice():
    names = Counter(name for path in (PROJECT / "src").rglob("*.[ch]")
                    for name in set(re.findall(r"^(?:} |typedef .* )([A-Z]\w+);", path.read_text(), re.MULTILINE)))
    assert len(names) > 300 and [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("rule", SQL_RULES)
def test_only_the_sql_folders(rule):
    pattern, allowed = SQL_RULES[rule]
    found = [str(path.relative_to(PROJECT / "src")) for path in (PROJECT / "src").rglob("*.[ch]")
             if re.search(pattern, path.read_text())]

    assert any(path.startswith("sql/") for path in found)
    assert [path for path in found if not path.startswith(("sql/", "db/", *allowed, *NOT_YET_CONVERTED))] == []


def without_comments(path):
    text = path.read_text()
    return re.sub(r'("(?:[^"\\\n]|\\.)*"|\'(?:[^\'\\]|\\.)\')|/\*.*?\*/|//[^\n]*', r"\1", text, flags=re.DOTALL)


def test_only_dialects_and_drivers_name_an_engine():
    """Text for people may name one. So may the code for Rowsay's own state: the store, vectors and loaded sheets."""
    exempt = ("sql/dialect.", "sql/dialects/", "db/", "store/", "net/libpq_options.", "search/vector_store.c",
              "sheets/")
    paths = [path for path in (PROJECT / "src").rglob("*.[ch]")
             if not str(path.relative_to(PROJECT / "src")).startswith(exempt)]
    assert len(paths) > 300

    def engines_in(path):
        code = re.sub(r'\'(?:[^\'\\]|\\.)\'|"(?:[^"\\\n]|\\.)*"', "", without_comments(path))
        return re.findall(r"\b(?!ESCAPES_)\w*(?:postgres|mysql|mariadb|sqlite|trino)\w*", code, re.IGNORECASE)

    assert [f"{path.name}: {name}" for path in paths for name in engines_in(path)] == []


def test_each_dialect_sets_every_field():
    """By the text, since a field that is left out looks like FALSE."""
    header = without_comments(PROJECT / "src/sql/dialect.h")
    bodies = re.findall(r"typedef struct {([^}]*)} Dialect\w*;", header)
    fields = Counter(name for body in bodies for name in re.findall(r"(\w+)(?:\[[^]]*\])?[,;]", body))
    definitions = {path.name: found[1] for path in (PROJECT / "src/sql/dialects").glob("*.c")
                   if (found := re.search(r"const Dialect \w+ = {(.*)};", without_comments(path), re.DOTALL))}
    assert len(fields) > 80 and len(definitions) >= 3

    for name, definition in definitions.items():
        assert list(fields - Counter(re.findall(r"^ +\.(\w+) =", definition, re.MULTILINE))) == [], name


def files_in(tree):
    """Without what a build or a test run leaves in the source folder."""
    paths = (path.relative_to(tree) for folder in SHIPPED for path in (tree / folder).rglob("*") if path.is_file())
    return {str(path) for path in paths if not re.search(r"/\.|__pycache__|\.(o|log|trs)$|~$|/check_\w+$", str(path))}


def test_the_distribution_has_every_source_file(tmp_path):
    tree = tmp_path / "rowsay"
    output_of("make", "-C", PROGRAM.parent, "distdir", f"distdir={tree}")

    assert sorted(files_in(PROJECT) - files_in(tree)) == [], "list these in their folder's local.mk"
    assert list(tree.rglob("__pycache__")) == []

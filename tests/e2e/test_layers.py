"""The source tree's shape: who may include whom, and that the distribution leaves nothing out."""

import re
from collections import Counter

from support import PROJECT
from support.processes import output_of
from support.program import PROGRAM

# From the bottom up. A folder may include itself and the folders of earlier layers.
LAYERS = ["base", "sql english shm net", "db store model search", "knowledge", "catalog", "planner present",
          "pipeline", "chat", "jobs", "web", "server", "cli"]
HEIGHT = {folder: height for height, layer in enumerate(LAYERS) for folder in layer.split()}
SHIPPED = [".ci", "bench", "debian", "docs", "examples", "man", "nginx", "scripts", "src", "static", "systemd",
           "templates", "tests"]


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


def files_in(tree):
    """Without what a build or a test run leaves in the source folder."""
    paths = (path.relative_to(tree) for folder in SHIPPED for path in (tree / folder).rglob("*") if path.is_file())
    return {str(path) for path in paths if not re.search(r"/\.|__pycache__|\.(o|log|trs)$|~$|/check_\w+$", str(path))}


def test_the_distribution_has_every_source_file(tmp_path):
    tree = tmp_path / "rowsay"
    output_of("make", "-C", PROGRAM.parent, "distdir", f"distdir={tree}")

    assert sorted(files_in(PROJECT) - files_in(tree)) == [], "list these in their folder's local.mk"
    assert list(tree.rglob("__pycache__")) == []

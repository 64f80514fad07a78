/* app-schema.md, from its text to the registry. */
#include "base/array.h"
#include "catalog/merge.h"
#include "club.h"
#include "knowledge/markdown.h"
#include "target.h"

static const char *const seeds[] = {
    "# Club\n Who rows.\n## members\n People. Also called: rowers, crew\n\n| Column | Meaning | Role "
    "|\n|---|---|---|\n"
    "| name | What we call é | label, searchable |\n| age | Years | hidden |\n| city | References boats.name "
    "| |\n",
    "## Table: `main.boats`\n - **group**: the kind. Synonyms: class\n - `Hull Length` (hidden): metres\n"
    "   - price: timestamp\n\nTrips\n-----\n <!-- fee: hidden -->\n Role: hidden\n",
    "## Terms\n- **income**: all fees. Also called: takings. `SUM( trips.fee )`\n- veteran: `age > 60`\n"
    "### cheap boat\n```sql\n price < ( SELECT AVG( price ) FROM boats )\n```\n\n| Term | SQL |\n|--|--|\n| "
    "a | fee |\n",
    "## Examples\n### How many trips?\n```sql\n SELECT COUNT(*) FROM trips ;\n```\n Q: Who is in Cork?\n"
    " SQL: `SELECT name FROM members WHERE city = 'Cork'`\n",
    "## Terms\n| Synonyms: takings\n|--|--|\n| a | fee |\n\n- **Synonyms: takings**: `fee`\n",
    NULL,
};

static void
check_registry(const Registry *registry)
{
    require_utf8(registry->title);
    require_utf8(registry->description);
    FOR_EACH (const Table, table, registry->schema->tables) {
        require_utf8(table->description);
        FOR_EACH (const Column, column, table->columns)
            require_utf8(column->description);
    }
    FOR_EACH (const Term, term, registry->terms) {
        require(*term->name != '\0' && (term->sql == NULL) == (term->kind == TERM_PROSE), "%s", term->name);
        require_utf8(term->name);
        require_utf8(term->meaning);
        FOR_EACH (const Column, column, term->columns)
            require(array_has(registry->schema->tables, column->table), "%s names what is hidden",
                    term->name);
    }
    FOR_EACH (const Example, example, registry->examples) {
        require_utf8(example->question);
        g_autoptr(CheckedSql) checked = guard_check(&registry->scope, example->sql, NULL);
        require(checked != NULL, "the guard admits %s", example->sql);
    }
}

static void
check(const char *text, G_GNUC_UNUSED gsize length)
{
    if (strchr(text, '\r') != NULL) /* text_read_file() leaves none */
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) blocks = markdown_parse(text, "app-schema.md", &error);
    require_explained(blocks != NULL, error);
    if (blocks == NULL)
        return;

    const Registry *whole = club()->registry;
    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Registry) registry =
        merge_registry(&(RegistryInputs){ whole->source, whole->schema, blocks }, diagnostics);
    check_registry(registry);
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        require_utf8(diagnostic->text);
}

const Target target_notes = { "notes", seeds, .check = check, .open = club_open, .close = club_close };

#include "catalog/draft/draft.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/describe.h"
#include "catalog/draft/model_descriptions.h"
#include "catalog/hiding/findings.h"
#include "catalog/merge.h"
#include "catalog/schema_copy.h"
#include "catalog/source.h"
#include "knowledge/export.h"
#include "knowledge/notes_records.h"
#include "knowledge/record_names.h"
#include "knowledge/writing.h"

/* Inferred roles and keys are written out, for someone to confirm or delete. */
static void
append_roles(GString *out, const Column *column, const Column *declared)
{
    gsize start = out->len;
    for (guint i = 0; role_names[i] != NULL; i++) {
        if (column->roles & 1U << i)
            g_string_append_printf(out, "%s%s", out->len > start ? ", " : "", role_names[i]);
    }
    if (declared->table->primary_key->len == 0 && array_has(column->table->primary_key, column))
        g_string_append(out, out->len > start ? ", primary key" : "primary key");
    if (declared->nullable && !column->nullable)
        g_string_append(out, out->len > start ? ", required" : "required");
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        if (key->origin == KEY_DECLARED || key->from_columns->len > 1 ||
            key->from_columns->pdata[0] != column)
            continue;
        g_string_append(out, out->len > start ? ", " : "");
        g_autofree char *target = column_full_name(key->to_columns->pdata[0]);
        markdown_append_reference(out, target);
    }
}

static void
append_row(GString *out, const Column *column, const Column *visible)
{
    g_string_append(out, "| ");
    markdown_append_code_cell(out, column->name);
    g_string_append(out, " | ");
    if (visible != NULL)
        markdown_append_description(out, visible->description, visible->synonyms);
    g_string_append(out, " | ");
    if (visible != NULL)
        append_roles(out, visible, column);
    g_string_append(out, visible != NULL ? " |\n" : "hidden |\n");
}

static void
append_purpose(GString *out, const Table *table)
{
    /* Replace the colon or dash, or "total: with tax" would be read back as the description of a column. */
    static Regex separator = REGEX("^(?:\\S+ ){0,3}?\\S+?\\K(?::| [-—–=]) ");
    g_autofree char *purpose =
        table->description != NULL ? regex_replace(&separator, table->description, ", ") : NULL;
    markdown_append_description(out, purpose, table->synonyms);
    g_string_append(out, purpose != NULL || table->synonyms->len > 0 ? "\n" : "");
}

/*
 * A table that is left out only by `include` or `exclude` is written only if it has hidden columns to list.
 */
static void
append_table(GString *out, const Table *table, const Schema *shown, GHashTable *hidden)
{
    const Table *visible = schema_same_table(shown, table);
    g_autoptr(GString) rows = g_string_new(NULL);
    FOR_EACH (const Column, column, table->columns) {
        const Column *same = table_same_column(visible, column);
        if (same != NULL || g_hash_table_contains(hidden, column))
            append_row(rows, column, same);
    }
    if (rows->len == 0 && !g_hash_table_contains(hidden, table))
        return;

    g_string_append(out, "\n## ");
    markdown_append_code(out, table->display);
    g_string_append(out, g_hash_table_contains(hidden, table) ? "\nHidden.\n" : "\n");
    if (visible != NULL)
        append_purpose(out, visible);
    if (rows->len > 0)
        g_string_append_printf(out, "\n| Column | Meaning | Role |\n|---|---|---|\n%s", rows->str);
}

static void
append_term(GString *out, const Term *term)
{
    g_string_append(out, "- **");
    markdown_append_prose(out, term->name);
    g_string_append(out, "**: ");
    gsize start = out->len;
    markdown_append_description(out, term->meaning, term->synonyms);
    if (term->time != NULL) {
        g_autofree char *time = column_full_name(term->time);
        markdown_end_sentence(out, start);
        markdown_append_prose(g_string_append(out, "Dated by: "), time);
    }
    if (term->sql != NULL) {
        markdown_end_sentence(out, start);
        markdown_append_code(out, term->sql);
    }
    g_string_append_c(out, '\n');
}

static void
append_knowledge(GString *out, const Registry *registry)
{
    g_string_append(out, "\n## Terms\n");
    if (registry->terms->len == 0)
        g_string_append(
            out,
            "<!-- - **active customer**: one whose account is open. `customers.status = 'active'` -->\n");
    FOR_EACH (const Term, term, registry->terms)
        append_term(out, term);

    g_string_append(out, "\n## Examples\n");
    if (registry->examples->len == 0)
        g_string_append(out,
                        "<!-- Each is a ### heading with the question, and a code block with its SQL. -->\n");
    FOR_EACH (const Example, example, registry->examples) {
        g_string_append(out, "\n### ");
        markdown_append_prose(out, example->question);
        g_string_append_printf(out, "\n```sql\n%s\n```\n", example->sql);
    }
}

static char *
write_draft(const Registry *registry, const Schema *described, const Notes *notes)
{
    GString *out = g_string_new("# ");
    markdown_append_prose(out, registry->title != NULL ? registry->title : registry->source->head.name);
    g_string_append_c(out, '\n');
    markdown_append_prose(out, registry->description);
    g_string_append(out, registry->description != NULL ? "\n" : "");

    FOR_EACH (const Table, table, described->tables)
        append_table(out, table, registry->schema, notes->hidden);
    append_knowledge(out, registry);
    g_autoptr(GPtrArray) all = notes_records(notes);
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    FOR_EACH (Record, record, all) {
        gboolean is_listed = record->kind == RECORD_JOIN_PATH || record->kind == RECORD_DEFAULT_FILTER ||
                             record->kind == RECORD_CODE;
        if (is_listed ||
            (record->kind == RECORD_KEY && record_find_column(described, record->subject, NULL, 0) == NULL))
            g_ptr_array_add(listed, record);
    }
    export_records(out, listed, described);
    return g_string_free(out, FALSE);
}

char *
source_draft(Source *source, const DraftOptions *options, Deadline deadline, GError **error)
{
    g_autoptr(GPtrArray) blocks = markdown_read(options->anew ? NULL : source->settings->schema_file, error);
    g_autoptr(Schema) described = blocks != NULL ? db_describe(source->pool, deadline, error) : NULL;
    if (described == NULL)
        return NULL;
    /*
     * A line that hides an unknown name would be lost from the draft, which would then show what it was meant
     * to hide.
     */
    g_autoptr(Notes) notes = notes_read(blocks, described, NULL);
    if (notes->missed->len > 0)
        return fail_null(error, ERROR_SETTINGS,
                         "%s:%u: this hides something that the database does not have; mend it first",
                         source->settings->schema_file,
                         ((const MissedHiding *)notes->missed->pdata[0])->line);
    g_autoptr(json_object) findings = findings_read(source->findings_path);
    RegistryInputs inputs = {
        source->settings, described, blocks, NULL, options->anew ? NULL : source->index_path, findings
    };
    g_autoptr(Registry) registry = merge_registry(&inputs, NULL);
    if (registry->closed_by != NULL)
        return fail_null(error, ERROR_SETTINGS, "source %s is closed, because %s", source_name(source),
                         registry->closed_by);
    if (options->model != NULL)
        model_descriptions_fill(registry, options, deadline);
    return write_draft(registry, described, notes);
}

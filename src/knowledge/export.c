#include "knowledge/export.h"

#include "base/array.h"
#include "knowledge/notes_records.h"
#include "knowledge/record_names.h"
#include "knowledge/stored.h"
#include "knowledge/writing.h"

#define COLUMN_TITLES "\n| Column | Meaning | Role |\n|---|---|---|\n"

/* A record, with where it goes in the file. */
typedef struct {
    const Record *record;
    const Column *column; /* of a column's record or a key's */
    const Table *table;
    gboolean is_exact;
} PlacedRecord;

/* What has been opened so far. */
typedef struct {
    GString *out;
    const Table *table;
    gboolean has_titles;
    RecordKind kind;
} Exporter;

static void
append_words(GString *out, const Record *record)
{
    gsize start = out->len;
    g_autoptr(GPtrArray) synonyms = record_items(record, "synonyms");
    const char *description = record_text(record, "description");
    /* A full stop that is added to a description would be read back as part of it. */
    gboolean is_open = description != NULL && !g_str_has_suffix(description, ".");
    markdown_append_description(out, is_open ? NULL : description, synonyms);
    const char *labels[][2] = { { "Format: ", "format" }, { "Dated by: ", "time" } };
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++) {
        if (record_text(record, labels[i][1]) == NULL)
            continue;
        markdown_end_sentence(out, start);
        markdown_append_prose(g_string_append(out, labels[i][0]), record_text(record, labels[i][1]));
    }
    if (is_open) {
        markdown_end_sentence(out, start);
        markdown_append_prose(out, description);
    }
}

/* `key` is the record of the same column's key; either may be NULL. */
static void
append_column(Exporter *exporter, const Column *column, const Record *record, const Record *key)
{
    GString *out = g_string_append(exporter->out, exporter->has_titles ? "| " : COLUMN_TITLES "| ");
    exporter->has_titles = TRUE;
    markdown_append_code_cell(out, column->name);
    g_string_append(out, " | ");
    if (record != NULL)
        append_words(out, record);
    gsize start = g_string_append(out, " | ")->len;
    for (const RecordField *field = record_fields(RECORD_COLUMN); record != NULL && field->name != NULL;
         field++) {
        if (field->shape != SHAPE_FLAG || !json_get_bool(record->fields, field->name))
            continue;
        g_autofree char *role = g_strdelimit(g_strdup(field->name), "_", ' ');
        g_string_append_printf(out, "%s%s", out->len > start ? ", " : "", role);
    }
    if (key != NULL)
        markdown_append_reference(g_string_append(out, out->len > start ? ", " : ""),
                                  record_text(key, "references"));
    g_string_append(out, " |\n");
}

static void
append_term(GString *out, const Record *record)
{
    const char *sql = record_text(record, "sql");
    markdown_append_prose(g_string_append(out, "- **"), record->subject);
    gsize start = g_string_append(out, "**: ")->len;
    append_words(out, record);
    const char *description = record_text(record, "description");
    gboolean ends_open = description != NULL && !g_str_has_suffix(description, ".");
    if (sql != NULL && strchr(sql, '\n') != NULL) {
        g_autoptr(GString) indented = g_string_new(sql);
        g_string_replace(indented, "\n", "\n  ", 0);
        g_string_append_printf(out, "\n  ```sql\n  %s\n  ```", indented->str);
    } else if (sql != NULL) {
        if (ends_open)
            g_string_append(out, ": ");
        else
            markdown_end_sentence(out, start);
        markdown_append_code(out, sql);
    }
    g_string_append_c(out, '\n');
}

static void
append_row(GString *out, const char *first, const char *second, gboolean is_code, json_object *items)
{
    markdown_append_code_cell(g_string_append(out, "| "), first);
    (is_code ? markdown_append_code_cell : markdown_append_prose)(g_string_append(out, " | "), second);
    g_string_append(out, " | ");
    for (gsize i = 0; i < json_length(items); i++)
        markdown_append_code_cell(g_string_append(out, i > 0 ? ", " : ""),
                                  json_object_get_string(json_at(items, i)));
    g_string_append(out, " |\n");
}

static void
append_listed(GString *out, const Record *record)
{
    json_object *fields = record->fields;
    g_auto(GStrv) ends = g_strsplit(record->subject, PATH_ARROW, 2);
    g_autoptr(GPtrArray) codes = record_stored_values(record);
    if (record->kind == RECORD_JOIN_PATH)
        append_row(out, ends[0], ends[1] != NULL ? ends[1] : "", TRUE, json_get(fields, "via"));
    if (record->kind == RECORD_DEFAULT_FILTER)
        append_row(out, record->subject, json_get_bool(fields, "only") ? "count only" : "leave out", FALSE,
                   json_get(fields, "values"));
    for (guint i = 0; record->kind == RECORD_CODE && i < codes->len; i++)
        append_row(out, record->subject, codes->pdata[i], TRUE,
                   json_get(json_get(fields, "meanings"), codes->pdata[i]));
}

static void
open_section(Exporter *exporter, const PlacedRecord *entry)
{
    static const char *const headings[RECORD_KINDS] = {
        [RECORD_JOIN_PATH] = "\n## Join paths\n\n| From | To | Via |\n|---|---|---|\n",
        [RECORD_TERM] = "\n## Terms\n",
        [RECORD_DEFAULT_FILTER] = "\n## Default filters\n\n| Column | Rule | Values |\n|---|---|---|\n",
        [RECORD_CODE] = "\n## Codes\n\n| Column | Code | Means |\n|---|---|---|\n",
        [RECORD_EXAMPLE] = "\n## Examples\n",
    };
    RecordKind kind = entry->record->kind;
    if (entry->table != NULL && entry->table != exporter->table) {
        markdown_append_code(g_string_append(exporter->out, "\n## "), entry->table->display);
        g_string_append_c(exporter->out, '\n');
        exporter->has_titles = FALSE;
    } else if (kind != exporter->kind && headings[kind] != NULL) {
        g_string_append(exporter->out, headings[kind]);
    }
    exporter->table = entry->table;
    exporter->kind = kind;
}

/* Says whether it has written `next` too. */
static gboolean
append_plainly(Exporter *exporter, const PlacedRecord *entry, const PlacedRecord *next)
{
    GString *out = exporter->out;
    const Record *record = entry->record;
    gboolean takes_key =
        entry->column != NULL && next != NULL && !next->is_exact && next->column == entry->column;
    open_section(exporter, entry);
    if (record_text(record, "title") != NULL) {
        markdown_append_prose(g_string_append(out, "# "), record_text(record, "title"));
        g_string_append_c(out, '\n');
    }
    if (record->kind <= RECORD_TABLE) {
        gsize start = out->len;
        append_words(out, record);
        g_string_append(out, out->len > start ? "\n" : "");
    } else if (entry->column != NULL) {
        gboolean is_key = record->kind == RECORD_KEY;
        append_column(exporter, entry->column, is_key ? NULL : record,
                      is_key      ? record
                      : takes_key ? next->record
                                  : NULL);
    } else if (record->kind == RECORD_TERM) {
        append_term(out, record);
    } else if (record->kind == RECORD_EXAMPLE) {
        markdown_append_prose(g_string_append(out, "\n### "), record->subject);
        g_string_append_printf(out, "\n```sql\n%s\n```\n", record_text(record, "sql"));
    } else {
        append_listed(out, record);
    }
    return takes_key;
}

/* On one line, with none of the characters that Markdown's reader treats in a way of its own. */
static void
append_json(GString *out, const Record *record)
{
    static const char *const escapes[][2] = {
        { "|", "\\u007c" }, { "`", "\\u0060" }, { "\u00a0", "\\u00a0" }, { "-->", "--\\u003e" }
    };
    g_autoptr(json_object) object = record_to_json(record);
    g_autoptr(GString) text = g_string_new(json_text(object));
    for (gsize i = 0; i < G_N_ELEMENTS(escapes); i++)
        g_string_replace(text, escapes[i][0], escapes[i][1], 0);
    g_string_append_printf(out, "%s\n", text->str);
}

static void
append_all(GString *out, const PlacedRecord *entries, guint count)
{
    Exporter exporter = { out };
    g_autoptr(GString) exact = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        if (entries[i].is_exact)
            append_json(exact, entries[i].record);
        else
            i += append_plainly(&exporter, entries + i, i + 1 < count ? entries + i + 1 : NULL);
    }
    if (exact->len > 0)
        g_string_append_printf(out, "\n## Exact records\n```json\n%s```\n", exact->str);
}

static gboolean
reads_back(const PlacedRecord *entries, guint count, const Schema *schema)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_all(text, entries, count);
    g_autoptr(GPtrArray) blocks = markdown_parse(text->str, "", NULL);
    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Notes) notes = blocks != NULL ? notes_read(blocks, schema, diagnostics) : NULL;
    if (notes == NULL || diagnostics->len + notes->missed->len + g_hash_table_size(notes->hidden) > 0)
        return FALSE;
    g_autoptr(GPtrArray) read = notes_records(notes);
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (Record, record, read) {
        g_autoptr(json_object) object = record_tidy(record, NULL) ? record_to_json(record) : NULL;
        g_hash_table_add(texts, g_strdup(json_text(object)));
    }
    gboolean is_same = read->len == count;
    for (guint i = 0; is_same && i < count; i++) {
        g_autoptr(json_object) object = record_to_json(entries[i].record);
        is_same = g_hash_table_contains(texts, json_text(object));
    }
    return is_same;
}

/* A table's own record comes first, and each key right after its column. */
static int
compare_entries(gconstpointer first, gconstpointer second)
{
    const PlacedRecord *a = first;
    const PlacedRecord *b = second;
    int order = (int)(a->table != NULL ? RECORD_TABLE : a->record->kind) -
                (int)(b->table != NULL ? RECORD_TABLE : b->record->kind);
    if (order == 0 && a->table != NULL && b->table != NULL)
        order = strcmp(a->table->display, b->table->display);
    order = order != 0 ? order : strcmp(a->record->subject, b->record->subject);
    return order != 0 ? order : (int)a->record->kind - (int)b->record->kind;
}

void
export_records(GString *out, const GPtrArray *records, const Schema *schema)
{
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(PlacedRecord));
    FOR_EACH (const Record, record, records) {
        PlacedRecord entry = { record };
        if (record->kind == RECORD_COLUMN || record->kind == RECORD_KEY)
            entry.column = record_find_column(schema, record->subject, NULL, 0);
        entry.table = record->kind == RECORD_TABLE ? record_find_table(schema, record->subject, NULL, 0)
                      : entry.column != NULL       ? entry.column->table
                                                   : NULL;
        gboolean lacks_table =
            record->kind >= RECORD_TABLE && record->kind <= RECORD_KEY && entry.table == NULL;
        entry.is_exact = lacks_table || !reads_back(&entry, 1, schema);
        g_array_append_val(sorted, entry);
    }
    g_array_sort(sorted, compare_entries);
    PlacedRecord *entries = (PlacedRecord *)sorted->data;
    /* Each is read rightly alone, but may yet change how its neighbours are. */
    gboolean is_plain_enough = reads_back(entries, sorted->len, schema);
    for (guint i = 0; i < sorted->len; i++)
        entries[i].is_exact |= !is_plain_enough;
    append_all(out, entries, sorted->len);
}

void
export_hidden(GString *out, GHashTable *hidden, const Schema *schema)
{
    FOR_EACH (const Table, table, schema->tables) {
        g_autoptr(GString) rows = g_string_new(NULL);
        FOR_EACH (const Column, column, table->columns) {
            if (!g_hash_table_contains(hidden, column))
                continue;
            markdown_append_code_cell(g_string_append(rows, rows->len == 0 ? COLUMN_TITLES "| " : "| "),
                                      column->name);
            g_string_append(rows, " | | hidden |\n");
        }
        if (rows->len == 0 && !g_hash_table_contains(hidden, table))
            continue;
        markdown_append_code(g_string_append(out, "\n## "), table->display);
        g_string_append_printf(out, "\n%s%s", g_hash_table_contains(hidden, table) ? "Hidden.\n" : "",
                               rows->str);
    }
}

void
export_comment(GString *out, const Record *record, const char *reason)
{
    g_autoptr(GString) harmless = g_string_new(reason);
    g_string_replace(harmless, "-->", "- ->", 0);
    g_string_append_printf(out, "\n<!-- Not in use: %s\n", harmless->str);
    append_json(out, record);
    g_string_append(out, "-->\n");
}

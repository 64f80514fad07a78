#include "teach/markdown.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/schema_copy.h"
#include "knowledge/notes_records.h"
#include "knowledge/record_names.h"
#include "teach/check.h"

#define CANNOT_HIDE "teaching cannot hide anything: that is for the schema_file, or for the settings"

static GPtrArray *
parse_blocks(const char *text, GError **error)
{
    static Regex line_ends = REGEX("^\\x{feff}|\\r(?=\\n)");
    g_autofree char *plain = regex_replace(&line_ends, text, "");
    g_autoptr(GError) failure = NULL;
    GPtrArray *blocks = markdown_parse(plain, "", &failure);
    return blocks != NULL ? blocks
                          : fail_null(error, ERROR_BAD_REQUEST, "line %s", failure->message + strlen(":"));
}

/* To say of a hidden thing that it is hidden does no harm, and an export does so. */
static void
refuse_hiding(const Notes *notes, const Schema *seen, const Schema *read_against, GPtrArray *problems)
{
    FOR_EACH (const Table, table, read_against->tables) {
        const Table *same = g_hash_table_size(notes->hidden) > 0 ? schema_same_table(seen, table) : NULL;
        if (same != NULL && g_hash_table_contains(notes->hidden, table))
            g_ptr_array_add(problems, g_strdup_printf("the table \"%s\": " CANNOT_HIDE, table->display));
        for (guint i = 0; same != NULL && i < table->columns->len; i++) {
            const Column *column = table->columns->pdata[i];
            if (g_hash_table_contains(notes->hidden, column) && table_same_column(same, column) != NULL)
                g_ptr_array_add(problems, g_strdup_printf("the column \"%s.%s\": " CANNOT_HIDE,
                                                          table->display, column->name));
        }
    }
}

static GPtrArray *
read_records(const Teacher *teacher, const char *text, GPtrArray *problems, GError **error)
{
    g_autoptr(GPtrArray) blocks = parse_blocks(text, error);
    g_autoptr(Shelf) shelf = blocks != NULL ? shelf_open(teacher, error) : NULL;
    if (shelf == NULL)
        return NULL;
    const Schema *schema = record_visibility_schema(shelf->visibility);
    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Notes) notes = notes_read(blocks, schema, diagnostics);
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        g_ptr_array_add(problems, g_strdup_printf("line %u: %s", diagnostic->line, diagnostic->text));
    for (guint i = 0; diagnostics->len == 0 && i < notes->missed->len; i++)
        g_ptr_array_add(problems, g_strdup_printf("line %u: " CANNOT_HIDE,
                                                  ((const MissedHiding *)notes->missed->pdata[i])->line));
    refuse_hiding(notes, shelf->registry->schema, schema, problems);
    return notes_records(notes);
}

Lesson *
teach_import_markdown(const Teacher *teacher, const char *text, TeachOptions options, GError **error)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) records = read_records(teacher, text, problems, error);
    if (records == NULL)
        return NULL;
    if (records->len + problems->len == 0)
        return fail_null(
            error, ERROR_BAD_REQUEST,
            "it teaches nothing: put what it says under a table's name, or a heading such as \"## Terms\"");
    /* All problems are told at once, so the records are checked even if the text has failed already. */
    gboolean has_failed = problems->len > 0 && !options.skips_unfit;
    options.mode = TEACH_IMPORT;
    options.skips_unfit |= has_failed;
    options.is_trial |= has_failed;
    g_autoptr(Lesson) lesson = teach_save(teacher, records, options, error);
    for (guint i = 0; lesson != NULL && i < problems->len; i++)
        g_ptr_array_insert(lesson->refused, (int)i, g_strdup(problems->pdata[i]));
    if (lesson == NULL || !has_failed)
        return g_steal_pointer(&lesson);
    teach_fail_with_all(lesson->refused, error);
    return NULL;
}

GPtrArray *
shelf_file_records(const Shelf *shelf)
{
    g_autoptr(Notes) notes = record_visibility_read_file(shelf->visibility);
    GPtrArray *records = notes_records(notes);
    for (guint i = records->len; i-- > 0;) {
        Record *record = records->pdata[i];
        gboolean is_tidy = record_tidy(record, NULL);
        record_spell_names(record, record_visibility_schema(shelf->visibility));
        if (!is_tidy || !record_is_visible(shelf->visibility, record))
            g_ptr_array_remove_index(records, i);
    }
    return records;
}

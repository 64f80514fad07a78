#include "sheets/xlsx/strings.h"

#define MEMORY_BYTES (4 << 20)

struct SharedStrings {
    GStringChunk *chunk;
    GPtrArray *first; /* char *, in `chunk` */
    gsize bytes;      /* that they take */
    guint64 count;
    SheetDatabase *database; /* with the rest; or NULL */
    SheetStatement *insert, *select;
    RichText rich;
};

SharedStrings *
shared_strings_new(void)
{
    SharedStrings *strings = g_new(SharedStrings, 1);
    *strings =
        (SharedStrings){ g_string_chunk_new(1 << 16), g_ptr_array_new(), .rich.text = g_string_new(NULL) };
    return strings;
}

void
shared_strings_free(SharedStrings *strings)
{
    g_string_chunk_free(strings->chunk);
    g_ptr_array_unref(strings->first);
    sqlite3_finalize(strings->insert);
    sqlite3_finalize(strings->select);
    sqlite3_close(strings->database);
    g_string_free(strings->rich.text, TRUE);
    g_free(strings);
}

void
rich_text_start(RichText *rich, const char *name)
{
    rich->in_phonetics |= g_str_equal(name, "rPh");
}

void
rich_text_end(RichText *rich, const char *name, const GString *text, GError **error)
{
    rich->in_phonetics &= !g_str_equal(name, "rPh");
    if (g_str_equal(name, "t") && !rich->in_phonetics)
        part_append_text(rich->text, text->str);
    if (rich->text->len > SHEET_MAX_ROW_BYTES)
        g_set_error(error, ROWSAY_ERROR, ERROR_TOO_LARGE, "a cell holds more than 1 MB");
}

static gboolean
open_database(SharedStrings *strings, GError **error)
{
    SheetDatabase *database = strings->database = sheet_database_open("", error);
    if (database == NULL ||
        !sheet_database_run(database, error, "CREATE TABLE strings (id INTEGER PRIMARY KEY, text)"))
        return FALSE;
    strings->insert = sheet_database_prepare(database, error, "INSERT INTO strings VALUES (?, ?)");
    if (strings->insert != NULL)
        strings->select = sheet_database_prepare(database, error, "SELECT text FROM strings WHERE id = ?");
    return strings->select != NULL;
}

static void
add(SharedStrings *strings, const GString *text, GError **error)
{
    if (strings->bytes < MEMORY_BYTES) {
        g_ptr_array_add(strings->first, g_string_chunk_insert(strings->chunk, text->str));
        strings->bytes += text->len + 1 + sizeof(char *);
    } else if (strings->database != NULL || open_database(strings, error)) {
        sqlite3_bind_int64(strings->insert, 1, (gint64)strings->count);
        sqlite3_bind_text(strings->insert, 2, text->str, (int)text->len, SQLITE_STATIC);
        sheet_database_step(strings->insert, error);
    }
    strings->count++;
}

static void
start(gpointer data, const char *name, G_GNUC_UNUSED const char **attributes, G_GNUC_UNUSED GError **error)
{
    rich_text_start(&((SharedStrings *)data)->rich, name);
}

static void
end(gpointer data, const char *name, const GString *text, GError **error)
{
    SharedStrings *strings = data;
    if (!g_str_equal(name, "si")) {
        rich_text_end(&strings->rich, name, text, error);
        return;
    }
    add(strings, strings->rich.text, error);
    g_string_truncate(strings->rich.text, 0);
}

gboolean
shared_strings_read(SharedStrings *strings, Package *package, const char *part, GError **error)
{
    return package_parse(package, part, &(PartReader){ start, end }, strings, error);
}

const char *
shared_strings_get(SharedStrings *strings, guint64 number, GError **error)
{
    if (number >= strings->count)
        return fail_null(error, ERROR_BAD_REQUEST, "the workbook is damaged: a cell's text is missing");
    if (number < strings->first->len)
        return strings->first->pdata[number];
    sqlite3_reset(strings->select);
    sqlite3_bind_int64(strings->select, 1, (gint64)number);
    if (sqlite3_step(strings->select) == SQLITE_ROW)
        return (const char *)sqlite3_column_text(strings->select, 0);
    sheet_database_fail(strings->database, error);
    return NULL;
}

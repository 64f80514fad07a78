#include "loaded.h"

#include "sheets/database.h"

Loaded
loaded_files(const char *const *paths, const char *corrections, SheetOptions options)
{
    g_autofree char *folder = unit_folder();
    Loaded loaded = { g_build_filename(folder, "t.db", NULL) };
    g_autoptr(json_object) json =
        corrections != NULL ? json_parse(corrections, strlen(corrections), 8, NULL) : NULL;
    g_autoptr(GPtrArray) list = sheet_corrections_from_json(json, &loaded.error);
    if (list == NULL)
        return loaded;
    SheetFile files[8];
    guint count = 0;
    for (; paths[count] != NULL; count++)
        files[count] = (SheetFile){ paths[count], strrchr(paths[count], '/') + 1 };
    options.corrections = list;
    gboolean succeeded = sheets_load(files, count, loaded.database, &options, &loaded.report, &loaded.error);
    ck_assert_int_eq(succeeded, loaded.error == NULL);
    ck_assert_int_eq(succeeded, g_file_test(loaded.database, G_FILE_TEST_EXISTS));
    return loaded;
}

Loaded
loaded_text(const char *text, const char *corrections)
{
    g_autofree char *path = unit_file("t.csv", text);
    return loaded_files((const char *[]){ path, NULL }, corrections, (SheetOptions){ 0 });
}

void
loaded_clear(Loaded *loaded)
{
    g_free(loaded->database);
    json_object_put(loaded->report);
    g_clear_error(&loaded->error);
}

char *
loaded_query(const Loaded *loaded, const char *sql)
{
    assert_no_error(loaded->error);
    g_autoptr(SheetDatabase) database = sheet_database_open(loaded->database, NULL);
    g_autoptr(SheetStatement) query = sheet_database_prepare(database, NULL, "%s", sql);
    ck_assert_msg(query != NULL, "%s", sqlite3_errmsg(database));
    GString *out = g_string_new(NULL);
    for (int i = 0; i < sqlite3_column_count(query); i++)
        g_string_append_printf(out, "%s%s", i > 0 ? "," : "", sqlite3_column_name(query, i));
    while (sqlite3_step(query) == SQLITE_ROW) {
        for (int i = 0; i < sqlite3_column_count(query); i++) {
            const char *quote = sqlite3_column_type(query, i) == SQLITE_TEXT ? "'" : "";
            const char *text = (const char *)sqlite3_column_text(query, i);
            g_string_append_printf(out, "%s%s%s%s", i > 0 ? "," : "|", quote, text != NULL ? text : "NULL",
                                   quote);
        }
    }
    return g_string_free(out, FALSE);
}

void
assert_rows(const Loaded *loaded, const char *expected)
{
    g_autofree char *rows = loaded_query(loaded, "SELECT * FROM t");
    ck_assert_str_eq(rows, expected);
}

void
assert_reported(const Loaded *loaded, const char *part)
{
    assert_contains(json_text(loaded->report), part);
}

void
assert_refused(const Loaded *loaded, ErrorCode code, const char *part)
{
    ck_assert_msg(error_is(loaded->error, code), "%s",
                  loaded->error != NULL ? loaded->error->message : "it loaded");
    assert_contains(loaded->error->message, part);
}

/* The parts of ddl.h that do not depend on the question. */
#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "catalog/taught/column_lessons.h"
#include "knowledge/record_names.h"
#include "pipeline/schema/ddl.h"
#include "pipeline/schema/names.h"

#define MAX_TABLE_DESCRIPTION 400
#define MAX_COLUMN_DESCRIPTION 200
#define MAX_SYNONYMS_CHARS 120
#define MAX_CODES_CHARS 600
#define MAX_TYPE_CHARS 200

typedef struct {
    DdlParts *tables;
    DdlParts *columns; /* numbered as in the NameIndex */
    GStringChunk *texts;
} AllParts;

char *
ddl_flatten(const char *text, gsize max_chars)
{
    g_autofree char *line = text_squeeze(text);
    for (char *c = line; *c != '\0'; c++) {
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    }
    return text_shorten(line, max_chars);
}

/* Stores `text` unless it is empty, and empties it. */
static char *
keep(AllParts *all, GString *text)
{
    char *kept = text->len == 0 ? NULL : g_string_chunk_insert(all->texts, text->str);
    g_string_truncate(text, 0);
    return kept;
}

static void
append_sentence(GString *out, const char *lead, const char *text, gsize max_chars)
{
    g_autofree char *line = ddl_flatten(text, max_chars);
    if (out->len > 0)
        g_string_append(out, strchr(".!?", out->str[out->len - 1]) != NULL ? " " : ". ");
    g_string_append(g_string_append(out, lead), line);
}

static void
append_description(GString *out, const char *description, const GPtrArray *synonyms, gsize max_chars)
{
    if (description != NULL)
        append_sentence(out, "", description, max_chars);
    if (synonyms->len > 0) {
        g_autofree char *list = text_list(synonyms, "or");
        append_sentence(out, "Also called ", list, MAX_SYNONYMS_CHARS);
    }
}

static const char *
date_hint(const Column *column, const Profile *profile)
{
    static const char *const hints[] = {
        [DATES_DIGITS] = "Holds dates as numbers, YYYYMMDD",
        [DATES_UTC] = "In UTC",
        [DATES_OFFSET_TEXT] = "Holds ISO times that end in an offset or Z",
        [DATES_EPOCH_SECONDS] = "Holds epoch seconds",
        [DATES_EPOCH_MILLISECONDS] = "Holds epoch milliseconds",
    };
    if (profile->dates == DATES_OFFSET_TEXT && !profile->sample.shape.has_offsets)
        return "Holds YYYY-MM-DD and a time, in UTC";
    if (hints[profile->dates] != NULL)
        return hints[profile->dates];
    ValueType holds = profile->sample.holds;
    if (column->type == TYPE_DATE || column->type == TYPE_TIMESTAMP)
        return value_type_is_number(holds) ? "Holds numbers" : NULL;
    if (column->type != TYPE_TEXT)
        return NULL;
    return holds == TYPE_DATE        ? "Holds YYYY-MM-DD"
           : holds == TYPE_TIMESTAMP ? "Holds YYYY-MM-DD and a time"
                                     : NULL;
}

/* How values are kept decides how to compare and add them, and gives none of them away. */
static void
append_encodings(GString *out, const Column *column, const Profile *profile)
{
    gboolean is_text_of_numbers = column->type == TYPE_TEXT && value_type_is_number(profile->sample.holds);
    g_autofree char *list = profile->list == LIST_SEPARATED
                                ? g_strdup_printf("A list, separated by \"%s\"", profile->separator)
                                : NULL;
    const char *hints[] = {
        date_hint(column, profile),
        !is_text_of_numbers ? NULL
        : profile->is_code  ? "Holds codes made of digits"
                            : "Holds numbers as text",
        profile->scale > 1 ? "In cents" : NULL,
        profile->list == LIST_JSON ? "A JSON list" : list,
        profile->mark == MARK_DELETED ? "Marks deleted rows" : NULL,
        profile->mark == MARK_TEST ? "Marks test rows" : NULL,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(hints); i++) {
        if (hints[i] != NULL && strcasestr(out->str, hints[i]) == NULL)
            append_sentence(out, "", hints[i], MAX_COLUMN_DESCRIPTION);
    }
}

/* What records say of it. A description that says the same is in the prompt anyway. */
static void
append_lesson(GString *out, const Registry *registry, const Column *column)
{
    const ColumnLesson *lesson = g_hash_table_lookup(registry->lessons, column);
    if (lesson == NULL)
        return;
    const Profile *profile = profile_of(registry, column);
    g_autoptr(GString) codes = g_string_new(NULL);
    FOR_EACH (const CodeMeaning, code, profile->codes) {
        if (column->description == NULL || strstr(column->description, code->meaning) == NULL)
            g_string_append_printf(codes, "%s%s = %s", codes->len > 0 ? ", " : "", code->code, code->meaning);
    }
    if (codes->len > 0)
        append_sentence(out, "", codes->str, MAX_CODES_CHARS);
    if (lesson->filter == NULL || profile->rule == NULL)
        return;
    g_autofree char *values =
        profile->rule->values->len > 0 ? text_list(profile->rule->values, "or") : g_strdup("set");
    append_sentence(out,
                    profile->rule->keeps ? "Unless asked, count only rows where it is "
                                         : "Unless asked, leave out rows where it is ",
                    values, MAX_CODES_CHARS);
}

static void
append_paths(GString *out, const Table *table)
{
    FOR_EACH (const JoinPath, path, table->paths) {
        g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
        FOR_EACH (const ForeignKey, key, path->keys)
            g_ptr_array_add(keys, columns_full_name(key->from_columns));
        g_autofree char *list = text_list(keys, "and");
        g_autofree char *way = g_strdup_printf("%s by %s", path->to->display, list);
        append_sentence(out, "Join it to ", way, MAX_TABLE_DESCRIPTION);
    }
}

static DdlParts
prepare_column(AllParts *all, const Registry *registry, const Column *column, GString *text)
{
    DdlParts parts = { 0 };
    g_autofree char *type = ddl_flatten(column->type_name, MAX_TYPE_CHARS);
    sql_append_identifier(text, registry->schema->dialect, column->name);
    parts.name = keep(all, text);
    parts.type = keep(all, g_string_append(text, type));

    append_description(text, column->description, column->synonyms, MAX_COLUMN_DESCRIPTION);
    append_encodings(text, column, profile_of(registry, column));
    append_lesson(text, registry, column);
    parts.description = keep(all, text);
    return parts;
}

static gpointer
build(const Registry *registry)
{
    const GPtrArray *tables = registry->schema->tables;
    AllParts *all = g_new(AllParts, 1);
    *all = (AllParts){ g_new0(DdlParts, tables->len),
                       g_new(DdlParts, names_of(registry)->first_columns[tables->len] + 1),
                       g_string_chunk_new(4096) };
    g_autoptr(GString) text = g_string_new(NULL);
    DdlParts *table_parts = all->tables;
    DdlParts *column_parts = all->columns;
    FOR_EACH (const Table, table, tables) {
        sql_append_table(text, registry->schema->dialect, table);
        table_parts->name = keep(all, text);
        append_description(text, table->description, table->synonyms, MAX_TABLE_DESCRIPTION);
        append_paths(text, table);
        table_parts++->description = keep(all, text);
        FOR_EACH (const Column, column, table->columns)
            *column_parts++ = prepare_column(all, registry, column, text);
    }
    return all;
}

static void
free_parts(gpointer data)
{
    AllParts *all = data;
    g_free(all->tables);
    g_free(all->columns);
    g_string_chunk_free(all->texts);
    g_free(all);
}

TableView
ddl_view(const Registry *registry, const Table *table)
{
    static const Attachment attachment = { build, free_parts };
    const AllParts *all = registry_attachment(registry, &attachment);
    const NameIndex *names = names_of(registry);
    guint32 number = names_number(names, table);
    return (TableView){ table, number, all->tables + number, all->columns + names->first_columns[number],
                        SHOW_ALL };
}

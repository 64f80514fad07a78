#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "knowledge/notes/reader.h"
#include "knowledge/phrases.h"

Remark *
remark_add(NotesReader *reader, guint line, const Column *column, const char *text)
{
    Remark *remark = g_new(Remark, 1);
    *remark = (Remark){ .line = line, .table = reader->table, .column = column, .text = g_strdup(text) };
    g_ptr_array_add(reader->notes->remarks, remark);
    return remark;
}

gboolean
heading_covers(const NotesReader *reader, const Table *table)
{
    return table == reader->table ||
           (!reader->qualified && g_ascii_strcasecmp(table->name, reader->table->name) == 0);
}

void
roles_hide(NotesReader *reader, guint line, const Column *column)
{
    if (column == NULL && reader->table_in_doubt)
        missed_add(reader, line);
    FOR_EACH (Table, table, reader->schema->tables) {
        if (!heading_covers(reader, table))
            continue;
        gpointer part = column != NULL ? (gpointer)table_find_column(table, column->name) : table;
        if (part != NULL)
            g_hash_table_add(reader->notes->hidden, part);
    }
}

void
roles_give_one(NotesReader *reader, guint line, const Column *column, const char *role)
{
    static Regex says_nothing = REGEX("^(?:\\W*|and|none|n/a|pk|fk|primary|foreign|key|unique|roles?)$");
    int index = text_choice(role, role_names);
    g_autofree char *lower = g_ascii_strdown(role, -1);
    /* A slip of the pen, or another word for it, must not show the column. */
    static Regex means_hidden =
        REGEX("^(?:hide|private|secret|confidential|sensitive|excluded?|masked|redacted)$");
    if (regex_matches(&means_hidden, role) || text_distance(lower, "hidden") <= 2)
        roles_hide(reader, line, column);
    if (index >= 0 && column != NULL)
        remark_add(reader, line, column, "")->roles = 1U << index;
    else if (g_str_equal(lower, "required") && column != NULL)
        remark_add(reader, line, column, "")->is_required = TRUE;
    else if (!g_str_equal(lower, "hidden") && !g_str_equal(lower, "hide") &&
             !regex_matches(&says_nothing, role))
        diagnostic_unknown(reader->diagnostics, line, "there is no role", role,
                           column == NULL
                               ? NULL
                               : (const char *const[]){ "searchable", "vector", "timestamp", "label",
                                                        "required", "hidden", "references", NULL });
}

void
roles_give_reference(NotesReader *reader, guint line, const Column *column, const char *written)
{
    static Regex nothing = REGEX("^\\W*$");
    if (column != NULL && !regex_matches(&nothing, written))
        remark_add(reader, line, column, "")->references =
            names_find_reference(reader, reader->table, written, line);
}

void
roles_give(NotesReader *reader, guint line, const Column *column, const char *roles)
{
    static Regex reference = REGEX("(?:\\b(?:references?|refs?|(?:fk|foreign key) to)\\b:?|→|->)\\s*"
                                   "((?:\"[^\"]*\"|[^\\s,;()\".]|\\.(?=\\S))+(?: ?\\((?!hidden)[^)]*\\))?)");
    static Regex primary = REGEX("\\b(?:pk|primary key)\\b");
    static Regex denied = REGEX("\\b(?:not|non)[- ]\\w+");
    static Regex gaps = REGEX("[\\s,;+&().\\[\\]]+|(?<!\\bn)/");
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *rest = regex_take(&reference, roles, targets);
    FOR_EACH (const char, target, targets)
        roles_give_reference(reader, line, column, target);
    g_autofree char *affirmed = regex_replace(&denied, rest, "");
    if (column != NULL && regex_matches(&primary, affirmed))
        remark_add(reader, line, column, "")->is_key = TRUE;
    g_auto(GStrv) words = regex_split(&gaps, affirmed);
    for (GStrv word = words; *word != NULL; word++)
        roles_give_one(reader, line, column, *word);
}

char *
roles_give_within(NotesReader *reader, guint line, const Column *column, const char *text)
{
    g_autofree char *plain = hidden_normalize(text);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
    char *rest = phrases_take_roles(plain, lists);
    FOR_EACH (const char, list, lists)
        roles_give(reader, line, column, list);
    return rest;
}

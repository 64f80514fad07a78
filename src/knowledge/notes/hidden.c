/*
 * The one reader of the word "hidden". It forgives slips, because a rule that is not noticed hides nothing.
 */
#include "base/regex.h"
#include "knowledge/notes/reader.h"
#include "knowledge/phrases.h"

/* With a letter lost, added, changed or swapped. "Ridden", "hinder" and "hides" are other words. */
#define HIDDEN                                                                                               \
    "(?:h\\w?i?\\w?dden|hid\\w?d?\\w?en|hi\\wden|hidd\\w?e?\\w?n|hidde\\w{0,2}|hdiden|hidedn|hiddne|ih?"     \
    "dden)"
#define QUOTE "[\"'“”‘’]?"
#define SUBJECT                                                                                              \
    "(?:(?:it|this|(?:this|the) (?:table|view|column|field)) (?:is|should be|must be|stays) |always |keep "  \
    ")?"
#define FROM_ALL                                                                                             \
    "(?: (?:from|for|to) (?:everyone|everybody|all|(?:all )?users|rowsay|view|(?:the )?models?))?"
#define COMMENT "\\s*(?:#|//|--|/\\*|<!--).*"

char *
hidden_normalize(const char *text)
{
    static Regex clause =
        REGEX("(?m)(?:^[-:—–\\s]*|\\.\\s+|[(\\[]\\s*|\\s[-—–]\\s+|\\broles?\\s*[:=]\\s*)\\K" SUBJECT QUOTE
              "(?:" HIDDEN "|hide)" FROM_ALL QUOTE "(?:" COMMENT "|!+|(?=\\s*(?:$|[.)\\]])))");
    static Regex word = REGEX("\\b(?!hidden\\b)" HIDDEN "\\b");
    g_autofree char *plain = phrases_plain(text);
    if (strpbrk(plain, "dD") == NULL)
        return g_steal_pointer(&plain);
    g_autofree char *bare = regex_replace(&clause, plain, "hidden");
    return regex_replace(&word, bare, "hidden");
}

gboolean
hidden_is_all_of(const char *text)
{
    static Regex mark = REGEX("^\\W*(?:roles?\\W*)?hidden\\W*$");
    g_autofree char *normal = hidden_normalize(text);
    return regex_matches(&mark, normal);
}

gboolean
hidden_titles_list(const char *text)
{
    static Regex title =
        REGEX("^" QUOTE "(?:" HIDDEN "|hide)" QUOTE FROM_ALL
              "(?: (?:tables?|views?|columns?|fields?|data|things)(?: (?:and|&) \\w+)?)?[?:]?$");
    g_autofree char *plain = phrases_plain(text);
    return regex_matches(&title, plain);
}

/* Hides a table, a "table.column", or a column of the reader's table. FALSE if there is no such thing. */
static gboolean
hide_named(const NotesReader *reader, guint line, const char *name)
{
    NotesReader within = *reader;
    const Column *column = reader->table != NULL ? names_find_column(reader->table, name) : NULL;
    if (column == NULL) {
        within.table = names_find_table(reader->schema, name);
        within.qualified = strchr(name, '.') != NULL;
        within.table_in_doubt = FALSE;
    }
    const char *dot = strrchr(name, '.');
    if (within.table == NULL && dot != NULL) {
        g_autofree char *table = g_strndup(name, dot - name);
        within.table = names_find_table(reader->schema, table);
        within.qualified = strchr(table, '.') != NULL;
        column = within.table != NULL ? names_find_column(within.table, dot + 1) : NULL;
        if (column == NULL)
            return FALSE;
    }
    if (within.table != NULL)
        roles_hide(&within, line, column);
    return within.table != NULL;
}

void
hidden_read_names(const NotesReader *reader, guint line, const char *names)
{
    static Regex remark = REGEX("(?s)\\s*(?:[(#]|//|--).*|\\.$");
    static Regex commas = REGEX("\\s*[,;\\n]\\s*(?:and\\s+)?|\\s+and\\s+");
    g_autofree char *list = regex_replace(&remark, names, "");
    g_auto(GStrv) each = regex_split(&commas, list);
    for (GStrv name = each; *name != NULL; name++) {
        if (**name == '\0' || hide_named(reader, line, *name))
            continue;
        if (reader->table != NULL)
            diagnostic_no_column(reader->diagnostics, line, reader->table, *name);
        else
            diagnostic_no_table(reader->diagnostics, line, reader->schema, *name);
        missed_add(reader, line);
    }
}

void
hidden_read_list(NotesReader *reader, const Block *block)
{
    static Regex only_names = REGEX("^[^\\s,:]+(?:(?:,\\s*|,? and |\\n)[^\\s,:]+)*$");
    g_auto(NotesEntry) entry = { 0 };
    if (block->kind == BLOCK_CODE) {
        hidden_read_names(reader, block->line, block->text);
        return;
    }
    if (!entry_read(&entry, block, reader->titles))
        return;
    const char *table = entry.parts[CELL_TABLE];
    const char *name = entry.parts[CELL_NAME];
    g_autofree char *names = table != NULL ? g_strjoin(".", table, name, NULL) : g_strdup(name);
    g_autofree char *plain = phrases_plain(block->text);
    if (names != NULL && (block->kind != BLOCK_TEXT || regex_matches(&only_names, plain)))
        hidden_read_names(reader, block->line, names);
}

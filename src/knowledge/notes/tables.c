/* What is said of tables and their columns. */
#include "base/array.h"
#include "base/regex.h"
#include "knowledge/notes/reader.h"
#include "knowledge/phrases.h"

/* For a cell whose title is not known. */
static gboolean
says_hidden(const char *text)
{
    static Regex set_apart = REGEX("(?:^|[^\\w\\s]) *hidden *(?:$|[^\\w\\s])");
    g_autofree char *normal = hidden_normalize(text);
    return regex_matches(&set_apart, normal);
}

static void
describe_column(NotesReader *reader, guint line, const Column *column, const char *text)
{
    g_autofree char *rest = roles_give_within(reader, line, column, text);
    remark_add(reader, line, column, rest);
}

static Regex table_is_hidden =
    REGEX("(?m)(?:^|(?<=\\.))[-:—–\\s]*[(\\[]?(?:roles?\\s*:\\s*)?(hidden)[)\\]]?\\s*(?:\\.|$)");

gboolean
tables_text_hides(const char *text)
{
    g_autofree char *plain = hidden_normalize(text);
    return regex_matches(&table_is_hidden, plain);
}

void
tables_describe(NotesReader *reader, guint line, const char *text)
{
    if (tables_text_hides(text))
        roles_hide(reader, line, NULL);
    g_autofree char *plain = hidden_normalize(text);
    g_autofree char *rest = regex_replace(&table_is_hidden, plain, "");
    remark_add(reader, line, NULL, rest);
}

/* With a NULL `column`, the entry speaks of the reader's table. */
static void
apply_entry(NotesReader *reader, const NotesEntry *entry, const Column *column)
{
    static Regex no = REGEX("^(?:n|no|false|0|n/a|visible|shown?|[-–—✗✘❌☐]\\X?|\\[ ?\\])?$");
    char *const *parts = entry->parts;
    guint line = entry->block->line;
    if (parts[CELL_MEANING] != NULL && column != NULL)
        describe_column(reader, line, column, parts[CELL_MEANING]);
    else if (parts[CELL_MEANING] != NULL)
        tables_describe(reader, line, parts[CELL_MEANING]);
    if (parts[CELL_SYNONYMS] != NULL) {
        g_autofree char *phrase = g_strconcat("Also called: ", parts[CELL_SYNONYMS], NULL);
        remark_add(reader, line, column, phrase);
    }
    if (parts[CELL_FORMAT] != NULL) {
        g_autofree char *phrase = g_strconcat("Format: ", parts[CELL_FORMAT], NULL);
        remark_add(reader, line, column, phrase);
    }
    if (parts[CELL_ROLES] != NULL)
        roles_give(reader, line, column, parts[CELL_ROLES]);
    if (parts[CELL_REFERENCES] != NULL)
        roles_give_reference(reader, line, column, parts[CELL_REFERENCES]);
    if ((parts[CELL_OTHER] != NULL && says_hidden(parts[CELL_OTHER])) ||
        (parts[CELL_FORMAT] != NULL && says_hidden(parts[CELL_FORMAT])))
        roles_hide(reader, line, column);
    if (parts[CELL_HIDDEN] != NULL && !regex_matches(&no, parts[CELL_HIDDEN]))
        roles_hide(reader, line, column);
}

/* The columns that "a" or "a, b and c" names; empty unless one of them exists. Reports those that do not. */
static GPtrArray *
find_columns(const NotesReader *reader, guint line, const char *written, gboolean *lacks_some)
{
    static Regex commas = REGEX("\\s*[,/]\\s*(?:and\\s+)?|\\s+and\\s+|\\.$");
    GPtrArray *columns = g_ptr_array_new();
    const Column *whole = names_find_column(reader->table, written);
    if (whole != NULL) {
        g_ptr_array_add(columns, (gpointer)whole);
        return columns;
    }
    g_auto(GStrv) names = regex_split(&commas, written);
    for (GStrv name = names; *name != NULL; name++) {
        const Column *column = names_find_column(reader->table, *name);
        if (column != NULL)
            g_ptr_array_add(columns, (gpointer)column);
    }
    for (GStrv name = names; columns->len > 0 && *name != NULL; name++) {
        if (**name == '\0' || names_find_column(reader->table, *name) != NULL)
            continue;
        diagnostic_no_column(reader->diagnostics, line, reader->table, *name);
        *lacks_some = TRUE;
    }
    return columns;
}

/* "salary (hidden): pay" and "salary hidden" have more than a name before any separator. */
static void
shorten_name(const NotesReader *reader, NotesEntry *entry)
{
    static Regex bracketed = REGEX("(?s)^(.+?)\\s*([(\\[].*)$");
    static Regex first_word = REGEX("(?s)^([^\\s,]+)\\s+(.*)$");
    char **parts = entry->parts;
    if (names_find_column(reader->table, parts[CELL_NAME]) != NULL)
        return;
    g_auto(GStrv) split = regex_groups(&bracketed, parts[CELL_NAME]);
    if (split == NULL && parts[CELL_MEANING] == NULL && entry->block->kind == BLOCK_ITEM)
        split = regex_groups(&first_word, parts[CELL_NAME]);
    if (split == NULL || (names_find_column(reader->table, split[1]) == NULL && *split[2] != '('))
        return;
    g_autofree char *name = parts[CELL_NAME];
    g_autofree char *meaning = parts[CELL_MEANING];
    parts[CELL_NAME] = g_strdup(split[1]);
    parts[CELL_MEANING] = g_strjoin(" ", split[2], meaning, NULL);
}

/* Takes "Hidden: salary, ssn". */
static gboolean
read_role_list(NotesReader *reader, const NotesEntry *entry)
{
    static Regex role = REGEX("^(searchable|vector|timestamp|label|hidden)(?: (?:columns?|fields?))?$");
    gboolean hides = hidden_titles_list(entry->parts[CELL_NAME]);
    g_auto(GStrv) found = regex_groups(&role, hides ? "hidden" : entry->parts[CELL_NAME]);
    if (found == NULL || entry->parts[CELL_MEANING] == NULL)
        return FALSE;
    g_autofree char *names = NULL;
    phrases_append(&names, entry->parts[CELL_MEANING]);
    if (names == NULL || g_ascii_strcasecmp(names, "yes") == 0) {
        roles_give_one(reader, entry->block->line, NULL, found[1]);
        return TRUE;
    }
    gboolean lacks_some = FALSE;
    g_autoptr(GPtrArray) columns = find_columns(reader, entry->block->line, names, &lacks_some);
    if (columns->len == 0)
        diagnostic_no_column(reader->diagnostics, entry->block->line, reader->table, names);
    if ((columns->len == 0 || lacks_some) && hides)
        missed_add(reader, entry->block->line);
    FOR_EACH (const Column, column, columns)
        roles_give_one(reader, entry->block->line, column, found[1]);
    return TRUE;
}

/* Whether an entry that names no column was meant to, as against being prose about the table. */
static gboolean
means_a_column(const NotesEntry *entry)
{
    static Regex of_the_table = REGEX("^(?:roles?|also called|synonyms?|alias(?:es)?|aka|notes?)$");
    const Block *block = entry->block;
    const char *meaning = entry->parts[CELL_MEANING];
    if (block->kind == BLOCK_ROW)
        return TRUE;
    if (meaning == NULL || regex_matches(&of_the_table, entry->parts[CELL_NAME]))
        return FALSE;
    g_autoptr(GPtrArray) roles = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *normal = hidden_normalize(meaning);
    g_free(phrases_take_roles(normal, roles));
    return roles->len > 0 || (block->kind == BLOCK_ITEM &&
                              (*block->text == *CODE_OPEN || names_look_technical(entry->parts[CELL_NAME])));
}

/* Prose may begin with a column's name too: "`total` leaves out tax". */
static gboolean
can_be_entry(const NotesEntry *entry)
{
    static Regex runs_on =
        REGEX("^[" CODE_OPEN BOLD_OPEN "][^:]*?[" CODE_CLOSE BOLD_CLOSE "] (?!and |hidden)\\w");
    const Block *block = entry->block;
    const char *meaning = entry->parts[CELL_MEANING];
    return block->kind != BLOCK_TEXT ||
           (meaning != NULL && (!regex_matches(&runs_on, block->text) || hidden_is_all_of(meaning)));
}

static gboolean
read_columns(NotesReader *reader, NotesEntry *entry)
{
    shorten_name(reader, entry);
    gboolean lacks_some = FALSE;
    g_autoptr(GPtrArray) columns =
        find_columns(reader, entry->block->line, entry->parts[CELL_NAME], &lacks_some);
    if (lacks_some)
        missed_check(reader, entry->block);
    FOR_EACH (const Column, column, columns) {
        apply_entry(reader, entry, column);
        reader->column = column;
        reader->open = entry->block;
    }
    return columns->len > 0;
}

static void
read_prose(NotesReader *reader, const Block *block)
{
    static Regex introduction = REGEX("^\\W*(?:columns|fields)\\W*$");
    reader->open = NULL;
    if (block->kind != BLOCK_HEADING && !regex_matches(&introduction, block->text))
        tables_describe(reader, block->line, block->text);
}

static gboolean
read_loose_entry(NotesReader *reader, NotesEntry *entry)
{
    char **parts = entry->parts;
    guint line = entry->block->line;
    const char *written = parts[CELL_TABLE] != NULL ? parts[CELL_TABLE] : parts[CELL_NAME];
    if (written == NULL || !can_be_entry(entry))
        return FALSE;
    NotesReader within = *reader;
    within.table = names_find_table(reader->schema, written);
    within.qualified = strchr(written, '.') != NULL;
    within.table_in_doubt = FALSE;
    if (within.table == NULL && parts[CELL_TABLE] != NULL) {
        diagnostic_no_table(reader->diagnostics, line, reader->schema, written);
        missed_check(&within, entry->block);
    } else if (within.table == NULL) {
        gboolean dotted = within.qualified && names_look_technical(written);
        const Column *column = dotted ? names_find_reference(reader, NULL, written, line) : NULL;
        if (column == NULL)
            return FALSE;
        within.table = column->table;
        apply_entry(&within, entry, column);
    } else if (parts[CELL_TABLE] == NULL || parts[CELL_NAME] == NULL) {
        apply_entry(&within, entry, NULL);
    } else if (!read_columns(&within, entry)) {
        diagnostic_no_column(reader->diagnostics, line, within.table, parts[CELL_NAME]);
        missed_check(&within, entry->block);
    }
    return TRUE;
}

gboolean
tables_read_loose(NotesReader *reader, const Block *block)
{
    g_auto(NotesEntry) entry = { 0 };
    if (block->kind == BLOCK_CODE || !entry_read(&entry, block, reader->titles) ||
        read_loose_entry(reader, &entry))
        return TRUE;
    if (missed_check(reader, block))
        diagnostic_add(reader->diagnostics, block->line,
                       "\"%s\" is under no table's heading, so what it hides is not known",
                       entry.parts[CELL_NAME] != NULL ? entry.parts[CELL_NAME] : block->text);
    return FALSE;
}

void
tables_read(NotesReader *reader, const Block *block)
{
    g_auto(NotesEntry) entry = { 0 };
    if (block->kind == BLOCK_CODE || !entry_read(&entry, block, reader->titles))
        return;
    if (reader->table == NULL) {
        missed_check(reader, block);
        return;
    }
    if (entry.parts[CELL_TABLE] != NULL ? read_loose_entry(reader, &entry) : entry.parts[CELL_NAME] == NULL)
        return;

    /* "Role: hidden" is no entry for a column that happens to be called role. */
    static Regex attribute = REGEX("^(?:roles?|type|description|meaning|format|also called)$");
    gboolean continues = entry_is_continued(reader, block);
    gboolean is_attribute = continues
                                ? regex_matches(&attribute, entry.parts[CELL_NAME])
                                : block->kind == BLOCK_TEXT && g_str_equal(entry.parts[CELL_NAME], "Role");
    if (!is_attribute && can_be_entry(&entry) &&
        (read_columns(reader, &entry) || read_role_list(reader, &entry)))
        return;
    if (continues) {
        describe_column(reader, block->line, reader->column, block->text);
    } else if (means_a_column(&entry)) {
        diagnostic_no_column(reader->diagnostics, block->line, reader->table, entry.parts[CELL_NAME]);
        missed_check(reader, block);
        reader->open = NULL;
    } else if (block->kind == BLOCK_ITEM && !tables_text_hides(block->text) && missed_check(reader, block)) {
        diagnostic_no_column(reader->diagnostics, block->line, reader->table, entry.parts[CELL_NAME]);
    } else {
        read_prose(reader, block);
    }
}

/* Notices a line that means to hide something, but names what the database does not have. */
#include "base/array.h"
#include "base/regex.h"
#include "knowledge/notes/reader.h"

static void
add_missed(const NotesReader *reader, guint line, const Table *table)
{
    MissedHiding *missed = g_new(MissedHiding, 1);
    *missed = (MissedHiding){ line, table };
    g_ptr_array_add(reader->notes->missed, missed);
}

void
missed_add(const NotesReader *reader, guint line)
{
    if (reader->table == NULL || reader->table_in_doubt) {
        add_missed(reader, line, NULL);
        return;
    }
    FOR_EACH (const Table, table, reader->schema->tables) {
        if (heading_covers(reader, table))
            add_missed(reader, line, table);
    }
}

/* The column that an entry seems to be about; NULL for "Hidden: salary", which names its own. */
static char *
column_meant(const NotesEntry *entry)
{
    static Regex from_bracket = REGEX("(?s)\\s*[(\\[].*");
    static Regex from_second_word = REGEX("(?s)\\s.*");
    const char *name = entry->parts[CELL_NAME];
    if (name == NULL ||
        (entry->block->kind != BLOCK_ROW && (hidden_titles_list(name) || hidden_is_all_of(name))))
        return NULL;
    g_autofree char *plain = regex_replace(&from_bracket, name, "");
    gboolean runs_on =
        entry->block->kind == BLOCK_ITEM && entry->parts[CELL_MEANING] == NULL && g_str_equal(plain, name);
    return runs_on ? regex_replace(&from_second_word, name, "") : g_steal_pointer(&plain);
}

/* There are many ways to write "hidden", so the block is read again as if its table and column did exist. */
gboolean
missed_check(const NotesReader *reader, const Block *block)
{
    g_auto(NotesEntry) entry = { 0 };
    if (reader->is_trial || !entry_read(&entry, block, reader->titles))
        return FALSE;
    const char *table_name = entry.parts[CELL_TABLE];
    g_autofree char *column_name = column_meant(&entry);
    g_autoptr(Schema) schema = schema_new(reader->schema->dialect);
    Table *table = schema_add_table(schema, "", table_name != NULL ? table_name : "", FALSE);
    if (column_name != NULL)
        table_add_column(table, column_name, "", TYPE_OTHER);
    g_autoptr(Notes) notes = notes_new();
    NotesReader trial = { notes,          schema,          .section = SECTION_TABLE, .titles = reader->titles,
                          .table = table, .is_trial = TRUE };
    tables_read(&trial, block);
    if (g_hash_table_size(notes->hidden) == 0 && notes->missed->len == 0)
        return FALSE;

    /* "staff.salary" under the heading of orders is no column of orders. */
    if (column_name != NULL && strchr(column_name, '.') != NULL)
        add_missed(reader, block->line, NULL);
    else
        missed_add(reader, block->line);
    return TRUE;
}

/* What the parts of notes_read() share. */
#pragma once

#include "knowledge/notes.h"

/* What a cell holds, by its title. */
typedef enum {
    CELL_OTHER,
    CELL_NAME,
    CELL_TABLE,
    CELL_MEANING,
    CELL_ROLES,
    CELL_SYNONYMS,
    CELL_REFERENCES,
    CELL_HIDDEN,
    CELL_FORMAT,
    CELL_SQL,
    CELL_KINDS,
} CellKind;

/* One row, item or paragraph, by its parts. Those that it lacks are NULL. */
typedef struct {
    const Block *block;
    char *parts[CELL_KINDS];
} NotesEntry;

typedef enum {
    SECTION_PROSE,
    SECTION_TITLE,
    SECTION_TABLE,
    SECTION_TERMS,
    SECTION_EXAMPLES,
    SECTION_HIDDEN
} Section;

typedef struct {
    Notes *notes;
    const Schema *schema;
    Diagnostics *diagnostics;

    Section section;
    guint section_level;
    GArray *titles; /* CellKind: of the rows being read; empty before a row of titles */

    const Table *table;      /* of SECTION_TABLE; NULL if the database has none of that name */
    gboolean qualified;      /* its heading named the schema */
    const Column *column;    /* of the open entry */
    const Block *open;       /* the entry or the subheading that following blocks may continue; or NULL */
    gboolean table_in_doubt; /* an unknown name since its heading may have begun another table */
    guint hidden_level;      /* of a heading such as "Hidden tables" that the reader is under; or 0 */
    gboolean is_trial;       /* see missed_check() */
} NotesReader;

Notes *notes_new(void);

/* FALSE, with nothing to clear, for a row of titles: those it keeps in `titles`. */
gboolean entry_read(NotesEntry *entry, const Block *block, GArray *titles);
void entry_clear(NotesEntry *entry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NotesEntry, entry_clear)

/* Whether `block` says more of the reader's open entry. */
gboolean entry_is_continued(const NotesReader *reader, const Block *block);

/* Whether a row, item or paragraph is plainly like "salary: hidden". */
gboolean entry_is_marked_hidden(const Block *block);

/* Names as people write them: in any case or quotes, with spaces for underscores, with a schema. */
const Table *names_find_table(const Schema *schema, const char *written);
const Column *names_find_column(const Table *table, const char *written);
/* "table.column", "table(column)", or a table for its primary key. `near`'s schema is tried first. */
const Column *names_find_reference(const NotesReader *reader, const Table *near, const char *written,
                                   guint line);

/* Whether it is written as a name in a database is, not as a phrase. */
gboolean names_look_technical(const char *written);

/* In all of these, a NULL `column` means the reader's table as a whole. */
Remark *remark_add(NotesReader *reader, guint line, const Column *column, const char *text);
void roles_hide(NotesReader *reader, guint line, const Column *column);
void roles_give_one(NotesReader *reader, guint line, const Column *column, const char *role);
void roles_give_reference(NotesReader *reader, guint line, const Column *column, const char *written);
void roles_give(NotesReader *reader, guint line, const Column *column, const char *roles);
/* Gives the roles that `text` names in passing, and returns the rest of it. */
char *roles_give_within(NotesReader *reader, guint line, const Column *column, const char *text);

/* A heading that names no schema hides in every table of that name. */
gboolean heading_covers(const NotesReader *reader, const Table *table);

/* Notes that the line hides something which the reader's table lacks, or which is in no known table. */
void missed_add(const NotesReader *reader, guint line);

/* The same, if a block whose names are unknown would hide them. Says whether it would. */
gboolean missed_check(const NotesReader *reader, const Block *block);

/* Whether what is said of a table marks it as hidden. */
gboolean tables_text_hides(const char *text);

/* Plain text in which each way to write the role, such as `"Hiden" # HR only`, reads "hidden". */
char *hidden_normalize(const char *text);

/* Whether the text is that role and nothing else. */
gboolean hidden_is_all_of(const char *text);

/* Whether it heads a list of what is hidden, as "Hidden columns" does. */
gboolean hidden_titles_list(const char *text);

/*
 * Hides all that a list of names, or a block under such a heading, names. An unknown name counts as missed.
 */
void hidden_read_names(const NotesReader *reader, guint line, const char *names);
void hidden_read_list(NotesReader *reader, const Block *block);

/* Whether the Block at index `at` is an item in a list of a column's values, of which "hidden" is one. */
gboolean item_documents_value(const NotesReader *reader, const GPtrArray *blocks, guint at);

/* Adds the records that `blocks` list to `notes`, and returns a new array that borrows the other blocks. */
GPtrArray *listings_take(Notes *notes, const Schema *schema, const GPtrArray *blocks,
                         Diagnostics *diagnostics);

/* Takes a whole file. */
void sections_read(NotesReader *reader, const GPtrArray *blocks);

/* Each takes one block, no heading but a subheading, of its kind of section. */
void tables_read(NotesReader *reader, const Block *block);
void glossary_read_term(NotesReader *reader, const Block *block);
void glossary_read_example(NotesReader *reader, const Block *block);

/* Takes what is said of the reader's table as a whole. */
void tables_describe(NotesReader *reader, guint line, const char *text);

/* Takes an entry that begins with a table's name, outside that table's section. FALSE for any other. */
gboolean tables_read_loose(NotesReader *reader, const Block *block);

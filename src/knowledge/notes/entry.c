/* Rows and items, reduced to the same parts. */
#include "base/regex.h"
#include "knowledge/notes/reader.h"
#include "knowledge/phrases.h"

static Regex cell_titles[CELL_KINDS] = {
    [CELL_OTHER] = { "^(?:(?:data ?)?type|null(?:able)?|default|examples?|#)$" },
    [CELL_NAME] = { "^(?:(?:col(?:umn)?|field|attribute|term|metric|question)s?(?:[ _]?name)?|name)$" },
    [CELL_TABLE] = { "^(?:table|view)s?(?:[ _]?name)?$" },
    [CELL_MEANING] = { "^(?:meaning|means|desc(?:ription)?|definition|note|comment|remark|purpose|detail|"
                       "what .*)s?$" },
    [CELL_ROLES] = { "^(?:role|tag|flag)(?:s|\\(s\\))?$" },
    [CELL_SYNONYMS] = { "^(?:also (?:called|known as)|synonyms?|alias(?:es)?|aka|other names)$" },
    [CELL_REFERENCES] = { "^(?:references?|refers to|foreign key|fk|joins? to)$" },
    [CELL_HIDDEN] = { "^is[ _]hidden\\??$" }, /* or what hidden_titles_list() takes */
    [CELL_FORMAT] = { "^format$" },
    [CELL_SQL] = { "^(?:sql|query|expression|formula|condition)$" },
};

/* Of a table that has no row of titles. */
static const CellKind usual_titles[] = { CELL_NAME, CELL_MEANING, CELL_ROLES };

/* CELL_KINDS if it is no usual title. */
static CellKind
kind_titled(const char *cell)
{
    g_autofree char *title = phrases_plain(cell);
    if (hidden_titles_list(title))
        return CELL_HIDDEN;
    CellKind kind = 0;
    while (kind < CELL_KINDS && !regex_matches(&cell_titles[kind], title))
        kind++;
    return kind;
}

static gboolean
is_all_titles(const Block *row)
{
    for (GStrv cell = row->cells; *cell != NULL; cell++) {
        if (**cell != '\0' && kind_titled(*cell) == CELL_KINDS)
            return FALSE;
    }
    return TRUE;
}

static void
read_titles(GArray *titles, const Block *row)
{
    guint seen = 0;
    g_array_set_size(titles, 0);
    for (GStrv cell = row->cells; *cell != NULL && (**cell != '\0' || cell[1] != NULL); cell++) {
        CellKind kind = kind_titled(*cell) % CELL_KINDS;
        if (kind == CELL_NAME && seen & 1U << CELL_NAME)
            kind = CELL_OTHER;
        seen |= 1U << kind;
        g_array_append_val(titles, kind);
    }
    /* Titles in another language are taken in the usual order. */
    for (guint i = 0; (seen & ~(1U << CELL_OTHER)) == 0 && i < MIN(titles->len, G_N_ELEMENTS(usual_titles));
         i++)
        g_array_index(titles, CellKind, i) = usual_titles[i];
    if (titles->len > 0 && (seen & (1U << CELL_NAME | 1U << CELL_TABLE)) == 0)
        g_array_index(titles, CellKind, 0) = CELL_NAME;
}

static void
read_cells(NotesEntry *entry, const Block *row, const GArray *titles)
{
    const CellKind *kinds = titles->len > 0 ? &g_array_index(titles, CellKind, 0) : usual_titles;
    gsize count = titles->len > 0 ? titles->len : G_N_ELEMENTS(usual_titles);
    for (guint i = 0; row->cells[i] != NULL; i++) {
        if (*row->cells[i] == '\0')
            continue;
        /* A stray pipe pushes the last cell out; it may be the one that hides the column. */
        char **part = &entry->parts[i < count ? kinds[i] : CELL_ROLES];
        g_autofree char *before = *part;
        *part = before != NULL ? g_strconcat(before, "; ", row->cells[i], NULL) : g_strdup(row->cells[i]);
    }
    for (CellKind kind = CELL_OTHER; kind < CELL_KINDS; kind++) {
        g_autofree char *marked = kind != CELL_MEANING ? entry->parts[kind] : NULL;
        if (marked != NULL)
            entry->parts[kind] = phrases_plain(marked);
    }
}

gboolean
entry_read(NotesEntry *entry, const Block *block, GArray *titles)
{
    *entry = (NotesEntry){ .block = block };
    if (block->kind != BLOCK_ROW) {
        entry->parts[CELL_NAME] = phrases_split_entry(block->text, &entry->parts[CELL_MEANING]);
        return TRUE;
    }
    if (block->titles || (titles->len == 0 && is_all_titles(block))) {
        read_titles(titles, block);
        return FALSE;
    }
    read_cells(entry, block, titles);
    return TRUE;
}

void
entry_clear(NotesEntry *entry)
{
    for (CellKind kind = 0; kind < CELL_KINDS; kind++)
        g_free(entry->parts[kind]);
}

gboolean
entry_is_continued(const NotesReader *reader, const Block *block)
{
    const Block *open = reader->open;
    if (open == NULL || block->kind == BLOCK_HEADING || block->kind == BLOCK_ROW)
        return FALSE;
    if (open->kind == BLOCK_HEADING)
        return TRUE;
    return open->kind == BLOCK_ITEM && block->level + (block->kind != BLOCK_ITEM) > open->level;
}

gboolean
entry_is_marked_hidden(const Block *block)
{
    if (block->kind == BLOCK_ROW) {
        for (guint i = 1; !block->titles && block->cells[0] != NULL && block->cells[i] != NULL; i++) {
            if (hidden_is_all_of(block->cells[i]))
                return TRUE;
        }
        return FALSE;
    }
    static Regex bracketed = REGEX("^\\S+ \\(hidden\\)|^[a-z0-9.]+[_.]\\S*:.*\\(hidden\\)");
    g_autofree char *normal = hidden_normalize(block->text);
    g_autofree char *meaning = NULL;
    g_autofree char *name = phrases_split_entry(block->text, &meaning);
    /* A term of several words, such as "Spam review: hidden", names no column. */
    return (meaning != NULL && strchr(name, ' ') == NULL && hidden_is_all_of(meaning)) ||
           regex_matches(&bracketed, normal);
}

#include "pipeline/schema/pieces.h"

#include "base/array.h"
#include "catalog/share/share.h"

/* A piece of a table is worth this, times the table's own worth. */
#define WORTH_MATCHED_DETAIL 0.9F
#define WORTH_COLUMN 0.7F
#define WORTH_PURPOSE 0.6F
#define WORTH_VALUES 0.35F
#define WORTH_DESCRIPTION 0.3F
#define LEAST_TABLE_WORTH 0.25F
/* The column at this place in its table's order of relevance is worth half as much as the first. */
#define HALVING_PLACE 40.0F

/* The first of each list is worth this, and the next ones less and less. */
#define WORTH_NAMED_TERM 0.95F
#define WORTH_VALUE 0.95F
#define WORTH_EXAMPLE 0.5F
#define WORTH_TERM 0.3F
#define LIST_FADE 0.97F

typedef enum { PIECE_PURPOSE, PIECE_COLUMN, PIECE_VALUE, PIECE_TERM, PIECE_EXAMPLE } PromptPieceKind;

typedef struct {
    float worth;
    PromptPieceKind kind;
    guint table; /* its place in the Link */
    guint column;
    guint detail;
} PromptPiece;

void
selection_init(Selection *selection, const Link *link, Share level)
{
    gboolean shares_values = share_allows(level, CONTENT_VALUES);
    *selection = (Selection){ g_new(TableView, link->tables->len), shares_values ? link->values->len : 0,
                              link->terms->len, link->examples->len };
    TableView *view = selection->views;
    FOR_EACH (const LinkedTable, linked, link->tables)
        *view++ = ddl_view(link->registry, linked->table);
}

void
selection_clear(Selection *selection, const Link *link)
{
    for (guint i = 0; i < link->tables->len; i++)
        g_free(selection->views[i].column_details);
    g_free(selection->views);
}

static void
add(GArray *pieces, PromptPiece piece)
{
    g_array_append_val(pieces, piece);
}

static float
worth_of(const LinkedTable *linked)
{
    return LEAST_TABLE_WORTH + (1 - LEAST_TABLE_WORTH) * linked->score;
}

static void
add_table(GArray *pieces, const LinkedTable *linked, guint table)
{
    float worth = worth_of(linked);
    add(pieces, (PromptPiece){ worth * WORTH_PURPOSE, PIECE_PURPOSE, table });

    for (guint place = 0; place < linked->columns->len; place++) {
        const Column *own = g_ptr_array_index(linked->columns, place);
        guint column = 0;
        g_ptr_array_find(linked->table->columns, own, &column);
        gboolean matched = place < linked->matched;
        gboolean is_needed = place == 0 || column_is_key(own) || own->roles & (ROLE_LABEL | ROLE_TIMESTAMP);
        float faded = worth / (1 + place / HALVING_PLACE);
        add(pieces, (PromptPiece){ is_needed ? worth : faded * (matched ? 1 : WORTH_COLUMN), PIECE_COLUMN,
                                   table, column, SHOW_NAME });
        add(pieces, (PromptPiece){ faded * (matched ? WORTH_MATCHED_DETAIL : WORTH_VALUES), PIECE_COLUMN,
                                   table, column, SHOW_VALUES });
        add(pieces, (PromptPiece){ faded * (matched ? WORTH_MATCHED_DETAIL : WORTH_DESCRIPTION), PIECE_COLUMN,
                                   table, column, SHOW_DESCRIPTION });
    }
}

static void
add_list(GArray *pieces, PromptPieceKind kind, guint count, float worth)
{
    for (guint i = 0; i < count; i++, worth *= LIST_FADE)
        add(pieces, (PromptPiece){ worth, kind });
}

static int
compare_pieces(gconstpointer a, gconstpointer b)
{
    float first = ((const PromptPiece *)a)->worth;
    float second = ((const PromptPiece *)b)->worth;
    return (first < second) - (first > second);
}

GArray *
pieces_list(const Link *link, const Selection *selection)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(PromptPiece));
    for (guint i = 0; i < link->tables->len; i++)
        add_table(pieces, g_ptr_array_index(link->tables, i), i);
    /* Even where nothing has matched, no list comes before the first table. */
    float most = worth_of(g_ptr_array_index(link->tables, 0));
    add_list(pieces, PIECE_TERM, link->named_terms->len, most * WORTH_NAMED_TERM);
    add_list(pieces, PIECE_VALUE, selection->values, most * WORTH_VALUE);
    add_list(pieces, PIECE_EXAMPLE, selection->examples, most * WORTH_EXAMPLE);
    add_list(pieces, PIECE_TERM, selection->terms - link->named_terms->len, most * WORTH_TERM);
    g_array_sort(pieces, compare_pieces);
    return pieces;
}

void
pieces_select(const GArray *pieces, guint count, const Link *link, Selection *selection)
{
    selection->values = selection->terms = selection->examples = 0;
    for (guint i = 0; i < link->tables->len; i++) {
        TableView *view = &selection->views[i];
        view->detail = 0;
        g_free(view->column_details);
        view->column_details = g_new0(guint8, view->table->columns->len);
    }
    for (guint i = 0; i < count; i++) {
        const PromptPiece *piece = &g_array_index(pieces, PromptPiece, i);
        TableView *view = &selection->views[piece->table];
        /* A table shows with its first column, not as an empty shell. */
        if (piece->kind == PIECE_COLUMN)
            view->column_details[piece->column] |= piece->detail;
        if (piece->kind == PIECE_PURPOSE || piece->kind == PIECE_COLUMN)
            view->detail |= piece->kind == PIECE_PURPOSE ? SHOW_DESCRIPTION : SHOW_NAME;
        selection->values += piece->kind == PIECE_VALUE;
        selection->terms += piece->kind == PIECE_TERM;
        selection->examples += piece->kind == PIECE_EXAMPLE;
    }
}

#include "pipeline/evaluate/compare.h"

#include "base/text.h"

/* A bound on the search, since columns with the same values could be paired in very many ways. */
#define MOST_TRIES 2000

/* A hash of every cell, column after column. */
typedef struct {
    guint64 *cells;
    guint columns;
} ResultDigest;

typedef struct {
    ResultDigest narrow;
    ResultDigest wide;
    gsize rows;
    gboolean ordered;
    gboolean *taken; /* for each column of `wide` */
    guint tries;
} Pairing;

static guint64
mix(guint64 seed, guint64 value)
{
    guint64 mixed = (seed ^ value) * 0x9e3779b97f4a7c15 + 1;
    return (mixed ^ mixed >> 31) * 0xd6e8feb86659fd93;
}

static guint64
hash_cell(const Cell *cell)
{
    if (cell->text == NULL)
        return 0;
    const char *text = cell->text;
    gsize length = cell->length;

    /* Sums of floats differ in their last digits with the order of adding. Whole numbers count in full. */
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (cell->type != TYPE_INTEGER && text_is_number(text)) {
        gsize whole = strcspn(text, ".eE");
        if (text[whole] == '\0' ||
            (text[whole] == '.' && text[whole + 1 + strspn(text + whole + 1, "0")] == '\0')) {
            length = whole;
        } else {
            text = g_ascii_formatd(number, sizeof number, "%.11g", g_ascii_strtod(text, NULL));
            length = strlen(text);
        }
    }
    guint64 hash = 1;
    for (gsize i = 0; i < length; i++)
        hash = mix(hash, (guchar)text[i]);
    return hash;
}

static ResultDigest
digest_of(const Rows *rows)
{
    ResultDigest digest = { g_new(guint64, rows->row_count * rows->column_count + 1), rows->column_count };
    for (guint column = 0; column < rows->column_count; column++) {
        for (gsize row = 0; row < rows->row_count; row++)
            digest.cells[column * rows->row_count + row] = hash_cell(rows_cell(rows, row, column));
    }
    return digest;
}

/* Adds a column to each row's hash so far, and returns a hash of all the rows. */
static guint64
extend(const Pairing *pairing, const ResultDigest *digest, guint column, const guint64 *before,
       guint64 *after)
{
    guint64 all = 0;
    for (gsize row = 0; row < pairing->rows; row++) {
        after[row] = mix(before[row], digest->cells[column * pairing->rows + row]);
        all += mix(pairing->ordered ? row : 0, after[row]);
    }
    return all;
}

/* Finds partners in `wide` for the columns of `narrow` from `column` on, such that the rows stay the same. */
static gboolean
pair_from(Pairing *pairing, guint column, const guint64 *narrow_rows, const guint64 *wide_rows)
{
    if (column == pairing->narrow.columns)
        return TRUE;
    g_autofree guint64 *narrow_next = g_new(guint64, pairing->rows + 1);
    g_autofree guint64 *wide_next = g_new(guint64, pairing->rows + 1);
    guint64 wanted = extend(pairing, &pairing->narrow, column, narrow_rows, narrow_next);

    for (guint partner = 0; partner < pairing->wide.columns; partner++) {
        if (pairing->taken[partner] ||
            extend(pairing, &pairing->wide, partner, wide_rows, wide_next) != wanted)
            continue;
        if (pairing->tries++ > MOST_TRIES)
            return FALSE;
        pairing->taken[partner] = TRUE;
        if (pair_from(pairing, column + 1, narrow_next, wide_next))
            return TRUE;
        pairing->taken[partner] = FALSE;
    }
    return FALSE;
}

gboolean
rows_agree(const Rows *a, const Rows *b, CompareFlags flags)
{
    if (a == b)
        return TRUE;
    if (a->row_count != b->row_count || a->truncated != b->truncated ||
        (a->column_count != b->column_count && !(flags & COMPARE_SPARE_COLUMNS)))
        return FALSE;

    gboolean a_is_narrower = a->column_count <= b->column_count;
    g_autofree gboolean *taken = g_new0(gboolean, MAX(a->column_count, b->column_count) + 1);
    g_autofree guint64 *empty = g_new0(guint64, a->row_count + 1);
    Pairing pairing = { .narrow = digest_of(a_is_narrower ? a : b),
                        .wide = digest_of(a_is_narrower ? b : a),
                        .rows = a->row_count,
                        .ordered = (flags & COMPARE_ROW_ORDER) != 0,
                        .taken = taken };
    gboolean agree = pair_from(&pairing, 0, empty, empty);
    g_free(pairing.narrow.cells);
    g_free(pairing.wide.cells);
    return agree;
}

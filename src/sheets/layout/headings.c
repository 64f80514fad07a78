#include "sheets/layout/headings.h"

#include "base/text.h"
#include "english/names.h"

#define LONGEST_HEADING 200 /* characters */
#define LONGEST_UNIT 12     /* bytes */

typedef enum { LOOKS_EMPTY, LOOKS_WORDS, LOOKS_YEAR, LOOKS_NUMBER, LOOKS_DATE, LOOKS_COUNT } CellLook;

static CellLook
look_of(SheetCell cell)
{
    Figure figure;
    Stamp stamp;
    if (*cell.text == '\0' || cell_is_placeholder(cell.text))
        return LOOKS_EMPTY;
    if (!figure_read(cell, &figure))
        return stamp_read(cell.text, &stamp) ? LOOKS_DATE : LOOKS_WORDS;
    double value = figure.value[BY_POINT];
    return strlen(cell.text) == 4 && value >= 1900 && value <= 2100 ? LOOKS_YEAR : LOOKS_NUMBER;
}

gboolean
cell_is_words(SheetCell cell)
{
    return look_of(cell) == LOOKS_WORDS;
}

static const SheetRow *
row_at(const GPtrArray *head, guint index)
{
    return head->pdata[index];
}

/* What most of a column's cells look like, below the row at `index`. */
static CellLook
look_below(const GPtrArray *head, guint index, guint column)
{
    guint counts[LOOKS_COUNT] = { 0 };
    for (guint i = index + 1; i < head->len; i++)
        counts[look_of(sheet_row_cell(row_at(head, i), column))]++;
    CellLook most = counts[LOOKS_WORDS] > 0 ? LOOKS_WORDS : LOOKS_EMPTY;
    counts[LOOKS_EMPTY] = 0;
    for (CellLook look = LOOKS_YEAR; look < LOOKS_COUNT; look++)
        most = counts[look] > counts[most] ? look : most;
    return most;
}

/* How a row's cells compare with those below them. */
typedef struct {
    guint over_values; /* words over numbers or dates, and years or dates over other figures */
    guint like_data;   /* numbers, and dates over dates */
} Contrast;

static Contrast
contrast_of(const GPtrArray *head, guint index)
{
    Contrast contrast = { 0 };
    for (guint i = 0; i < row_at(head, index)->count; i++) {
        CellLook look = look_of(sheet_row_cell(row_at(head, index), i));
        CellLook below = look != LOOKS_EMPTY ? look_below(head, index, i) : LOOKS_EMPTY;
        if (look == LOOKS_NUMBER || (look > LOOKS_WORDS && look == below))
            contrast.like_data++;
        else if (below > LOOKS_WORDS)
            contrast.over_values++;
    }
    return contrast;
}

static gint
compare_counts(gconstpointer a, gconstpointer b)
{
    return (gint)(*(const guint *)a - *(const guint *)b);
}

/* How many cells a row of data fills: the median of the later rows. */
static guint
usual_filled(const GPtrArray *head)
{
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = head->len / 2; i < head->len; i++)
        g_array_append_vals(counts, &row_at(head, i)->filled, 1);
    g_array_sort(counts, compare_counts);
    return g_array_index(counts, guint, counts->len / 2);
}

static gboolean
follows_gap(const GPtrArray *head, guint index)
{
    return index > 0 && row_at(head, index)->number > row_at(head, index - 1)->number + 1;
}

/* Whether a half-empty row holds headings, as ",Town" does above "0,Cork", and not a title. */
static gboolean
lacks_half(const GPtrArray *head, guint index)
{
    Contrast next = contrast_of(head, index + 1);
    gboolean ends_alike = row_at(head, index)->count == row_at(head, index + 1)->count;
    return next.over_values == 0 &&
           (contrast_of(head, index).over_values > 0 || (ends_alike && next.like_data > 0));
}

/* The first row that is about as full as the data. */
static guint
first_full_row(const GPtrArray *head, guint usual)
{
    for (guint i = 0; i + 1 < head->len; i++) {
        const SheetRow *row = row_at(head, i);
        gboolean is_remark = row->filled == 1 && g_str_has_prefix(sheet_row_text(row, 0), "# ");
        if (row->filled * 2 > usual && !is_remark)
            return i;
        if (row->filled * 2 == usual && !is_remark && !follows_gap(head, i + 1) && lacks_half(head, i))
            return i;
    }
    return head->len - 1;
}

/* Lines such as "Account, 12345" or a row of groups can be as full as that, so a fuller one may follow. */
static guint
find_top(const GPtrArray *head)
{
    guint usual = usual_filled(head), top = first_full_row(head, usual);
    Contrast of_top = contrast_of(head, top);
    gboolean is_label = g_str_has_suffix(sheet_row_text(row_at(head, top), 0), ":");
    guint fullest = row_at(head, top)->filled;
    gboolean is_table = fullest > 2 && of_top.like_data == 0 && !is_label;
    for (guint i = top + 1; i + 1 < head->len; i++) {
        guint filled = row_at(head, i)->filled;
        gboolean after_gap = follows_gap(head, i);
        if (is_table && after_gap && i > top + 2)
            break; /* what follows is another table */
        gboolean outdoes = filled > fullest || (filled == fullest && after_gap &&
                                                (of_top.like_data > 0 || is_label || i == top + 1));
        Contrast contrast = outdoes ? contrast_of(head, i) : (Contrast){ 0 };
        if (outdoes && contrast.like_data == 0 &&
            (contrast.over_values > 0 || (after_gap && fullest <= 2 && filled > 2)))
            return i;
        fullest = MAX(fullest, filled);
    }
    return top;
}

/* Short words, and only over columns of figures: "kg", "EUR". */
static gboolean
holds_units(const GPtrArray *head, guint index)
{
    for (guint i = 0; i < row_at(head, index)->count; i++) {
        SheetCell cell = sheet_row_cell(row_at(head, index), i);
        if (*cell.text != '\0' && (look_of(cell) > LOOKS_WORDS || strlen(cell.text) > LONGEST_UNIT ||
                                   look_below(head, index, i) <= LOOKS_WORDS))
            return FALSE;
    }
    return TRUE;
}

/* "Judge, 1, 2, 3" */
static gboolean
counts_up(const SheetRow *row)
{
    guint next = 1;
    for (guint i = 0; i < row->count; i++) {
        SheetCell cell = sheet_row_cell(row, i);
        if (look_of(cell) > LOOKS_WORDS && g_ascii_strtod(cell.text, NULL) != next++)
            return FALSE;
    }
    return next > 3;
}

HeadRows
headings_find(const GPtrArray *head)
{
    guint top = find_top(head);
    HeadRows rows = { top };
    Contrast contrast = contrast_of(head, top);
    if (contrast.like_data > contrast.over_values && !counts_up(row_at(head, top)))
        return rows;
    rows.headings = row_at(head, top);
    if (top > 0 && !follows_gap(head, top) && row_at(head, top - 1)->filled > 1)
        rows.groups = row_at(head, top - 1);
    if (top + 1 < head->len && holds_units(head, top + 1))
        rows.units = row_at(head, top + 1);
    return rows;
}

gboolean
row_may_be_headings(const SheetRow *row)
{
    for (guint i = 0; i < row->count; i++) {
        SheetCell cell = sheet_row_cell(row, i);
        CellLook look = look_of(cell);
        if (*cell.text != '\0' && look != LOOKS_WORDS && look != LOOKS_YEAR)
            return FALSE;
    }
    return row->filled > 1;
}

static gboolean
is_repeated(const SheetRow *row, guint column)
{
    for (guint i = 0; i < row->count; i++) {
        if (i != column && g_str_equal(sheet_row_text(row, i), sheet_row_text(row, column)))
            return TRUE;
    }
    return FALSE;
}

gboolean
headings_apply(const HeadRows *rows, SheetTable *sheet)
{
    const char *group = "";
    gboolean used_groups = FALSE;
    for (guint i = 0; i < MAX(rows->headings->count, rows->groups != NULL ? rows->groups->count : 0); i++) {
        const char *own = sheet_row_text(rows->headings, i);
        const char *above = rows->groups != NULL ? sheet_row_text(rows->groups, i) : "";
        const char *unit = rows->units != NULL ? sheet_row_text(rows->units, i) : "";
        group = *above != '\0' ? above : group;
        /* A group's name tells like headings apart, and stands in for a missing one. */
        const char *before = *own == '\0'                                       ? above
                             : *group != '\0' && is_repeated(rows->headings, i) ? group
                                                                                : "";
        gboolean has_unit =
            *unit != '\0' && !cell_is_placeholder(unit) &&
            !(g_str_is_ascii(unit) && g_ascii_isalpha(*unit) && name_has_all_words(own, unit));
        gboolean brackets = has_unit && strchr("([", *unit) == NULL;
        g_autofree char *whole = g_strconcat(before, " ", own, brackets ? " (" : " ", has_unit ? unit : "",
                                             brackets ? ")" : "", NULL);
        g_autofree char *line = text_one_line(whole);
        SheetColumn *column = sheet_table_column(sheet, i);
        g_free(column->heading);
        column->heading = text_shorten(line, LONGEST_HEADING);
        used_groups |= *before != '\0';
    }
    return used_groups;
}

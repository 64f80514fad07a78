/* Sentences on which row has the highest or the lowest figure. */
#include "base/regex.h"
#include "base/text.h"
#include "pipeline/answer/telling.h"

#define MOST_TIED_NAMED 3

/* The rows that share one place in a ranking. */
typedef struct {
    Decimal value;
    gsize rows[MOST_TIED_NAMED];
    gsize count;
} SharedPlace;

/* The first place, or the next after the value `after`. `sign` is 1 to rank from the top, or -1. */
static SharedPlace
find_place(const Telling *telling, guint column, int sign, const Decimal *after)
{
    SharedPlace place = { 0 };
    for (gsize row = 0; row < telling->rows->row_count; row++) {
        Decimal value;
        if (!table_number(telling->rows, row, column, &value) ||
            (after != NULL && sign * decimal_compare(&value, after) >= 0))
            continue;
        int order = place.count == 0 ? 1 : sign * decimal_compare(&value, &place.value);
        if (order > 0)
            place = (SharedPlace){ value };
        if (order >= 0 && place.count++ < MOST_TIED_NAMED)
            place.rows[place.count - 1] = row;
    }
    return place;
}

static const char *
name_place(const Telling *telling, const SharedPlace *place)
{
    if (place->count > MOST_TIED_NAMED)
        return tell(telling, "%s %s", tell_count(telling, place->count), telling->things);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (gsize i = 0; i < place->count; i++)
        g_ptr_array_add(names, (gpointer)tell_row_name(telling, place->rows[i], -1));
    return arena_take(telling->arena, text_list(names, "and"));
}

/* NaN and Infinity have no place in it. */
static gboolean
has_only_numbers(const Rows *rows, guint column)
{
    for (gsize row = 0; row < rows->row_count; row++) {
        if (rows_cell(rows, row, column)->text != NULL && !table_number(rows, row, column, &(Decimal){ 0 }))
            return FALSE;
    }
    return TRUE;
}

static int
sign_asked_for(const Telling *telling, guint column)
{
    static Regex about_the_lowest =
        REGEX("(?<!at )\\b(least|lowest|fewest|worst|bottom|smallest|cheapest|shortest|youngest|minimum)\\b");
    if (telling->sorted_by == (int)column)
        return telling->descending ? 1 : -1;
    return regex_matches(&about_the_lowest, telling->question) ? -1 : 1;
}

/* A part says little of a total that other parts take away from, and a percentage little of a handful. */
static const char *
tell_share(const Telling *telling, guint column, const SharedPlace *first)
{
    const DisplayColumn *shown = &telling->display->columns[column];
    if (first->count > 1 || shown->use != USE_MEASURE ||
        find_place(telling, column, -1, NULL).value.is_negative)
        return "";
    Decimal total;
    if (!table_total(telling->display, telling->rows, column, &total) || total.digits[0] == '\0') {
        int share = table_find_use(telling->display, USE_SHARE, (int)column);
        return share >= 0 && telling->subjects[share].is_share_of_all &&
                       rows_cell(telling->rows, first->rows[0], share)->text != NULL
                   ? tell(telling, ", or %s of the total", tell_cell(telling, first->rows[0], share))
                   : "";
    }
    double whole = decimal_to_double(&total);
    const char *percent = tell_percent(telling, 100 * decimal_to_double(&first->value) / whole);
    const char *all = tell_number(telling, column, &total);
    if (shown->format.kind != FORMAT_COUNT)
        return tell(telling, ", or %s of the total of %s", percent, all);
    return whole < SMALLEST_COUNT_BASE ? tell(telling, " of %s", all)
                                       : tell(telling, " of %s (%s)", all, percent);
}

/* "highest revenue", "most orders", "largest fall in revenue". */
static const char *
tell_distinction(const Telling *telling, guint column, int sign, const SharedPlace *first)
{
    const DisplayColumn *shown = &telling->display->columns[column];
    const Measured *subject = &telling->subjects[column];
    gboolean moves_that_way = first->value.digits[0] != '\0' && first->value.is_negative == (sign < 0);
    if ((shown->use == USE_CHANGE || shown->use == USE_GROWTH) && shown->of >= 0 && moves_that_way)
        return tell(telling, "largest %s in %s", sign > 0 ? "rise" : "fall",
                    telling->subjects[shown->of].name);
    gboolean is_whole_number = shown->format.kind == FORMAT_COUNT ||
                               (shown->format.kind == FORMAT_NUMBER && shown->format.decimals == 0);
    if (subject->counted != NULL || (is_whole_number && tell_is_plural(telling, column)))
        return tell(telling, "%s %s", sign > 0 ? "most" : "fewest",
                    subject->counted != NULL ? subject->counted : subject->name);
    if (shown->format.kind == FORMAT_DURATION)
        return tell(telling, "%s %s", sign > 0 ? "longest" : "shortest", subject->name);
    return tell(telling, "%s %s", sign > 0 ? "highest" : "lowest", subject->name);
}

/* A change comes with what it is from, since a large percentage may be of very little. */
static const char *
tell_base(const Telling *telling, guint column, const SharedPlace *first)
{
    const DisplayColumn *shown = &telling->display->columns[column];
    int earlier = table_find_use(telling->display, USE_EARLIER, shown->of);
    if ((shown->use != USE_CHANGE && shown->use != USE_GROWTH) || earlier < 0 || first->count > 1)
        return "";
    return tell(telling, ", from %s%s to %s", tell_cell(telling, first->rows[0], earlier),
                telling->baseline.words, tell_cell(telling, first->rows[0], shown->of));
}

static const char *
tell_runner_up(const Telling *telling, guint column, int sign, const SharedPlace *first)
{
    SharedPlace second = find_place(telling, column, sign, &first->value);
    gboolean may_hide_equals =
        telling->is_tied && find_place(telling, column, sign, &second.value).count == 0;
    if (first->count > 1 || telling->limit_within > 0 || second.count == 0 ||
        second.count > MOST_TIED_NAMED || may_hide_equals)
        return "";
    gboolean is_past = telling_is_past(telling);
    const char *is = second.count == 1 ? (is_past ? "was" : "is") : (is_past ? "were" : "are");
    return tell(telling, " %s %s next, with %s%s.", tell_capital(telling, name_place(telling, &second)), is,
                tell_number(telling, column, &second.value), second.count > 1 ? " each" : "");
}

/* For a result that is not all of its kind. */
static const char *
tell_these(const Telling *telling, int sign)
{
    const char *count = tell_count(telling, telling->rows->row_count);
    for (guint i = 0; telling->limit_within > 0 && i < telling->display->count; i++) {
        if (telling->subjects[i].is_within && telling->display->columns[i].use == USE_DIMENSION)
            return tell(telling, "These are the %s%s for each %s. Of %s", sign > 0 ? "top" : "bottom",
                        telling->limit_within > 1 ? tell(telling, " %u", telling->limit_within) : " ones",
                        telling->subjects[i].name,
                        telling->rows->row_count == 2 ? "the two" : tell(telling, "all %s", count));
    }
    return tell(telling, "Of these %s %s", count, telling->things);
}

const char *
tell_ranking(const Telling *telling, guint column)
{
    const Rows *rows = telling->rows;
    const Measured *subject = &telling->subjects[column];
    gboolean is_ranked = telling->sorted_by == (int)column && telling->is_from_top;
    gboolean is_of_all = telling->display->is_whole || is_ranked;
    int sign = sign_asked_for(telling, column);
    SharedPlace first = find_place(telling, column, sign, NULL);
    if (first.count == 0 || tell_row_name(telling, 0, -1) == NULL || !has_only_numbers(rows, column) ||
        (rows->truncated && !is_ranked) || (rows->row_count == 1 && !is_ranked))
        return NULL;

    const char *value = tell_number(telling, column, &first.value);
    const char *has = telling_is_past(telling) ? "had" : first.count == 1 ? "has" : "have";
    const char *what = tell(telling, "%s%s%s", tell_distinction(telling, column, sign, &first),
                            tell_scope(telling, column), tell_when(telling));
    gboolean are_all_equal = first.count == rows->row_count;
    if (are_all_equal && rows->truncated)
        return NULL;
    if (are_all_equal && first.count > 1 && (telling->display->is_whole || !is_ranked))
        return tell(telling, "%s %s %s the same %s%s%s: %s.",
                    first.count == 2 ? "Both" : tell(telling, "All %s", tell_count(telling, first.count)),
                    telling->things, has, subject->name, telling->scope, tell_when(telling), value);

    const char *names = name_place(telling, &first);
    const char *verb = are_all_equal && telling->is_tied
                           ? tell(telling, "%s among those with", first.count == 1 ? "is" : "are")
                           : has;
    const char *base = tell_base(telling, column, &first);
    const char *unfairness =
        *base != '\0' ? tell_unfairness(telling, telling->display->columns[column].of) : NULL;
    return tell(telling, "%s %s the %s: %s%s%s%s.%s",
                is_of_all ? tell_capital(telling, names)
                          : tell(telling, "%s, %s", tell_these(telling, sign), names),
                verb, what, value, first.count > 1 ? " each" : "", base, tell_share(telling, column, &first),
                unfairness != NULL ? tell(telling, " %s", unfairness)
                                   : tell_runner_up(telling, column, sign, &first));
}

typedef struct {
    Decimal sum;
    const char *name;
} Overall;

const char *
tell_overall_leader(const Telling *telling, guint column, guint time)
{
    g_autoptr(GHashTable) sums = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize row = 0; row < telling->rows->row_count; row++) {
        const char *name = tell_row_name(telling, row, (int)time);
        Overall *group = g_hash_table_lookup(sums, name);
        if (group == NULL) {
            group = arena_alloc(telling->arena, sizeof *group);
            group->name = name;
            g_hash_table_insert(sums, (gpointer)name, group);
        }
        Decimal value;
        /* Two groups of one name would be taken for one. */
        if (!g_hash_table_add(seen, (gpointer)tell_row_name(telling, row, -1)) ||
            (table_number(telling->rows, row, column, &value) && !decimal_add(&group->sum, &value)))
            return NULL;
    }
    const Overall *best = NULL;
    gboolean is_tied = FALSE;
    GHashTableIter groups;
    g_hash_table_iter_init(&groups, sums);
    for (gpointer group = NULL; g_hash_table_iter_next(&groups, NULL, &group);) {
        int order = best != NULL ? decimal_compare(&((const Overall *)group)->sum, &best->sum) : 1;
        is_tied = order == 0 || (is_tied && order < 0);
        best = order > 0 ? group : best;
    }
    if (best == NULL || is_tied || g_hash_table_size(sums) < 2)
        return NULL;
    return tell(telling, "%s leads over the whole time, with %s.", tell_capital(telling, best->name),
                tell_number(telling, column, &best->sum));
}

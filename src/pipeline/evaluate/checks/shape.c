/* Whether the result has the shape that the question asks for. */

#include "base/array.h"
#include "base/regex.h"
#include "english/numbers.h"
#include "pipeline/evaluate/checks/subject.h"

static Regex in_groups = REGEX("\\b(each|every|per|by|different|respective\\w*)\\b");

static gboolean
any_cell(const Rows *rows, gboolean (*holds)(const char *text))
{
    for (gsize row = 0; row < rows->row_count; row++) {
        for (guint column = 0; column < rows->column_count; column++) {
            const char *text = rows_cell(rows, row, column)->text;
            if (text != NULL && (holds == NULL || holds(text)))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean
test_gives_a_count(const Subject *subject, char **failure)
{
    static Regex counts = REGEX("\\A(?:how many|count the|what is the (?:total )?number of)\\b");
    static Regex aggregates = REGEX("\\b(count|sum)\\s*\\(");
    const Rows *rows = subject->rows;
    if (!regex_matches(&counts, subject->question) || rows->row_count == 0)
        return FALSE;
    if (!any_cell(rows, text_is_number))
        *failure = g_strdup("The question asks how many, but the result holds no number.");
    else if (rows->row_count > 1 && !regex_matches(&in_groups, subject->question) &&
             (rows->column_count == 1 || !regex_matches(&aggregates, subject->sql)))
        *failure = g_strdup("The question asks for one count, but the query gives several rows.");
    return TRUE;
}

static gboolean
is_one_overall_figure(const Select *select)
{
    FOR_EACH (const Expr, item, select->items) {
        if (!expr_is_aggregate(item))
            return FALSE;
    }
    return select->group_by->len == 0 && select->next == NULL;
}

gboolean
test_gives_groups(const Subject *subject, char **failure)
{
    static Regex for_each = REGEX("\\b(?:for|in|to|by|of|from|at|does|did|do) each\\b");
    /* "The average number of orders for each customer" may well be one figure. */
    static Regex of_averages = REGEX("\\b(?:average|mean)\\b");
    static Regex which_one = REGEX("\\A(?:which|who) (?!is the (?:number|count|total))");
    const Select *root = subject->tree->root;
    gboolean in_parts =
        regex_matches(&for_each, subject->question) && !regex_matches(&of_averages, subject->question);
    gboolean names = regex_matches(&which_one, subject->question);
    if (in_parts && is_one_overall_figure(root))
        *failure =
            g_strdup("The question asks about each of several, but the query gives one figure for all.");
    else if (names && root->items->len == 1 && expr_is(root->items->pdata[0], "count"))
        *failure = g_strdup("The question asks which, but the query gives only a count.");
    return in_parts || names;
}

/* The 5 of "top five" or "the 5 largest"; or 0. */
static gsize
ranked_count(const Utterance *words)
{
    for (guint at = 1; at < words->count; at++) {
        Number number;
        guint end = number_read(words, at, &number);
        int count = end != 0 && !number.is_ordinal ? number_as_int(&number) : 0;
        gboolean is_ranked = utterance_has(words, end, "most|least|best|worst") ||
                             g_str_has_suffix(utterance_word(words, end), "est");
        if (count > 0 && (utterance_has(words, at - 1, "top|bottom") ||
                          (utterance_has(words, at - 1, "the") && is_ranked)))
            return count;
    }
    return 0;
}

gboolean
test_gives_top_n(const Subject *subject, char **failure)
{
    static Regex within = REGEX("\\b(each|every|per|of the top|in the top|among|by the top|from the top)\\b");
    static Regex keeps_ties = REGEX("\\b(rank|dense_rank|ties|partition)\\b");
    gsize most = ranked_count(subject->run->question_asked->utterance);
    if (most == 0 || regex_matches(&within, subject->question) || regex_matches(&keeps_ties, subject->sql))
        return FALSE;

    if (subject->rows->row_count > most)
        *failure = g_strdup_printf("The question asks for %zu, but the query gives more rows.", most);
    return TRUE;
}

/* With both or neither, the question does not say. */
static gboolean
asked_direction(const char *question, Regex *up, Regex *down, gboolean *descending)
{
    *descending = regex_matches(down, question);
    return *descending != regex_matches(up, question);
}

/* The longest-standing has the earliest date, and the highest has rank 1. */
static gboolean
runs_backwards(const char *question, const Expr *key)
{
    static Regex of_time = REGEX("\\b(earliest|latest|newest|recent\\w*)\\b");
    static Regex position = REGEX("(?m)rank|^rn$|position|row_num");
    static Regex moment = REGEX("(?m)date|year|founded|since|birth|_at$|_on$");
    if (key->window != NULL || regex_matches(&position, key->text))
        return TRUE;
    gboolean is_moment =
        key->kind == EXPR_COLUMN &&
        (regex_matches(&moment, key->text) ||
         (key->column != NULL && (key->column->type == TYPE_DATE || key->column->type == TYPE_TIMESTAMP)));
    return is_moment && !regex_matches(&of_time, question);
}

gboolean
test_sort_direction(const Subject *subject, char **failure)
{
    static Regex rising = REGEX("\\b(ascending\\w*|increasing order|"
                                "(?<!reverse )(?<!reversed )(?<!descending )alphabetic\\w*|(low|"
                                "small)(est)? to (the )?(high|larg|big)\\w*)\\b");
    static Regex falling =
        REGEX("\\b(descending\\w*|decreasing order|reversed? (\\w+ )?order|(high|large|big)(st|est|"
              "gest)? to (the )?(low|small)\\w*)\\b");
    static Regex least = REGEX(
        "\\b((?<!at )least|fewest|lowest|smallest|cheapest|shortest|lightest|earliest|minimum|bottom)\\b");
    static Regex most =
        REGEX("\\b((?<!at )most|highest|largest|biggest|greatest|longest|heaviest|latest|newest|maximum)\\b");
    /* Rank 1 is the highest, and the oldest has the greatest age but the earliest birth. */
    static Regex either_way =
        REGEX("\\b(rank\\w*|position|place|priority|oldest|youngest|eldest|best|worst|first|last|(most|"
              "least) (?!expensive|recent|popular|frequent)\\w+(able|ive|ent|ar|al|ic|ous|ly|ior))\\b");
    const Select *root = subject->tree->root;
    const Expr *key = root->order_by->len > 0 ? root->order_by->pdata[0] : NULL;

    gboolean descending = FALSE;
    if (asked_direction(subject->question, &rising, &falling, &descending)) {
        if (key == NULL && subject->rows->row_count > 1)
            *failure = g_strdup("The question asks for an order, but the query does not sort.");
        if (key == NULL || root->order_by->len > 1)
            return key == NULL;
    } else if (key == NULL || root->limit == NULL || regex_matches(&either_way, subject->question) ||
               runs_backwards(subject->question, expr_meaning(key)) ||
               !asked_direction(subject->question, &least, &most, &descending)) {
        return FALSE;
    }
    if (key->descending != descending)
        *failure = g_strdup_printf("The question wants the %s first, but the query sorts the other way.",
                                   descending ? "highest" : "lowest");
    return TRUE;
}

gboolean
test_not_all_null(const Subject *subject, char **failure)
{
    /* A sum over no rows is NULL: that is an empty result. */
    static Regex filtered_aggregate = REGEX("(?s)\\b(sum|avg|min|max)\\s*\\(.*\\bwhere\\b");
    if (subject->rows->row_count == 1 && regex_matches(&filtered_aggregate, subject->sql))
        return FALSE;
    if (subject->rows->row_count > 0 && !any_cell(subject->rows, NULL))
        *failure = g_strdup("Every value in the result is NULL.");
    return subject->rows->row_count > 0;
}

gboolean
test_not_empty(const Subject *subject, char **failure)
{
    if (subject->run->settings->empty_is_failure && subject->rows->row_count == 0)
        *failure = g_strdup("No row matches.");
    return subject->run->settings->empty_is_failure;
}

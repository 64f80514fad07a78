/* Makes items of keywords, with the columns and measures that some of them stand for. */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "english/periods.h"
#include "english/words.h"
#include "planner/business.h"
#include "planner/event_times.h"
#include "planner/tag/tag.h"
#include "semantic/terms.h"

#define COST_NEIGHBOUR 2
#define FEW_TABLES 20

static void
add_about(Tagging *tagging, Item item, const Formula *formula, int cost)
{
    item.formula = formula;
    item.table = formula_table(tagging->context, formula);
    item.cost += cost;
    tagging_add(tagging, item);
}

/* Beside a "length", a "rental_duration" is less likely to be what is long. */
static gboolean
is_outdone(const Column *column, const char *about)
{
    const Column *plain = NULL;
    FOR_EACH (const Column, other, column->table->columns) {
        g_autofree char *name = name_in_singular(other->name);
        plain = plain != column && words_have(about, name) ? other : plain;
    }
    return plain != NULL && plain != column;
}

/* From a table's start to its end, in days or, for times of day, in minutes. */
static const Formula *
own_duration(QueryContext *context, const Table *table)
{
    static const char *const words[] = { "start|started|begin|began|in|arrival",
                                         "end|ended|finish|finished|out|departure" };
    const Formula *ends[2] = { 0 };
    FOR_EACH (const Column, column, table->columns) {
        for (int i = 0; i < 2; i++) {
            if (name_has_word(column->name, words[i]) &&
                profile_of(context->registry, column)->dates != DATES_NONE)
                ends[i] = formula_column(context->arena, column);
        }
    }
    if (ends[0] == NULL || ends[1] == NULL)
        return NULL;
    Formula duration = *formula_op(context->arena, OP_DURATION, ends[0], ends[1]);
    duration.unit =
        profile_of(context->registry, ends[0]->column)->type == TYPE_DATE ? UNIT_DAY : UNIT_MINUTE;

    return formula_new(context->arena, duration);
}

static void
tag_columns_about(Tagging *tagging, const Table *table, const char *about, Item item, int cost)
{
    QueryContext *context = tagging->context;
    gboolean wants_duration = g_str_equal(about, ABOUT_DURATION);
    const Formula *whole = wants_duration ? own_duration(context, table) : NULL;
    if (whole != NULL)
        add_about(tagging, item, whole, cost + 1);
    FOR_EACH (const Column, column, table->columns) {
        double seconds = 0;
        const Formula *formula =
            wants_duration || column_is_called(column, about) ? formula_column(context->arena, column) : NULL;
        if (formula == NULL || (wants_duration && !formula_time_unit(context, formula, &seconds)))
            continue;
        /* An order's size is no credit amount. */
        if (cost > 0 && item.kind == ITEM_ATTRIBUTE && strstr(about, "size") != NULL)
            continue;
        if (column_is_quantity(context->registry, column) ||
            profile_of(context->registry, column)->dates != DATES_NONE)
            add_about(tagging, item, formula,
                      cost + wants_duration + (!wants_duration && is_outdone(column, about) ? 2 : 0));
    }
}

/* "Cheapest" is about the price of a table that the question names, or of one next to it. */
static void
tag_about(Tagging *tagging, const char *about, Item item)
{
    QueryContext *context = tagging->context;
    List tables = tagging->named.len > 0 || context->registry->schema->tables->len > FEW_TABLES
                      ? tagging->named
                      : (List){ (gconstpointer *)context->registry->schema->tables->pdata,
                                context->registry->schema->tables->len };
    guint named = tables.len;
    for (guint i = 0; i < named; i++) {
        FOR_EACH (const ForeignKey, key, ((const Table *)tables.pdata[i])->keys) {
            const Table *other = key->from == tables.pdata[i] ? key->to : key->from;
            tables = list_has(tables, other) || tables.len > 4 * named + 8
                         ? tables
                         : list_append(context->arena, tables, other);
        }
    }
    guint before = tagging->items->len;
    for (guint i = 0; i < tables.len; i++)
        tag_columns_about(tagging, tables.pdata[i], about, item, i < named ? 0 : COST_NEIGHBOUR);
    const GPtrArray *all = context->registry->schema->tables;
    for (guint i = 0; item.kind == ITEM_ATTRIBUTE && tagging->items->len == before &&
                      all->len <= FEW_TABLES && i < all->len;
         i++)
        tag_columns_about(tagging, all->pdata[i], about, item, COST_NEIGHBOUR);
    FOR_EACH (const Term, term, context->registry->terms) {
        double seconds = 0;
        const Formula *formula = g_str_equal(about, ABOUT_DURATION) && term->kind == TERM_EXPRESSION
                                     ? term_formula(context->registry, term)
                                     : NULL;
        if (formula != NULL && formula_time_unit(context, formula, &seconds))
            add_about(tagging, item, formula,
                      list_has(tagging->named, formula->entity.table) ? 0 : COST_NEIGHBOUR);
    }
}

static const Formula *
own_time(Arena *arena)
{
    return formula_new(arena, (Formula){ OP_TIME });
}

/* A trend with no grain is by month. */
static void
tag_date_part(Tagging *tagging, const Keyword *keyword, Item item)
{
    Arena *arena = tagging->context->arena;
    Formula formula = { OP_PART, list_append(arena, (List){ 0 }, own_time(arena)) };
    item.is_series = keyword->argument < 0;
    item.is_implied = item.is_series && keyword->unit < UNIT_DAY;
    if (item.is_series) {
        formula.op = OP_GRAIN;
        formula.unit = item.is_implied ? UNIT_MONTH : keyword->unit;
    } else {
        formula.part = keyword->argument;
    }
    item.formula = formula_new(arena, formula);
    tagging_add(tagging, item);
}

/* In "fuel spend" and "we spent on tyres": the cost of the one kind of row that is named, or that there is.
 */
static const Formula *
named_spending(const Tagging *tagging, const Item *words)
{
    if (!utterance_has(tagging->utterance, words->start + (words->end > words->start + 1),
                       "spend|spent|spending"))
        return NULL;
    const Formula *found = NULL;
    FOR_EACH (const Item, item, tagging->items) {
        if (item->mention == NULL || item->table == NULL)
            continue;
        /* A figure that is named says itself what was spent, and what buyers spend is revenue. */
        if ((item->mention->cost == 0 && item->mention->is_whole &&
             (item->kind == ITEM_MEASURE ||
              (item->kind == ITEM_ATTRIBUTE && item->formula->op == OP_COLUMN &&
               column_is_quantity(tagging->context->registry, item->formula->column)))) ||
            (item->kind == ITEM_THING && table_holds_buyers(item->table)))
            return NULL;
        const Formula *cost = item_is(item, ITEM_THING, ITEM_CONDITION)
                                  ? spending_measure(tagging->context, item->table)
                                  : NULL;
        if (cost != NULL && found != NULL && !formula_equal(cost, found))
            return NULL;
        found = cost != NULL ? cost : found;
    }
    const Table *only = registry_only_table(tagging->context->registry);
    return found == NULL && only != NULL ? spending_measure(tagging->context, only) : found;
}

/* "Owes" stands for the one metric that is called a debt. */
static void
tag_metric_about(Tagging *tagging, const char *about, Item item)
{
    const Formula *metric = named_spending(tagging, &item);
    item.is_verb = metric == NULL || utterance_has(tagging->utterance, item.start - 1, "we");
    /* "Fuel spend" is one name. */
    guint word = item.start;
    FOR_EACH (const Item, noun, tagging->items) {
        if (metric != NULL && noun->kind == ITEM_THING && noun->end == word &&
            noun->table == formula_table(tagging->context, metric))
            item.start = MIN(item.start, noun->start);
    }
    metric = metric != NULL ? metric : metric_about(tagging->context->registry, about);
    if (metric != NULL && !formula_equal(metric, revenue_measure(tagging->context, NULL))) {
        item.time = metric->term != NULL ? time_of_term(tagging->context, metric->term) : NULL;
        add_about(tagging, item, metric, 0);
    }
}

static void
tag_trade(Tagging *tagging, Item item)
{
    QueryContext *context = tagging->context;
    gboolean is_money = item.kind == ITEM_MEASURE || item.argument == EVENT_EARNS;
    item.formula = is_money ? revenue_measure(context, &item.remark) : units_measure(context);
    /* What customers spend may be more than the business earns. */
    const Term *spend =
        utterance_has(tagging->utterance, item.start, "spent|spend|spends|spending|spender|spenders")
            ? term_find(context->registry, "spend")
        : utterance_has(tagging->utterance, item.start, "gross|grossed|grossing")
            ? term_find(context->registry, "gross")
            : NULL;
    item.formula =
        spend != NULL && spend->kind == TERM_METRIC ? term_formula(context->registry, spend) : item.formula;
    item.table = is_money ? formula_table(context, item.formula) : sales_table(context);
    item.is_verb = item.kind == ITEM_EVENT;
    if (item.table != NULL)
        tagging_add(tagging, item);
}

static gboolean
is_named_exactly(const Tagging *tagging, const Item *words)
{
    FOR_EACH (const Item, item, tagging->items) {
        if (item->start == words->start && item->end == words->end && item->kind == ITEM_ATTRIBUTE &&
            item->mention != NULL && item->mention->cost == 0)
            return TRUE;
    }
    return FALSE;
}

/* Whether the source has something of that kind under those very words. */
static gboolean
is_named(const Tagging *tagging, const Item *words, MentionKind kind)
{
    FOR_EACH (const Item, item, tagging->items) {
        if (item->start == words->start && item->end == words->end && item->mention != NULL &&
            item->mention->kind == kind && item->mention->cost == 0)
            return TRUE;
    }
    return FALSE;
}

/* "More in May than in April" tells of a change, and "over 2024" of a period. */
static gboolean
compares_periods(const Tagging *tagging, const Item *word)
{
    const Utterance *utterance = tagging->utterance;
    guint at = word->end;
    if (utterance_has(utterance, word->start, "more|less|fewer|higher|lower")) {
        while (at < utterance->count && !utterance_has(utterance, at, "than"))
            at++;
        for (at++; utterance_has(utterance, at, "they|we|it|did|do|in|during|for|the"); at++)
            continue;
        if (utterance_has(utterance, at, "year|quarter|month|week|previous|prior"))
            return TRUE;
    } else if (!utterance_has(utterance, word->start, "over")) {
        return FALSE;
    }
    Period period;
    guint end = period_read(utterance, at, &tagging->context->clock, &period);
    return end != 0 && !utterance_has(utterance, end - 1, "ago") &&
           (utterance->words[at].kind != WORD_NUMBER || utterance_has(utterance, at - 1, "in|during"));
}

/* Whether its neighbours show that a word is not meant as this keyword. */
static gboolean
is_ruled_out(const Tagging *tagging, const Keyword *keyword, const Item *item)
{
    const Utterance *utterance = tagging->utterance;
    const Word *first = &utterance->words[item->start];
    gboolean opens_clause =
        item->start == 0 ||
        utterance_has(utterance, item->start - 1, ",|.|;|:|-|and|but|now|please|pls|you|ok|then|also|just");
    switch (keyword->kind) {
    case ITEM_OR_MORE:
        return item->end < utterance->count && (utterance->words[item->end].kind == WORD_NUMBER ||
                                                utterance_has(utterance, item->end, "than"));
    case ITEM_SOME:
        return first->is_capitalized && g_str_equal(first->text, "A");
    case ITEM_THEY:
        return g_str_equal(first->folded, "one") &&
               !utterance_has(utterance, item->start - 1, "the|which|each|that|this");
    case ITEM_FILLER: /* "since the start of May" is a period */
        return (g_str_equal(first->folded, "since") && utterance_has(utterance, item->end, "of")) ||
               named_spending(tagging, item) != NULL ||
               (utterance_has(utterance, item->start, "morning|afternoon|break|put|smooth|back") &&
                !opens_clause) ||
               (g_str_equal(first->folded, "we") && item->end > item->start + 1 &&
                utterance_has(utterance, item->start + 1, "sell|carry|stock|offer") &&
                utterance_has(utterance, item->start - 1, "do|did|can"));
    case ITEM_EVENT: /* what "we spend" is no revenue */
        return named_spending(tagging, item) != NULL ||
               (g_str_has_suffix(first->singular, "er") && is_named(tagging, item, MENTION_TABLE)) ||
               (utterance_has(utterance, item->start - 1, "we") &&
                utterance_has(utterance, item->start, "spend|spent|buy|bought|purchase|purchased")) ||
               (utterance_has(utterance, item->start - 1, "been") && g_str_equal(first->folded, "spent")) ||
               (g_str_equal(first->folded, "moved") && utterance_has(utterance, 0, "how") &&
                !utterance_has(utterance, 1, "many|much"));
    case ITEM_RANK: /* "used the most fuel", and "more" unless it is "which shop had more orders" */
        if (g_str_equal(first->folded, "used"))
            return item->end < utterance->count &&
                   !utterance_has(utterance, item->end, "?|.|in|by|for|last|this|often");
        return item->end == item->start + 1 && g_str_equal(first->folded, "more") &&
               (!utterance_has(utterance, 0, "which|who") ||
                !g_str_equal(utterance_word(utterance, 1), utterance->words[1].singular) ||
                strcasestr(utterance->text, " than") != NULL ||
                utterance_has(utterance, item->start - 1, "or"));
    case ITEM_ALSO: /* an "add-on", and "3+" */
        return (g_str_equal(first->folded, "add") && !opens_clause) ||
               (g_str_equal(first->folded, "+") && item->start > 0 && first[-1].kind == WORD_NUMBER &&
                first[-1].end == first->start);
    case ITEM_ATTRIBUTE: /* an "Annual" pass, and those that are "billed monthly" */
        return keyword->argument < 0 && is_named(tagging, item, MENTION_VALUE) &&
               ((first->is_capitalized && !g_ascii_isupper(first->text[1])) ||
                (item->start > 0 && word_is_participle(first[-1].folded)));
    case ITEM_CHANGE: /* the part "of sales that fell in May" */
        return utterance_has(utterance, item->start, "fell|fall") &&
               utterance_has(utterance, item->end, "in|on|into|between|within") &&
               utterance_has(utterance, 0, "what|how") && utterance_has(utterance, 2, "of");
    case ITEM_WINDOW: /* "still running" */
        return item->end == item->start + 1 &&
               utterance_has(utterance, item->start - 1, "is|are|still|were|was");
    case ITEM_ASK: /* what "we get" is not asked for */
        return keyword->cost > 0 && utterance_has(utterance, item->start - 1, "we|they") &&
               utterance_has(utterance, item->start, "get|see|give|send|provide");
    case ITEM_COMPARE:
        return (utterance_has(utterance, item->start - 2, "how") &&
                utterance_has(utterance, item->start - 1, "many|much")) ||
               compares_periods(tagging, item);
    case ITEM_IN: /* "within 24 hours" */
        return utterance_has(utterance, item->start, "within") && item->end < utterance->count &&
               (utterance->words[item->end].kind == WORD_NUMBER ||
                utterance_has(utterance, item->end, "a|an|one|two|three|four|five|six|seven|ten")) &&
               !utterance_has(utterance, item->end + 1, "|?");
    case ITEM_OF: /* "what about" */
        return g_str_equal(first->folded, "about") && utterance_has(utterance, item->start - 1, "what|how");
    case ITEM_THAT: /* it stands between a noun and what is said of that */
        return utterance_has(utterance, item->start, "when|that") && item->end == item->start + 1 &&
               (item->start == 0 || item->end == utterance->count ||
                utterance_has(utterance, item->end, "?"));
    case ITEM_TO:
        return utterance_has(utterance, item->start, "up") &&
               (item->start == 0 || first[-1].kind != WORD_NUMBER);
    case ITEM_NOT:
    case ITEM_REMOVE: /* a "drop" in sales */
        return utterance_has(utterance, item->start, "drop|remove|lose|clear") && !opens_clause;
    default:
        return FALSE;
    }
}

void
tag_keyword(Tagging *tagging, const Keyword *keyword, Item item)
{
    if (is_ruled_out(tagging, keyword, &item))
        return;
    item.kind = keyword->kind;
    item.argument = keyword->argument;
    item.cost += keyword->cost;
    item.descending = keyword->descending;
    item.unit = keyword->unit;
    item.count = keyword->count;
    item.is_implied = keyword->kind == ITEM_UNIT;
    if (keyword->about != NULL && *keyword->about == '\0')
        item.formula = own_time(tagging->context->arena);
    if (keyword->kind == ITEM_ATTRIBUTE && keyword->about != NULL && is_named_exactly(tagging, &item))
        return;
    if (keyword->kind == ITEM_MEASURE && keyword->about != NULL)
        tag_metric_about(tagging, keyword->about, item);
    else if (keyword->about != NULL && *keyword->about != '\0')
        tag_about(tagging, keyword->about, item);
    else if (keyword->kind == ITEM_ATTRIBUTE)
        tag_date_part(tagging, keyword, item);
    else if (keyword->kind == ITEM_EVENT || keyword->kind == ITEM_MEASURE)
        tag_trade(tagging, item);
    else
        tagging_add(tagging, item);
}

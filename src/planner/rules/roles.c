/* Finds who "who" is, and which of a table's roles, such as the manager, a name or a column is said of. */
#include "base/array.h"
#include "english/names.h"
#include "english/words.h"
#include "planner/business.h"
#include "planner/rules/rules.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

/* The people nearest to what the question speaks of. Where staff are as near, customers buy and staff sell.
 */
static const Table *
people_near(Parse *parse, const Item *item)
{
    const ForeignKey *role = item->kind == ITEM_THING ? list_at(item->formula->entity.via, 0) : NULL;
    if (role != NULL)
        return item->is_verb ? role->from : NULL;
    const Table *found = NULL;
    int least = G_MAXINT;
    /* "Who has a cat" is not the cat. */
    gboolean is_owned = item->kind == ITEM_CONDITION &&
                        utterance_has(parse->utterance, item->start - 1, "a|an") && item->mention != NULL &&
                        item->mention->kind == MENTION_VALUE && parse_find(parse, ITEM_WITH) != NULL;
    gboolean sells =
        (item->kind == ITEM_EVENT && item->argument == EVENT_SELLS) ||
        item_says(parse, item, "closed|resolved|settled|approved|fixed|processed|billed|logged|worked");
    /* Staff make money, and customers make orders. */
    sells |= utterance_has(parse->utterance, 1, "made|makes|earned|earns|took|takes") &&
             parse_find(parse, ITEM_THING) == NULL;
    FOR_EACH (const Table, table, parse->context->registry->schema->tables) {
        const Path *path =
            table_holds_people(table) ? path_find(parse->context, item->table, (Entity){ table }) : NULL;
        if (path == NULL || path->fans_out || (table == item->table && is_owned))
            continue;
        gboolean buys = table_holds_buyers(table);
        int cost =
            path->cost + (buys == sells &&
                                  (item->kind != ITEM_MEASURE ||
                                   formula_equal(item->formula, revenue_measure(parse->context, NULL))) &&
                                  (item->kind == ITEM_EVENT || table != item->table)
                              ? 100
                              : 0);
        found = cost < least ? table : cost == least ? NULL : found;
        least = MIN(cost, least);
    }
    return found;
}

static gboolean
has_other_people(const Parse *parse)
{
    guint count = 0;
    FOR_EACH (const Table, table, parse->context->registry->schema->tables)
        count += table_holds_people(table);
    return count > 1;
}

/* Beside "booked_on", a key "booked_by" says who booked. Else NULL. */
static const ForeignKey *
key_of_doer(const Item *verb)
{
    const Column *date = verb->kind == ITEM_ATTRIBUTE && verb->is_verb ? item_column(verb) : NULL;
    if (date == NULL)
        return NULL;
    g_autoptr(GPtrArray) words = words_split(date->name);
    FOR_EACH (const Column, column, date->table->columns) {
        if (words->len > 0 && name_has_word(column->name, "by") &&
            name_has_word(column->name, words->pdata[0]))
            return column_own_key(column);
    }
    return NULL;
}

/* In "who works at Quay", where the place is a column of the staff's own. */
static gboolean
is_own_work(const Parse *parse, guint verb)
{
    const Item *place = parse_item(parse, verb + 2);
    return item_says(parse, parse->items[verb], "work|works") && place->kind == ITEM_CONDITION &&
           place->table != NULL && table_holds_people(place->table) && !table_holds_buyers(place->table);
}

static gboolean
who(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_WHO);
    if (word == NULL || word->is_implied ||
        (!word->argument && match->start > 0 &&
         !item_is(match_before(match, 1), ITEM_ASK, ITEM_STOP, ITEM_COMMA)))
        return FALSE;
    const Item *about = NULL;
    gboolean has_verb = word->argument;
    for (guint i = match->at; i < parse->count && about == NULL; i++) {
        const Item *item = parse->items[i];
        has_verb |= item_is(item, ITEM_EVENT, ITEM_VERB, ITEM_WITH, ITEM_DO) || item->is_verb;
        /* With a verb that it cannot weigh, a course is as much its students' as its teacher's. */
        if ((item->kind == ITEM_THING && !has_verb) ||
            (item->kind == ITEM_VERB && item->argument && has_other_people(parse) && !is_own_work(parse, i)))
            return FALSE;
        if (item->kind == ITEM_EVENT && parse_item(parse, i - 1)->kind == ITEM_RANK && !word->argument)
            return FALSE;
        about = item->table != NULL && (has_verb || parse_find(parse, ITEM_THING) == NULL) ? item : NULL;
    }
    const Table *table = about != NULL && (parse->before == NULL || parse_find(parse, ITEM_THEY) == NULL)
                             ? people_near(parse, about)
                             : NULL;
    const ForeignKey *doer = table != NULL ? key_of_doer(about) : NULL;
    /* The people at an event are not its host. */
    if (table == NULL || (word->argument && about->kind == ITEM_THING && !table_holds_buyers(table) &&
                          has_other_people(parse)))
        return FALSE;
    Entity people =
        doer != NULL ? (Entity){ doer->to, list_append(parse->arena, (List){ 0 }, doer) } : (Entity){ table };
    Item thing = { ITEM_THING,
                   0,
                   word->start,
                   word->end,
                   .formula = formula_row(parse->arena, people),
                   .table = people.table,
                   .is_plural = word->argument };
    Item asked = *word;
    asked.is_implied = TRUE;
    return word->argument
               ? match_emit(match, thing)
               : parse_replace(parse, match->start, asked) && parse_insert(parse, match->at, thing);
}

/* What is sold: the one labelled table, other than people, that the sales refer to. */
static const Table *
goods_of(const Table *sales)
{
    const Table *found = NULL;
    FOR_EACH (const ForeignKey, key, sales->keys) {
        if (key->from != sales || !table_has_names(key->to) || table_holds_people(key->to))
            continue;
        if (found != NULL)
            return NULL;
        found = key->to;
    }
    return found;
}

/* "Biggest spender" and "best sellers" hold their noun. */
static gboolean
agent_noun(Match *match)
{
    Parse *parse = match->parse;
    const Item *event = match_take(match, ITEM_EVENT);
    if (event == NULL || event->is_implied ||
        !item_says(parse, event, "spender|spenders|seller|sellers|bestseller|bestsellers|earner|earners"))
        return FALSE;
    Item verb = *event;
    verb.is_implied = TRUE;
    const Table *table = item_says(parse, event, "spender|spenders") ? people_near(parse, event)
                         : event->argument == EVENT_SELLS            ? goods_of(event->table)
                                                                     : NULL;
    const Item *first = parse_find(parse, ITEM_THING);
    gboolean has_noun = first != NULL && (first->table == table || item_is(parse_item(parse, 0), ITEM_WHICH));
    Item thing = { ITEM_THING,
                   0,
                   event->start,
                   event->end,
                   .formula = formula_row(parse->arena, (Entity){ table }),
                   .table = table,
                   .is_plural = event->is_plural };
    if (table == NULL && !has_noun)
        verb = (Item){ ITEM_TEXT, .number.text = "" };
    return parse_replace(parse, match->start, verb) &&
           (has_noun || table == NULL || parse_insert(parse, match->at, thing));
}

/* "… and who referred them" asks for the row in that role. */
static gboolean
who_did_it(Match *match)
{
    const Item *role =
        match_take(match, ITEM_WHO) != NULL && item_is(match_before(match, 1), ITEM_AND, ITEM_ALSO)
            ? match_take(match, ITEM_THING)
            : NULL;
    if (role == NULL || !role->is_verb || role->formula->entity.via.len == 0 ||
        match_take(match, ITEM_THEY) == NULL)
        return FALSE;
    Item asked = *role;
    asked.is_verb = FALSE;
    asked.is_owned = TRUE;
    return match_emit(match, asked);
}

Rule *const who_rules[] = { who_did_it, who, who_in_column, agent_noun, NULL };

static const Formula *
in_role(Arena *arena, const Formula *formula, Entity role)
{
    Formula copy = *formula;
    if (formula->entity.table == role.table && formula->entity.via.len == 0)
        copy.entity = role;
    copy.args = (List){ 0 };
    FOR_EACH (const Formula, arg, &formula->args)
        copy.args = list_append(arena, copy.args, formula->op == OP_ROLLUP ? arg : in_role(arena, arg, role));
    return formula_new(arena, copy);
}

/* The nearest thing of the item's table in one direction, and how many items that say something lie between.
 */
static const Item *
nearest_thing(const Parse *parse, guint index, int step, int *distance)
{
    const Table *table = parse->items[index]->table;
    for (index += step; index < parse->count; index += step) {
        const Item *item = parse->items[index];
        if (item->kind == ITEM_THING && item->table == table)
            return item;
        *distance += item->kind > ITEM_NOT                                                 ? 2
                     : item_is(item, ITEM_AND, ITEM_THAT, ITEM_WHO, ITEM_COMMA, ITEM_WITH) ? 1
                                                                                           : 0;
    }
    return NULL;
}

/* "Owned by Ada", "Ada is the manager", "the manager's name". */
static gboolean
take_role(Match *match)
{
    Parse *parse = match->parse;
    const Item *item = match_take(match, ITEM_CONDITION, ITEM_ATTRIBUTE);
    if (item == NULL || item->table == NULL || formula_is_aggregated(item->formula))
        return FALSE;
    int back = 0;
    int ahead = 0;
    const Item *before = nearest_thing(parse, match->start, -1, &back);
    const Item *after = nearest_thing(parse, match->start, 1, &ahead);
    gboolean is_of_next = item->kind == ITEM_ATTRIBUTE && match_next(match)->kind == ITEM_OF && ahead == 0;
    const Item *thing = item->owner != NULL                                                 ? item->owner
                        : before == NULL || (after != NULL && (ahead < back || is_of_next)) ? after
                                                                                            : before;
    if (thing == NULL || thing->formula->entity.via.len == 0)
        return FALSE;
    Item bound = *item;
    bound.formula = in_role(parse->arena, item->formula, thing->formula->entity);
    return !formula_equal(bound.formula, item->formula) && parse_replace(parse, match->start, bound);
}

/* Those "under Ada", or who "work for Ada", have her as their manager. */
static gboolean
under_somebody(Match *match)
{
    Parse *parse = match->parse;
    const Item *verb =
        item_says(parse, match_next(match), "work|works|working") ? match_take(match, ITEM_VERB) : NULL;
    const Item *word = match_take(match, ITEM_IN);
    const Item *name = item_says(parse, word, verb != NULL ? "for|under" : "under")
                           ? match_take(match, ITEM_CONDITION)
                           : NULL;
    if (name == NULL || !item_is_value(name) || !column_names_people(item_column(name)))
        return FALSE;
    FOR_EACH (const ForeignKey, key, name->table->keys) {
        if (key->from != key->to ||
            !column_is_called(key->from_columns->pdata[0], "manager|boss|supervisor|report"))
            continue;
        Item bound = *name;
        bound.formula = in_role(parse->arena, name->formula,
                                (Entity){ key->to, list_append(parse->arena, (List){ 0 }, key) });
        return match_emit(match, bound);
    }
    return FALSE;
}

/* "Status is not open or late" denies those values, and nothing that follows. */
static gboolean
denied_values(Match *match)
{
    const Item *values = match_next(match)->is_implied && match_take(match, ITEM_NOT) != NULL
                             ? match_take(match, ITEM_CONDITION)
                             : NULL;
    if (values == NULL)
        return FALSE;
    return match_emit(match,
                      (Item){ ITEM_CONDITION, .formula = formula_not(match->parse->arena, values->formula),
                              .table = values->table });
}

/* In "where the tour is not private", the noun only says what the condition is about. */
static gboolean
said_of_noun(Match *match)
{
    Parse *parse = match->parse;
    const Item *noun = match_take(match, ITEM_THING);
    gboolean opens_test =
        item_says(parse, match_before(match, 1), "where") ||
        (match_before(match, 1)->kind == ITEM_AND && match_before(match, 2)->kind == ITEM_CONDITION);
    if (noun == NULL || noun->is_plural || !opens_test || match_take(match, ITEM_IS, ITEM_DO) == NULL)
        return FALSE;
    gboolean is_denied = match_take(match, ITEM_NOT) != NULL;
    match_take(match, ITEM_IS);
    const Item *test = match_take(match, ITEM_CONDITION);
    if (test == NULL || test->table != noun->table || test->time != NULL || noun->formula->entity.via.len > 0)
        return FALSE;
    return match_emit(
        match, (Item){ ITEM_CONDITION, .table = test->table,
                       .formula = is_denied ? formula_not(parse->arena, test->formula) : test->formula });
}

Rule *const role_rules[] = { under_somebody, take_role, denied_values, said_of_noun, NULL };

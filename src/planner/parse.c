/* Reads the items from left to right, each by the first rule that applies. */
#include "planner/parse.h"

#include "planner/columns.h"
#include "planner/parser.h"

enum { COST_NOT_TOPIC = 1, COST_ELSEWHERE = 2, COST_OF_CHILD = 3, COST_UNRELATED = 5 };

gboolean
item_is_next(const Item *item)
{
    return (item->lead & ~(GLUE_ARTICLE | GLUE_OWNS)) == 0 && !item->modifier;
}

gboolean
parser_is_asked(const Parser *parser, const Item *item)
{
    guint lead = item->lead;
    if (lead & GLUE_THEIR)
        lead &= ~GLUE_WITH;
    if (lead & GLUE_ASK)
        lead &= ~(GLUE_IS | GLUE_OF);
    if (item->modifier || (lead & (GLUE_WITH | GLUE_THAT | GLUE_VERB | GLUE_OF | GLUE_IN | GLUE_TO | GLUE_BY |
                                   GLUE_PER | GLUE_VIA | GLUE_THAN | GLUE_OR | GLUE_IS)))
        return FALSE;
    return item == parser->first || (lead & (GLUE_ASK | GLUE_STOP | GLUE_ALSO | GLUE_LIST | GLUE_THEIR));
}

static gboolean
is_filtered(const Frame *frame, const Table *table)
{
    return frame->filter_count > 0 && frame->filters[frame->filter_count - 1].operand.table == table;
}

void
parser_weigh(Parser *parser, const Table *table, const Table *owner)
{
    if (table == NULL)
        return;
    if (owner != NULL && table != owner)
        parser->fit.diagnostic += table_refers_to(owner, table)   ? COST_ELSEWHERE
                                  : table_refers_to(table, owner) ? COST_OF_CHILD
                                                                  : COST_UNRELATED;
    else if (owner == NULL && parser->topic != NULL && table != parser->topic &&
             !is_filtered(parser->frame, table))
        parser->fit.unsaid += table == parser->frame->subject ? COST_NOT_TOPIC : COST_ELSEWHERE;
}

gboolean
parser_deny(Parser *parser, const Table *target, gboolean of_filter)
{
    Frame *frame = parser->frame;
    if (!parser->negated)
        return TRUE;
    parser->negated = FALSE;
    /* Within an absence, a filter may be negated, but a second absence is too deep. */
    if (parser->absence != 0 || frame->absence_count == FRAME_MAX_ABSENCES)
        return of_filter && parser->absence != 0;
    frame->absences[frame->absence_count++] =
        (Absence){ parser->topic, target, of_filter, parser->denies_any };
    parser->absence = frame->absence_count;
    return TRUE;
}

static Outcome
rule_negation(Parser *parser)
{
    if (parser->item->kind != SPAN_NOT)
        return RULE_PASSED;
    if (parser->negated)
        return RULE_FAILED;
    parser->negated = TRUE;
    parser->denies_any = parser->item->span->argument || (parser->item->lead & GLUE_VERB);
    /* "With orders of kettles but no orders of woks" goes back to the subject. */
    if ((parser->item->lead & GLUE_AND) && parser->item[1].kind == SPAN_TABLE &&
        parser->item[1].span->table == parser->topic)
        parser->topic = parser->frame->subject;
    parser->item++;
    parser->item->lead |= GLUE_WITH;
    return RULE_APPLIED;
}

/* "The Rock genre" and "order 42" pick a row; they do not change what the question speaks of. */
static gboolean
is_qualifier(const Item *item)
{
    const Item *next = item + 1;
    return !item->span->plural && next->kind == SPAN_VALUE && next->span->table == item->span->table &&
           (next->lead & ~GLUE_NAMED) == 0;
}

/* "Names of customers": the outputs so far should be that table's. */
static void
own_outputs(Parser *parser, const Item *item)
{
    gboolean owns = (item->lead & (GLUE_OF | GLUE_IN)) && !(item->lead & (GLUE_VERB | GLUE_WITH | GLUE_THAT));
    for (guint i = 0; owns && i < parser->unowned_count; i++)
        parser_weigh(parser, parser->unowned[i], item->span->table);
    if (owns && parser->unowned_count > 0 && parser->frame->subject == NULL && !is_qualifier(item))
        parser->frame->subject = item->span->table;
    parser->unowned_count = 0;
}

/* In "how many shops sold a wok" and "how many shops did we sell to", the shops are not what was sold. */
static gboolean
has_object(const Item *verb)
{
    const Item *next = verb + 1;
    if (next->kind == SPAN_END)
        return (next->lead & GLUE_TO) != 0;
    return (next->kind == SPAN_VALUE || next->kind == SPAN_TABLE) && item_is_next(next);
}

static Outcome
rule_mention(Parser *parser)
{
    Frame *frame = parser->frame;
    const Item *item = parser->item++;
    if (item->kind != SPAN_TABLE)
        return RULE_PASSED;
    const Table *table = item->span->table;
    gboolean bare_and =
        (item->lead & GLUE_LIST) && !(item->lead & (GLUE_WITH | GLUE_VERB | GLUE_THAT | GLUE_IN));
    if ((item->lead & GLUE_ALSO) ||
        (item->lead == 0 && item > parser->first && item[-1].kind == SPAN_COLUMN &&
         parser->after == AFTER_OUTPUT && item->span->plural && !item->span->verb) ||
        (item->modifier && item->span->cost > SPAN_COST) ||
        (bare_and && !item->span->verb && parser->halves == 0 &&
         (frame->absence_count > 0 || table == frame->subject ||
          frame->mention_count < 2 - (frame->outputs.items[0].column == NULL))))
        return RULE_FAILED;
    if (table != parser->topic ? !parser_deny(parser, table, FALSE) : parser->negated && !item[1].modifier)
        return RULE_FAILED;

    /* In "the type of school", the school is no more the topic than in "the school type". */
    gboolean generic = item->lead == GLUE_OF && !item->span->plural && parser->after == AFTER_OUTPUT &&
                       parser->last.column != NULL && !column_identifies(parser->last.column);
    own_outputs(parser, item);
    Mention mention = { table, item->span->column, parser->absence,
                        (item->lead & (GLUE_LIST | GLUE_STOP)) ? NULL : parser->topic,
                        item->span->argument == TABLE_SELLS && !has_object(item) };
    if (!item->modifier && !generic && (parser->topic == NULL || !is_qualifier(item)) && !item->span->verb)
        parser->topic = table;
    parser->after = item->modifier ? parser->after : AFTER_MENTION;
    return OUTCOME(frame_add_mention(frame, mention));
}

/* What an item's glue does before any rule sees it. */
static gboolean
enter(Parser *parser)
{
    guint lead = parser->item->lead;
    if (lead & (GLUE_LIST | GLUE_STOP | GLUE_ASK | GLUE_ALSO)) {
        if (parser->negated)
            return FALSE;
        parser->absence = 0;
    }
    if ((lead & GLUE_STOP) && parser->frame->outputs.count > 0 && !(lead & (GLUE_ALSO | GLUE_AND)))
        parser->restating = TRUE;
    parser->sentences += (lead & GLUE_STOP) != 0;
    if ((lead & GLUE_BOTH) && parser->halves == 0)
        parser->halves = 2;
    return TRUE;
}

static gboolean
apply_rules(Parser *parser)
{
    static Outcome (*const rules[])(Parser *) = {
        rule_negation, rule_sort,   rule_rank,    rule_limit,       rule_group,
        rule_filter,   rule_output, rule_mention, rule_bare_column,
    };
    Item *start = parser->item;
    guint lead = start->lead;
    Fit fit = parser->fit;
    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        parser->item = start;
        parser->fit = fit;
        Outcome outcome = rules[i](parser);
        if (outcome != RULE_PASSED)
            return outcome == RULE_APPLIED && (rules[i] == rule_filter || !(lead & (GLUE_OR | GLUE_THAN)));
    }
    return FALSE;
}

/* Notes the words that lean on an earlier question, and checks those that fit only in some places. */
static gboolean
survey_glue(const Parser *parser)
{
    const Item *first = parser->first;
    Frame *frame = parser->frame;
    frame->adds =
        (first->lead & (GLUE_ALSO | GLUE_WITH)) || ((first->lead & GLUE_AND) && !(first->lead & GLUE_AGAIN));
    frame->which = (first->lead & GLUE_WHICH) != 0;
    frame->leans = (first->lead & (GLUE_AND | GLUE_ALSO | GLUE_THOSE | GLUE_THEIR)) ||
                   (first->kind != SPAN_TABLE && first->kind != SPAN_COLUMN && (first[1].lead & GLUE_THOSE));
    /* "How many are active?" leaves its noun to the question before. */
    frame->leans |= item_is_count(first) && (first[1].lead & (GLUE_IS | GLUE_WITH | GLUE_VERB));
    for (const Item *item = first;; item++) {
        gboolean at_edge = item == first || item->kind == SPAN_END;
        guint leaning = item->lead & (GLUE_ONLY | GLUE_AGAIN);
        if (leaning != 0 && !at_edge)
            return FALSE;
        frame->leans |= leaning != 0;
        if ((item->lead & GLUE_NAME_OF) &&
            (item->kind != SPAN_COLUMN || item->owner != NULL || item->span->column->type != TYPE_TEXT))
            return FALSE;
        if (item->kind == SPAN_END) {
            frame->adds = (frame->adds || (item->lead & GLUE_ALSO)) && !(item->lead & GLUE_AGAIN);
            frame->leans |= (item->lead & GLUE_ALSO) != 0;
            return !(item->lead & (GLUE_THAN | GLUE_OR | GLUE_BOTH | GLUE_PER)) &&
                   (!(item->lead & GLUE_EACH) || first->kind != SPAN_AGGREGATE);
        }
    }
}

/* "What did Ana buy" asks for the verb's object, which it does not name. */
static gboolean
asks_for_object(const Parser *parser)
{
    const Item *first = parser->first;
    return parser->frame->outputs.count == 0 && (first->lead & (GLUE_ASK | GLUE_WHICH)) == GLUE_ASK &&
           (first->lead & (GLUE_VERB | GLUE_WITH)) &&
           (first->kind == SPAN_VALUE || first->kind == SPAN_TABLE || first->kind == SPAN_COLUMN);
}

gboolean
parse_spans(const Registry *registry, const Span *const *spans, guint count, const Table *topic, Frame *frame,
            Fit *fit)
{
    Item items[PHRASES_MAX_ITEMS];
    if (!phrases_build(registry, spans, count, items))
        return FALSE;
    *frame = (Frame){ 0 };
    Parser parser = { registry, frame, items, items, .topic = topic };
    if (!survey_glue(&parser))
        return FALSE;
    while (parser.item->kind != SPAN_END)
        if (!enter(&parser) || !apply_rules(&parser))
            return FALSE;
    *fit = parser.fit;
    return !parser.negated && parser.halves == 0 && !asks_for_object(&parser);
}

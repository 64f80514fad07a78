#include "planner/event_times.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "english/words.h"
#include "planner/business.h"
#include "semantic/paths.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

/* Only a name such as "joined_on" is surely meant as a column's. */
static const Column *
date_named_in(const Registry *registry, const Table *table, const char *text)
{
    FOR_EACH (const Column, column, table->columns) {
        if (text != NULL && strstr(text, column->name) != NULL &&
            strpbrk(column->name + 1, "_ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL &&
            profile_of(registry, column)->dates != DATES_NONE)
            return column;
    }
    return NULL;
}

const Formula *
time_of_novelty(QueryContext *context, const Term *term, Entity entity)
{
    static Regex first = REGEX("\\bfirst ([^.]*)");
    Arena *arena = context->arena;
    g_autofree char *rest = term->meaning != NULL ? regex_capture(&first, term->meaning) : NULL;
    const Mention *named = rest != NULL ? first_named(context, rest) : NULL;
    const Formula *time =
        named != NULL && named->kind == MENTION_TABLE ? time_of_table(context, named->table) : NULL;
    const Column *own =
        time == NULL && rest == NULL ? date_named_in(context->registry, entity.table, term->meaning) : NULL;
    if (time == NULL)
        return own != NULL ? formula_column(arena, own) : NULL;
    const Formula *earliest = formula_aggregate(arena, OP_MINIMUM, named->table, time);
    /* A condition after the event's name, as in "first paid invoice", would be lost. */
    return named->start == 0
               ? formula_new(arena, (Formula){ OP_ROLLUP, list_append(arena, (List){ 0 }, earliest), entity })
               : NULL;
}

/* "Counted on the order date", "goes by the day of the sailing". */
static const Formula *
time_stated(QueryContext *context, const Term *term, const char *text)
{
    static Regex goes_by =
        REGEX("(?:\\b(?:goes|go|counts?|counted|dated|reported|falls?) (?:by|on)|[,:] "
              "by|\\b(?:belongs?|attributed) to) "
              "(?:the |its |their )?((?:day|date) (?:of )?(?:the |its |their |it was |they were )?[a-z]+|"
              "[a-z]+ (?:date|day)|(?:\\w+\\.)?[a-z]+_\\w+)\\b");
    g_autofree char *phrase = text != NULL ? regex_capture(&goes_by, text) : NULL;
    if (phrase == NULL)
        return NULL;
    const Utterance *words = utterance_read(context->arena, phrase);
    List mentions = mentions_of_names(context->registry, words);
    const Column *of_event = NULL;
    FOR_EACH (const Mention, mention, &mentions) {
        gboolean is_bare =
            mention->end == mention->start + 1 && utterance_has(words, mention->start, "date|day");
        if (mention->kind == MENTION_COLUMN && !is_bare && mention->cost <= 1 &&
            profile_of(context->registry, mention->column)->dates != DATES_NONE)
            return formula_column(context->arena, mention->column);
        if (mention->kind == MENTION_TABLE && mention->cost == 0 && term->tables->len > 0 &&
            path_leads_to_one(context, term->tables->pdata[0], mention->table))
            of_event = table_time_column(context->registry, mention->table);
    }
    return of_event != NULL ? formula_column(context->arena, of_event) : NULL;
}

/* The source's description may say it of several terms at once, in a clause that starts with their names. */
static const Formula *
time_stated_for_source(QueryContext *context, const Term *term)
{
    const char *description = context->registry->description;
    static Regex clause_end = REGEX("[.;](?!\\w)|, while ");
    g_auto(GStrv) clauses = regex_split(&clause_end, description != NULL ? description : "");
    /* "Vehicles" will do for "vehicles carried". */
    const char *space = strrchr(term->name, ' ');
    g_autofree char *noun = space != NULL && word_is_participle(space + 1)
                                ? g_strndup(term->name, space - term->name)
                                : g_strdup(term->name);
    for (char **clause = clauses; *clause != NULL; clause++) {
        const char *name = strcasestr(g_strdelimit(*clause, "\n", ' '), noun);
        const Formula *time = name != NULL ? time_stated(context, term, name) : NULL;
        if (time != NULL)
            return time;
    }
    return NULL;
}

const Formula *
time_of_term(QueryContext *context, const Term *term)
{
    /* The compiler heeds a time that is given outright, and no prose overrules it. */
    if (term->times != NULL)
        return NULL;
    FOR_EACH (const Table, named, term->tables) {
        const Column *date = date_named_in(context->registry, named, term->meaning);
        if (date != NULL)
            return formula_column(context->arena, date);
    }
    const Formula *stated = time_stated(context, term, term->meaning);
    stated = stated != NULL ? stated : time_stated_for_source(context, term);
    if (stated != NULL)
        return stated;

    /* What is defined by a date's being there happened on that date. */
    const Column *only =
        term->kind == TERM_CONDITION && term->columns->len == 1 ? term->columns->pdata[0] : NULL;
    if (only != NULL && profile_of(context->registry, only)->dates != DATES_NONE &&
        strcasestr(term->sql, "not null") != NULL)
        return formula_column(context->arena, only);
    const Table *table = term->tables->len > 0 && term->kind == TERM_CONDITION
                             ? term_formula(context->registry, term)->entity.table
                             : NULL;
    const Column *own = table != NULL ? date_of_state(context->registry, table, term->name) : NULL;
    return own != NULL ? formula_column(context->arena, own) : NULL;
}

static char *
root_of_first_word(const char *name)
{
    g_autoptr(GPtrArray) words = words_split(name);
    guint first = words->len > 1 && words_have("date|is", words->pdata[0]);
    return words->len > 0 ? word_root(words->pdata[first]) : g_strdup("");
}

const Column *
date_of_state(const Registry *registry, const Table *table, const char *state)
{
    g_autofree char *root = root_of_first_word(state);
    FOR_EACH (const Column, column, table->columns) {
        g_autofree char *own = column->nullable ? root_of_first_word(column->name) : NULL;
        g_autofree char *phrase = g_strconcat("unless ", state, NULL);
        gboolean is_said = column->description != NULL && strcasestr(column->description, phrase) != NULL;
        is_said |= column->nullable && name_has_word(state, "completed|finished") &&
                   name_has_word(column->name, "ended|finished");
        if ((g_strcmp0(own, root) == 0 || is_said) && profile_of(registry, column)->dates != DATES_NONE &&
            (is_said || !name_has_word(table->name, own)) && !(column->roles & ROLE_TIMESTAMP))
            return column;
    }
    return NULL;
}

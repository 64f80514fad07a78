/* The sentences of an answer to "why". They say where a change lies, and never what caused it. */
#include <math.h>

#include "base/array.h"
#include "english/periods.h"
#include "pipeline/answer/telling.h"
#include "pipeline/answer/why_report.h"
#include "semantic/reading.h"

#define AS_GOOD 0.8
#define DOMINANT 0.7
#define MOST_FURTHER_PART 2 /* of the change: beyond it, other values undo most of theirs */
#define MOST_FURTHER_BREAKDOWNS 2
#define NEARLY_AS_GOOD 0.5 /* of the best score, for a further breakdown to be named */

typedef struct {
    QueryContext *context;
    const Why *why;
    const Telling *figures; /* on the answer's own rows */
    guint column;           /* of the figure among those */
    Format format;
    GString *text;
} WhyTelling;

static const char *
figure(const WhyTelling *telling, double number)
{
    return isnan(number) ? "nothing"
                         : arena_take(telling->context->arena, format_number(&telling->format, number));
}

static const char *
during(QueryContext *context, const Period *period)
{
    Period fixed = period_of_days(period_days(period, &context->clock));
    /* "From 3 from Monday to Sunday" would not read. */
    return fixed.count > 1 || fixed.unit == UNIT_WEEK
               ? arena_printf(context->arena, "(%s)", why_period_name(context, period))
               : period_in_phrase(context->arena, period->fiscal && !period->to_date ? period : &fixed);
}

static void
say_change(WhyTelling *telling, Direction claimed)
{
    QueryContext *context = telling->context;
    const Why *why = telling->why;
    Direction actual = why->outcome == WHY_UNCHANGED ? DIRECTION_ANY
                       : why->now > why->before      ? DIRECTION_UP
                                                     : DIRECTION_DOWN;
    if (claimed != DIRECTION_ANY && claimed != actual)
        g_string_append_printf(telling->text, " did not %s: %s", claimed == DIRECTION_UP ? "rise" : "fall",
                               tell_is_plural(telling->figures, telling->column) ? "they" : "it");
    g_string_append(telling->text, actual == DIRECTION_ANY  ? " hardly changed"
                                   : actual == DIRECTION_UP ? " rose"
                                                            : " fell");
    /* A percentage of a percentage misleads, and so does one across zero. */
    if (actual != DIRECTION_ANY && telling->format.kind != FORMAT_PERCENT && why->before > 0 && why->now > 0)
        g_string_append_printf(telling->text, " by %s",
                               why_percent(context->arena, fabs(why->now / why->before - 1)));
    g_string_append_printf(telling->text, ", from %s %s to %s %s.", figure(telling, why->before),
                           during(context, &why->earlier), figure(telling, why->now),
                           during(context, &why->totals.period));
}

/* Says so if the data lacks part of the period with the smaller figure. TRUE if no more need be said. */
static gboolean
say_shortfall(WhyTelling *telling)
{
    const Why *why = telling->why;
    const Telling *figures = telling->figures;
    gboolean has_fallen = why->now <= why->before;
    DayRange days = period_days(has_fallen ? &why->totals.period : &why->earlier, &telling->context->clock);
    const char *shortfall = figures->subjects[telling->column].grows && days.until <= figures->today
                                ? tell_shortfall(figures, days)
                                : NULL;
    if (shortfall == NULL)
        return FALSE;
    double covered = ((double)MIN(days.until, figures->data.until) - MAX(days.from, figures->data.from)) /
                     (days.until - days.from);
    gboolean explains = 1 - covered >= (1 - MIN(why->now, why->before) / MAX(why->now, why->before)) / 2;
    g_string_append_printf(telling->text, " The %s period %s.", has_fallen ? "later" : "earlier", shortfall);
    if (explains && why->outcome == WHY_EXPLAINED)
        g_string_append_printf(telling->text, " That alone could give much of the %s.",
                               why_rise_or_fall(why));
    return explains || why->outcome != WHY_EXPLAINED;
}

static void
say_lengths(WhyTelling *telling)
{
    const Why *why = telling->why;
    DayRange now = period_days(&why->totals.period, &telling->context->clock);
    DayRange before = period_days(&why->earlier, &telling->context->clock);
    double growth = (double)(now.until - now.from) / (before.until - before.from) - 1;
    if (why->divisor == NULL && before.from != 0 && before.until != 0 &&
        growth / (why->now / why->before - 1) >= 0.3)
        g_string_append_printf(telling->text,
                               " The periods have %u and %u days, which alone would make a %s of %s.",
                               before.until - before.from, now.until - now.from, why_rise_or_fall(why),
                               why_percent(telling->context->arena, fabs(growth)));
}

static void
say_mix(WhyTelling *telling, const WhyBreakdown *breakdown)
{
    QueryContext *context = telling->context;
    const WhyGroup *group = breakdown->leaders.pdata[0];
    const char *dimension = formula_in_words(context, breakdown->dimension);
    g_string_append_printf(
        telling->text, " The mix by %s accounts for %s: %s, at %s, went from %s to %s of the whole.",
        dimension, why_part(context, telling->why, breakdown->part), why_leaders(context, breakdown),
        figure(telling, isnan(group->now) ? group->before : group->now),
        why_percent(context->arena, group->weight_before), why_percent(context->arena, group->weight_now));
}

static void
say_leaders(WhyTelling *telling, const WhyBreakdown *breakdown)
{
    QueryContext *context = telling->context;
    const Why *why = telling->why;
    gboolean is_one = breakdown->leaders.len == 1;
    g_string_append_printf(telling->text, " By %s, %s %s for %s",
                           formula_in_words(context, breakdown->dimension), why_leaders(context, breakdown),
                           is_one ? "accounts" : "account", why_part(context, why, breakdown->part));
    double before = 0, now = 0;
    FOR_EACH (const WhyGroup, group, &breakdown->leaders) {
        before += why->divisor == NULL && isnan(group->before) ? 0 : group->before;
        now += why->divisor == NULL && isnan(group->now) ? 0 : group->now;
    }
    if (is_one || why->divisor == NULL)
        g_string_append_printf(telling->text, ": %s went from %s to %s", is_one ? "it" : "together they",
                               figure(telling, before), figure(telling, now));
    if (why->divisor == NULL && breakdown->part >= WHY_WHOLE)
        g_string_append_printf(telling->text, ", while the rest %s by %s",
                               why->now > why->before ? "fell" : "rose",
                               figure(telling, fabs((why->now - why->before) - (now - before))));
    g_string_append_c(telling->text, '.');
}

/* For a guess that does not hold. */
static void
say_suspect(WhyTelling *telling)
{
    QueryContext *context = telling->context;
    const Why *why = telling->why;
    const WhyBreakdown *suspect = why->suspect;
    const WhyGroup *group = why->guess != NULL ? why->guess : suspect->groups.pdata[0];
    const char *name = why_group_in_words(context, suspect, group);
    const char *dimension = formula_in_words(context, suspect->dimension);
    double part = group->change / (why->now - why->before);
    if (why->guess != NULL)
        g_string_append_printf(
            telling->text, " As for %s, it went from %s to %s, which is %s.", name,
            figure(telling, group->before), figure(telling, group->now),
            part > 0 ? why_part(context, why, part)
                     : arena_printf(context->arena, "no part of the %s", why_rise_or_fall(why)));
    else
        g_string_append_printf(telling->text, " No one %s%s %s: %s moved most, by %s.",
                               suspect->dimension->op == OP_ROW ? "" : "value of ", dimension,
                               suspect->shape == SHAPE_SPREAD ? "stands out" : "makes half of it", name,
                               why_part(context, why, part));
}

static void
say_mix_and_rate(WhyTelling *telling, const WhyBreakdown *breakdown)
{
    Format *format = &telling->format;
    format->is_signed = TRUE;
    double whole = telling->why->now - telling->why->before;
    g_string_append_printf(
        telling->text,
        " Of the change of %s, the groups’ shares (mix) make %s and their own figures (rate) %s.",
        figure(telling, whole), figure(telling, breakdown->mix), figure(telling, whole - breakdown->mix));
    format->is_signed = FALSE;
}

static void
say_others(WhyTelling *telling, const WhyBreakdown *leading)
{
    QueryContext *context = telling->context;
    const Why *why = telling->why;
    const WhyBreakdown *best = why->breakdowns.pdata[0];
    guint named = 0;
    /* A clerk, the clerk's city and its country tell one story. */
    List tables = list_append(context->arena, (List){ 0 }, leading->dimension->entity.table);

    FOR_EACH (const WhyBreakdown, other, &why->breakdowns) {
        if (other == leading || other == why->suspect || other->shape == SHAPE_SPREAD || other->is_stage ||
            other->part > MOST_FURTHER_PART || other->score < NEARLY_AS_GOOD * best->score ||
            named == MOST_FURTHER_BREAKDOWNS ||
            (other->dimension->op != OP_ROW && list_has(tables, other->dimension->entity.table) &&
             other->score < AS_GOOD * best->score))
            continue;
        tables = list_append(context->arena, tables, other->dimension->entity.table);
        g_string_append_printf(
            telling->text, "%s by %s, in %s%s (%s)", named++ == 0 ? " It also shows" : ", and",
            formula_in_words(context, other->dimension), other->shape == SHAPE_MIX ? "the share of " : "",
            why_leaders(context, other), why_percent(context->arena, other->part));
    }
    g_string_append(telling->text, named > 0 ? "." : "");
}

/* A customer or a product that is most of the figure does not stand out, but people still want its name. */
static void
say_dominant(WhyTelling *telling)
{
    QueryContext *context = telling->context;
    const Why *why = telling->why;
    FOR_EACH (const WhyBreakdown, breakdown, &why->breakdowns) {
        const WhyGroup *largest = breakdown->groups.pdata[0];
        const char *name = why_group_name(context, breakdown, largest);
        if (breakdown->dimension->op != OP_ROW || why->divisor != NULL ||
            rows_cell(breakdown->rows, largest->row, 0)->text == NULL || largest->weight_before < DOMINANT ||
            why_largest_part(why, breakdown) < DOMINANT || strstr(telling->text->str, name) != NULL)
            continue;
        g_string_append_printf(telling->text, " The %s “%s” makes %s, but was %s of the figure already.",
                               formula_in_words(context, breakdown->dimension), name,
                               why_part(context, why, why_largest_part(why, breakdown)),
                               why_percent(context->arena, largest->weight_before));
        return;
    }
}

static void
say_where(WhyTelling *telling)
{
    QueryContext *context = telling->context;
    const Why *why = telling->why;
    const WhyBreakdown *leading = why_leading_breakdown(why);
    if (leading->shape == SHAPE_SPREAD)
        g_string_append_printf(
            telling->text,
            " The %s is spread out: in %s that I tried, no one or two values stand out for their size.",
            why_rise_or_fall(why),
            why->breakdowns.len == 1
                ? "the one breakdown"
                : arena_printf(context->arena, "the %u breakdowns", why->breakdowns.len));
    else
        (leading->shape == SHAPE_MIX ? say_mix : say_leaders)(telling, leading);
    if (why->divisor != NULL)
        say_mix_and_rate(telling, leading);
    say_others(telling, leading);
    if (why->suspect != NULL && !why_suspect_holds(why))
        say_suspect(telling);
    say_dominant(telling);
    say_lengths(telling);
    if (leading->is_stage && leading->shape != SHAPE_SPREAD)
        g_string_append(telling->text, " But recent rows may simply not have reached their last status yet.");
    else if (leading->shape == SHAPE_FAINT)
        g_string_append(telling->text, " With so few rows, chance alone could give that.");
    else if (leading->shape != SHAPE_SPREAD)
        g_string_append(telling->text, " That is where the change lies, which need not be its cause.");
}

char *
why_text(const Outcome *outcome, const Why *why, const WhyWording *asked)
{
    QueryContext *context = outcome->context;
    const Telling figures = telling_of(context->arena, outcome);
    guint column = outcome->display->count - outcome->query->measures.len;
    WhyTelling telling = { context,
                           why,
                           &figures,
                           column,
                           format_of(context, why->measure),
                           g_string_new(tell_capital(&figures, tell_subject(&figures, column))) };
    GString *text = telling.text;
    if (why->outcome == WHY_NO_FIGURE || why->outcome == WHY_NO_BASELINE) {
        g_string_append_printf(text, " came to %s %s and to %s %s.", figure(&telling, why->before),
                               during(context, &why->earlier), figure(&telling, why->now),
                               during(context, &why->totals.period));
        if (!say_shortfall(&telling))
            g_string_append(text, " With nothing in a period, no value can stand out.");
        return g_string_free(text, FALSE);
    }
    say_change(&telling, asked->direction);
    if (why->outcome == WHY_UNCHANGED || say_shortfall(&telling))
        return g_string_free(text, FALSE);
    if (why->outcome == WHY_NO_PARTS) {
        g_string_append(text,
                        " I cannot say where that lies, since I found no groups whose parts add up to it.");
        return g_string_free(text, FALSE);
    }
    say_where(&telling);
    if (asked->suspect != NULL && why->suspect == NULL)
        g_string_append_printf(text, " I could not break it down by “%s”.",
                               utterance_excerpt(asked->suspect, 0, asked->suspect->count));
    return g_string_free(text, FALSE);
}

/* The sentences of an answer to "why". They say where a change lies, and never what caused it. */
#include <math.h>

#include "base/array.h"
#include "english/periods.h"
#include "pipeline/answer/why_report.h"
#include "present/display.h"
#include "semantic/reading.h"

#define AS_GOOD 0.8
#define DOMINANT 0.7
#define MOST_FURTHER_BREAKDOWNS 2
#define NEARLY_AS_GOOD 0.5 /* of the best score, for a further breakdown to be named */

typedef struct {
    QueryContext *context;
    const Why *why;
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
percent(Arena *arena, double fraction)
{
    return arena_printf(arena, "%.*f%%", fabs(fraction) > 0 && fabs(fraction) < 0.01, 100 * fraction);
}

static const char *
rise_or_fall(const Why *why)
{
    return why->now > why->before ? "rise" : "fall";
}

const char *
why_period_name(QueryContext *context, const Period *period)
{
    Period fixed =
        period->fiscal && !period->to_date ? *period : period_of_days(period_days(period, &context->clock));
    return arena_take(context->arena, period_in_words(&fixed));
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

const char *
why_group_name(QueryContext *context, const WhyBreakdown *breakdown, const WhyGroup *group)
{
    g_autoptr(Display) display = display_of_query(context, breakdown->query, breakdown->rows, NULL);
    GString *name = g_string_new(NULL);
    for (guint i = 0; i < display->count; i++) {
        const DisplayColumn *column = &display->columns[i];
        const char *cell = rows_cell(breakdown->rows, group->row, i)->text;
        if (column->use != USE_DIMENSION || (name->len > 0 && cell == NULL))
            continue;
        g_autofree char *text = format_text(&column->format, cell);
        g_string_append_printf(name, "%s%s", name->len == 0 ? "" : column->continues ? " " : ", ", text);
    }
    return arena_take(context->arena, g_string_free(name, FALSE));
}

static const char *
leaders_of(QueryContext *context, const WhyBreakdown *breakdown)
{
    const char *names = NULL;
    FOR_EACH (const WhyGroup, group, &breakdown->leaders) {
        const char *name = why_group_name(context, breakdown, group);
        names = names != NULL ? arena_printf(context->arena, "%s and “%s”", names, name)
                              : arena_printf(context->arena, "“%s”", name);
    }
    return names;
}

static const char *
part_of_change(QueryContext *context, const Why *why, double part)
{
    return part >= 1.005 ? arena_printf(context->arena, "more than the whole %s", rise_or_fall(why))
                         : arena_printf(context->arena, "%s of the %s", percent(context->arena, part),
                                        rise_or_fall(why));
}

const char *
why_finding(QueryContext *context, const Why *why, const WhyBreakdown *breakdown)
{
    if (breakdown->shape == SHAPE_SPREAD)
        return "no value stands out";
    if (breakdown->shape == SHAPE_FAINT)
        return arena_printf(context->arena, "%s: %s, which may be chance", leaders_of(context, breakdown),
                            part_of_change(context, why, breakdown->part));
    return arena_printf(context->arena,
                        breakdown->shape == SHAPE_MIX ? "a shift in the share of %s makes %s" : "%s: %s",
                        leaders_of(context, breakdown), part_of_change(context, why, breakdown->part));
}

static double
part_of_largest(const Why *why, const WhyBreakdown *breakdown)
{
    return ((const WhyGroup *)breakdown->groups.pdata[0])->change / (why->now - why->before);
}

static gboolean
suspect_holds(const Why *why)
{
    const WhyBreakdown *suspect = why->suspect;
    return suspect != NULL && suspect->shape != SHAPE_SPREAD &&
           (suspect == why->breakdowns.pdata[0] || part_of_largest(why, suspect) >= 0.5);
}

const WhyBreakdown *
why_leading_breakdown(const Why *why)
{
    const WhyBreakdown *best = list_at(why->breakdowns, 0);
    return suspect_holds(why) || (why->suspect != NULL && !why_stands_out(best)) ? why->suspect : best;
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
        g_string_append_printf(telling->text, " did not %s: it", claimed == DIRECTION_UP ? "rise" : "fall");
    g_string_append(telling->text, actual == DIRECTION_ANY  ? " hardly changed"
                                   : actual == DIRECTION_UP ? " rose"
                                                            : " fell");
    /* A percentage of a percentage misleads, and so does one across zero. */
    if (actual != DIRECTION_ANY && telling->format.kind != FORMAT_PERCENT && why->before > 0 && why->now > 0)
        g_string_append_printf(telling->text, " by %s",
                               percent(context->arena, fabs(why->now / why->before - 1)));
    g_string_append_printf(telling->text, ", from %s %s to %s %s.", figure(telling, why->before),
                           during(context, &why->earlier), figure(telling, why->now),
                           during(context, &why->totals.period));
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
                               before.until - before.from, now.until - now.from, rise_or_fall(why),
                               percent(telling->context->arena, fabs(growth)));
}

static void
say_mix(WhyTelling *telling, const WhyBreakdown *breakdown)
{
    QueryContext *context = telling->context;
    const WhyGroup *group = breakdown->leaders.pdata[0];
    const char *dimension = formula_in_words(context, breakdown->dimension);
    g_string_append_printf(
        telling->text, " The mix by %s accounts for %s: %s, at %s, went from %s to %s of the whole.",
        dimension, part_of_change(context, telling->why, breakdown->part), leaders_of(context, breakdown),
        figure(telling, isnan(group->now) ? group->before : group->now),
        percent(context->arena, group->weight_before), percent(context->arena, group->weight_now));
}

static void
say_leaders(WhyTelling *telling, const WhyBreakdown *breakdown)
{
    QueryContext *context = telling->context;
    const Why *why = telling->why;
    gboolean is_one = breakdown->leaders.len == 1;
    g_string_append_printf(telling->text, " By %s, %s %s for %s",
                           formula_in_words(context, breakdown->dimension), leaders_of(context, breakdown),
                           is_one ? "accounts" : "account", part_of_change(context, why, breakdown->part));
    const WhyGroup *first = breakdown->leaders.pdata[0];
    if (is_one)
        g_string_append_printf(telling->text, ": it went from %s to %s", figure(telling, first->before),
                               figure(telling, first->now));
    g_string_append_c(telling->text, '.');
}

static void
say_mix_and_rate(WhyTelling *telling, const WhyBreakdown *breakdown)
{
    Format *format = &telling->format;
    format->is_signed = TRUE;
    double whole = telling->why->now - telling->why->before;
    g_string_append_printf(
        telling->text,
        " Of the whole %s, %s comes from the groups’ shares (mix) and %s from their own figures (rate).",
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
        if (other == leading || other == why->suspect || other->shape == SHAPE_SPREAD ||
            other->score < NEARLY_AS_GOOD * best->score || named == MOST_FURTHER_BREAKDOWNS ||
            (other->dimension->op != OP_ROW && list_has(tables, other->dimension->entity.table) &&
             other->score < AS_GOOD * best->score))
            continue;
        tables = list_append(context->arena, tables, other->dimension->entity.table);
        g_string_append_printf(
            telling->text, "%s by %s, in %s%s (%s)", named++ == 0 ? " It also shows" : ", and",
            formula_in_words(context, other->dimension), other->shape == SHAPE_MIX ? "the share of " : "",
            leaders_of(context, other), percent(context->arena, other->part));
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
            part_of_largest(why, breakdown) < DOMINANT || strstr(telling->text->str, name) != NULL)
            continue;
        g_string_append_printf(telling->text, " The %s “%s” makes %s, but was %s of the figure already.",
                               formula_in_words(context, breakdown->dimension), name,
                               part_of_change(context, why, part_of_largest(why, breakdown)),
                               percent(context->arena, largest->weight_before));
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
            rise_or_fall(why),
            why->breakdowns.len == 1
                ? "the one breakdown"
                : arena_printf(context->arena, "the %u breakdowns", why->breakdowns.len));
    else
        (leading->shape == SHAPE_MIX ? say_mix : say_leaders)(telling, leading);
    if (why->divisor != NULL)
        say_mix_and_rate(telling, leading);
    say_others(telling, leading);
    if (why->suspect != NULL && !suspect_holds(why)) {
        const WhyGroup *largest = why->suspect->groups.pdata[0];
        g_string_append_printf(telling->text, " No one %s stands out: “%s” moved most, by %s.",
                               formula_in_words(context, why->suspect->dimension),
                               why_group_name(context, why->suspect, largest),
                               part_of_change(context, why, part_of_largest(why, why->suspect)));
    }
    say_dominant(telling);
    say_lengths(telling);
    if (leading->shape == SHAPE_FAINT)
        g_string_append(telling->text, " With so few rows, chance alone could give that.");
    else if (leading->shape != SHAPE_SPREAD)
        g_string_append(telling->text, " That is where the change lies, which need not be its cause.");
}

char *
why_text(QueryContext *context, const Why *why, const WhyWording *asked)
{
    WhyTelling telling = { context, why, format_of(context, why->measure),
                           g_string_new(formula_in_words(context, why->measure)) };
    GString *text = telling.text;
    text->str[0] = g_ascii_toupper(text->str[0]);
    if (why->totals.filter != NULL)
        g_string_append_printf(text, ", where %s,", formula_in_words(context, why->totals.filter));
    if (why->outcome == WHY_NO_FIGURE || why->outcome == WHY_NO_BASELINE) {
        g_string_append_printf(
            text, " came to %s %s and to %s %s, so there are no two figures to set side by side.",
            figure(&telling, why->before), during(context, &why->earlier), figure(&telling, why->now),
            during(context, &why->totals.period));
        return g_string_free(text, FALSE);
    }
    say_change(&telling, asked->direction);
    if (why->outcome == WHY_EXPLAINED)
        say_where(&telling);
    if (why->outcome == WHY_NO_PARTS)
        g_string_append(text,
                        " I cannot say where that lies, since I found no groups whose parts add up to it.");
    if (asked->suspect != NULL && why->suspect == NULL && why->outcome == WHY_EXPLAINED)
        g_string_append_printf(text, " I could not break it down by “%s”.",
                               utterance_excerpt(asked->suspect, 0, asked->suspect->count));
    return g_string_free(text, FALSE);
}

/*
 * Scores a breakdown. A value that is most of the figure is also most of any even change, so it scores only
 * for what it accounts for beyond its weight. Among many values that swing both ways, the largest swing
 * scores less.
 */
#include <math.h>

#include "analysis/why/steps.h"
#include "base/array.h"

#define LEAST_SCORE 0.3 /* for the change to count as lying with the leaders */
#define MOST_WEIGHT_OF_TWO 0.6
#define LEAST_PART 0.4
#define OFFSET_PART 1.5      /* beyond it, the other values undo much of what the leaders did */
#define CHANCE_MARGIN 0.8    /* standard deviations, since several dimensions are tried */
#define SECOND_VALUE 0.8     /* two values must score this much more than one to be named */
#define MOST_MIXED_GROUPS 30 /* among more, each weight swings, and nearly all looks like mix */

static double
weight_of(const WhyGroup *group)
{
    return (group->weight_before + group->weight_now) / 2;
}

/* The fraction of the whole change that it accounts for beyond its weight. */
static double
excess_of(const Why *why, const WhyGroup *group)
{
    return group->change / (why->now - why->before) - weight_of(group);
}

/* How unevenly the other values changed, as a fraction of the whole change. */
static double
unrest(const Why *why, List groups, List leaders, double part, double weight)
{
    double squares = 0;
    FOR_EACH (const WhyGroup, group, &groups) {
        double even = weight < 1 ? (1 - part) * weight_of(group) / (1 - weight) : 0;
        squares += list_has(leaders, group) ? 0 : pow(group->change / (why->now - why->before) - even, 2);
    }
    return sqrt(squares);
}

/*
 * The standard deviation of what leaders of this weight account for, as a fraction of the whole change, if
 * rows fell into groups at random. Amounts are taken to vary by as much as their average.
 */
static double
chance_of(const Why *why, double weight)
{
    double size = fabs(why->before) + fabs(why->now);
    double variance = MAX(weight * (1 - weight), 0) * (why->counts_rows ? 1 : 2) / why->rows;
    return size * sqrt(variance) / fabs(why->now - why->before);
}

/* Whether the whole change is under one standard deviation of what chance gives. */
static gboolean
is_within_chance(const Why *why)
{
    return 2 * chance_of(why, 0.5) > 1;
}

static void
try_leaders(const Why *why, WhyBreakdown *breakdown, List leaders)
{
    double part = 0, weight = 0;
    FOR_EACH (const WhyGroup, group, &leaders) {
        part += group->change / (why->now - why->before);
        weight += weight_of(group);
    }
    double excess = MAX(MIN(part, 1) - weight, 0);
    /* The second term is 1 if the rest did not move at all, however large the leaders are. */
    double lift = 0.3 * excess + 0.7 * excess / MAX(1 - weight, 0.2);
    double clarity =
        part > weight
            ? (part - weight) / (part - weight + unrest(why, breakdown->groups, leaders, part, weight))
            : 0;
    /* The largest of many chance swings is larger. Where the others moved as one, it is hardly chance. */
    double by_chance = chance_of(why, weight) * (CHANCE_MARGIN + sqrt(2 * log(breakdown->groups.len)));
    double surprise = clarity > 0.9 && breakdown->groups.len > leaders.len + 1
                          ? 2
                          : MAX(part - weight, 0) / MAX(by_chance, 1e-9);
    /* Some values always swing both ways, and by many times a change that is next to nothing. */
    if (part > OFFSET_PART && is_within_chance(why))
        surprise = MIN(surprise, OFFSET_PART / part);
    double score = lift * clarity * (leaders.len > 1 ? SECOND_VALUE : 1);
    if (leaders.len > 1 && (score * MIN(surprise, 1) <= breakdown->score || weight > MOST_WEIGHT_OF_TWO))
        return;
    breakdown->leaders = leaders;
    breakdown->part = part;
    breakdown->score = score * MIN(surprise, 1);

    breakdown->shape = score < LEAST_SCORE || part < LEAST_PART ? SHAPE_SPREAD
                       : surprise < 1                           ? SHAPE_FAINT
                                                                : SHAPE_CONCENTRATED;
}

/* How far its weight moved. A gain counts a little more, as one's gain is the others' loss. Takes NULL. */
static double
shift_of(const WhyGroup *group)
{
    double gain = group != NULL ? group->weight_now - group->weight_before : 0;
    return gain > 0 ? 1.1 * gain : -gain;
}

static void
try_mix(Arena *arena, const Why *why, WhyBreakdown *breakdown)
{
    double whole = why->now - why->before;
    double part = breakdown->mix / whole;
    const WhyGroup *leader = NULL;
    double swings = 0;
    FOR_EACH (const WhyGroup, group, &breakdown->groups) {
        leader = group->mix / whole >= LEAST_PART / 2 && shift_of(group) > shift_of(leader) ? group : leader;
        swings += fabs(group->mix);
    }
    if (leader == NULL)
        return;
    double score = MIN(part, 1) * sqrt(fabs(leader->mix) / swings);
    if (part < 0.5 || breakdown->groups.len > MOST_MIXED_GROUPS ||
        score < MAX(breakdown->score * SECOND_VALUE, LEAST_SCORE))
        return;
    breakdown->leaders = list_append(arena, (List){ 0 }, leader);
    breakdown->part = part;
    breakdown->score = MAX(score, breakdown->score);
    breakdown->shape = SHAPE_MIX;
}

void
why_score(Arena *arena, const Why *why, WhyBreakdown *breakdown)
{
    List leaders = { 0 };
    while (leaders.len < MIN(2, breakdown->groups.len - 1)) {
        const WhyGroup *next = NULL;
        FOR_EACH (const WhyGroup, group, &breakdown->groups) {
            if (!list_has(leaders, group) && (next == NULL || excess_of(why, group) > excess_of(why, next)))
                next = group;
        }
        leaders = list_append(arena, leaders, next);
        try_leaders(why, breakdown, leaders);
    }
    if (why->divisor != NULL && breakdown->mix != 0)
        try_mix(arena, why, breakdown);
}

/* What two dates of one row say: how long it took, whether it was late, and whether it is still open. */
#include "base/array.h"
#include "catalog/taught/unstored.h"
#include "english/names.h"
#include "semantic/compile.h"
#include "semantic/tables.h"
#include "sql/tree/fragment.h"
#include "teach/obvious/guesser.h"

#define DUE "(date )?(due|required|promised|expected|deadline)( (by|at|on|date|time|delivery date))?"
#define PROBE_SECONDS 3
#define MOST_DAYS 180        /* a longer average is a lifetime, such as a shop's, and no piece of work */
#define MOST_DAYS_IN_HOURS 3 /* a shorter average is told in hours */

/* How a piece of work may end, the most final first. */
static const struct {
    const char *column; /* a pattern */
    const char *verb;
    const char *noun;
    const char *open; /* words for a row that has no such date yet; or NULL */
} endings[] = {
    { "delivered|delivery", "deliver", "delivery", "undelivered" },
    { "shipped|ship|dispatched", "ship", "shipping", "unshipped" },
    { "resolved|resolution", "resolve", "resolution", "open|unresolved" },
    { "closed|close", "close", "closing", "open" },
    { "fixed|repaired", "fix", "repair", "open" },
    { "completed|completion|finished", "complete", "completion", "unfinished" },
    { "returned|return", "return", NULL, "unreturned|outstanding" },
    { "received", "receive", NULL, NULL },
    { "paid", "pay", NULL, "unpaid" },
    { "approved|approval", "approve", "approval", NULL },
    { "answered|responded|first response", "respond", "response", "unanswered" },
};

static gboolean
has_time_of_day(const Guesser *guesser, const Column *column)
{
    return profile_of(guesser->registry, column)->type == TYPE_TIMESTAMP;
}

/* A term reads columns as they are stored, so only those that the engine itself takes for dates will do. */
static gboolean
is_plain(const Guesser *guesser, const Column *column)
{
    const Profile *profile = column != NULL ? profile_of(guesser->registry, column) : NULL;
    return profile != NULL && profile->missing == NULL && profile->dates != DATES_NONE &&
           (column->type == TYPE_DATE || column->type == TYPE_TIMESTAMP ||
            (profile->dates == DATES_TEXT && !guesser->registry->schema->dialect->enforces_types));
}

/* Where the source does not say in time, it is taken for long enough to be told in days. */
static double
average_days(Guesser *guesser, const Column *start, const Column *end)
{
    Arena *arena = guesser->arena;
    Formula days = *formula_op(arena, OP_DURATION, formula_column(arena, start), formula_column(arena, end));
    days.unit = UNIT_DAY;
    const Formula *average = formula_aggregate(arena, OP_AVERAGE, end->table, formula_new(arena, days));
    Query query = { .measures = list_append(arena, (List){ 0 }, average) };
    CompiledQuery compiled;
    g_autoptr(Rows) rows = guesser->source != NULL && query_compile(guesser->context, &query, &compiled, NULL)
                               ? source_probe(guesser->source, guesser->registry, compiled.sql,
                                              deadline_within(guesser->deadline, PROBE_SECONDS), NULL)
                               : NULL;
    const char *text = rows != NULL && rows->row_count == 1 ? rows_cell(rows, 0, 0)->text : NULL;
    return text != NULL ? g_ascii_strtod(text, NULL) : MOST_DAYS_IN_HOURS;
}

static void
suggest_duration(Guesser *guesser, const Column *start, const Column *end, gsize ending)
{
    const DialectDates *dates = &guesser->registry->schema->dialect->dates;
    double usual = average_days(guesser, start, end);
    if (usual <= 0 || usual > MOST_DAYS)
        return;
    gboolean is_exact = has_time_of_day(guesser, start) && has_time_of_day(guesser, end);
    gboolean in_hours = is_exact && usual < MOST_DAYS_IN_HOURS;
    const char *sql = arena_take(
        guesser->arena, fragment_fill(is_exact ? dates->seconds_between : dates->days_between,
                                      guess_column_sql(guesser, start), guess_column_sql(guesser, end)));
    const char *unit = in_hours ? "hours" : "days";
    const char *verb = endings[ending].verb;
    const char *noun = guess_noun(guesser, end->table);
    const char *names =
        g_str_equal(verb, "return") ? guess_printf(guesser, "%s length|%s duration", noun, noun)
        : endings[ending].noun != NULL
            ? guess_printf(guesser, "time to %s|%s time|%s to %s", verb, endings[ending].noun, unit, verb)
            : guess_printf(guesser, "time to %s|%s to %s", verb, unit, verb);
    Record *term =
        guess_term(guesser, names,
                   is_exact ? guess_printf(guesser, "(%s) / %s", sql, in_hours ? "3600.0" : "86400.0") : sql,
                   guess_printf(guesser, "In %s.", unit), "%s follows %s.", guess_place(guesser, end),
                   guess_place(guesser, start));
    if (term != NULL)
        record_set_text(term, "format", unit);
}

/* What is due on a day is in time all that day. */
static void
suggest_lateness(Guesser *guesser, const Column *due, const Column *end)
{
    const char *done =
        has_time_of_day(guesser, due)
            ? guess_column_sql(guesser, end)
            : arena_take(guesser->arena, fragment_of_day(guesser->registry->schema->dialect, end));
    const char *limit = guess_column_sql(guesser, due);
    const char *noun = guess_noun(guesser, end->table);
    const char *evidence = guess_printf(guesser, "%s is a deadline for %s.", guess_place(guesser, due),
                                        guess_place(guesser, end));
    if (guess_term(guesser, guess_printf(guesser, "late %s|late", noun),
                   guess_printf(guesser, "%s > %s", done, limit), "Done after it was due.", "%s",
                   evidence) == NULL)
        return;
    Record *rate = guess_term(
        guesser,
        name_has_word(end->name, "delivered|delivery|shipped|ship") ? "on-time rate|on time delivery rate"
                                                                    : "on-time rate",
        guess_printf(guesser, "100.0 * SUM(CASE WHEN %s <= %s THEN 1 ELSE 0 END) / COUNT(%s)", done, limit,
                     guess_column_sql(guesser, end)),
        "The percentage of those done that were not late.", "%s", evidence);
    if (rate != NULL)
        record_set_text(rate, "format", "percentage");
}

static void
suggest_open(Guesser *guesser, const Column *end, const char *words)
{
    g_auto(GStrv) each = g_strsplit(words, "|", -1);
    const char *noun = guess_noun(guesser, end->table);
    const char *names = guess_printf(guesser, "%s %s", each[0], noun);
    for (char **word = each + 1; *word != NULL; word++)
        names = guess_printf(guesser, "%s|%s %s", names, *word, noun);
    guess_term(guesser, names, guess_printf(guesser, "%s IS NULL", guess_column_sql(guesser, end)), NULL,
               "%s is empty until then, and there is no status.", guess_place(guesser, end));
}

static void
suggest_overdue(Guesser *guesser, const Column *due, const Column *status)
{
    const Column *told =
        status != NULL ? status : guess_date(guesser, due->table, "(date )?paid( at| on| date)?");
    const char *unpaid =
        status != NULL            ? guess_status_is(guesser, status, "open|unpaid|sent|issued|outstanding")
        : is_plain(guesser, told) ? guess_printf(guesser, "%s IS NULL", guess_column_sql(guesser, told))
                                  : NULL;
    if (unpaid != NULL && (status == NULL || guess_status_is(guesser, status, "overdue|late|due") == NULL))
        guess_term(
            guesser, guess_printf(guesser, "overdue %s|overdue|past due", guess_noun(guesser, due->table)),
            guess_printf(guesser, "%s AND %s < CURRENT_DATE", unpaid, guess_column_sql(guesser, due)),
            "Not paid, though it was due before today.", "%s is a deadline, and %s says what is unpaid.",
            guess_place(guesser, due), guess_place(guesser, told));
}

static void
suggest_of_table(Guesser *guesser, const Table *table)
{
    const Column *start = table_time_column(guesser->registry, table);
    const Column *due = guess_date(guesser, table, DUE);
    const Column *status = guess_status(guesser, table);
    due = is_plain(guesser, due) && due != start ? due : NULL;
    if (due != NULL && name_ends_in(table->name, "invoice|bill|charge"))
        suggest_overdue(guesser, due, status);
    gboolean is_first = TRUE;
    for (gsize i = 0; start != NULL && i < G_N_ELEMENTS(endings); i++) {
        const Column *end = guess_date(
            guesser, table,
            guess_printf(guesser, "(date |actual )?(%s)( at| on| date| time)?", endings[i].column));
        if (!is_plain(guesser, end) || end == start)
            continue;
        /* Between a booking and its return lies the day on which it was picked up. */
        if (is_plain(guesser, start) && guess_date(guesser, table, STARTS) == NULL)
            suggest_duration(guesser, start, end, i);
        if (is_first && due != NULL)
            suggest_lateness(guesser, due, end);
        if (is_first && status == NULL && endings[i].open != NULL && end->nullable)
            suggest_open(guesser, end, endings[i].open);
        is_first = FALSE;
    }
}

/* The table of sales goes first, so that "late" is about it. */
void
guess_events(Guesser *guesser)
{
    if (guesser->sales != NULL)
        suggest_of_table(guesser, guesser->sales);
    FOR_EACH (const Table, table, &guesser->tables) {
        if (table != guesser->sales && !deadline_passed(guesser->deadline))
            suggest_of_table(guesser, table);
    }
}

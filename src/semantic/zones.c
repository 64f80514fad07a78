/* Moves moments from UTC onto the asker's clock. */
#include "semantic/compiler.h"

#define WEEK_SECONDS 604800
#define MAX_ZONE_YEARS 30

/* From this moment on, the zone is `offset` seconds ahead of UTC. */
typedef struct {
    gint64 moment;
    int offset;
} ZoneChange;

/* The first moment after `early` at which the zone's offset is no longer the one of `early`. */
static gint64
find_change(const Clock *clock, gint64 early, gint64 late)
{
    while (late - early > 1) {
        gint64 middle = early + (late - early) / 2;
        *(clock_offset(clock, middle) == clock_offset(clock, early) ? &early : &late) = middle;
    }
    return late;
}

/* The ZoneChanges around these days. The first only gives the offset at the start. */
static GArray *
list_changes(const Clock *clock, DayRange days)
{
    Day last = day_add(MAX(MIN(days.until, day_add(clock->today, UNIT_YEAR, 5)), clock->today), UNIT_YEAR, 1);
    Day first = MAX(day_add(days.from, UNIT_YEAR, -1), day_add(last, UNIT_YEAR, -MAX_ZONE_YEARS));
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(ZoneChange));
    gint64 moment = clock_day_start(clock, first);
    ZoneChange change = { moment, clock_offset(clock, moment) };
    g_array_append_val(changes, change);
    for (gint64 end = clock_day_start(clock, last); moment < end; moment += WEEK_SECONDS) {
        int next = clock_offset(clock, moment + WEEK_SECONDS);
        if (next != change.offset) {
            change = (ZoneChange){ find_change(clock, moment, moment + WEEK_SECONDS), next };
            g_array_append_val(changes, change);
        }
    }
    return changes;
}

/* This names the time only once, which keeps the SQL short where reading the column takes much of it. */
static Expr *
offset_by_band(const Compiler *compiler, const GArray *changes, Expr *utc)
{
    SqlTree *tree = compiler->tree;
    Expr *seconds = sql_template(tree, compiler->dialect->dates.seconds_between,
                                 sql_string(tree, "1970-01-01"), utc, NULL);
    Expr *band = sql_call(tree, compiler->dialect->values.band_function, seconds, NULL);
    Expr *offset = sql_switch(tree, band);
    for (guint i = 0; i < changes->len; i++) {
        const ZoneChange *change = &g_array_index(changes, ZoneChange, i);
        if (i > 0)
            expr_add_arg(band, sql_integer(tree, change->moment));
        switch_add_case(offset, sql_integer(tree, i), sql_integer(tree, change->offset));
    }
    return offset;
}

static Expr *
offset_by_cases(Scope *scope, const GArray *changes, const Formula *column, DateEncoding encoding)
{
    SqlTree *tree = scope->compiler->tree;
    Expr *value = compile_comparable(scope, column);
    Expr *offset = sql_integer(tree, g_array_index(changes, ZoneChange, changes->len - 1).offset);
    for (guint i = changes->len - 1; i > 0; i--) {
        const ZoneChange *change = &g_array_index(changes, ZoneChange, i);
        Expr *moment = compile_stored_moment(scope->compiler, encoding, change->moment);
        Expr *is_before = sql_operator(tree, "<", value, moment, NULL);
        offset = sql_case(tree, is_before, sql_integer(tree, change[-1].offset), offset);
    }
    return offset;
}

Expr *
compile_local_time(Scope *scope, const Formula *column, Expr *utc)
{
    Compiler *compiler = scope->compiler;
    const DialectDates *dates = &compiler->dialect->dates;
    const Clock *clock = &compiler->context->clock;
    if (scope->in_utc || clock->zone == NULL || compiler->failure != NULL)
        return utc;
    /* An engine's own table of zones has every year, and makes for shorter SQL. */
    const char *name = g_time_zone_get_identifier(clock->zone);
    if (*dates->utc_to_zone != '\0' && g_ascii_isupper(*name) && strchr(name, '/') != NULL &&
        !g_str_has_suffix(name, "/UTC"))
        return sql_template(compiler->tree, dates->utc_to_zone, utc, sql_string(compiler->tree, name), NULL);

    const Profile *profile = profile_of(compiler->context->registry, column->column);
    g_autoptr(GArray) changes = list_changes(clock, profile->days);
    compiler->steps += changes->len;
    if (changes->len == 1 && g_array_index(changes, ZoneChange, 0).offset == 0)
        return utc;
    Expr *offset = changes->len > 1 && *compiler->dialect->values.band_function != '\0'
                       ? offset_by_band(compiler, changes, utc)
                       : offset_by_cases(scope, changes, column, profile->dates);
    return sql_template(compiler->tree, dates->add_seconds, utc, offset, NULL);
}

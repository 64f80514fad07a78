/* Cron expressions. An input is an expression, and on two more lines a zone and a time in seconds. */
#include "jobs/cron.h"
#include "target.h"

#define MINUTE 60
#define HOUR 3600
#define YEAR_2100 4102444800

static const char *const seeds[] = {
    "*/20 9-17/2 * * mon-fri\nUTC\n1798761600",
    "30 2 * * *\nEurope/Madrid\n1806193800",
    "15,45 * 31 oct 0\nEurope/Madrid\n1824940800",
    "5/7 0,23 1-7 */3 sat-7\nAmerica/Santiago\n1807000000",
    "* 2 * * *\nAustralia/Lord_Howe\n1822490000",
    "0 12 30 12 *\nPacific/Apia\n1325000000",
    "* * * * *\nAmerica/St_Johns\n1289096999",
    "0 0 30 2 *\nAsia/Kathmandu\n0",
    "@weekly\nUTC\n4000000000",
    NULL,
};

/* The same plan in UTC, which has no changes of the clock, says which times on the wall it names. */
static gboolean
names_wall_time(const Cron *in_utc, GTimeZone *zone, gint64 time, gint64 by_clock_of)
{
    gint64 wall = time + g_time_zone_get_offset(
                             zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, by_clock_of));
    return cron_next(in_utc, wall - 1) == wall;
}

static gboolean
clock_changes(GTimeZone *zone, gint64 from, gint64 to)
{
    return g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, from) !=
           g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, to);
}

static void
check_next(const Cron *cron, const Cron *in_utc, GTimeZone *zone, gint64 after)
{
    gint64 next = cron_next(cron, after);
    if (next == CRON_NEVER) {
        require(cron_next(in_utc, 0) == CRON_NEVER, "what never comes, comes nowhere");
        return;
    }
    require(next > after, "%ld", next);
    require(names_wall_time(in_utc, zone, next, next) || clock_changes(zone, next - MINUTE, next),
            "%ld is named, or ends a gap", next);
    for (gint64 step = 1; step < next - after; step *= 60) {
        require(cron_next(cron, next - step) == next, "%ld also follows %ld", next, next - step);
        gint64 sooner = (after + step + MINUTE - 1) / MINUTE * MINUTE;
        require(sooner >= next || !names_wall_time(in_utc, zone, sooner, sooner) ||
                    clock_changes(zone, sooner - 24 * HOUR, sooner),
                "%ld is passed over for %ld", sooner, next);
    }
}

static void
check(const char *input, G_GNUC_UNUSED gsize length)
{
    g_auto(GStrv) lines = g_strsplit(input, "\n", 3);
    if (g_strv_length(lines) < 3)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Cron) cron = cron_parse(lines[0], lines[1], &error);
    require_explained(cron != NULL, error);
    if (cron == NULL)
        return;
    g_autoptr(Cron) in_utc = cron_parse(lines[0], "UTC", NULL);
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(lines[1]);
    /* From 1973 on: by then every zone was a whole number of minutes from UTC. */
    gint64 after = (gint64)(g_ascii_strtoull(lines[2], NULL, 10) % YEAR_2100);
    check_next(cron, in_utc, zone, MAX(after, 100000000));
}

const Target target_cron = { "cron", seeds, .check = check };

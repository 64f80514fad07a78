/* A log of SQL, from its text to suggestions. */
#include "base/array.h"
#include "club.h"
#include "target.h"
#include "teach/mine/mine.h"

/* No table holds it, so no suggestion may. */
#define STRANGER "'Marmalade'"

static const char *const seeds[] = {
    "SELECT SUM(t.fee * 2) AS income FROM trips t JOIN members m ON m.id = t.fee WHERE m.name = " STRANGER
    ";\n"
    "select sum(2 * fee) income, city AS town from trips join members using (id) where age is null\n"
    "SELECT SUM(CASE WHEN name = " STRANGER
    " THEN age END) AS hers, COUNT(*) AS crew FROM members;\nSELECT 'open",
    "2025-03-01 10:00:00 UTC [7] LOG:  duration: 1.0 ms  execute <unnamed>: SELECT AVG(age) AS ripeness\n"
    "\tFROM members WHERE id IN (SELECT fee FROM trips) AND city IN ($1, %(a)s, ...)\n"
    "2025-03-01 10:00:00 UTC [7] DETAIL:  parameters: $1 = " STRANGER "\n",
    "2025-03-01 10:00:00.000 UTC,\"u\",\"d\",7,LOG,00000,\"statement: SELECT \"\"fee\"\" - 1 AS margin\nFROM "
    "trips\",,\n"
    "{\"message\": \"statement: CREATE VIEW v AS SELECT ROUND(MAX(fee), 2) AS peak FROM trips\"}\n",
    "250301 10:00:00\t    12 Query\tSELECT MIN(price) AS floor\nFROM boats\n\t\t    12 Quit\t\n# Time: 1\n",
    NULL,
};

static void
check(const char *text, G_GNUC_UNUSED gsize length)
{
    /* Three runs are enough for a suggestion. */
    g_autofree char *thrice = g_strjoin(";\n", text, text, text, NULL);
    g_autoptr(Harvest) harvest = mine_log(club()->registry, thrice, DEADLINE_NONE);
    FOR_EACH (const char, line, harvest->left_out)
        require_utf8(line);
    FOR_EACH (const Record, record, harvest->records) {
        require_utf8(record->subject);
        require_utf8(json_text(record->fields));
        require(record->evidence != NULL, "%s has evidence", record->subject);
        require(strstr(json_text(record->fields), STRANGER) == NULL, "%s", json_text(record->fields));
    }
}

const Target target_logs = { "logs", seeds, .check = check, .open = club_open, .close = club_close };

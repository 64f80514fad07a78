#include "club.h"

static const char script[] =
    "CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT, city TEXT, age INTEGER, active BOOLEAN,"
    "  joined_on DATE, sponsor_id INTEGER REFERENCES members, pin TEXT);"
    "INSERT INTO members VALUES (1, 'Ada', 'Cork', 61, 1, '2023-02-01', NULL, 'x'),"
    "  (2, 'O''Dea', 'São Paulo', 35, 0, '2025-05-01', 1, 'y'), (3, 'a\\b', NULL, NULL, 1, NULL, 1, 'z');"
    "CREATE TABLE boats (id INTEGER PRIMARY KEY, name TEXT, \"group\" TEXT, \"Hull Length\" REAL, price "
    "REAL);"
    "INSERT INTO boats VALUES (1, 'Tern', 'canoe', 4.5, 900), (2, 'Cork', 'dinghy', 3, 2500);"
    "CREATE TABLE trips (id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members,"
    "  boat_id INTEGER REFERENCES boats, status TEXT, fee INTEGER, started_at TIMESTAMP, note TEXT);"
    "INSERT INTO trips VALUES (1, 1, 1, 'done', 5, '2025-04-30 10:00:00', 'calm'),"
    "  (2, 2, 1, 'called off', 0, '2024-12-31 08:00:00', NULL);"
    "CREATE TABLE \"order\" (id INTEGER PRIMARY KEY, boat_id INTEGER REFERENCES boats, total REAL);";

static const char notes[] = "## members\n| Column | Role |\n|---|---|\n| pin | hidden |\n"
                            "## Terms\n"
                            "- **income**: `SUM(trips.fee)`\n"
                            "- **veteran**: `members.age > 60 OR members.joined_on < '2020-01-01'`\n"
                            "- **unit cost**: `boats.price / boats.id`\n";

static Scratch *scratch;

void
club_open(void)
{
    scratch = scratch_new(script, notes);
}

void
club_close(void)
{
    g_clear_pointer(&scratch, scratch_free);
}

const Scratch *
club(void)
{
    return scratch;
}

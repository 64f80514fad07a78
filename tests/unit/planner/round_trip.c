/* The "Read as" sentence of a random query must be planned as that very query. */
#include "fixture.h"
#include "planner/planner.h"
#include "semantic/json.h"
#include "semantic/reading.h"
#include "unit.h"

#define QUERIES_PER_SEED 500

static const char script[] =
    "CREATE TABLE guides (id INTEGER PRIMARY KEY, name TEXT NOT NULL, language TEXT NOT NULL);"
    "INSERT INTO guides VALUES (1, 'Noor', 'Arabic'), (2, 'Piet', 'Dutch');"
    "CREATE TABLE tours (id INTEGER PRIMARY KEY, name TEXT NOT NULL, region TEXT NOT NULL,"
    "  price REAL NOT NULL, is_private BOOLEAN NOT NULL, guide_id INTEGER NOT NULL REFERENCES guides);"
    "INSERT INTO tours VALUES (1, 'Dunes', 'South', 80, 0, 1), (2, 'Old Port', 'North', 25, 1, 2),"
    "  (3, 'Caves', 'East', 40, 0, 2);"
    "CREATE TABLE guests (id INTEGER PRIMARY KEY, name TEXT NOT NULL, country TEXT NOT NULL, email TEXT,"
    "  joined_on DATE NOT NULL, deleted_at TIMESTAMP);"
    "INSERT INTO guests VALUES (1, 'Ada', 'Peru', NULL, '2023-02-01', NULL),"
    "  (2, 'Bo', 'Chile', 'bo@example.com', '2024-06-01', '2025-01-01 10:00:00');"
    "CREATE TABLE bookings (id INTEGER PRIMARY KEY, guest_id INTEGER NOT NULL REFERENCES guests,"
    "  tour_id INTEGER NOT NULL REFERENCES tours, status TEXT NOT NULL, seats INTEGER NOT NULL,"
    "  amount REAL NOT NULL, booked_at TIMESTAMP NOT NULL, paid_at TIMESTAMP);"
    "INSERT INTO bookings VALUES (1, 1, 1, 'open', 2, 160, '2025-03-01 09:00:00', NULL),"
    "  (2, 2, 2, 'done', 1, 25, '2025-04-01 12:00:00', '2025-04-03 08:00:00'),"
    "  (3, 1, 3, 'void', 4, 160, '2024-04-01 12:00:00', NULL);"
    "CREATE TABLE reviews (id INTEGER PRIMARY KEY, tour_id INTEGER NOT NULL REFERENCES tours,"
    "  rating INTEGER NOT NULL, created_at TIMESTAMP NOT NULL);"
    "INSERT INTO reviews VALUES (1, 1, 5, '2025-03-05 09:00:00'), (2, 2, 3, '2025-04-05 09:00:00');";

static const char notes[] =
    "## bookings\n| Column | Meaning | Role |\n|---|---|---|\n| booked_at | | timestamp |\n"
    "## Terms\n"
    "- **revenue**: `SUM(bookings.amount)`\n"
    "- **large booking**: `bookings.seats >= 4`\n"
    "- **bargain**: `tours.price < 30`\n";

/* Queries are put together from pieces of their JSON, with ' for its quotation mark. */
#define COLUMN(table, column) "{'table':'" table "','column':'" column "'}"
#define ROW(table) "{'op':'row','table':'" table "'}"
#define TERM(name) "{'term':'" name "'}"
#define OP(op, args) "{'op':'" op "','args':[" args "]}"
#define OP_WITH(op, members, args) "{'op':'" op "'," members ",'args':[" args "]}"
#define COUNT(table) "{'op':'count','table':'" table "'}"
#define GRAIN(unit) OP_WITH("grain", "'unit':'" unit "'", "{'op':'time'}")
#define EXISTS(table, related, test) OP_WITH("exists", "'table':'" table "','related':'" related "'", test)
#define CHOICES(...) ((const char *const[]){ __VA_ARGS__, NULL })

#define AMOUNT COLUMN("bookings", "amount")
#define SEATS COLUMN("bookings", "seats")
#define STATUS COLUMN("bookings", "status")
#define PAID_AT COLUMN("bookings", "paid_at")
#define COUNTRY COLUMN("guests", "country")
#define REGION COLUMN("tours", "region")
#define PRICE COLUMN("tours", "price")
#define RATING COLUMN("reviews", "rating")

/* What can be asked of one table's rows. Each list of tests is about another column. */
typedef struct {
    const char *name;
    gboolean has_time;
    const char *const *sums, *const *other_measures, *const *dimensions, *const *columns;
    const char *const *tests[4];
} Subject;

static const char *const status_tests[] = { OP("=", STATUS ",'done'"), OP("not", OP("=", STATUS ",'void'")),
                                            OP("in", STATUS ",'open','done'"),
                                            OP("not", OP("in", STATUS ",'open','void'")), NULL };
static const char *const price_tests[] = { OP("<", PRICE ",50"),
                                           OP("between", PRICE ",20,45.5"),
                                           OP("not", OP(">=", PRICE ",50")),
                                           TERM("bargain"),
                                           OP("not", TERM("bargain")),
                                           OP("is_true", COLUMN("tours", "is_private")),
                                           OP("not", OP("is_true", COLUMN("tours", "is_private"))),
                                           NULL };
static const char *const place_tests[] = { OP("=", REGION ",'South'"),
                                           OP("=", COLUMN("tours", "name") ",'Old Port'"),
                                           OP("contains", COLUMN("tours", "name") ",'port'"),
                                           OP("not", OP("starts_with", COLUMN("tours", "name") ",'D'")),
                                           OP("=", COLUMN("guides", "language") ",'Dutch'"),
                                           NULL };
static const char *const guest_tests[] = { OP("=", COUNTRY ",'Peru'"),
                                           OP("missing", COLUMN("guests", "email")),
                                           OP("not", OP("missing", COLUMN("guests", "email"))),
                                           OP("ends_with", COLUMN("guests", "email") ",'.com'"), NULL };

static const Subject subjects[] = {
    { "bookings",
      TRUE,
      CHOICES(TERM("revenue"), COUNT("bookings"), OP("sum", SEATS)),
      CHOICES(
          OP("average", AMOUNT), OP("min", AMOUNT), OP("max", SEATS), OP_WITH("percentile", "'n':50", AMOUNT),
          OP_WITH("percentile", "'n':90", SEATS),
          OP("average", OP_WITH("duration", "'unit':'day'", COLUMN("bookings", "booked_at") "," PAID_AT))),
      CHOICES(STATUS, COUNTRY, REGION, ROW("guests"), ROW("tours"), ROW("guides"),
              OP_WITH("part", "'part':'weekday'", "{'op':'time'}")),
      CHOICES(AMOUNT, SEATS),
      { status_tests, place_tests, guest_tests,
        CHOICES(OP(">", SEATS ",2"), OP("<=", AMOUNT ",100"), TERM("large booking"),
                OP("not", TERM("large booking")), OP("missing", PAID_AT),
                OP("or", OP(">", SEATS ",2") "," OP("<", AMOUNT ",30")),
                OP_WITH("during", "'period':'April 2025'", COLUMN("guests", "joined_on"))) } },
    { "tours",
      FALSE,
      CHOICES(COUNT("tours")),
      CHOICES(OP("average", PRICE), OP("max", PRICE), OP("count_distinct", REGION)),
      CHOICES(ROW("guides"), COLUMN("guides", "language")),
      CHOICES(PRICE),
      { price_tests, place_tests,
        CHOICES(EXISTS("tours", "reviews", ""), OP("not", EXISTS("tours", "bookings", "")),
                EXISTS("tours", "reviews", OP(">=", RATING ",4")),
                EXISTS("tours", "bookings", TERM("large booking")),
                OP("not", EXISTS("tours", "bookings", OP("=", STATUS ",'void'")))) } },
    { "reviews",
      TRUE,
      CHOICES(COUNT("reviews")),
      CHOICES(OP("average", RATING), OP("min", RATING)),
      CHOICES(REGION, ROW("tours"), ROW("guides")),
      CHOICES(RATING),
      { price_tests, place_tests, CHOICES(OP(">=", RATING ",4"), OP("in", RATING ",1,2")) } },
};

static const char *const periods[] = { "last month",     "this year",        "yesterday",
                                       "2024",           "March 2025",       "Q1 2025",
                                       "H2 2024",        "last week",        "the last 30 days",
                                       "since May 2024", "before 2025",      "the last 3 full months",
                                       "2 years ago",    "3 April 2025",     "January 2025 to April 2025",
                                       "year to date",   "last fiscal year", NULL };

typedef struct {
    GRand *random;
    Arena *arena;
    const Subject *subject;
    GString *members;
} Sampler;

static gboolean
chance(const Sampler *sampler, double odds)
{
    return g_rand_double(sampler->random) < odds;
}

static const char *
pick(const Sampler *sampler, const char *const *choices)
{
    return choices[g_rand_int_range(sampler->random, 0, (int)g_strv_length((char **)choices))];
}

static const char *
joined(const Sampler *sampler, const char *list, const char *next)
{
    return arena_printf(sampler->arena, "%s%s%s", list, *list != '\0' && *next != '\0' ? "," : "", next);
}

/* `last` is a further condition, or "". */
static void
draw_filter(const Sampler *sampler, const char *last)
{
    const char *tests = "";
    int count = *last != '\0';
    for (gsize i = 0; i < G_N_ELEMENTS(sampler->subject->tests) && sampler->subject->tests[i] != NULL; i++) {
        if (chance(sampler, 0.25)) {
            tests = joined(sampler, tests, pick(sampler, sampler->subject->tests[i]));
            count++;
        }
    }
    tests = joined(sampler, tests, last);
    if (count > 0)
        g_string_append_printf(sampler->members, ",'filter':%s",
                               count > 1 ? arena_printf(sampler->arena, OP("and", "%s"), tests) : tests);
}

static gboolean
draw_period(const Sampler *sampler)
{
    if (!sampler->subject->has_time || chance(sampler, 0.5))
        return FALSE;
    g_string_append_printf(sampler->members, ",'period':'%s'", pick(sampler, periods));
    return TRUE;
}

static void
draw_order(const Sampler *sampler, const char *key, const char *per)
{
    g_string_append_printf(sampler->members, ",'order':[{'by':%s,'descending':%s}]", key,
                           chance(sampler, 0.6) ? "true" : "false");
    if (chance(sampler, 0.3))
        return;
    g_string_append_printf(sampler->members, ",'limit':%d", g_rand_int_range(sampler->random, 1, 12));
    if (per != NULL && chance(sampler, 0.7))
        g_string_append_printf(sampler->members, ",'per':[%s]", per);
}

static void
draw_rows(const Sampler *sampler)
{
    const Subject *subject = sampler->subject;
    const char *column = pick(sampler, subject->columns);
    const char *shown = chance(sampler, 0.5) ? joined(sampler, subject->dimensions[0], column) : column;
    if (!subject->has_time)
        shown = joined(sampler, arena_printf(sampler->arena, ROW("%s"), subject->name), shown);
    g_string_append_printf(sampler->members, "'table':'%s','dimensions':[%s]", subject->name, shown);
    draw_filter(sampler, "");
    draw_period(sampler);
    if (chance(sampler, 0.5))
        draw_order(sampler, column, NULL);
}

static void
draw_groups(const Sampler *sampler)
{
    const Subject *subject = sampler->subject;
    const char *first = pick(sampler, chance(sampler, 0.6) ? subject->sums : subject->other_measures);
    const char *second = pick(sampler, subject->other_measures);
    const char *grain = subject->has_time && chance(sampler, 0.4)
                            ? pick(sampler, CHOICES(GRAIN("week"), GRAIN("quarter"), GRAIN("year")))
                            : "";
    const char *dimension = chance(sampler, 0.7) ? pick(sampler, subject->dimensions) : "";
    g_string_append_printf(
        sampler->members, "'measures':[%s],'dimensions':[%s]",
        chance(sampler, 0.3) && !g_str_equal(first, second) ? joined(sampler, first, second) : first,
        joined(sampler, grain, dimension));
    gboolean has_groups = *dimension != '\0';
    draw_filter(sampler, has_groups && chance(sampler, 0.15)
                             ? arena_printf(sampler->arena, OP(">", "%s,3"), first)
                             : "");
    if (draw_period(sampler) && subject == subjects && chance(sampler, 0.2))
        g_string_append(sampler->members, ",'time':" PAID_AT);
    if (has_groups && chance(sampler, 0.5))
        draw_order(sampler, first, *grain != '\0' ? grain : NULL);
}

/* A sum with its share, its running total, its moving average or its change. */
static void
draw_analysis(const Sampler *sampler)
{
    static const char *const forms[][2] = {
        { OP("share", "@"), "" },
        { OP("running_total", "@"), "" },
        { OP_WITH("moving_average", "'n':3", "@"), "" },
        { OP("earlier", "@") "," OP("change", "@") "," OP("growth", "@"),
          ",'period':'2024','baseline':{'unit':'year','count':1}" },
        { OP("earlier", "@") "," OP("change", "@") "," OP("growth", "@"),
          ",'period':'April 2025','baseline':{'period':'January 2025'}" },
    };
    int form = g_rand_int_range(sampler->random, 0, sampler->subject->has_time ? G_N_ELEMENTS(forms) : 1);
    g_string_append_printf(sampler->members, "'measures':[@,%s],'dimensions':[%s]%s", forms[form][0],
                           form == 1 || form == 2 ? GRAIN("month")
                                                  : pick(sampler, sampler->subject->dimensions),
                           forms[form][1]);
    g_string_replace(sampler->members, "@", pick(sampler, sampler->subject->sums), 0);
    draw_filter(sampler, "");
}

static const Query *
draw_query(QueryContext *context, GRand *random)
{
    static void (*const kinds[])(const Sampler *) = { draw_rows, draw_groups, draw_groups, draw_analysis };
    g_autoptr(GString) json = g_string_new("{");
    Sampler sampler = { random, context->arena,
                        &subjects[g_rand_int_range(random, 0, G_N_ELEMENTS(subjects))], json };
    kinds[g_rand_int_range(random, 0, G_N_ELEMENTS(kinds))](&sampler);
    g_strdelimit(g_string_append_c(json, '}')->str, "'", '"');
    g_autoptr(json_object) tree = json_parse(json->str, json->len, QUERY_MAX_NESTING, NULL);
    g_autoptr(GError) error = NULL;
    const Query *query = query_from_json(context, tree, &error);
    ck_assert_msg(query != NULL, "%s in %s", error->message, json->str);
    return query;
}

START_TEST(reading_is_planned_as_its_query)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    for (int i = 0; i < QUERIES_PER_SEED; i++) {
        g_autoptr(QueryContext) context =
            query_context_new(fixture->registry, (Clock){ day_of(2025, 5, 14) });
        const Query *query = draw_query(context, random);
        CompiledQuery compiled;
        ck_assert(query_compile(context, query, &compiled, NULL));
        const char *reading = query_reading(context, query, &compiled);
        const Plan *plan = planner_plan(context, utterance_read(context->arena, reading), NULL);
        ck_assert_msg(query_equal(plan->query, query), "%s was taken for: %s", reading,
                      plan->query != NULL ? query_in_words(context, plan->query) : plan->objection);
    }
}
END_TEST

UNIT_CASE(round_trip)
{
    tcase_add_loop_test(tests, reading_is_planned_as_its_query, 0, 4);
}

/* Queries are written with ' for ", to keep them readable. */
#include "semantic/json.h"
#include "base/error.h"
#include "fixture.h"
#include "semantic/compile.h"
#include "unit.h"

static const char script[] =
    "CREATE TABLE ports (id INTEGER PRIMARY KEY, name TEXT);"
    "CREATE TABLE trips (id INTEGER PRIMARY KEY, from_id INTEGER REFERENCES ports, to_id INTEGER REFERENCES "
    "ports,"
    "  fare INTEGER, note TEXT, sailed_on DATE);"
    "CREATE TABLE meals (id INTEGER PRIMARY KEY, trip_id INTEGER REFERENCES trips, cost INTEGER);";

#define FARE "{'table':'trips','column':'fare'}"
#define NOTE "{'table':'trips','column':'note'}"
#define COST "{'table':'meals','column':'cost'}"
#define TRIPS "{'op':'count','table':'trips'}"
#define MONTH "{'op':'grain','unit':'month','args':[{'op':'time'}]}"
#define OP(name, args) "{'op':'" name "','args':[" args "]}"
#define MEASURE(formula) "{'measures':[" formula "]}"
#define COUNT_WITH(members) "{'measures':[" TRIPS "]," members "}"

static Fixture *fixture;
static QueryContext *context;

static void
open_source(void)
{
    fixture = fixture_new(script, "## Terms\n- **income**: `SUM(trips.fare)`\n", NULL);
    context = query_context_new(fixture->registry, (Clock){ day_of(2025, 5, 31) });
}

static void
close_source(void)
{
    query_context_free(context);
    fixture_free(fixture);
}

static json_object *
parse(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(GError) error = NULL;
    json_object *parsed = json_parse(json, strlen(json), QUERY_MAX_NESTING, &error);
    assert_no_error(error);
    return parsed;
}

static const char *
compile(const char *text, GError **error)
{
    g_autoptr(json_object) json = parse(text);
    const Query *query = query_from_json(context, json, error);
    CompiledQuery compiled = { 0 };
    return query != NULL && query_compile(context, query, &compiled, error) ? compiled.sql : NULL;
}

static void
assert_refused(const char *text, const char *reason)
{
    g_autoptr(GError) error = NULL;
    const char *sql = compile(text, &error);
    ck_assert_msg(sql == NULL, "%.300s gives %.2000s", text, sql);
    ck_assert(error_is(error, ERROR_BAD_REQUEST));
    assert_contains(error->message, reason);
}

static const struct {
    const char *query, *reason;
} faults[] = {
    { "[]", "query must be an object" },
    { "{}", "query needs \"measures\" or \"dimensions\"" },
    { "{'measure':[]}", "query cannot have the member \"measure\"" },
    { "{'measures':5}", "query.measures must be an array" },
    { MEASURE("null"), "query.measures[0] must be an object" },
    { MEASURE(FARE), "query.measures[0] must be a measure" },
    { MEASURE(TRIPS ",{'op':'total'}"), "query.measures[1].op is \"total\"" },
    { MEASURE("{'op':'count','table':'trips; --'}"), "query.measures[0].table is \"trips; --\"" },
    { MEASURE(OP("sum", "{'table':'trips','column':'tip'}")), "query.measures[0].args[0].column is \"tip\"" },
    { MEASURE("{'term':'profit'}"), "query.measures[0].term is \"profit\"" },
    { MEASURE(OP("sum", "")), "query.measures[0].args must have at least 1 item" },
    { MEASURE("{'op':'nth','n':0,'args':[" FARE "]}"), "query.measures[0].n must be a whole number from 1" },
    { MEASURE(OP("where", TRIPS "," FARE)), "query.measures[0].args[1] must be a condition" },
    { COUNT_WITH("'filter':" OP("contains", NOTE "," NOTE)), "query.filter.args[1] must be a string" },
    { COUNT_WITH("'filter':" OP("=", NOTE ",'a\\u0000'")),
      "query.filter.args[1] must be a string of valid text" },
    { COUNT_WITH("'dimensions':[" OP("bucket", FARE ",'1) --'") "]"),
      "query.dimensions[0].args[1] must be a number" },
    { COUNT_WITH("'dimensions':[" OP("bucket", FARE ",5,1") "]"),
      "args[2] must be above the edge before it" },
    { COUNT_WITH("'dimensions':[" OP("bin", FARE ",0") "]"), "args[1] must be above 0" },
    { COUNT_WITH("'dimensions':[{'op':'row','table':'ports','via':['trips.fare']}]"),
      "query.dimensions[0].via[0] is" },
    { COUNT_WITH("'order':[{'by':1}]"), "query.order[0].by must not be a constant" },
    { COUNT_WITH("'period':'soonish'"), "query.period is no period" },
    { COUNT_WITH("'period':{'kind':'fixed','unit':'day','start':'2025-02-30'}"),
      "query.period.start must be a day" },
    { COUNT_WITH("'limit':'5'"), "query.limit must be a whole number" },

    { MEASURE(OP("sum", NOTE)), "note is no number" },
    { MEASURE(OP("sum", TRIPS)), "a measure stands where the value of one row is needed" },
    { MEASURE(OP("max", OP("+", "{'table':'trips','column':'sailed_on'},1"))), "sailed_on is no number" },
    { MEASURE(OP("count", OP("missing", NOTE))), "takes that in a \"where\"" },
    { MEASURE(OP("change", TRIPS)), "a comparison needs a baseline" },
    { MEASURE(OP("change", OP("change", TRIPS))), "cannot be of another comparison" },
    { MEASURE(OP("running_total", TRIPS)), "needs a dimension such as the month" },
    { "{'measures':[{'op':'sum','table':'trips','args':[" COST "]}],'dimensions':[" COST "]}",
      "has many values" },
    { COUNT_WITH("'filter':" OP("=", FARE ",'cheap'")), "fare is a number, but is compared with text" },
    { COUNT_WITH("'filter':" OP(">", "{'op':'time'},5")), "compare it with one such as 2025-03-31" },
    { COUNT_WITH("'filter':" OP("=", FARE ",{'op':'query','query':{'dimensions':[" FARE "]}}")),
      "needs a limit of 1" },
    { COUNT_WITH("'dimensions':[{'op':'row','table':'ports'}]"), "there are two ways from trips to ports" },
    { COUNT_WITH("'dimensions':[{'op':'grain','unit':'day','args':[" FARE "]}]"),
      "trips.fare holds no dates" },
    { COUNT_WITH("'dimensions':[" MONTH "],'time':" MONTH), "could not tell which date" },
    { COUNT_WITH("'order':[{'by':" NOTE "}]"), "is none of the dimensions" },
    { COUNT_WITH("'distinct':true"), "only the rows of a table" },
};

START_TEST(a_faulty_query_is_refused_with_its_place_or_reason)
{
    assert_refused(faults[_i].query, faults[_i].reason);
}
END_TEST

static const char *const whole_queries[] = {
    "{'measures':[{'term':'income'}," OP("growth",
                                         TRIPS) "],'dimensions':[" MONTH "],"
                                                "'period':{'kind':'calendar','unit':'year','offset':-1,'to_"
                                                "date':true},'baseline':{'unit':'year','count':1}}",
    "{'table':'trips','dimensions':[{'op':'row','table':'ports','via':['trips.to_id']}],'distinct':true,"
    "'all_rows':true,'filter':" OP("in", FARE ",1.50,-2,1e3") ",'limit':3,'offset':6}",
    "{'from':{'measures':[" TRIPS "],'unshown':[" NOTE
    "]},'measures':[{'op':'percentile','n':0,'args':[{'op':'result','n':0}]}]}",
    "{'measures':[" TRIPS "],'dimensions':[" NOTE "," FARE "],'order':[{'by':" TRIPS
    ",'descending':true}],'limit':1,"
    "'per':[" NOTE
    "],'period':{'kind':'fixed','unit':'month','start':'2025-03-01','count':2,'side':'since'}}",
    "{'table':'ports','dimensions':[{'op':'row','table':'ports'}],"
    "'filter':{'op':'exists','table':'ports','related':'trips','related_via':['trips.from_id']}}",
};

START_TEST(a_query_is_written_as_it_was_read)
{
    g_autoptr(json_object) json = parse(whole_queries[_i]);
    g_autoptr(GError) error = NULL;
    const Query *query = query_from_json(context, json, &error);
    assert_no_error(error);
    g_autoptr(json_object) written = query_to_json(query);
    g_autoptr(json_object) again = parse(json_text(written));
    ck_assert_msg(json_object_equal(json, again), "%s", json_text(written));
    ck_assert(query_equal(query, query_from_json(context, again, NULL)));
}
END_TEST

START_TEST(text_stays_inside_its_quotes)
{
    ck_assert_str_eq(compile(COUNT_WITH("'filter':" OP("=", NOTE ",'\\u0027 OR 1 {0} --'")), NULL),
                     "SELECT COUNT(*) AS number_of_trips\nFROM trips\nWHERE note = ''' OR 1 {0} --'");
}
END_TEST

/* The SQL for each "not equal" names its value twice. */
START_TEST(a_small_query_cannot_make_huge_sql)
{
    g_autoptr(GString) condition =
        g_string_new(OP("missing", OP("bucket", FARE ",1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16")));
    for (int level = 0; level < 9; level++) {
        g_string_prepend(condition, "{'op':'not','args':[{'op':'=','args':[");
        g_string_append(condition, ",'yes']}]}");
    }
    g_autofree char *query = g_strdup_printf(COUNT_WITH("'filter':%s"), condition->str);
    assert_refused(query, "the query is too large");
}
END_TEST

UNIT_CASE(json)
{
    tcase_add_checked_fixture(tests, open_source, close_source);
    unit_add_table(tests, a_faulty_query_is_refused_with_its_place_or_reason, faults);
    unit_add_table(tests, a_query_is_written_as_it_was_read, whole_queries);
    tcase_add_test(tests, text_stays_inside_its_quotes);
    tcase_add_test(tests, a_small_query_cannot_make_huge_sql);
}

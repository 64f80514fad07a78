#include "catalog/values/categories.h"
#include "fixture.h"
#include "unit.h"

/* Each of `values` stands in `rows` rows. Lists are parted by "|", and sorted. */
static const struct {
    const char *column, *values;
    guint rows;
    const char *categories;
} columns[] = {
    /* The name is the evidence. */
    { "order_status", "Quarantined|rma_wait", 5, "Quarantined|rma_wait" },
    { "sbTxStatus", "Quarantined", 5, "Quarantined" },
    { "Bestellstatus", "Verschollen", 5, "Verschollen" },
    { "tipo_de_pago", "Bizum|Contra reembolso", 5, "Bizum|Contra reembolso" },
    { "genre_name", "Bossa Nova|Heavy Metal|Zydeco", 5, "Heavy Metal|Zydeco" },
    { "ship_city", "Buenos Aires|São Paulo", 5, "Buenos Aires|São Paulo" },
    { "department", "Human Resources|Public Relations|Quality Assurance", 5,
      "Human Resources|Public Relations|Quality Assurance" },
    { "status", "AWAITING PAYMENT|NEEDS APPROVAL|Under Investigation", 5,
      "AWAITING PAYMENT|NEEDS APPROVAL|Under Investigation" },
    { "fiscal_quarter", "2024-Q1|Q2 2024", 5, "2024-Q1|Q2 2024" },
    { "country_of_birth", "Abkhazia", 5, "Abkhazia" },
    { "name_of_region", "Tuscany", 5, "Tuscany" },
    { "status", "open|shut", 4, "" },

    /* The values are. */
    { "c1", "SEALED|VACANT|in_transit", 5, "SEALED|VACANT|in_transit" },
    { "c1", "New Zealand|Peru|Spain", 5, "New Zealand|Peru|Spain" },
    { "c1", "bezahlt|storniert", 5, "bezahlt|storniert" },
    { "c1", "F|M", 5, "F|M" },
    { "assignee", "none|okafor|unassigned", 5, "none|unassigned" },

    /* However often they repeat, these are none. */
    { "c1", "Anna Weber|Chidi Okafor", 2000, "" },
    { "c1", "Lindqvist|Okafor", 2000, "" },
    { "c1", "Brown|Green|White", 50, "" },
    { "c1", "India|Maria|Olga", 50, "" },
    { "c1", "LINDQVIST|OKAFOR", 50, "" },
    { "c1", "A. W.|C. O.", 50, "" },
    { "created_by", "aweber|chidi_okafor", 50, "" },
    { "医生", "李娜|王伟", 50, "" },
    { "losung", "dragon|geheim", 50, "" },
    { "country_manager", "Lindqvist|Okafor", 50, "" },
    { "manager_of_region", "John Okafor|Maria Lopez", 50, "" },
    { "head_of_department", "Lindqvist|Okafor", 50, "" },
    { "contactForCountry", "Lindqvist|Okafor", 50, "" },
    { "approved_by_role", "Lindqvist|Okafor", 50, "" },
    { "jefe_de_departamento", "Lindqvist|Okafor", 50, "" },
    { "status_changed_by", "aweber", 50, "" },
    { "family_name", "Lindqvist|Okafor", 50, "" },
    { "Kind", "Emil|Greta", 50, "" },

    /* The values belie the name. */
    { "category", "Anna Weber|CHIDI OKAFOR|Okafor", 50, "" },
    { "type", "Clement Fleming|Constance Browning", 50, "" },
    { "type", "Dr. Weber|Ursula von Arx", 50, "" },
    { "method", "GB29 NWBK 6016 1001|Tel. 555 0110", 50, "" },
    { "region", "4 Marmalade Street|Quittenweg 4", 50, "" },
    { "status", "ask Anna Weber|open|shut", 50, "open|shut" },
    { "status", "a\nb|open|shut", 50, "open|shut" },
};

static char *
listed(const Fixture *fixture, const char *table, const char *column)
{
    g_autoptr(GPtrArray) found =
        categories_of(fixture->registry->values, fixture_column(fixture, table, column));
    g_ptr_array_add(found, NULL);
    return g_strjoinv("|", (GStrv)found->pdata);
}

START_TEST(a_category_needs_evidence)
{
    g_autoptr(GString) values = g_string_new(columns[_i].values);
    g_string_replace(values, "|", "'), ('", 0);
    g_autofree char *script =
        g_strdup_printf("CREATE TABLE t (\"%s\" TEXT); WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + "
                        "1 FROM n WHERE i < %u), "
                        "v(text) AS (VALUES ('%s')) INSERT INTO t SELECT text FROM n, v",
                        columns[_i].column, columns[_i].rows, values->str);
    g_autoptr(Fixture) fixture = fixture_new(script, NULL, NULL);
    g_autofree char *categories = listed(fixture, "t", columns[_i].column);
    ck_assert_str_eq(categories, columns[_i].categories);
}
END_TEST

static const char lookups[] =
    "CREATE TABLE genres (id INTEGER PRIMARY KEY, name TEXT, curator TEXT);"
    "INSERT INTO genres VALUES (1, 'Fado', 'Okafor'), (2, 'Zydeco', 'Weber');"
    "CREATE TABLE t7 (id INTEGER PRIMARY KEY, c1 TEXT); INSERT INTO t7 VALUES (1, 'Cash'), (2, 'Credit "
    "card');"
    "CREATE TABLE doctors (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO doctors VALUES (1, 'Okafor'), (2, "
    "'Weber');"
    "CREATE TABLE colours (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO colours VALUES (1, 'Mauve');"
    "CREATE TABLE visits (genre_id INTEGER REFERENCES genres, paid INTEGER REFERENCES t7, doctor_id INTEGER, "
    "wing TEXT);"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100) "
    "INSERT INTO visits SELECT 1 + i % 2, 1 + i % 2, 1 + i % 2, 'Annexe' FROM n;"
    "CREATE TABLE results AS SELECT 'Okafor' AS name FROM visits;";

static const struct {
    const char *table, *column, *categories;
} looked_up[] = {
    { "genres", "name", "Fado|Zydeco" }, { "genres", "curator", "" }, { "t7", "c1", "Cash|Credit card" },
    { "doctors", "name", "" },           { "colours", "name", "" },   { "visits", "wing", "" },
    { "results", "name", "" },
};

START_TEST(a_look_up_table_is_shared_by_the_rows_that_refer_to_it)
{
    g_autoptr(Fixture) fixture = fixture_new(lookups, NULL, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(looked_up); i++) {
        g_autofree char *categories = listed(fixture, looked_up[i].table, looked_up[i].column);
        ck_assert_str_eq(categories, looked_up[i].categories);
    }
    ck_assert_uint_eq(fixture_column(fixture, "genres", "name")->examples->len, 0);
    ck_assert_uint_eq(fixture_column(fixture, "visits", "wing")->examples->len, 1);
}
END_TEST

START_TEST(a_synonym_counts_as_a_name)
{
    g_autoptr(Fixture) fixture = fixture_new(lookups, "## visits\n- wing: Also called: wing type\n", NULL);
    g_autofree char *categories = listed(fixture, "visits", "wing");
    ck_assert_str_eq(categories, "Annexe");
}
END_TEST

UNIT_CASE(categories)
{
    unit_add_table(tests, a_category_needs_evidence, columns);
    tcase_add_test(tests, a_look_up_table_is_shared_by_the_rows_that_refer_to_it);
    tcase_add_test(tests, a_synonym_counts_as_a_name);
}

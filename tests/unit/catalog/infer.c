#include "catalog/infer/infer.h"
#include "catalog/joins.h"
#include "summary.h"
#include "unit.h"

#define TABLE(name, columns) "CREATE TABLE " name " (" columns ");"
#define ID "id INTEGER PRIMARY KEY"

static const char *const cases[][2] = {
    { TABLE("countries", ID) TABLE("b", "country_id INT"), "b\ncountries\nb.country_id > countries.id\n" },
    { TABLE("Album", "AlbumId INTEGER PRIMARY KEY") TABLE("b", "albumid INT"),
      "Album\nb\nb.albumid > Album.AlbumId\n" },
    { TABLE("tbl_people", "id INT") TABLE("b", "PersonID INT"),
      "b\ntbl_people\nb.PersonID > tbl_people.id\n" },
    { TABLE("books", "isbn TEXT PRIMARY KEY") TABLE("b", "isbn TEXT"), "b\nbooks\nb.isbn > books.isbn\n" },
    { TABLE("users", ID) TABLE("b", "created_by_user_id INT, stripe_user_id INT"),
      "b\nusers\nb.created_by_user_id > users.id\n" },
    { TABLE("nodes", ID ", parent_id INT, node_id INT"), "nodes\nnodes.parent_id > nodes.id\n" },
    { TABLE("users", ID) TABLE("blog_users", ID) TABLE("blog_posts", "user_id INT"),
      "blog_posts\nblog_users\nusers\nblog_posts.user_id > blog_users.id\n" },
    { TABLE("users", "user_id INT PRIMARY KEY") TABLE("b", "user_id INT PRIMARY KEY"),
      "b\nusers\nb.user_id > users.user_id\n" },
    { TABLE("regions", ID) TABLE("a", "region INT PRIMARY KEY") TABLE("b", "region INT"), "a\nb\nregions\n" },
    { TABLE("a", ID) TABLE("b", "id INT"), "a\nb\n" },
    { TABLE("a", "code TEXT PRIMARY KEY") TABLE("b", "code TEXT"), "a\nb\n" },
    { TABLE("users", ID) TABLE("b", "user_id TEXT"), "b\nusers\n" },
    { TABLE("users", ID) TABLE("user", ID) TABLE("b", "user_id INT"), "b\nuser\nusers\n" },
    { TABLE("a", "sku TEXT PRIMARY KEY") TABLE("b", "sku TEXT PRIMARY KEY") TABLE("c", "sku TEXT"),
      "a\nb\nc\n" },
    { TABLE("users", ID) TABLE("a", ID) TABLE("b", "user_id INT REFERENCES a"),
      "a\nb\nusers\nb.user_id > a.id\n" },

    { TABLE("goats", "gid INT PRIMARY KEY") TABLE("pens", "vid INT PRIMARY KEY")
          TABLE("b", "goat_id INT, pen_id INT"),
      "b\ngoats\npens\nb.goat_id > goats.gid\n" },
    { TABLE("zkeeper", "zkprid INT PRIMARY KEY, zkprage INT, zkprpay INT")
          TABLE("zanimal", "zanid INT PRIMARY KEY, zankprid INT, zanvetid INT"),
      "zanimal\nzkeeper\nzanimal.zankprid > zkeeper.zkprid\n" },
    { TABLE("pen", "p_penkey INT PRIMARY KEY, p_area INT, p_id INT")
          TABLE("goat", "g_goatkey INT PRIMARY KEY, g_penkey INT, g_id INT"),
      "goat\npen\ngoat.g_penkey > pen.p_penkey\n" },
    { TABLE("pens", "pn_id INT PRIMARY KEY, pn_area INT, pn_code INT")
          TABLE("goats", "gt_id INT PRIMARY KEY, gt_code INT, gt_parent_id INT")
              TABLE("stays", "st_pen_id INT, st_goat_id TEXT"),
      "goats\npens\nstays\ngoats.gt_parent_id > goats.gt_id\nstays.st_pen_id > pens.pn_id\n" },
    { TABLE("users", ID ", age INT, karma INT")
          TABLE("b", "stripe_id INT, stripe_user_id INT, stripe_fee INT"),
      "b\nusers\n" },

    { TABLE("departments", "mgr_name TEXT, dept_name TEXT"), "departments\n dept_name +label\n" },
    { TABLE("shipping_methods", "ship_meth_name TEXT, ship_port_name TEXT"),
      "shipping_methods\n ship_meth_name +label\n" },
    { TABLE("warehouses", "wh_nm TEXT, dept_name TEXT"), "warehouses\n wh_nm +label\n" },
    { TABLE("goats", "gt_id INT, gt_name TEXT, gt_vet_name TEXT"), "goats\n gt_name +label\n" },
    { TABLE("products", "supplier_name TEXT, prod_name TEXT"), "products\n prod_name +label\n" },
    { TABLE("orders", "ship_name TEXT"), "orders\n" },
    { TABLE("staff", "Title TEXT, FirstName TEXT, LastName TEXT, BirthDate DATE, HireDate DATE"),
      "staff\n FirstName +label\n LastName +label\n HireDate +timestamp\n" },
    { TABLE("orders", "updated_at DATETIME, created_at DATETIME, order_date DATE"),
      "orders\n order_date +timestamp\n" },
    { TABLE("a", "kind TEXT, seen TEXT") "INSERT INTO a VALUES ('x', '2024-01-02')",
      "a\n seen +timestamp\n" },
};

START_TEST(only_what_is_plain_is_inferred)
{
    g_autoptr(Fixture) fixture = fixture_new(cases[_i][0], NULL, NULL);
    g_autofree char *summary = summary_of(fixture->registry);
    ck_assert_str_eq(summary, cases[_i][1]);
}
END_TEST

static Column *
add_table(Schema *schema, const char *schema_name, const char *name, const char *column)
{
    return table_add_column(schema_add_table(schema, schema_name, name, TRUE), column, "int", TYPE_INTEGER);
}

START_TEST(keys_stay_in_their_schema_among_thousands_of_namesakes)
{
    g_autoptr(Schema) schema = schema_new(&dialect_postgresql);
    for (int i = 0; i < 2000; i++) {
        g_autofree char *tenant = g_strdup_printf("tenant%d", i);
        add_table(schema, tenant, "customers", "id");
        add_table(schema, tenant, "orders", "customer_id");
    }
    const Column *ambiguous = add_table(schema, "reports", "sales", "customer_id");
    const Column *region = add_table(schema, "shared", "regions", "id");
    const Column *in_region = add_table(schema, "reports", "offices", "region_id");
    infer_keys(schema);

    ck_assert_uint_eq(schema->keys->len, 2001);
    for (int i = 0; i < 2000; i++) {
        const ForeignKey *key = schema->keys->pdata[i];
        ck_assert_str_eq(key->from->schema, key->to->schema);
    }
    ck_assert_ptr_null(joins_key_from(ambiguous));
    ck_assert(joins_pair(in_region, region));
}
END_TEST

UNIT_CASE(infer)
{
    unit_add_table(tests, only_what_is_plain_is_inferred, cases);
    tcase_add_test(tests, keys_stay_in_their_schema_among_thousands_of_namesakes);
}

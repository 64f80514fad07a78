/* How text is split, and rows of data are told from the rest. */
#include "base/text.h"
#include "loaded.h"

#define PLAIN "town,amount|'Cork',1.5|'Rome',2"
#define DESKS "name,desk|'Ann','North'|'Bo','South'"

/* A file, what is stored, and what the report must say. */
static const char *const files[][3] = {
    { BYTE_ORDER_MARK "Town;Amount\r\nCork;1,5\r\nRome;2\r\n", PLAIN },
    { "Town\tAmount\rCork\t1.5\rRome\t2", PLAIN },
    { "Town|Amount|\nCork|1.5|\nRome|2|\n", PLAIN },
    { "Town^Amount\nCork^1.5\nRome^2\n", PLAIN },
    { "sep=!\nTown!Amount\nCork!1.5\nRome!2\n", PLAIN },
    { "\"Town\", \"Amount\"\n \"Cork\" , \"1.5\"\nRome , 2\n", PLAIN },
    { "Spending, by town\n\nTown;Amount\nCork;1,5\nRome;2\n", PLAIN,
      "above the headings: “Spending, by town”" },
    { "Account:,123\nFrom:,2025-01-01\n\nTown,Amount\nCork,1.5\nRome,2\n", PLAIN, "“Account: · 123”" },
    { ",,,\n,Town,,Amount\n,Cork,,1.5\n,,,\n\n,Rome,,2\n,,,\n", PLAIN, "\"empty\",\"row\":1,\"count\":3" },
    { "Town,Amount\nCork,1.5\nTown,Amount\nRome,2\n", PLAIN, "as repeated headings" },
    { "Town,Amount\nCork,1.5\nRome,2\nTotal,3.5\nAverage,1.75\nSource: us\n", PLAIN,
      "footnote: “Source: us”" },
    { "Town,Amount\nCork,1.5\nCork total,1.5\nRome,2\nRome total,2\nGrand Total,3.5\n", PLAIN,
      "Row 3 was left" },
    { "Town,Amount\nCork,1.5\nRome,2\n,3.5\n", PLAIN, "as totals" },
    { "Town,Amount\nCork,1.5\nRome,2\nTotal:,9\n", PLAIN, "as totals" },
    { "Town,Amount\nTotal,3.5\nCork,1.5\nRome,2\n", PLAIN, "Row 2 was left out, as totals" },
    { "Firm,N\nShell,5\nTotal,7\nBP,9\nTotal Wine,1\n", "firm,n|'Shell',5|'Total',7|'BP',9|'Total Wine',1" },
    { "Firm,N\nShell,5\nBP,9\nTotal,7\n", "firm,n|'Shell',5|'BP',9|'Total',7" },
    { "Firm,N\nTotal,7\nShell,5\nBP,9\n", "firm,n|'Shell',5|'BP',9|'Total',7" },
    { "Area,Item,N\nEast,Pen,5\nEast,Total,5\nWest,Pen,1\nWest,Ink,2\nWest,Subtotal,3\nSouth,Ink,4\nSouth,"
      "Total,4\n",
      "area,item,n|'East','Pen',5|'West','Pen',1|'West','Ink',2|'South','Ink',4",
      "Row 8 was left out, as totals" },
    { "Area,Sex,N\nA,F,1\nB,Total,9\nB,F,4\nB,M,5\n",
      "area,sex,n|'A','F',1|'B','Total',9|'B','F',4|'B','M',5", "Row 3, and any like it, was kept as data" },
    { "Town,N,,Item,Price\nCork,1,,Pen,2\nRome,2,,Ink,3\nTotal,3,,,\n",
      "town,n,item,price|'Cork',1,'Pen',2|'Rome',2,'Ink',3", "The columns from item on stand apart" },
    { "Town,Plan,,Paid,Left\nCork,3,,1,2\nRome,2,,,\nBonn,4,,,\n",
      "town,plan,paid,left|'Cork',3,1,2|'Rome',2,NULL,NULL|'Bonn',4,NULL,NULL" },
    { "Town,N,,Note,By\nCork,1,,Late,Al\nRome,2,,,\nBonn,3,,Lost,Bo\n",
      "town,n,note,by|'Cork',1,'Late','Al'|'Rome',2,NULL,NULL|'Bonn',3,'Lost','Bo'" },
    { "Town,N,,Town,M\nCork,1,,Cork,2\nRome,3,,Rome,4\n",
      "town,n,town_2,m|'Cork',1,'Cork',2|'Rome',3,'Rome',4" },
    { "Name,Desk\nAnn,North\nBo,South\n\nTown,Land\nCork,Eire\n",
      "name,desk|'Ann','North'|'Bo','South'|'Town','Land'|'Cork','Eire'", "If it heads another table" },
    { "Name,Desk,Car\nAnn,North,Kia\nBo,South,VW\n\nCy,North,\nDi,East,\n",
      "name,desk,car|'Ann','North','Kia'|'Bo','South','VW'|'Cy','North',NULL|'Di','East',NULL" },
    { "Town,N\nCork,1\nRome,2\nBonn,3\n\nOslo,soon\n",
      "town,n,n_as_typed|'Cork',1,NULL|'Rome',2,NULL|'Bonn',3,NULL|'Oslo',NULL,'soon'" },
    { "Town,N\n\nCork,1\n\nRome,2\n\nOslo,soon\nBonn,3\n",
      "town,n,n_as_typed|'Cork',1,NULL|'Rome',2,NULL|'Oslo',NULL,'soon'|'Bonn',3,NULL" },
    { "Town,N\nCork,1\n\nBonn,\nRome,2\n", "town,n|'Cork',1|'Bonn',NULL|'Rome',2" },
    { "```csv\nTown,Amount\nCork,1.5\nRome,2\n```\n", PLAIN },
    { "Amount,Town\n1,Cork\n2,Rome\nMade on Monday\n", "amount,town|1,'Cork'|2,'Rome'", "as a footnote" },
    { "Town,N\nCork,1\nRome\n", "town,n|'Cork',1|'Rome',NULL", "1 row has fewer values" },
    { "a,A,,a 2\nx,1,2,3\n", "a,a_2,column_3,a_2_2|'x',1,2,3" },
    { ",Town\n0,Cork\n1,Rome\n", "column_1,town|0,'Cork'|1,'Rome'" },
    { "Town,N\nCork,1,x\nRome,2,y\n", "town,n,column_3|'Cork',1,'x'|'Rome',2,'y'" },
    { "Cork,1\nRome,2\n", "column_1,column_2|'Cork',1|'Rome',2", "No headings" },
    { "Town,2024,2025\nCork,1,2\n", "town,2024,2025|'Cork',1,2" },
    { ",Q1,,Q2,\nTown,Units,Sales,Units,Sales\nCork,1,2,3,4\n",
      "town,q1_units,q1_sales,q2_units,q2_sales|'Cork',1,2,3,4", "Row 1 was read as part" },
    { "Town,Load\n,kg\nCork,1\nRome,2\n", "town,load_kg|'Cork',1|'Rome',2", "numbers in kg" },
    { "unitPrice,\"Growth %\",Order #,\"x\"\"; DROP\",Año\n1,2,3,4,5\n",
      "unit_price,growth_percent,order_number,x_drop,año|1,2,3,4,5" },
    { "Fees\n\nAmount\n1\n2\n", "amount|1|2", "“Fees”" },
    { "Amount\n1,5\n2,25\n", "amount|1.5|2.25" },
    { "Full name\nAnn Lee\nBo Chen\n", "full_name|'Ann Lee'|'Bo Chen'" },
    { "a,b\n5\" pipe,\"x,\n\"\"y\"\"\"\nz,w\n", "a,b|'5\" pipe','x,\n\"y\"'|'z','w'" },
    { "a\tb\n\"Big\" Al\t1\nBo\t2\n", "a,b|'\"Big\" Al',1|'Bo',2" },
    { "Name,Title,Manager\nAnn,Head,Zoe\nBo,Clerk,Ann\n\nDee,Manager,Yan\nEd,Clerk,Dee\n",
      "name,title,manager|'Ann','Head','Zoe'|'Bo','Clerk','Ann'|'Dee','Manager','Yan'|'Ed','Clerk','Dee'" },
    { "Name,Zip\nAnn,LS1 4AP\nBo,YO1 7HH\n\nDee,BA1 1AA\nEd,75001\n",
      "name,zip|'Ann','LS1 4AP'|'Bo','YO1 7HH'|'Dee','BA1 1AA'|'Ed','75001'" },
    { "a,tags\n1,x;y;z\n2,u;v;w\n", "a,tags|1,'x;y;z'|2,'u;v;w'" },
};

START_TEST(a_file_gives_its_table)
{
    g_auto(Loaded) loaded = loaded_text(files[_i][0], NULL);
    assert_rows(&loaded, files[_i][1]);
    if (files[_i][2] != NULL)
        assert_reported(&loaded, files[_i][2]);
}
END_TEST

/* A file, and its first and last tables. */
static const char *const stacks[][3] = {
    { "Town,Amount\nCork,1.5\nRome,2\n\nItem,Price\nPen,7\n", PLAIN, "item,price|'Pen',7" },
    { "Town,Amount\nCork,1.5\nRome,2\nTotal,3.5\n\nStock\nItem,Count\nPen,7\nInk,1\nTotal,8\n", PLAIN,
      "item,count|'Pen',7|'Ink',1" },
    { "Town,A,B,\nCork,1,2,\nRome,3,4,\n,,,\nItem,C,D,E\nPen,5,6,7\nInk,5,6,7\n",
      "town,a,b|'Cork',1,2|'Rome',3,4", "item,c,d,e|'Pen',5,6,7|'Ink',5,6,7" },
    { "Town,Amount\nCork,1.5\nRome,2\n\nItem,Price\nPen,7\nInk,8\n\nName,Desk\nAnn,North\n", PLAIN,
      "name,desk|'Ann','North'" },
    { "Name,Desk\nAnn,North\nBo,South\n\nTown,Amount\nCork,1.5\nRome,2\n", DESKS, PLAIN },
    { "Name,Desk\nAnn,North\nBo,South\n\nName,Car\nAnn,Kia\n", DESKS, "name,car|'Ann','Kia'" },
    { "Name,Desk\nAnn,North\nBo,South\n\nDesk,Floor\nWest,Top\n", DESKS, "desk,floor|'West','Top'" },
    { "Name,Desk,Car\nAnn,North,Kia\nBo,South,VW\n\nTown,Land,\nCork,Eire,\n",
      "name,desk,car|'Ann','North','Kia'|'Bo','South','VW'", "town,land|'Cork','Eire'" },
    { "Town,Amount,,Item,Price\nCork,1.5,,Pen,7\nRome,2,,Total,7\nTotal,3.5,,,\n", PLAIN,
      "item,price|'Pen',7" },
    { "Town,Amount,,Town,Amount\nCork,1.5,,Bonn,3\nRome,2,,Oslo,4\n", PLAIN,
      "town,amount|'Bonn',3|'Oslo',4" },
    { "Spending,,,,\nTown,Amount,,,\nCork,1.5,,Stock,\nRome,2,,Item,Price\n,,,Pen,7\n,,,Ink,1\n", PLAIN,
      "item,price|'Pen',7|'Ink',1" },
    { "Name,Desk,,A,B,,Town,Amount\nAnn,North,,x,1,,Cork,1.5\nBo,South,,,,,Rome,2\n", DESKS, PLAIN },
};

START_TEST(a_table_below_or_beside_another_is_its_own)
{
    g_auto(Loaded) loaded = loaded_text(stacks[_i][0], NULL);
    assert_rows(&loaded, stacks[_i][1]);
    assert_reported(&loaded, "were read as another table");
    g_autofree char *sql =
        g_strdup_printf("SELECT * FROM t_%zu", json_length(json_get(loaded.report, "tables")));
    g_autofree char *last = loaded_query(&loaded, sql);
    ck_assert_str_eq(last, stacks[_i][2]);

    g_auto(Loaded) whole = loaded_text(stacks[0][0], "[{\"keep_totals\": true}]");
    ck_assert_uint_eq(json_length(json_get(whole.report, "tables")), 1);
}
END_TEST

static const struct {
    const char *text;
    ErrorCode code;
    const char *message;
} refusals[] = {
    { "", ERROR_BAD_REQUEST, "t.csv has no rows" },
    { "a,b\n\n", ERROR_BAD_REQUEST, "no rows" },
    { "a,b\r\nx,1\r\nM\xe1laga,2\r\n", ERROR_ENCODING, "t.csv: row 3 is not in UTF-8" },
    { "a,b\nx,1\ny,1,250\nz,2\n", ERROR_BAD_REQUEST, "row 3 has 3 values, but the table has 2" },
    { "a,b\nx,1\n\"y,2\nz,3\n", ERROR_BAD_REQUEST, "row 3 has a quote that is never closed" },
    { "a,b\n\"Big\" Al,1\n\"z\",3\n", ERROR_BAD_REQUEST, "row 2 has a quoted value with a stray quote" },
    { "\xd0\xcf\x11\xe0\xa1\xb1", ERROR_BAD_REQUEST, "old .xls" },
    { "[{\"a\": 1}]", ERROR_BAD_REQUEST, "it is JSON" },
    { "PK\3\4 and no more", ERROR_BAD_REQUEST, "damaged or cut short" },
};

START_TEST(a_refusal_names_its_cause)
{
    g_auto(Loaded) loaded = loaded_text(refusals[_i].text, NULL);
    assert_refused(&loaded, refusals[_i].code, refusals[_i].message);
}
END_TEST

/* How it is saved, and the encoding that is named. It is long, so that characters span the pieces read. */
static const char *const encodings[][2] = {
    { "UTF-16" }, { "UTF-32" }, { "windows-1252", "windows-1252" }, { "GB18030", "gb18030" }
};

START_TEST(other_encodings_are_read)
{
    g_autoptr(GString) text = g_string_new("Town,N\n");
    for (int i = 0; i < 9000; i++)
        g_string_append(text, "Málaga€,1\n");
    gsize length = 0;
    g_autofree char *bytes = g_convert(text->str, -1, encodings[_i][0], "UTF-8", NULL, &length, NULL);
    g_autofree char *path = unit_file("t.csv", "");
    g_file_set_contents(path, bytes, (gssize)length, NULL);
    g_auto(Loaded) loaded =
        loaded_files((const char *[]){ path, NULL }, NULL, (SheetOptions){ encodings[_i][1] });
    g_autofree char *rows = loaded_query(&loaded, "SELECT town, SUM(n) AS n FROM t GROUP BY 1");
    ck_assert_str_eq(rows, "town,n|'Málaga€',9000");
}
END_TEST

static gboolean
stop_late(guint64 done, guint64 total, gpointer data)
{
    ck_assert(done >= *(guint64 *)data && done <= total);
    *(guint64 *)data = done;
    return done < total;
}

START_TEST(options_are_held_to)
{
    g_autofree char *path = unit_file("t.csv", "a,b\nx\x81,1\n");
    const char *paths[] = { path, NULL };
    g_auto(Loaded) large = loaded_files(paths, NULL, (SheetOptions){ .max_bytes = 8 });
    assert_refused(&large, ERROR_TOO_LARGE, "limit of 8 bytes");
    g_auto(Loaded) wrong = loaded_files(paths, NULL, (SheetOptions){ "windows-1252" });
    assert_refused(&wrong, ERROR_ENCODING, "row 2 is not in windows-1252");
    g_auto(Loaded) lossy = loaded_files(paths, NULL, (SheetOptions){ "ascii//IGNORE" });
    assert_refused(&lossy, ERROR_ENCODING, "no such encoding");
    g_autofree char *sparse = unit_file("t.csv", "a,b,c,d\n1,2,3,4\n1\n1\n1\n");
    g_auto(Loaded) huge =
        loaded_files((const char *[]){ sparse, NULL }, NULL, (SheetOptions){ .max_unpacked_bytes = 8 });
    assert_refused(&huge, ERROR_TOO_LARGE, "empty and merged cells");
    guint64 done = 0;
    g_auto(Loaded) stopped =
        loaded_files(paths, NULL, (SheetOptions){ "latin1", .progress = stop_late, &done });
    assert_refused(&stopped, ERROR_CANCELLED, "stopped");
    ck_assert_uint_eq(done, 9);
}
END_TEST

START_TEST(keys_need_the_values_to_agree)
{
    g_autofree char *orders =
        unit_file("Orders 2025-03 final.csv",
                  "ID,Customer,Sold by,Region,Qty\n1,7,Ana,x,1\n2,7,Ben,y,2\n3,8,Ana,x,1\n");
    g_autofree char *customers = unit_file("customers (1).csv", "Id,Name\n8,Acme\n7,Delta\n");
    g_autofree char *staff = unit_file("staff.csv", "No,Name\n1,Ana\n2,Ben\n");
    g_autofree char *regions = unit_file("regions.csv", "Region,Head\nx,Cy\nx,Di\ny,Ed\n");
    g_auto(Loaded) loaded = loaded_files((const char *[]){ orders, customers, staff, regions, staff, NULL },
                                         NULL, (SheetOptions){ 0 });
    json_object *tables = json_get(loaded.report, "tables");
    ck_assert_str_eq(json_text(json_get(json_at(tables, 0), "keys")),
                     "[{\"column\":\"customer\",\"table\":\"customers\",\"references\":\"id\"},"
                     "{\"column\":\"sold_by\",\"table\":\"staff\",\"references\":\"name\"}]");
    for (gsize i = 1; i < json_length(tables); i++)
        ck_assert_str_eq(json_text(json_get(json_at(tables, i), "keys")), "[]");
    ck_assert_str_eq(json_get_string(json_at(tables, 0), "name"), "orders");
    ck_assert_str_eq(json_get_string(json_at(tables, 4), "name"), "staff_2");
}
END_TEST

UNIT_CASE(layout)
{
    unit_add_table(tests, a_file_gives_its_table, files);
    unit_add_table(tests, a_table_below_or_beside_another_is_its_own, stacks);
    unit_add_table(tests, a_refusal_names_its_cause, refusals);
    unit_add_table(tests, other_encodings_are_read, encodings);
    tcase_add_test(tests, options_are_held_to);
    tcase_add_test(tests, keys_need_the_values_to_agree);
}

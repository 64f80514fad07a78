#include "summary.h"
#include "unit.h"

#define TITLES "| Column | Meaning | Role |\n|---|---|---|\n"
#define ROWS                                                                                                 \
    "| nick | What we call them. Also called: handle | label, searchable |\n| ssn | Secret | hidden |\n"
#define PURPOSE "Who buys. Also called: clients, buyers\n"
#define BODY PURPOSE "\n" TITLES ROWS
#define HEAD "## customers\n" PURPOSE "\n"

/* Each says the same of one table. */
static const char *const tables[] = {
    "# Shop\n## customers\n" BODY,
    "# CUSTOMERS\n" BODY,
    "#### `Customers`\n" BODY,
    "## **customers**\n" BODY,
    "##\u00a0customers\u00a0\n" BODY,
    "##customers\n" BODY,
    "Customers\n---------\n" BODY,
    "## Table: customers\n" BODY,
    "## Table `main.customers`\n" BODY,
    "## 1. The customers table:\n" BODY,
    "## \"main\".\"customers\"\n" BODY,
    "# Shop\n## Tables\n### customers\n" PURPOSE "#### Columns\n" TITLES ROWS,
    "# Shop\n## Some notes\nRead on.\n- first: this\n## customers\n" BODY "---\n",
    "# Customers\n" PURPOSE "## Columns\n" TITLES ROWS,
    "## customers\n" PURPOSE "## Columns\n" TITLES ROWS,
    "# Shop\n**customers**\n" BODY,
    "## order_items\nTable: customers\n" BODY,
    "## Terms\nNone yet.\n### customers\n" BODY,
    "## customers (Also called: clients, buyers)\nWho buys.\n" TITLES ROWS,
    "## customers\nWho buys.\n**Also called:** `clients`, `buyers`\n<!-- nick: hidden -->\n" TITLES ROWS,
    "\xef\xbb\xbf## customers\r\n\r\nWho buys.\r\n\r\nSynonyms: clients or buyers.\r\n\r\n"
    "| Column | Meaning | Role |\r\n\r\n|---|---|---|\r\n\r\n"
    "| nick | What we call them. Also called: handle | label searchable |\r\n\r\n| ssn | Secret | HIDDEN "
    "|\r\n",
    HEAD "Roles | Type | FIELD | Description | Aliases\n:-:|--|--|--|--\n"
         "`label`; `searchable` | text | `nick` | What we call them. | handle\n**hidden** | text | **SSN** |",
    HEAD ROWS,
    HEAD "| Column | Meaning | Role |\n|---|---|\n" ROWS,
    HEAD
    "    | Name | Notes | Tags |\n    |-|-|-|\n"
    "    | nick | What we call them. (aka handle) | label<br>searchable |\n    | ssn | a | b | hidden |\n",
    HEAD "| Column | Meaning | Hidden |\n|-|-|-|\n"
         "| nick | What we call them. Also called: handle (label and searchable) | no |\n| ssn | | yes |\n",
    HEAD "| Spalte | Bedeutung | Rolle |\n|-|-|-|\n" ROWS,
    HEAD "- nick: What we call them. Also called: handle. Role: label, searchable\n- ssn: hidden\n",
    HEAD "Columns:\n* `nick` — What we call them. (label, searchable) Also called: handle\n* `ssn` — Secret, "
         "hidden\n",
    HEAD
    "1. **nick** (label, searchable): What we call them. Also called: handle\n2. **ssn** (text, hidden)\n",
    HEAD "- nick (searchable) - What we call them. Also called: handle [label]\n- ssn hidden\n",
    HEAD "- nick\n  - What we call them.\n  - Also called: handle\n  - Roles: label, searchable\n- ssn\n  - "
         "hidden\n",
    HEAD "### nick\nWhat we call them.\nAlso called: handle\n\nRole: label, searchable\n### ssn\nSecret. "
         "Hidden.\n",
    HEAD
    "nick: What we call them. Also called: handle\nLabel: nick\nSearchable: `nick`\nHidden columns: ssn\n",
    "| Table | Purpose |\n|-|-|\n| customers | Who buys. Also called: clients, buyers |\n\n"
    "| Table | Column | Meaning | Role |\n|-|-|-|-|\n| customers | ssn | | hidden |\n\n"
    "- customers.nick: What we call them. Also called: handle (label, searchable)\n",
};

START_TEST(a_table_reads_the_same_however_it_is_written)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, tables[_i], NULL);
    g_autofree char *summary = summary_of(fixture->registry);
    ck_assert_str_eq(summary, "customers* \"Who buys.\" ~clients ~buyers\n id\n"
                              " nick \"What we call them.\" ~handle +label +searchable\n status\n is_vip\n"
                              "order_items\nsecrets\n");
}
END_TEST

#define SQL "SUM(order_items.quantity*order_items.unit_price*2)"

static const char *const terms[] = {
    "## Terms\n- **revenue**: What came in. Also called: sales. `" SQL "`",
    "# TERMS\nOur words, as finance uses them.\n\n* revenue - What came in. Also called: sales `" SQL
    "`\n\nMore soon.",
    "### Glossary\n1. **revenue:** What came in. `" SQL "` (also called sales)",
    "## Business terms\n- `revenue` (also called sales) — What came in. SQL: `" SQL "`.",
    "## Terms\n**revenue** / **sales**: What came in.\n`" SQL "`",
    "## Terms\nrevenue (sales): What came in. `" SQL "`",
    "## Terms\n- __revenue__: What came in.\n  - Also called: sales\n  - SQL: `" SQL "`",
    "## Terms\n- *revenue*: What came in. Also called: sales\n  ```sql\n  " SQL ";\n  ```",
    "## Terms\n### revenue\nWhat came in.\n\nAlso called: sales\n\n    " SQL,
    "## Terms\n### Finance\n- **revenue**: `" SQL "` – What came in. Also called: sales",
    "## Terms\n| SQL | Term | Definition | Synonyms |\n|-|-|-|-|\n| " SQL
    " | revenue | What came in. | sales |",
};

START_TEST(a_term_reads_the_same_however_it_is_written)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, terms[_i], NULL);
    g_autofree char *summary = summary_of(fixture->registry);
    ck_assert_str_eq(summary,
                     "customers\norder_items\nsecrets\nterm revenue \"What came in.\" ~sales = " SQL "\n");
}
END_TEST

#define QUERY "SELECT COUNT(*), 2*COUNT(*) || _rev_ FROM order_items"

static const char *const examples[] = {
    "## Examples\n### How many?\n```sql\n" QUERY "\n```",
    "# example queries\n# How many?\nMind the total.\n~~~\n" QUERY "\n~~~\nIt gives:\n```\n7\n```",
    "## Examples\n### Counting\n#### Q: **How many?**\n\n    " QUERY,
    "## Examples\n### How many?\n" QUERY,
    "## Examples\nSome that work.\n\n1. How many?\n   ```SQL\n   " QUERY "\n   ```",
    "## Examples\n**Question:** How many?\n\nSQL:\n```\n" QUERY "\n```",
    "## Examples\nHow many?\n    " QUERY,
    "## Examples\n- \"How many?\" — `" QUERY "`",
    "## Examples\n| Question | SQL |\n|-|-|\n| How many? | `" QUERY "` |",
};

START_TEST(an_example_reads_the_same_however_it_is_written)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, examples[_i], NULL);
    g_autofree char *summary = summary_of(fixture->registry);
    ck_assert_str_eq(summary, "customers\norder_items\nsecrets\nexample How many? = " QUERY "\n");
}
END_TEST

START_TEST(a_heading_above_a_query_needs_no_question_mark)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, "## Examples\n### All items\n`" QUERY "`", NULL);
    g_autofree char *summary = summary_of(fixture->registry);
    ck_assert_str_eq(summary, "customers\norder_items\nsecrets\nexample All items = " QUERY "\n");
}
END_TEST

#define ITEMS "## order_items\n"

static const char *const readings[][2] = {
    { "## Order Items\n- _rev_: a*b*c, <b> and __x__\n- Unit Price: each",
      " _rev_ \"a*b*c, <b> and __x__\"" },
    { "## Order Items\n- Unit Price: each", " unit_price \"each\"" },
    { ITEMS TITLES "| status | `a|b` or c\\|d | |", " status \"a|b or c|d\"" },
    { ITEMS "- status: one of shown, hidden, lost", " status \"one of shown, hidden, lost\"" },
    { ITEMS "- status: Hidden from buyers until paid", " status \"Hidden from buyers until paid\"" },
    { ITEMS TITLES "| status | State | not hidden |", " status \"State\"\n" },
    { ITEMS "Lines.\n\n- Note: in euros\n\n`quantity` is never 0.",
      "order_items \"Lines. Note: in euros. quantity is never 0.\"\n" },
    { ITEMS "- buyer: references customers.id", "order_items.buyer > customers.id" },
    { ITEMS "- buyer: Who paid (references customers(id))",
      " buyer \"Who paid\"\nsecrets\norder_items.buyer > " },
    { ITEMS TITLES "| buyer | | FK → `Customers` |", "order_items.buyer > customers.id" },
    { "## Terms\n- **lapsed**: one with no `status` at all",
      "term lapsed \"one with no status at all\" = words" },
    { "## Terms\n- **big**: where `quantity > 5` last year",
      "term big \"where quantity > 5 last year\" = words" },
    { "## Terms\n- big: a line with `quantity > 5`.", "= order_items.quantity > 5" },
    { "## Terms\nbig: `quantity > 5`\nsmall: `quantity < 2`", "term small = order_items.quantity < 2" },
};

START_TEST(text_keeps_its_meaning)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, readings[_i][0], NULL);
    g_autofree char *summary = summary_of(fixture->registry);
    assert_contains(summary, readings[_i][1]);
}
END_TEST

START_TEST(tables_may_be_named_as_sections_are)
{
    g_autoptr(Fixture) fixture =
        fixture_new("CREATE TABLE terms (pin TEXT, days INTEGER); CREATE TABLE shop (a TEXT)",
                    "# Shop\nOur shop.\n## terms\n- pin: hidden\n## Terms\n- **late**: `days > 30`", NULL);
    g_autofree char *summary = summary_of(fixture->registry);
    ck_assert_str_eq(summary, "shop\nterms*\n days\nterm late = terms.days > 30\n");
    ck_assert_str_eq(fixture->registry->title, "Shop");
    ck_assert_str_eq(fixture->registry->description, "Our shop.");
}
END_TEST

UNIT_CASE(notes)
{
    unit_add_table(tests, a_table_reads_the_same_however_it_is_written, tables);
    unit_add_table(tests, a_term_reads_the_same_however_it_is_written, terms);
    unit_add_table(tests, an_example_reads_the_same_however_it_is_written, examples);
    tcase_add_test(tests, a_heading_above_a_query_needs_no_question_mark);
    unit_add_table(tests, text_keeps_its_meaning, readings);
    tcase_add_test(tests, tables_may_be_named_as_sections_are);
}

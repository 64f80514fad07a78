#include "pipeline/generate/reply.h"
#include "pipeline/generate/extract.h"
#include "unit.h"

static const char *const replies[][2] = {
    { "SELECT 1", "SELECT 1" },
    { "select a\nfrom t;\n", "select a\nfrom t" },
    { "Select a From t", "Select a From t" },
    { "I select from t:\r\n```sql\r\nSELECT a FROM t;\r\n```\r\nDone.", "SELECT a FROM t" },
    { "```\nSELECT a FROM t\n```", "SELECT a FROM t" },
    { "```SELECT a FROM t```", "SELECT a FROM t" },
    { "```SELECT\n a FROM t```", "SELECT\n a FROM t" },
    { "```postgresql\n-- the names\nSELECT a FROM t; -- done\n```", "SELECT a FROM t" },
    { "```sql\nSELECT a FROM t", "SELECT a FROM t" },
    { "SELECT a FROM t\n```\nThat is all.", "SELECT a FROM t" },
    { "Draft:\n```sql\nSELECT 1\n```\nFinal:\n```sql\nSELECT 2\n```\nOutput:\n```\n2\n```", "SELECT 2" },
    { "```sql\n(SELECT 1) UNION (SELECT 2)\n```", "(SELECT 1) UNION (SELECT 2)" },
    { "<sql>SELECT a FROM t</sql>", "SELECT a FROM t" },
    { "{\"sql\": \"SELECT 'x'\\nFROM t\"}", "SELECT 'x'\nFROM t" },
    { "```json\n{\"query\": \"SELECT 1\"}\n```", "SELECT 1" },
    { "Run `SELECT a FROM t` to see.", "SELECT a FROM t" },
    { "Use this: SELECT a FROM t WHERE b = 'x; y'; It's quick.", "SELECT a FROM t WHERE b = 'x; y'" },
    { "With pleasure. WITH n AS (SELECT 1) SELECT * FROM n", "WITH n AS (SELECT 1) SELECT * FROM n" },
    { "with n(i) as (SELECT 1)\n\nselect * from n", "with n(i) as (SELECT 1)\n\nselect * from n" },
    { "SELECT a\nFROM t\n\nThis query lists them.", "SELECT a\nFROM t" },
    { "SELECT a,\nName as title\nFROM t\nASSUMED: all years", "SELECT a,\nName as title\nFROM t" },
    { "We need a SELECT statement with a join.\n\nSELECT a FROM t", "SELECT a FROM t" },
    { "Select the right table first.\nSELECT a FROM t", "SELECT a FROM t" },
    { "INSERT INTO t SELECT * FROM u", "INSERT INTO t SELECT * FROM u" },
    { "SELECT 1; DROP TABLE t;", "SELECT 1; DROP TABLE t" },
    { "```sql\nSELECT 1 /*! INTO OUTFILE 'x' */\n```", "SELECT 1 /*! INTO OUTFILE 'x' */" },
    { "```sql\nLOCK TABLES t READ; SELECT 1\n```", "LOCK TABLES t READ; SELECT 1" },
    { "```sql\nSELECT 1\n```\nTo count only north:\n```sql\nSELECT 2\n```", "SELECT 1" },
    { "```sql\nSELECT 1\n```\nFaster with:\n```sql\nCREATE INDEX i ON t (a)\n```", "SELECT 1" },
    { "Use `SELECT COUNT(*)` on it:\nSELECT COUNT(*) FROM t;", "SELECT COUNT(*) FROM t" },
    { "<thinking>SELECT 1 FROM t;</thinking> SELECT 2", "SELECT 2" },
    { "SELECT a FROM t\nI counted them all.", "SELECT a FROM t" },
    { "SELECT a FROM t\n\n### Explanation\nNone.", "SELECT a FROM t" },
    { "SELECT a FROM t\n- This lists them", "SELECT a FROM t" },
    { "SELECT t.a FROM t. That lists them.", "SELECT t.a FROM t" },
    { "It is **SELECT a FROM t**, I think.", "SELECT a FROM t" },
    { "\"SELECT a FROM t\"", "SELECT a FROM t" },
    { "```sql\nSELECT 1\n```\nAnd here is the mean:\n```sql\nSELECT 2\n```", "SELECT 1" },
    { "```sql\nSELECT 1\n```\nUnd der Schnitt:\n```sql\nSELECT 2\n```", "SELECT 1" },
    { "```sql\nSELECT 1\n```\n```sql\nSELECT 2\n```", "SELECT 1" },
    { "```sql\nSELECT 1\n```\nIf you want the full query:\n```sql\nSELECT 2\n```", "SELECT 1" },
    { "First, the sum:\n```sql\nSELECT 1\n```\nTo verify that it is correct:\n```sql\nSELECT 2\n```",
      "SELECT 1" },
    { "```sql\nSELECT 1\n```\nWait, that misses one.\n\n```sql\nSELECT 2\n```", "SELECT 2" },
    { "```sql\nSELECT 1\n```\nHere is the corrected query:\n```sql\nSELECT 2\n```", "SELECT 2" },
    { "Step 1:\n```sql\nSELECT 1\n```\nStep 2:\n```sql\nSELECT 2\n```", "SELECT 2" },
    { "```sql\nSELECT a FROM t;\n```\nDann:\n```sql\nSELECT * FROM (SELECT a FROM t)\n```",
      "SELECT * FROM (SELECT a FROM t)" },
    { "```sql\nSELECT 1\n```\n<final_answer>SELECT 2</final_answer>", "SELECT 2" },
    { "```sql\nSELECT 1;\n-- or, by month:\nSELECT 2;\n```", "SELECT 1" },
    { "{\"why\": \"Select the rows\", \"result\": {\"stmt\": \"SELECT 1\", \"sqlText\": \"SELECT 2\"}}",
      "SELECT 2" },
    { "Calling:\n[{\"name\": \"run\", \"arguments\": \"{\\\"q\\\": \\\"SELECT 1\\\"}\"}]", "SELECT 1" },
    { "{'sql': 'SELECT a\nFROM t'}", "SELECT a\nFROM t" },
    { "{\"answer\": \"```sql\\nSELECT 1\\n```\"}", "SELECT 1" },
    { "{\"sql\": \"SELECT 1; DROP TABLE t\"}", "SELECT 1; DROP TABLE t" },
    { "SELECT '{\"sql\": \"SELECT 2\"}'", "SELECT '{\"sql\": \"SELECT 2\"}'" },
    { "<function=run><parameter=q>select a from t</parameter></function>", "select a from t" },
    { "<pre><code class=\"sql\">SELECT a FROM t WHERE a &gt; 1</code></pre>", "SELECT a FROM t WHERE a > 1" },
    { "SELECT a FROM t<|im_end|>\n<|im_start|>user\nSELECT 2", "SELECT a FROM t" },
    { "```sql\nSELECT '</s>' FROM t<end_of_turn>", "SELECT '</s>' FROM t" },
    { "<|channel|>analysis<|message|>SELECT 1<|end|><|channel|>final<|message|>SELECT 2", "SELECT 2" },
    { "可以使用SELECT a FROM t。这样就行", "SELECT a FROM t" },
    { "SELECT a FROM t\nЭтот запрос выводит всё", "SELECT a FROM t" },
    { "SELECT a FROM t\n\nvoilà la requête", "SELECT a FROM t" },
    { "SELECT\n名称,\n价格\nFROM\n商品\nORDER BY\n价格\nDESC",
      "SELECT\n名称,\n价格\nFROM\n商品\nORDER BY\n价格\nDESC" },
    { "SELECT MAX（a） AS 金额（元），'甲，乙' FROM t WHERE b ＝ ‘x，y’；",
      "SELECT MAX(a) AS 金额（元）, '甲，乙' FROM t WHERE b = 'x，y'" },
    { "I would select nothing here.", NULL },
    { "```sql\n```", NULL },
    { "", NULL },
};

START_TEST(the_statement_is_found_in_a_reply)
{
    g_autofree char *sql = extract_sql(replies[_i][0], &dialect_sqlite);
    ck_assert_pstr_eq(sql, replies[_i][1]);
}
END_TEST

START_TEST(assumptions_come_with_the_sql)
{
    g_autoptr(Candidate) candidate = reply_read(
        "```sql\nSELECT 1\n```\nASSUMED: Big means over 5.\nAssumed: none\nCANNOT: N/A\nCLARIFY: None.",
        &dialect_sqlite);
    ck_assert_int_eq(candidate->stance, STANCE_SQL);
    ck_assert_uint_eq(candidate->assumptions->len, 1);
    ck_assert_str_eq(candidate->assumptions->pdata[0], "Big means over 5.");
}
END_TEST

START_TEST(a_model_may_ask_back)
{
    g_autoptr(Candidate) candidate =
        reply_read("**CLARIFY:** Best by what?\n- By sales?\n2. By rating?", &dialect_sqlite);
    ck_assert_int_eq(candidate->stance, STANCE_CLARIFY);
    ck_assert_str_eq(candidate->remark, "Best by what?");
    ck_assert_uint_eq(candidate->choices->len, 2);
    ck_assert_str_eq(candidate->choices->pdata[1], "By rating?");
}
END_TEST

static const struct {
    const char *reply, *choices;
} offers[] = {
    { "CLARIFY: Which?\nA) Gross\n(b) Net", "Gross|Net" },
    { "CLARIFY: Do you mean the dearest, the newest, or the best rated?",
      "the dearest|the newest|the best rated" },
    { "CLARIFY: What does best mean: by sales or by rating?", "by sales|by rating" },
    { "CLARIFY: Best in what way? By sales, by rating or something else?", "By sales|by rating" },
    { "CLARIFY: Is it about one or more shops?", "" },
    { "CLARIFY: Which period do you mean?", "" },
};

START_TEST(its_choices_are_found_in_a_list_or_in_its_question)
{
    g_autoptr(Candidate) candidate = reply_read(offers[_i].reply, &dialect_sqlite);
    g_autoptr(GPtrArray) ended = g_ptr_array_new();
    g_ptr_array_extend(ended, candidate->choices, NULL, NULL);
    g_ptr_array_add(ended, NULL);
    g_autofree char *choices = g_strjoinv("|", (char **)ended->pdata);
    ck_assert_str_eq(choices, offers[_i].choices);
}
END_TEST

UNIT_CASE(reply)
{
    unit_add_table(tests, its_choices_are_found_in_a_list_or_in_its_question, offers);
    unit_add_table(tests, the_statement_is_found_in_a_reply, replies);
    tcase_add_test(tests, assumptions_come_with_the_sql);
    tcase_add_test(tests, a_model_may_ask_back);
}

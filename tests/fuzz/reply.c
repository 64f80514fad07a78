/* Taking the SQL, a refusal or a question out of a model's reply. */
#include "pipeline/generate/reply.h"
#include "base/array.h"
#include "sql/lexer.h"
#include "target.h"

static const char *const seeds[] = {
    "Draft:\n ```sql\n SELECT 1 ; \n``` \nFinal:\n ```\n WITH n AS ( SELECT 'a' ) TABLE n -- all\n ```",
    "<thinking> SELECT 1 </thinking> <sql> SELECT a FROM t </sql> [SQL] SELECT 2 [/SQL]",
    "```json\n {\"sql\": \"SELECT '\\u00e9'\\nFROM t\" } \n```",
    "{\"query\": \"SELECT 1\" }",
    "Use `SELECT COUNT(*)` on it: **SELECT a FROM t** , I think.\n\n### Explanation\n- None.",
    "select a\n from t.\n This lists them.\n ASSUMED: all years\n",
    "INSERT INTO t SELECT 1 ; DROP TABLE t /*! x */ ;",
    "SELECT a FROM t WHERE a ≠ 1",
    "CLARIFY: Which é?\n - this\n 2. that\n CANNOT: none",
    NULL,
};

static void
check_sql(const char *reply, const char *sql, const Dialect *dialect)
{
    require_utf8(sql);
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    require(tokens->len > 1, "the SQL is not empty");
    /* Only escapes, entities, typographic signs and passages that are cut out can change the text. */
    require(strstr(reply, sql) != NULL || strpbrk(reply, "{<`\\&") != NULL || !g_str_is_ascii(reply),
            "%s is made up", sql);
}

static void
check(const char *reply, gsize length)
{
    const Dialect *dialect = dialects[length % 4];
    g_autoptr(Candidate) candidate = reply_read(reply, dialect);
    if (candidate->written != NULL)
        check_sql(reply, candidate->written, dialect);
    require(candidate->written == NULL || candidate->remark == NULL, "a model that says no gives no SQL");
    require_utf8(candidate->remark);
    FOR_EACH (const char, assumption, candidate->assumptions)
        require_utf8(assumption);
    FOR_EACH (const char, choice, candidate->choices)
        require_utf8(choice);
}

const Target target_reply = { "reply", seeds, .check = check };

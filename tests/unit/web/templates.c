#include "base/assets.h"
#include "unit.h"

/* What ClearSilver's automatic escaping does not cover, and what the content security policy forbids. */
static const struct {
    const char *pattern, *example;
} unsafe[] = {
    { "<\\?cs\\s+(uvar|alt|name|lvar|evar|linclude|escape)\\b", "<?cs uvar:text ?>" },
    /* One such call turns escaping off for its whole expression, so url_escape() must be all of it. */
    { "(?!(?<=var:url)_escape\\([\\w.]+\\) \\?>)_(escape|validate|strip)\\s*\\(|text_html\\s*\\(",
      "<?cs var:a + url_escape(b) ?>" },
    { "string\\.slice", "<?cs var:string.slice(a, 0, 1) ?>" },
    { "<\\?cs\\s+include:\\s*[^\"\\s]", "<?cs include:name ?>" },
    { "\\s[\\w-]+=('|<\\?cs)", "<a title=<?cs var:a ?>>" },
    { "(href|src|action)=\"<\\?cs\\s++(?!var:(prefix|[\\w.]*link) |call:\\w+_link\\()",
      "<a href=\"<?cs var:cell.text ?>\">" },
    { "javascript:|<script(?![^<]* src=)|<style|\\sstyle=|\\son\\w+=", "<a onclick=\"go()\">" },
    { "https?:|=\"//", "<img src=\"//example.com/a.png\">" },
};

START_TEST(pages_avoid)
{
    const char *pattern = unsafe[_i].pattern;
    ck_assert_msg(g_regex_match_simple(pattern, unsafe[_i].example, 0, 0), "%s finds nothing", pattern);
    guint pages = 0;
    for (const Asset *asset = assets; asset->path != NULL; asset++) {
        if (!g_str_has_prefix(asset->path, "templates/pages/"))
            continue;
        pages++;
        ck_assert_msg(!g_regex_match_simple(pattern, asset->bytes, 0, 0), "%s has %s", asset->path, pattern);
    }
    ck_assert_uint_gt(pages, 0);
}
END_TEST

UNIT_CASE(templates)
{
    unit_add_table(tests, pages_avoid, unsafe);
}

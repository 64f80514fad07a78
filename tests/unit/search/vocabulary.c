#include "search/vocabulary.h"
#include "base/text.h"
#include "english/word_runs.h"
#include "english/words.h"
#include "unit.h"

START_TEST(a_dictionary_keeps_its_numbers_as_it_grows)
{
    Dictionary dictionary;
    dictionary_init(&dictionary);
    for (guint32 i = 0; i < 2000; i++) {
        g_autofree char *text = g_strdup_printf("%u", i % 1000);
        ck_assert_uint_eq(dictionary_add(&dictionary, text, strlen(text)), i % 1000);
    }
    ck_assert_uint_eq(dictionary_find(&dictionary, "123 and more", 2), 12);
    ck_assert_uint_eq(dictionary_find(&dictionary, "", 0), DICTIONARY_ABSENT);
    ck_assert_str_eq(dictionary_text(&dictionary, 999), "999");
    dictionary_clear(&dictionary);
}
END_TEST

static const struct {
    const char *asked, *known;
    gboolean alike;
} pairs[] = {
    { "invoices", "invoice", TRUE }, { "shipped", "shipping", TRUE }, { "postage", "postagefee", TRUE },
    { "fee", "postagefee", FALSE },  { "shipment", "shpmnt", TRUE },  { "supplier", "supp", TRUE },
    { "invocie", "invoice", TRUE },  { "supply", "supplier", TRUE },  { "age", "postage", FALSE },
    { "price", "prize", TRUE },      { "cost", "cast", FALSE },       { "invoice", "voucher", FALSE },
};

START_TEST(a_word_is_like_its_forms_parts_and_typos)
{
    Vocabulary *vocabulary = vocabulary_new();
    vocabulary_add(vocabulary, pairs[_i].known, TRUE);
    g_autoptr(GArray) alike = g_array_new(FALSE, FALSE, sizeof(AlikeWord));
    g_autofree char *stem = word_stem(pairs[_i].asked);
    vocabulary_match(vocabulary, pairs[_i].asked, stem, alike);
    ck_assert_msg((alike->len == 1) == pairs[_i].alike, "%s, %s", pairs[_i].asked, pairs[_i].known);
    vocabulary_free(vocabulary);
}
END_TEST

static const struct {
    const char *text;
    guint words;
} texts[] = {
    { "São  PAULO", 2 }, { "O’Brien & Søn", 3 }, { "Straße 7b", 2 }, { "北京市", 3 }, { "Cafe\xcc\x81", 1 }
};

START_TEST(spans_fold_as_whole_texts_do)
{
    g_auto(Spans) spans;
    spans_init(&spans, texts[_i].text);
    ck_assert_uint_eq(spans.words->len, texts[_i].words);
    g_autofree char *expected = text_fold(texts[_i].text);
    g_autofree char *folded = spans_folded(&spans, 0, spans.words->len - 1);
    ck_assert_str_eq(folded, expected);
}
END_TEST

UNIT_CASE(vocabulary)
{
    tcase_add_test(tests, a_dictionary_keeps_its_numbers_as_it_grows);
    unit_add_table(tests, a_word_is_like_its_forms_parts_and_typos, pairs);
    unit_add_table(tests, spans_fold_as_whole_texts_do, texts);
}

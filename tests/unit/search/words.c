#include "english/words.h"
#include "unit.h"

static const struct {
    const char *text, *words;
} splits[] = {
    { "unitPrice", "unit price" },
    { "UNIT_PRICE", "unit price" },
    { "  Unit price? ", "unit price" },
    { "HTTPServerURLs", "http server urls" },
    { "CustomerID", "customer id" },
    { "address2", "address 2" },
    { "Ana’s orders don't", "ana orders don" },
    { "São Paulo", "sao paulo" },
    { "Sa\xcc\x83o", "sao" },
    { "ЗаказыКлиента", "заказы клиента" },
    { "客户订单 by 市", "客户 户订 订单 by 市" },
    { "?! '", "" },
};

START_TEST(text_splits_into_folded_words)
{
    g_autoptr(GPtrArray) words = words_split(splits[_i].text);
    g_ptr_array_add(words, NULL);
    g_autofree char *joined = g_strjoinv(" ", (char **)words->pdata);
    ck_assert_str_eq(joined, splits[_i].words);
}
END_TEST

static const struct {
    const char *plural, *singular;
} nouns[] = {
    { "orders", "order" },
    { "countries", "country" },
    { "addresses", "address" },
    { "people", "person" },
    { "boxes", "box" },
    { "batches", "batch" },
    { "statuses", "status" },
    { "status", "status" },
    { "movies", "movie" },
    { "ties", "tie" },
    { "ids", "id" },
    { "salespeople", "salesperson" },
    { "series", "series" },
    { "s", "s" },
    { "", "" },
};

START_TEST(a_noun_has_one_singular_and_one_stem)
{
    g_autofree char *singular = word_singular(nouns[_i].plural);
    g_autofree char *plural_stem = word_stem(nouns[_i].plural);
    g_autofree char *singular_stem = word_stem(nouns[_i].singular);
    ck_assert_str_eq(singular, nouns[_i].singular);
    ck_assert_str_eq(plural_stem, singular_stem);
}
END_TEST

START_TEST(words_are_told_apart_by_their_part)
{
    ck_assert(word_is_filler("the") && !word_is_filler("order") && !word_is_filler("not"));
    ck_assert(word_is_operation("highest") && !word_is_operation("price"));
    ck_assert_str_eq(word_expand("qty"), "quantity");
    ck_assert_ptr_null(word_expand("quantity"));
}
END_TEST

UNIT_CASE(words)
{
    unit_add_table(tests, text_splits_into_folded_words, splits);
    unit_add_table(tests, a_noun_has_one_singular_and_one_stem, nouns);
    tcase_add_test(tests, words_are_told_apart_by_their_part);
}

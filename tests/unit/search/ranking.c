#include "search/bm25.h"
#include "search/vector_store.h"
#include "unit.h"

static void
assert_ranking(GArray *ranking, const char *expected)
{
    g_autoptr(GString) items = g_string_new(NULL);
    for (guint i = 0; i < ranking->len; i++)
        g_string_append_printf(items, "%u", ranking_at(ranking, i)->item);
    ck_assert_str_eq(items->str, expected);
    g_array_unref(ranking);
}

START_TEST(a_ranking_keeps_the_best_and_the_order_of_equals)
{
    const float scores[] = { 1, 0, 3, 1, -2, 2, 1 };
    assert_ranking(ranking_of_scores(scores, G_N_ELEMENTS(scores), 4), "2503");
    assert_ranking(ranking_of_scores(scores, G_N_ELEMENTS(scores), 9), "25036");
    assert_ranking(ranking_of_scores(scores, G_N_ELEMENTS(scores), 0), "");
}
END_TEST

START_TEST(fusion_prefers_what_both_rankings_have)
{
    g_autoptr(GArray) first = ranking_of_scores((const float[]){ 900, 1, 0 }, 3, 3);
    g_autoptr(GArray) second = ranking_of_scores((const float[]){ 0, 0.1F, 0.2F }, 3, 3);
    assert_ranking(ranking_fuse(first, second, 3, 3), "102");
}
END_TEST

static const struct {
    const char *query, *ranking;
} searches[] = {
    { "refunded order", "102" }, { "orders", "012" }, { "Which of the?", "" },
    { "warehouse", "" },         { "订单", "3" },
};

START_TEST(bm25_prefers_rare_words_and_short_texts)
{
    g_autoptr(Bm25) index = bm25_new();
    bm25_add(index, "All the orders");
    bm25_add(index, "Orders with refunds");
    bm25_add(index, "Orders by country, city and month");
    bm25_add(index, "客户的订单数量");
    g_autoptr(GPtrArray) stems = bm25_stems(searches[_i].query);
    assert_ranking(bm25_search(index, stems, 5), searches[_i].ranking);
}
END_TEST

START_TEST(vectors_rank_by_their_angle)
{
    const float vectors[] = { 0.6F, 0.8F, 1, 0, -1, 0 };
    assert_ranking(ranking_of_vectors(vectors, 3, 2, (const float[]){ 1, 0 }, 3), "10");
}
END_TEST

START_TEST(kept_vectors_are_only_for_their_text_model_and_size)
{
    g_autofree char *folder = unit_folder();
    g_autofree char *path = g_build_filename(folder, "vectors.db", NULL);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_ptr_array_add(texts, "one");
    g_ptr_array_add(texts, "two");
    g_autoptr(VectorStore) writer = vector_store_open(path, "small", NULL);
    ck_assert(vector_store_put(writer, texts, (const float[]){ 1, 2, 3, 4 }, 2, NULL));

    g_autoptr(VectorStore) same = vector_store_open(path, "small", NULL);
    g_autoptr(VectorStore) other = vector_store_open(path, "large", NULL);
    float vector[3] = { 0 };
    ck_assert(vector_store_get(same, "two", vector, 2));
    ck_assert(vector[0] == 3 && vector[1] == 4);
    ck_assert(!vector_store_get(same, "three", vector, 2));
    ck_assert(!vector_store_get(same, "two", vector, 3));
    ck_assert(!vector_store_get(other, "two", vector, 2));
}
END_TEST

START_TEST(a_damaged_store_is_named)
{
    g_autofree char *path = unit_file("vectors.db", "This is not what SQLite writes at the start of a file.");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(vector_store_open(path, "small", &error));
    assert_contains(error->message, path);
}
END_TEST

UNIT_CASE(ranking)
{
    tcase_add_test(tests, a_ranking_keeps_the_best_and_the_order_of_equals);
    tcase_add_test(tests, fusion_prefers_what_both_rankings_have);
    unit_add_table(tests, bm25_prefers_rare_words_and_short_texts, searches);
    tcase_add_test(tests, vectors_rank_by_their_angle);
    tcase_add_test(tests, kept_vectors_are_only_for_their_text_model_and_size);
    tcase_add_test(tests, a_damaged_store_is_named);
}

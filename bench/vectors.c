/*
 * Times the vector index for bench/vectors.py. Usage: vectors FILE COUNT DIMENSIONS. FILE holds COUNT vectors
 * of floats and then the queries. For each query it prints the milliseconds of CPU time and the ten nearest.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "search/ranking.h"
#include "search/vector_index.h"

static gboolean
write_index(const char *path, const float *vectors, gsize count, gsize dimensions)
{
    g_autoptr(VectorWriter) writer = vector_writer_new(path, "bench", NULL);
    for (gsize i = 0; writer != NULL && i < count; i++) {
        g_autofree char *text = g_strdup_printf("%zu", i);
        vector_writer_add(writer, text, vectors + i * dimensions, dimensions);
    }
    return writer != NULL && vector_writer_save(writer, TRUE, NULL);
}

/* As a question does, this maps the file anew. */
static void
search(const char *path, const float *query, gsize count)
{
    clock_t began = clock();
    g_autoptr(VectorIndex) index = vector_index_open(path, "bench");
    g_autofree guint32 *numbers = g_new(guint32, count);
    g_autofree float *cosines = g_new(float, count);
    for (gsize i = 0; i < count; i++)
        numbers[i] = i;
    vector_index_scan(index, query, numbers, count, cosines);
    g_autoptr(GArray) best = ranking_of_scores(cosines, count, 10);

    printf("%.3f", 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC);
    for (guint i = 0; i < best->len; i++)
        printf(" %u", ranking_at(best, i)->item);
    printf("\n");
}

int
main(int argc, char **argv)
{
    g_autoptr(GMappedFile) file = argc == 4 ? g_mapped_file_new(argv[1], FALSE, NULL) : NULL;
    if (file == NULL) {
        fprintf(stderr, "run this through bench/vectors.py\n");
        return EXIT_FAILURE;
    }
    gsize count = g_ascii_strtoull(argv[2], NULL, 10);
    gsize dimensions = g_ascii_strtoull(argv[3], NULL, 10);
    const float *vectors = (const float *)g_mapped_file_get_contents(file);
    g_autofree char *path = g_strconcat(argv[1], ".index", NULL);
    if (!write_index(path, vectors, count, dimensions))
        return EXIT_FAILURE;
    for (gsize i = count; (i + 1) * dimensions * sizeof(float) <= g_mapped_file_get_length(file); i++)
        search(path, vectors + i * dimensions, count);
    return EXIT_SUCCESS;
}

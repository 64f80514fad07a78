/* Reads a suite from its file. */
#include "cli/eval/suite.h"

#define MAX_FILE_BYTES (256 << 20)
#define MAX_DEPTH 32

static void
case_free(gpointer data)
{
    Case *each = data;
    json_object_put(each->given);
    g_free(each->sql);
    g_free(each->miss);
    g_free(each);
}

static const char *
either(json_object *object, const char *key, const char *other_key)
{
    const char *value = json_get_string(object, key);
    return value != NULL ? value : json_get_string(object, other_key);
}

static Case *
read_case(const char *line, GError **error)
{
    g_autoptr(json_object) given = json_parse(line, strlen(line), MAX_DEPTH, error);
    if (given == NULL)
        return NULL;
    Case read = { .question = json_get_string(given, "question"),
                  .right_sql = either(given, "sql", "gold"),
                  .source = either(given, "source", "db"),
                  .hint = json_get_string(given, "hint"),
                  .grade = -1 };
    if (read.question == NULL || read.right_sql == NULL)
        return fail_null(error, ERROR_BAD_REQUEST,
                         "each line needs an object with the strings \"question\" and \"sql\"");
    read.given = g_steal_pointer(&given);
    return g_memdup2(&read, sizeof read);
}

GPtrArray *
suite_read(const char *path, GError **error)
{
    g_autofree char *text = text_read_file(path, MAX_FILE_BYTES, error);
    if (text == NULL)
        return NULL;

    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(case_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (guint number = 1; lines[number - 1] != NULL; number++) {
        if (*g_strstrip(lines[number - 1]) == '\0')
            continue;
        Case *read = read_case(lines[number - 1], error);
        if (read == NULL) {
            g_prefix_error(error, "%s:%u: ", path, number);
            return NULL;
        }
        read->line = number;
        g_ptr_array_add(cases, read);
    }
    if (cases->len == 0)
        return fail_null(error, ERROR_BAD_REQUEST, "%s holds no questions", path);
    return g_steal_pointer(&cases);
}

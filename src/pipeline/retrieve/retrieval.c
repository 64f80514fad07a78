#include "pipeline/retrieve/retrieval.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/passages/corpus.h"

const char *const strategy_names[] = { "sql_only", "vector_only", "sql_then_rag", NULL };

Retrieval *
retrieval_new(void)
{
    Retrieval *retrieval = g_new0(Retrieval, 1);
    retrieval->conditions = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    retrieval->evidence = json_object_new_array();
    retrieval->steps = g_ptr_array_new_with_free_func(g_free);
    retrieval->notes = g_ptr_array_new_with_free_func(g_free);
    return retrieval;
}

void
retrieval_free(Retrieval *retrieval)
{
    g_ptr_array_unref(retrieval->notes);
    g_ptr_array_unref(retrieval->steps);
    json_object_put(retrieval->evidence);
    g_ptr_array_unref(retrieval->conditions);
    g_free(retrieval->topic);
    g_free(retrieval->table);
    g_free(retrieval);
}

const Table *
retrieval_table(const Retrieval *retrieval, const Schema *schema)
{
    FOR_EACH (const Table, table, schema->tables) {
        if (g_str_equal(table->display, retrieval->table) && corpus_has_texts(table, schema->dialect))
            return table;
    }
    return NULL;
}

char *
retrieval_count(gsize count, const char *noun)
{
    g_autofree char *grouped = text_of_count((gint64)count);
    return g_strdup_printf("%s %s%s", grouped, noun, count == 1 ? "" : "s");
}

void
retrieval_report(const Retrieval *retrieval, json_object *answer, json_object *notes)
{
    if (retrieval == NULL) {
        json_add_array(answer, "plan");
        json_add_array(answer, "evidence");
        return;
    }
    json_set_strings(answer, "plan", retrieval->steps);
    json_set(answer, "evidence", json_object_get(retrieval->evidence));
    FOR_EACH (const char, note, retrieval->notes)
        json_push_string(notes, note);
}

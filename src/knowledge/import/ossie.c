/* Reads Apache Ossie, formerly the Open Semantic Interchange: datasets, fields, relationships and metrics. */
#include "knowledge/import/ossie.h"

#include "base/array.h"
#include "base/error.h"

/* `ai_context` is a text, or an object with instructions and synonyms. A field's `label` is a category. */
static ImportedWords
words_of(Importer *importer, json_object *thing)
{
    json_object *context = json_get(thing, "ai_context");
    const char *description = json_get_string(thing, "description");
    const char *advice = json_object_is_type(context, json_type_string)
                             ? json_object_get_string(context)
                             : json_get_string(context, "instructions");
    if (description != NULL && advice != NULL) {
        const char *trimmed = g_strchomp((char *)arena_printf(importer->arena, "%s", description));
        description = arena_printf(
            importer->arena, "%s%s %s", trimmed,
            *trimmed == '\0' || strchr(".!?", trimmed[strlen(trimmed) - 1]) != NULL ? "" : ".", advice);
    }
    return (ImportedWords){ json_get_string(thing, "name"), NULL, description != NULL ? description : advice,
                            json_get(context, "synonyms") };
}

static gboolean
check_model(json_object *model, GError **error)
{
    const char *name = json_get_string(model, "name");
    g_autofree char *place = g_strdup_printf("the semantic model \"%s\"", name != NULL ? name : "");
    if (json_length(json_get(model, "datasets")) == 0)
        return fail_with(error, ERROR_BAD_REQUEST, "%s has no list of \"datasets\"", place);
    if (!importer_check_list(model, "datasets", place, error) ||
        !importer_check_list(model, "metrics", place, error) ||
        !importer_check_list(model, "relationships", place, error))
        return FALSE;
    FOR_EACH_JSON (dataset, json_get(model, "datasets")) {
        g_autofree char *own = g_strdup_printf("the dataset \"%s\"", json_get_string(dataset, "name"));
        if (json_get_string(dataset, "source") == NULL)
            return fail_with(error, ERROR_BAD_REQUEST, "%s has no \"source\"", own);
        if (!importer_check_list(dataset, "fields", own, error) ||
            !importer_check_list(dataset, "metrics", own, error))
            return FALSE;
    }
    return TRUE;
}

/* A dataset's only time dimension is the one that its periods go by. */
static void
take_fields(const OssieModel *model, const OssieDataset *dataset)
{
    Importer *importer = model->importer;
    const Column *time = NULL;
    guint times = 0;
    FOR_EACH_JSON (field, json_get(dataset->json, "fields")) {
        ImportedWords words = words_of(importer, field);
        const Column *column = ossie_column(model, dataset, words.name);
        const char *sql = column == NULL ? ossie_field_sql(model, dataset, field) : NULL;
        if (column != NULL)
            importer_describe_column(importer, column, words);
        else if (sql == NULL || importer_add_term(importer, words, sql) == NULL)
            importer_leave_out(importer, "field",
                               arena_printf(importer->arena, "%s.%s", dataset->name, words.name));
        if (json_get_bool(json_get(field, "dimension"), "is_time")) {
            time = column;
            times++;
        }
    }
    if (times == 1 && time != NULL && (time->type == TYPE_DATE || time->type == TYPE_TIMESTAMP))
        importer_set_time(importer, time);
}

/* Empty, with a fault, unless all are found. */
static List
key_columns(const OssieModel *model, json_object *relationship, const char *side)
{
    Importer *importer = model->importer;
    const OssieDataset *dataset = ossie_dataset(model, json_get_string(relationship, side));
    json_object *names = json_get(relationship, arena_printf(importer->arena, "%s_columns", side));
    if (dataset != NULL && json_length(names) == 0)
        importer_fail(importer, "it has no %s_columns", side);
    List columns = { 0 };
    FOR_EACH_JSON (name, names) {
        const Column *column =
            dataset != NULL ? ossie_column(model, dataset, json_object_get_string(name)) : NULL;
        if (column == NULL)
            return (List){ 0 };
        columns = list_append(importer->arena, columns, column);
    }
    return columns;
}

static gboolean
take_relationship(const OssieModel *model, json_object *relationship)
{
    List from = key_columns(model, relationship, "from");
    List to = from.len > 0 ? key_columns(model, relationship, "to") : from;
    if (to.len > 0 && to.len != from.len) {
        importer_fail(model->importer, "its two sides have different numbers of columns");
        return FALSE;
    }
    return to.len > 0 && importer_add_key(model->importer, from, to);
}

static void
take_metrics(const OssieModel *model, const OssieDataset *dataset)
{
    Importer *importer = model->importer;
    FOR_EACH_JSON (metric, json_get(dataset != NULL ? dataset->json : model->json, "metrics")) {
        const char *sql = ossie_metric_sql(model, dataset, metric);
        if (sql == NULL || importer_add_term(importer, words_of(importer, metric), sql) == NULL)
            importer_leave_out(importer, "metric", json_get_string(metric, "name"));
    }
}

static void
take_model(Importer *importer, json_object *json)
{
    OssieModel model = { importer, json };
    importer_describe_source(importer, words_of(importer, json).description);
    FOR_EACH_JSON (entry, json_get(json, "datasets")) {
        OssieDataset dataset = { entry, json_get_string(entry, "name"),
                                 importer_find_table(importer, json_get_string(entry, "source")) };
        FOR_EACH (const OssieDataset, other, &model.datasets) {
            if (dataset.table != NULL && other->table == dataset.table)
                dataset.table =
                    importer_fail(importer, "it gives a second role to the table of \"%s\"", other->name);
        }
        if (dataset.table == NULL)
            importer_leave_out(importer, "dataset", dataset.name);
        model.datasets = list_append(importer->arena, model.datasets, arena_copy(importer->arena, &dataset));
    }
    FOR_EACH_JSON (relationship, json_get(json, "relationships")) {
        if (!take_relationship(&model, relationship))
            importer_leave_out(importer, "relationship", json_get_string(relationship, "name"));
    }
    take_metrics(&model, NULL);
    FOR_EACH (const OssieDataset, dataset, &model.datasets) {
        take_metrics(&model, dataset);
        if (dataset->table == NULL)
            continue;
        importer_describe_table(importer, dataset->table, words_of(importer, dataset->json));
        take_fields(&model, dataset);
    }
}

/* A file holds a list of models, or just one. */
gboolean
ossie_read(Importer *importer, json_object *document, GError **error)
{
    json_object *given = json_get(document, "semantic_model");
    g_autoptr(json_object) models =
        json_object_is_type(given, json_type_array) ? json_object_get(given) : json_object_new_array();
    if (models != given)
        json_object_array_add(models, json_object_get(given != NULL ? given : document));
    FOR_EACH_JSON (model, models) {
        if (!check_model(model, error))
            return FALSE;
    }
    importer->harvest->origin = "ossie";
    FOR_EACH_JSON (model, models)
        take_model(importer, model);
    return TRUE;
}

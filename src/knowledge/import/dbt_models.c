/* Semantic models: their dimensions name columns or become terms, and their entities become keys. */
#include "base/array.h"
#include "base/regex.h"
#include "english/names.h"
#include "english/words.h"
#include "knowledge/import/dbt.h"

const char *
dbt_expr(json_object *element)
{
    const char *expr = json_get_string(element, "expr");
    return expr != NULL ? expr : json_get_string(element, "name");
}

const Column *
dbt_time_column(Importer *importer, const DbtModel *model, const char *dimension)
{
    static Regex day_of = REGEX("^\\s*(?|cast\\s*\\((.+)\\s+as\\s+date\\s*\\)|(.+)::date|(?:date\\s*\\(|date_"
                                "trunc\\s*\\(\\s*'day'\\s*,)(.+)\\))\\s*$");
    json_object *found = importer_find_named(json_get(model->json, "dimensions"), dimension);
    if (found == NULL)
        return importer_fail(importer, "the semantic model \"%s\" has no time dimension \"%s\"", model->name,
                             dimension != NULL ? dimension : "");
    g_autofree char *inner = regex_capture(&day_of, dbt_expr(found));
    const Column *column =
        importer_plain_column(importer, model->table, inner != NULL ? inner : dbt_expr(found));
    return column != NULL ? column
                          : importer_fail(importer, "its time dimension \"%s\" is no column of %s", dimension,
                                          model->table->display);
}

static gboolean
names_one_row(json_object *entity)
{
    const char *type = json_get_string(entity, "type");
    return type != NULL && words_have("primary|unique", type);
}

List
dbt_owners(const DbtProject *project, const char *entity)
{
    List owners = { 0 };
    FOR_EACH (const DbtModel, model, &project->models) {
        if (model->table != NULL &&
            names_one_row(importer_find_named(json_get(model->json, "entities"), entity)))
            owners = list_append(project->importer->arena, owners, model);
    }
    return owners;
}

static gboolean
take_dimension(Importer *importer, const DbtModel *model, json_object *dimension)
{
    ImportedWords words = dbt_words(dimension);
    const Column *column = g_strcmp0(json_get_string(dimension, "type"), "time") == 0
                               ? dbt_time_column(importer, model, words.name)
                               : importer_plain_column(importer, model->table, dbt_expr(dimension));
    if (column != NULL) {
        importer_describe_column(importer, column, words);
        return TRUE;
    }
    const char *sql = importer_row_expression(importer, model->table, dbt_expr(dimension));
    return sql != NULL && importer_add_term(importer, words, sql) != NULL;
}

static const Column *
entity_column(Importer *importer, const DbtModel *model, const char *name)
{
    json_object *entity = importer_find_named(json_get(model->json, "entities"), name);
    const Column *column = importer_plain_column(importer, model->table, dbt_expr(entity));
    return column != NULL ? column
                          : importer_fail(importer, "\"%s\" is no column of %s", dbt_expr(entity),
                                          model->table->display);
}

/* Of several tables with one row for the entity, the one that is named after it; or else the first. */
static const DbtModel *
chief_owner(List owners, const char *entity)
{
    g_autofree char *noun = name_without_id(entity);
    FOR_EACH (const DbtModel, model, &owners) {
        g_autofree char *singular = name_in_singular(model->name);
        if (name_ends_in(singular, noun) || g_str_equal(singular, noun))
            return model;
    }
    return list_at(owners, 0);
}

static gboolean
take_entity(const DbtProject *project, const DbtModel *model, json_object *entity)
{
    Importer *importer = project->importer;
    const char *name = json_get_string(entity, "name");
    if (g_strcmp0(json_get_string(entity, "type"), "natural") == 0) {
        importer_fail(importer, "a natural entity joins by dates of validity");
        return FALSE;
    }
    const DbtModel *owner = chief_owner(dbt_owners(project, name), name);
    const Column *from = entity_column(importer, model, name);
    if (from != NULL && names_one_row(entity))
        g_hash_table_add(project->unique, (gpointer)from);
    const Column *to = from != NULL && owner != NULL ? entity_column(importer, owner, name) : NULL;
    if (owner == NULL || owner == model || (to != NULL && to == from))
        return TRUE;
    return to != NULL && importer_add_key(importer, list_append(importer->arena, (List){ 0 }, from),
                                          list_append(importer->arena, (List){ 0 }, to));
}

static void
take_model(const DbtProject *project, const DbtModel *model, GHashTable *timed)
{
    Importer *importer = project->importer;
    importer_describe_table(importer, model->table, dbt_words(model->json));
    const char *usual = json_get_string(json_get(model->json, "defaults"), "agg_time_dimension");
    const Column *time = usual != NULL ? dbt_time_column(importer, model, usual) : NULL;
    if (time != NULL && g_hash_table_add(timed, (gpointer)model->table))
        importer_set_time(importer, time);
    FOR_EACH_JSON (dimension, json_get(model->json, "dimensions")) {
        if (!take_dimension(importer, model, dimension))
            importer_leave_out(
                importer, "dimension",
                arena_printf(importer->arena, "%s.%s", model->name, json_get_string(dimension, "name")));
    }
    FOR_EACH_JSON (entity, json_get(model->json, "entities")) {
        if (!take_entity(project, model, entity))
            importer_leave_out(
                importer, "entity",
                arena_printf(importer->arena, "%s.%s", model->name, json_get_string(entity, "name")));
    }
}

void
dbt_read_models(DbtProject *project, json_object *models)
{
    Importer *importer = project->importer;
    FOR_EACH_JSON (entry, models) {
        DbtModel model = { entry, json_get_string(entry, "name"),
                           dbt_table(importer, json_get(entry, "node_relation")) };
        if (model.table == NULL)
            importer_leave_out(importer, "semantic model", model.name);
        project->models = list_append(importer->arena, project->models, arena_copy(importer->arena, &model));
    }
    g_autoptr(GHashTable) timed = g_hash_table_new(NULL, NULL);
    FOR_EACH (const DbtModel, model, &project->models) {
        if (model->table != NULL)
            take_model(project, model, timed);
    }
}

#include "knowledge/import/import.h"

#include "base/error.h"
#include "base/regex.h"
#include "knowledge/import/importer.h"
#include "knowledge/import/yaml.h"

#define MAX_DEPTH 100

Harvest *
harvest_new(void)
{
    Harvest *harvest = g_new(Harvest, 1);
    *harvest = (Harvest){ records_new(), g_ptr_array_new_with_free_func(g_free),
                          g_ptr_array_new_with_free_func(g_free) };
    return harvest;
}

void
harvest_free(Harvest *harvest)
{
    g_ptr_array_unref(harvest->records);
    g_ptr_array_unref(harvest->left_out);
    g_ptr_array_unref(harvest->notes);
    g_free(harvest);
}

void
harvest_leave_out(Harvest *harvest, const char *what, const char *name, const char *cause)
{
    g_autofree char *line = g_strdup_printf("the %s \"%s\": %s", what, name, cause);
    g_ptr_array_add(harvest->left_out, g_utf8_make_valid(line, -1));
}

static gboolean
is_json(const char *text)
{
    return text[strspn(text, " \t\r\n")] == '{';
}

gboolean
import_is_model(const char *text)
{
    static Regex opening = REGEX("(?m)^(?-i:semantic_models?|datasets|models):(?:\\s*$|\\s+[\\[#&])");
    /* A model that is fenced, indented or under a comment must fail as one, and not be saved as prose. */
    static Regex own_key =
        REGEX("(?m)^[ \\t]*semantic_model:|\"(?:semantic_models?|dbt_schema_version)\"\\s*:");
    return is_json(text) || regex_matches(&opening, text) || regex_matches(&own_key, text);
}

static gboolean
read_document(Importer *importer, json_object *document, GError **error)
{
    if (json_get(document, "semantic_model") != NULL || json_get(document, "datasets") != NULL)
        return ossie_read(importer, document, error);
    if (json_object_is_type(json_get(document, "nodes"), json_type_object) ||
        json_get(document, "project_configuration") != NULL)
        return dbt_read(importer, document, error);
    if (json_get(document, "semantic_models") != NULL || json_get(document, "models") != NULL)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "this looks like a file of a dbt project: run \"dbt parse\", and import "
                         "target/manifest.json");
    return fail_with(error, ERROR_BAD_REQUEST,
                     "this is neither Apache Ossie, which has \"semantic_model\", nor dbt's manifest.json or "
                     "semantic_manifest.json");
}

Harvest *
import_model(const ImportTarget *target, const char *text, GError **error)
{
    g_autoptr(json_object) document = is_json(text) ? json_parse(text, strlen(text), MAX_DEPTH, error)
                                                    : yaml_to_json(text, MAX_DEPTH, error);
    if (document == NULL)
        return NULL;
    g_autoptr(Harvest) harvest = harvest_new();
    g_auto(Importer) importer = importer_begin(target, harvest);
    return read_document(&importer, document, error) ? g_steal_pointer(&harvest) : NULL;
}

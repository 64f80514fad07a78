/* Apache Ossie and dbt's files, from their text to records. */
#include "base/array.h"
#include "club.h"
#include "knowledge/import/import.h"
#include "sql/tree/fragment.h"
#include "target.h"

static const char *const seeds[] = {
    "semantic_model:\n- name: club\n  ai_context: Rowing\n  datasets:\n  - name: outings\n    source: "
    "main.trips\n"
    "    fields:\n    - &fee {name: cost, expression: {dialects: [{dialect: ANSI_SQL, expression: fee * "
    "2}]}}\n"
    "    - {<<: *fee, name: twice, dimension: {is_time: true}}\n"
    "    metrics: [{name: n, expression: COUNT(*)}]\n  - {name: people, source: members}\n"
    "  relationships: [{name: r, from: outings, to: people, from_columns: [id], to_columns: [id]}]\n"
    "  metrics:\n  - {name: income, expression: SUM(outings.cost) / outings.n, ai_context: {synonyms: [a]}}\n"
    "  - {name: run, expression: SUM(fee) OVER (ORDER BY outings.id)}\n  - {name: loop, expression: loop + "
    "1}\n",
    "{\"project_configuration\": {}, \"semantic_models\": [{\"name\": \"t\", \"node_relation\": {\"alias\": "
    "\"trips\"}, \"defaults\": {\"agg_time_dimension\": \"d\"}, \"entities\": [{\"name\": \"trip\", "
    "\"type\": "
    "\"primary\", \"expr\": \"id\"}], \"dimensions\": [{\"name\": \"d\", \"type\": \"time\", \"expr\": "
    "\"id\"}], "
    "\"measures\": [{\"name\": \"fee\", \"agg\": \"sum\"}]}], \"metrics\": [{\"name\": \"a\", \"type\": "
    "\"simple\", "
    "\"type_params\": {\"measure\": {\"name\": \"fee\", \"fill_nulls_with\": 0}}, \"filter\": "
    "{\"where_filters\": "
    "[{\"where_sql_template\": \"{{ Dimension('trip__d') }} > {{ Entity('trip') }}\"}]}}, {\"name\": \"b\", "
    "\"type\": "
    "\"derived\", \"type_params\": {\"expr\": \"x - 1\", \"metrics\": [{\"name\": \"c\", \"alias\": \"x\", "
    "\"offset_window\": {\"count\": 1, \"granularity\": \"month\"}}]}}, {\"name\": \"c\", \"type\": "
    "\"cumulative\", "
    "\"type_params\": {\"measure\": {\"name\": \"fee\"}, \"grain_to_date\": \"year\"}}, {\"name\": \"e\", "
    "\"type\": "
    "\"ratio\", \"type_params\": {\"numerator\": {\"name\": \"a\"}, \"denominator\": {\"name\": \"c\"}}}]}",
    "{\"nodes\": {\"m\": {\"name\": \"trips\", \"unique_id\": \"m\", \"resource_type\": \"model\", "
    "\"description\": "
    "\"x\", \"columns\": {\"fee\": {\"name\": \"fee\", \"meta\": {\"synonyms\": [\"y\"]}}}}, \"t\": "
    "{\"attached_node\": "
    "\"m\", \"column_name\": \"fee\", \"depends_on\": {\"nodes\": [\"m\"]}, \"test_metadata\": {\"name\": "
    "\"relationships\", \"kwargs\": {\"field\": \"id\"}}}}}",
    "a: &a [x, x]\nb: &b [*a, *a]\ndatasets: *b\n---\n",
    "",
    NULL,
};

static void
check(const char *text, G_GNUC_UNUSED gsize length)
{
    const Schema *schema = club()->registry->schema;
    g_autoptr(GError) error = NULL;
    g_autoptr(Harvest) harvest = import_model(&(ImportTarget){ schema }, text, &error);
    require_explained(harvest != NULL, error);
    if (harvest == NULL)
        return;
    FOR_EACH (const char, line, harvest->left_out)
        require_utf8(line);
    FOR_EACH (const Record, record, harvest->records) {
        const char *sql = record_text(record, "sql");
        g_autoptr(SqlTree) tree = sql != NULL ? fragment_parse(schema, sql) : NULL;
        require(tree == NULL || tree->selects->len == 1, "%s reads only its own tables", sql);
    }
}

const Target target_models = { "models", seeds, .check = check, .open = club_open, .close = club_close };

/* What the readers of dbt's files share. MetricFlow, which computes dbt's metrics, says what they mean. */
#pragma once

#include "knowledge/import/importer.h"

/* A semantic model: a table with entities, dimensions and measures. */
typedef struct {
    json_object *json;
    const char *name;
    const Table *table; /* NULL if the source lacks it */
} DbtModel;

typedef struct {
    Importer *importer;
    List models;          /* DbtModel */
    json_object *metrics; /* an array */
    GHashTable *unique;   /* the Columns that dbt says are unique */
} DbtProject;

/* dbt.c: its name, label and description, and the `synonyms` of its `meta`. */
ImportedWords dbt_words(json_object *thing);

/* The table of a node, a source or a `node_relation`; or NULL with a fault. */
const Table *dbt_table(Importer *importer, json_object *relation);

/* dbt_models.c: fills in the project's models, and takes their words, dimensions and entities. */
void dbt_read_models(DbtProject *project, json_object *models);

/* The SQL of an entity, a dimension or a measure, as it is written. */
const char *dbt_expr(json_object *element);

/* The column of a time dimension; or NULL with a fault. */
const Column *dbt_time_column(Importer *importer, const DbtModel *model, const char *dimension);

/* The models in which an entity names one row, as DbtModel. */
List dbt_owners(const DbtProject *project, const char *entity);

/* dbt_filters.c: one measure, while the filters on it are written. */
typedef struct {
    const DbtProject *project;
    const DbtModel *model;
    const Column *time;  /* its metric_time */
    gboolean looks_back; /* it is cumulative or offset */
} DbtRows;

/* The condition that a template such as "{{ Dimension('order__state') }} = 'done'" stands for. */
const char *dbt_filter(const DbtRows *rows, const char *template);

/* dbt_metrics.c */
void dbt_read_metrics(const DbtProject *project);

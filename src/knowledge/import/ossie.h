/* What the readers of an Apache Ossie model share. */
#pragma once

#include "knowledge/import/importer.h"

typedef struct {
    json_object *json;
    const char *name;
    const Table *table; /* NULL if the source lacks it */
} OssieDataset;

typedef struct {
    Importer *importer;
    json_object *json;
    List datasets; /* OssieDataset */
} OssieModel;

/* ossie_expressions.c. Each returns NULL with a fault. A dataset whose table the source has. */
const OssieDataset *ossie_dataset(const OssieModel *model, const char *name);

/* The column that a field of the dataset is no more than, or else its table's own of that name. */
const Column *ossie_column(const OssieModel *model, const OssieDataset *dataset, const char *name);

const char *ossie_field_sql(const OssieModel *model, const OssieDataset *dataset, json_object *field);

/* `dataset` is the one that holds the metric, or NULL. */
const char *ossie_metric_sql(const OssieModel *model, const OssieDataset *dataset, json_object *metric);

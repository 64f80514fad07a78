/*
 * A database's tables, as one user may see them. A driver fills in what the engine knows, and the catalog
 * adds the rest; after that it never changes. What is hidden is absent, so no reader can leak it.
 * Strings and arrays belong to their struct. Text that nobody wrote is NULL; arrays are never NULL.
 */
#pragma once

#include <glib.h>

#include "sql/dialect.h"

typedef enum {
    TYPE_TEXT,
    TYPE_INTEGER,
    TYPE_DECIMAL,
    TYPE_FLOAT,
    TYPE_BOOLEAN,
    TYPE_DATE,
    TYPE_TIME,
    TYPE_TIMESTAMP,
    TYPE_JSON,
    TYPE_BYTES,
    TYPE_OTHER,
} ValueType;

typedef enum {
    ROLE_LABEL = 1 << 0,     /* names a row to people */
    ROLE_TIMESTAMP = 1 << 1, /* the time that "recent" and "last month" go by */
    ROLE_SEARCHABLE = 1 << 2,
    ROLE_VECTOR = 1 << 3,
} ColumnRole;

/* The name of the ColumnRole `1 << i` at each index i, and then NULL. */
extern const char *const role_names[];

typedef enum { TABLE_PLAIN, TABLE_VIEW, TABLE_MATERIALIZED_VIEW, TABLE_PARTITIONED, TABLE_FOREIGN } TableKind;

/* Whose rows a table may show beside its own. */
typedef enum {
    OVERLAP_NONE,
    OVERLAP_KIN, /* its parents' or children's, by PostgreSQL's inheritance */
    OVERLAP_ANY, /* a view, or a foreign, virtual or merged table */
} Overlap;

/*
 * A key is stated by app-schema.md, and taught by a record. Nothing that guards data may go by a taught one.
 */
typedef enum { KEY_DECLARED, KEY_STATED, KEY_INFERRED, KEY_TAUGHT } KeyOrigin;

typedef struct Table Table;

typedef struct {
    Table *table;
    char *name;
    char *type_name; /* the engine's own, such as "varchar(20)" */
    char *base_type; /* "varchar": in lower case, without sizes, and behind any domain */
    ValueType type;
    gboolean nullable;
    gboolean unique;    /* by itself: the whole primary key, or a unique index */
    gboolean generated; /* from other columns of its row */
    guint collation;    /* PostgreSQL's number for it; 0 for the default, which gives way to any other */
    char *description;
    char *format;          /* as it is stated: see base/format.h */
    GPtrArray *synonyms;   /* char * */
    guint taught_synonyms; /* how many of them, at the end, are from records */
    guint roles;           /* ColumnRole */
    GPtrArray *examples;   /* char *: stored values, the commonest first; only if it is categorical */
} Column;

struct Table {
    char *schema;  /* "public", "main", MySQL's database; or "catalog.schema", where the catalog has no dot */
    char *name;    /* within its schema */
    char *display; /* unquoted; "schema.name" only where the name alone would not reach it */
    gboolean needs_schema;
    TableKind kind;
    Overlap overlap;
    gint64 row_estimate; /* -1 if unknown */
    char *description;
    GPtrArray *synonyms; /* char * */
    guint taught_synonyms;
    GPtrArray *columns;     /* Column, in the engine's order */
    GPtrArray *primary_key; /* Column, borrowed */
    GPtrArray *keys;        /* ForeignKey from this table or to it, borrowed */
    GPtrArray *paths;       /* JoinPath: the preferred ways from this table to others */
    /* Some columns are left out, or `row_filter` is set: the guard reads it through a subquery. */
    gboolean restricted;
    char *row_filter;               /* a trusted SQL condition, which may read any table and hold :user */
    gboolean may_have_row_security; /* it is read under a role's own login */
    gboolean shows_credentials;     /* the settings show a column of it on purpose, so no value is masked */
};

typedef struct {
    Table *from; /* the table that holds the key */
    Table *to;
    GPtrArray *from_columns; /* Column, borrowed */
    GPtrArray *to_columns;
    KeyOrigin origin;
} ForeignKey;

/* The way to join two tables, where there are several. */
typedef struct {
    const Table *to;
    GPtrArray *keys; /* ForeignKey, borrowed, in order; each may be crossed in either direction */
} JoinPath;

/* Says that a view, or a column such as a generated one, is made from something else. */
typedef struct {
    Table *table;
    Column *column;            /* NULL for the table as a whole */
    Table *base_table;         /* NULL if that cannot be told: it may be any */
    Column *base_column;       /* NULL for the base table's rows, whatever their columns */
    gboolean takes_whole_rows; /* as one value, so every column is in it */
    gboolean is_repeated;      /* the definition uses the base column in more than one place */
} Dependency;

typedef struct {
    const Dialect *dialect;
    GPtrArray *tables;       /* Table */
    GPtrArray *keys;         /* ForeignKey */
    GPtrArray *dependencies; /* Dependency; only in the schema that a driver made */
    /* The dialect's, unless the driver finds a server's setting such as lower_case_table_names. */
    gboolean table_names_ignore_case;
    /* PostgreSQL: the functions that `value.name` could call with no parentheses. A set of char *. */
    GHashTable *field_functions;
    /* PostgreSQL: each "schema.name" that is an extension's function, operator or type, and nobody else's. */
    GHashTable *extension_routines;
    GHashTable *tables_by_name; /* private */
} Schema;

/* "integer", "decimal" and so on, as answers name them. */
const char *value_type_name(ValueType type);
gboolean value_type_is_number(ValueType type);

Schema *schema_new(const Dialect *dialect);
void schema_free(Schema *schema);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schema, schema_free)

/* `needs_schema` says that the bare name does not reach this table. */
Table *schema_add_table(Schema *schema, const char *schema_name, const char *name, gboolean needs_schema);
Column *table_add_column(Table *table, const char *name, const char *type_name, ValueType type);

/* The caller then adds its columns. */
ForeignKey *schema_add_key(Schema *schema, Table *from, Table *to, KeyOrigin origin);

/* Takes `keys`. */
void table_add_path(Table *from, const Table *to, GPtrArray *keys);

/* Its preferred way to `to`, or NULL. */
const JoinPath *table_find_path(const Table *from, const Table *to);

void schema_add_dependency(Schema *schema, Dependency dependency);

/*
 * Lookups ignore ASCII case, but prefer the exact spelling. With no `schema_name`, a table that its bare
 * name reaches wins; failing that, the only table of that name in any schema. The same holds for a
 * `schema_name` that lacks its catalog.
 */
Table *schema_find_table(const Schema *schema, const char *schema_name, const char *name);
Column *table_find_column(const Table *table, const char *name);

/* The same for "name", "schema.name" or "catalog.schema.name", with no quotes. */
Table *schema_find_dotted(const Schema *schema, const char *text);

/* With no leeway in letter case: "Users" may be another table than "users". */
Table *schema_find_exact_table(const Schema *schema, const char *schema_name, const char *name);

/* The first column with `role`, or NULL. */
const Column *table_column_with_role(const Table *table, ColumnRole role);

/* Whether the source's own login may see rows of it that this user may not. */
gboolean table_hides_rows(const Table *table);

/* Whether it is part of a primary or a foreign key. */
gboolean column_is_key(const Column *column);

gboolean column_is_array(const Column *column);

/* Appends the table's name as a query must write it. */
void sql_append_table(GString *sql, const Dialect *dialect, const Table *table);

/* The same, always with its schema. */
void sql_append_table_in_full(GString *sql, const Dialect *dialect, const Table *table);

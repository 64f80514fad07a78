/*
 * One thing that Rowsay has been taught about a source. Forms, importers and miners all make Records, and
 * teach/teach.h checks and saves them.
 *
 *   kind            subject                      fields
 *   source          ""                           title, description
 *   table           "orders"                     description, synonyms[]
 *   column          "orders.total"               description, synonyms[], format, and the flags label,
 *                                                timestamp, searchable, vector, primary_key and required
 *   key             "orders.customer_id"         references: "customers.id"
 *                   "lines.order_id,part"        references: "parts.order_id,number"
 *   join path       "rental → store"             via[]: keys in order, each named as a key's subject is
 *   term            "revenue"                    description, synonyms[], sql, format, time: "orders.paid_at"
 *   default filter  "orders.status"              values[], as stored, and the flag only
 *   code            "orders.status"              meanings: { "1": ["open", "unpaid"], "2": ["paid"] }
 *   example         "How many orders are late?"  sql
 *
 * A default filter leaves out the rows with one of its values or, with `only`, all others. With no values it
 * is about the rows whose flag is set, or that have a value at all.
 *
 * A term is a measure, a named filter or a named value, according to its SQL. A format is a short text such
 * as "currency EUR". A field that says nothing is left out. No field hides or shows anything.
 */
#pragma once

#include "base/json.h"

#define RECORD_MAX_SUBJECT 300 /* characters */
#define RECORD_MAX_TEXT 20000  /* characters in one field */
#define RECORD_MAX_ITEMS 500   /* in one list, and codes of one column */

/* Between the two tables in a join path's subject. */
#define PATH_ARROW " → "

typedef enum {
    RECORD_SOURCE,
    RECORD_TABLE,
    RECORD_COLUMN,
    RECORD_KEY,
    RECORD_JOIN_PATH,
    RECORD_TERM,
    RECORD_DEFAULT_FILTER,
    RECORD_CODE,
    RECORD_EXAMPLE,
    RECORD_KINDS,
} RecordKind;

typedef enum {
    RECORD_ACTIVE,
    RECORD_DELETED,
    RECORD_SUGGESTED,
    RECORD_ACCEPTED,
    RECORD_DISMISSED
} RecordState;

/* Each is indexed by its enum, and ends with NULL. A kind's name is such as "join_path". */
extern const char *const record_kind_names[];
extern const char *const record_state_names[];

/* It owns all its members. */
typedef struct {
    RecordKind kind;
    char *subject; /* with the kind, its identity in a source, in any letter case */
    json_object *fields;
    char *origin;   /* "typed", "markdown", "ossie", "dbt", "mined", "schema" or "fix" */
    char *place;    /* where it stands in its file, for errors; or NULL */
    char *evidence; /* for a suggestion, in words; or NULL */

    /* From the store. */
    char *id;
    gint64 version; /* from 1 */
    RecordState state;
    char *author; /* NULL where nobody signs in */
    gint64 changed_at;
    json_object *imported; /* what each origin last imported, so that people's edits can be told; or NULL */
} Record;

/* One with no fields yet. */
Record *record_new(RecordKind kind, const char *subject, const char *origin);
Record *record_copy(const Record *record);
void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

/* An empty array that owns Records. */
GPtrArray *records_new(void);

/* Each ignores a NULL or blank value, and one that a list already has. */
void record_set_text(Record *record, const char *field, const char *text);
void record_set_flag(Record *record, const char *field);
void record_add_item(Record *record, const char *field, const char *item);
void record_add_meaning(Record *record, const char *stored, const char *meaning);

/* NULL if it is left out. */
const char *record_text(const Record *record, const char *field);

/* A new array of the list's texts, which are borrowed. */
GPtrArray *record_items(const Record *record, const char *field);

/* The same for the stored values that a default filter or a column's codes speak of. */
GPtrArray *record_stored_values(const Record *record);

typedef enum {
    SHAPE_WORDS,    /* text in which line breaks and runs of spaces mean nothing */
    SHAPE_VERBATIM, /* SQL, or a name in the database */
    SHAPE_FLAG,
    SHAPE_NAMES,    /* a list of words, to which others can be added */
    SHAPE_LIST,     /* a list of verbatim texts, which stands as a whole */
    SHAPE_MEANINGS, /* stored values, each with a list of words */
} FieldShape;

typedef struct {
    const char *name;
    FieldShape shape;
    gboolean required;
} RecordField;

/* The fields that a kind may have, up to one with no name. */
const RecordField *record_fields(RecordKind kind);

/* "join path". */
const char *record_kind_in_words(RecordKind kind);

/* For messages: the term "revenue". The caller frees it. */
char *record_title(const Record *record);

/* Its kind and subject as one text, which is the same for two Records of the same thing. */
char *record_identity(const Record *record);

/*
 * Brings its subject and fields to their one written form. Fails with ERROR_BAD_REQUEST for a field that its
 * kind lacks or needs, that has the wrong type or is too long. It knows nothing of the database.
 */
gboolean record_tidy(Record *record, GError **error);

/* Lets what `other` says replace what `record` says, field by field. Synonyms and codes add up. */
void record_merge(Record *record, const Record *other);

#include "search/qdrant.h"

#include "base/json.h"
#include "base/text.h"
#include "search/vector_file.h"

/* That is 400 KB of a request. Qdrant takes 32 MB unless it is set otherwise. */
#define IDS_PER_REQUEST 10000
#define MAX_REPLY_BYTES (16 << 20)
#define LONGEST_REASON 200

void
qdrant_id_of(const char *text, char id[QDRANT_ID_SIZE])
{
    static const char digits[] = "0123456789abcdef";
    guchar digest[VECTOR_DIGEST_BYTES];
    vector_digest(text, digest);
    for (gsize i = 0; i < sizeof digest; i++) {
        if (i == 4 || i == 6 || i == 8 || i == 10)
            *id++ = '-';
        *id++ = digits[digest[i] >> 4];
        *id++ = digits[digest[i] & 15];
    }
    *id = '\0';
}

static void
set_refusal(int status, json_object *reply, GError **error)
{
    const char *given = json_get_string(json_get(reply, "status"), "error");
    g_autofree char *valid = g_utf8_make_valid(given != NULL ? given : "no reason was given", -1);
    g_autofree char *line = text_one_line(valid);
    g_autofree char *reason = text_shorten(line, LONGEST_REASON);
    /* A 404 with no reason is from some other server, or from a Qdrant that is too old for the route. */
    ErrorCode code = status == 404 && given != NULL ? ERROR_NOT_FOUND
                     : status == 409                ? ERROR_CONFLICT
                                                    : ERROR_STORE;
    if (status == 401 || status == 403)
        g_set_error(error, ROWSAY_ERROR, code, "Qdrant refused the key (%d): see qdrant_key_env", status);
    else
        g_set_error(error, ROWSAY_ERROR, code, "Qdrant answered %d: %s", status, reason);
}

/* The reply's `result`, for the caller to free. It takes `body`. */
static json_object *
send_request(const Qdrant *qdrant, const char *method, const char *path, json_object *body, GError **error)
{
    g_autoptr(json_object) sent = body;
    g_autofree char *url = g_strconcat(qdrant->url, path, NULL);
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(headers, g_strdup("Content-Type: application/json"));
    if (qdrant->key != NULL)
        g_ptr_array_add(headers, g_strconcat("api-key: ", qdrant->key, NULL));
    g_auto(HttpExchange) exchange = { .url = url,
                                      .method = method,
                                      .headers = headers,
                                      .body = json_text(sent),
                                      .max_bytes = MAX_REPLY_BYTES,
                                      .ends_at = deadline_within(qdrant->deadline, qdrant->timeout).at };
    g_autoptr(HttpBatch) batch = http_batch_open(qdrant->http, qdrant->deadline);
    http_batch_add(batch, &exchange, 0);
    http_batch_next(batch);
    if (exchange.outcome == HTTP_CANCELLED) {
        fail_cancelled(error);
        return NULL;
    }
    if (exchange.outcome != HTTP_ANSWERED)
        return fail_null(error, ERROR_STORE, "Qdrant cannot be reached: %s", exchange.problem);
    g_autoptr(json_object) reply =
        json_parse(exchange.response->str, exchange.response->len, JSON_OWN_DEPTH, NULL);
    if (exchange.status != 200) {
        set_refusal(exchange.status, reply, error);
        return NULL;
    }
    if (json_get(reply, "result") == NULL)
        return fail_null(error, ERROR_STORE, "the server at qdrant_url does not answer as Qdrant does");
    return json_object_get(json_get(reply, "result"));
}

static gboolean
send_change(const Qdrant *qdrant, const char *method, const char *path, json_object *body, GError **error)
{
    g_autoptr(json_object) result = send_request(qdrant, method, path, body, error);
    return result != NULL;
}

gboolean
qdrant_create(const Qdrant *qdrant, gsize dimensions, GError **error)
{
    json_object *body = json_object_new_object();
    json_object *vectors = json_add_object(body, "vectors");
    json_set_int(vectors, "size", (gint64)dimensions);
    json_set_string(vectors, "distance", "Cosine");
    /* Every search is exact and among given points, so a graph of neighbours would be built for nothing. */
    json_set_int(json_add_object(body, "hnsw_config"), "m", 0);
    g_autoptr(GError) failure = NULL;
    if (send_change(qdrant, "PUT", "", body, &failure) || error_is(failure, ERROR_CONFLICT))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

/* With NULL `ids`, a body for all points. */
static json_object *
new_body_among(json_object *ids)
{
    json_object *body = json_object_new_object();
    if (ids != NULL)
        json_set(json_push_object(json_add_array(json_add_object(body, "filter"), "must")), "has_id",
                 json_object_get(ids));
    return body;
}

static json_object *
asking_only_for_ids(json_object *body)
{
    json_set_bool(body, "with_payload", FALSE);
    json_set_bool(body, "with_vector", FALSE);
    return body;
}

static gboolean
count_among(const Qdrant *qdrant, json_object *ids, gint64 *count, GError **error)
{
    json_object *body = new_body_among(ids);
    json_set_bool(body, "exact", TRUE);
    g_autoptr(json_object) result = send_request(qdrant, "POST", "/points/count", body, error);
    *count = json_get_int(result, "count");
    return result != NULL;
}

gboolean
qdrant_count(const Qdrant *qdrant, gint64 *count, GError **error)
{
    return count_among(qdrant, NULL, count, error);
}

gboolean
qdrant_list(const Qdrant *qdrant, Dictionary *ids, GError **error)
{
    g_autoptr(json_object) offset = NULL;
    do {
        json_object *body = asking_only_for_ids(json_object_new_object());
        json_set_int(body, "limit", IDS_PER_REQUEST);
        json_set(body, "offset", g_steal_pointer(&offset));
        g_autoptr(json_object) page = send_request(qdrant, "POST", "/points/scroll", body, error);
        if (page == NULL)
            return FALSE;
        json_object *points = json_get(page, "points");
        guint32 before = ids->count;
        for (gsize i = 0; i < json_length(points); i++) {
            const char *id = json_get_string(json_at(points, i), "id");
            if (id != NULL)
                dictionary_add(ids, id, strlen(id));
        }
        /* A page with nothing new would come round for ever. */
        offset = ids->count > before ? json_object_get(json_get(page, "next_page_offset")) : NULL;
    } while (offset != NULL);
    return TRUE;
}

/* Nine digits give a float back exactly; json-c would write seventeen. */
static json_object *
new_vector(const float *vector, gsize dimensions)
{
    GString *text = g_string_new("[");
    for (gsize i = 0; i < dimensions; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(g_string_append(text, i > 0 ? "," : ""),
                        g_ascii_formatd(digits, sizeof digits, "%.9g", vector[i]));
    }
    return json_new_raw(g_string_free(g_string_append_c(text, ']'), FALSE));
}

gboolean
qdrant_put(const Qdrant *qdrant, const GPtrArray *texts, const float *vectors, gsize dimensions,
           GError **error)
{
    json_object *body = json_object_new_object();
    json_object *points = json_add_array(body, "points");
    for (guint i = 0; i < texts->len; i++) {
        char id[QDRANT_ID_SIZE];
        qdrant_id_of(texts->pdata[i], id);
        json_object *point = json_push_object(points);
        json_set_string(point, "id", id);
        json_set(point, "vector", new_vector(vectors + i * dimensions, dimensions));
    }
    return send_change(qdrant, "PUT", "/points?wait=true", body, error);
}

gboolean
qdrant_delete(const Qdrant *qdrant, const GPtrArray *ids, GError **error)
{
    for (guint first = 0; first < ids->len; first += IDS_PER_REQUEST) {
        json_object *body = json_object_new_object();
        json_object *points = json_add_array(body, "points");
        for (guint i = first; i < MIN(first + IDS_PER_REQUEST, ids->len); i++)
            json_push_string(points, ids->pdata[i]);
        if (!send_change(qdrant, "POST", "/points/delete?wait=true", body, error))
            return FALSE;
    }
    return TRUE;
}

/* As many of a search's texts as one request names. */
typedef struct {
    guint32 first;
    Dictionary numbers; /* each id's, counted from `first` */
    json_object *ids;
} SearchPart;

/* The number of the point's text; DICTIONARY_ABSENT for a point that was not asked about. */
static guint32
number_of(const SearchPart *part, json_object *point)
{
    const char *id = json_get_string(point, "id");
    guint32 number = id != NULL ? dictionary_find(&part->numbers, id, strlen(id)) : DICTIONARY_ABSENT;
    return number == DICTIONARY_ABSENT ? number : part->first + number;
}

/* As a rule all of them are there, which a count shows at less cost than a list. */
static gboolean
find_stored(const Qdrant *qdrant, const SearchPart *part, guint8 *has_vector, GError **error)
{
    gint64 count = 0;
    if (!count_among(qdrant, part->ids, &count, error))
        return FALSE;
    if (count == part->numbers.count) {
        memset(has_vector + part->first, TRUE, part->numbers.count);
        return TRUE;
    }
    json_object *body = asking_only_for_ids(json_object_new_object());
    json_set(body, "ids", json_object_get(part->ids));
    g_autoptr(json_object) points = send_request(qdrant, "POST", "/points", body, error);
    for (gsize i = 0; i < json_length(points); i++) {
        guint32 number = number_of(part, json_at(points, i));
        if (number != DICTIONARY_ABSENT)
            has_vector[number] = TRUE;
    }
    return points != NULL;
}

static gboolean
score_nearest(const Qdrant *qdrant, const SearchPart *part, const VectorSearch *search, GError **error)
{
    json_object *body = asking_only_for_ids(new_body_among(part->ids));
    json_set(body, "query", new_vector(search->vector, search->dimensions));
    json_set_int(body, "limit", search->most);
    json_set_bool(json_add_object(body, "params"), "exact", TRUE);
    g_autoptr(json_object) result = send_request(qdrant, "POST", "/points/query", body, error);
    json_object *points = json_get(result, "points");
    for (gsize i = 0; i < json_length(points); i++) {
        guint32 number = number_of(part, json_at(points, i));
        if (number != DICTIONARY_ABSENT)
            search->cosines[number] = (float)json_object_get_double(json_get(json_at(points, i), "score"));
    }
    return result != NULL;
}

gboolean
qdrant_search(const Qdrant *qdrant, const VectorSearch *search, GError **error)
{
    gboolean searched = TRUE;
    for (guint32 first = 0; searched && first < search->texts->count; first += IDS_PER_REQUEST) {
        SearchPart part = { first, .ids = json_object_new_array() };
        dictionary_init(&part.numbers);
        for (guint32 i = first; i < MIN(first + IDS_PER_REQUEST, search->texts->count); i++) {
            char id[QDRANT_ID_SIZE];
            qdrant_id_of(dictionary_text(search->texts, i), id);
            dictionary_add(&part.numbers, id, strlen(id));
            json_push_string(part.ids, id);
        }
        searched = find_stored(qdrant, &part, search->has_vector, error) &&
                   score_nearest(qdrant, &part, search, error);
        dictionary_clear(&part.numbers);
        json_object_put(part.ids);
    }
    return searched;
}

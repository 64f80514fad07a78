/* The settings file, read whole and then never changed. docs/settings.md describes each key. */
#pragma once

#include <glib.h>

#include "base/calendar.h"
#include "base/log.h"
#include "base/user.h"

typedef enum { AUTH_UNSET = -1, AUTH_NONE, AUTH_PROXY, AUTH_LOCAL } AuthMode;
typedef enum { SHARE_SCHEMA, SHARE_VALUES, SHARE_ROWS } Share;
typedef enum { PROVIDER_OPENAI, PROVIDER_AZURE, PROVIDER_ANTHROPIC, PROVIDER_OLLAMA } Provider;
typedef enum {
    EFFORT_UNSET = -1,
    EFFORT_NONE,
    EFFORT_MINIMAL,
    EFFORT_LOW,
    EFFORT_MEDIUM,
    EFFORT_HIGH,
    EFFORT_XHIGH,
    EFFORT_MAX
} Effort;
typedef enum { LEVEL_BASIC, LEVEL_ADVANCED, LEVEL_EXPERT, LEVEL_COUNT } Level;
typedef enum { PLANNER_VOTE, PLANNER_FIRST, PLANNER_OFF } PlannerMode;
typedef enum { GRADE_BRONZE, GRADE_SILVER, GRADE_GOLD } Grade;
typedef enum { HOOK_SUCCEEDED, HOOK_DEAD, HOOK_SCHEDULED_ANSWER, HOOK_BREAKER_OPENED } HookEvent;
typedef enum { CHANNEL_UNSET = -1, CHANNEL_SLACK, CHANNEL_TEAMS } ChannelKind;

/* The names of the choices above. Each array is indexed by its enum and ends with NULL. */
extern const char *const hook_event_names[], *const effort_names[], *const channel_kind_names[];
extern const char *const share_names[], *const provider_names[], *const level_names[], *const grade_names[];

/* Throughout: times are in seconds, paths are absolute, unset text is NULL and an unset list is empty. */

/* The first member of every section. */
typedef struct {
    char *name; /* "shop" in [source shop] */
    guint line;
} SectionHead;

typedef struct {
    SectionHead head;
    char *listen;
    char *socket_group;
    char *state;
    AuthMode auth; /* only serving needs it set */
    Members admins;
    Members curators;
    double session_ttl;
    guint sign_in_attempts; /* how many sign-ins may fail within the window */
    double sign_in_window;
    guint workers;
    guint threads; /* in each worker */
    guint cache_mb;
    double heartbeat;
    double drain;
    LogLevel log_level;
    char *store; /* a PostgreSQL URL, or NULL for SQLite; may hold a password: never show it */
    char *store_password_env;
    char *store_password_file;
    double keep_runs;
    double keep_details;
    guint details_mb;
    double objective; /* the target time for answering a question */
    double workflow_objective;
    char *time_zone;
    GTimeZone *zone;         /* that one, or else the machine's */
    guint fiscal_year_start; /* a month, from 1 */
    char *public_url;        /* where browsers reach Rowsay, with no closing slash */
} ServerSettings;

/* Today in the server's time zone, with its fiscal year. */
Clock server_clock(const ServerSettings *server);

typedef struct {
    char *table;     /* as it is written after "rows." */
    char *condition; /* SQL */
    guint line;
} RowRule;

/* One role of a source: [access SOURCE ROLE]. The name in `head` is both words. */
typedef struct {
    SectionHead head;
    const char *role; /* the ROLE of the heading */
    Members members;
    GStrv hide;
    GStrv views;
    GPtrArray *rows; /* RowRule */
    char *url;       /* the role's own login, or NULL; may hold a password: never show it */
    char *password_env;
    char *password_file;
} AccessSettings;

typedef struct {
    SectionHead head;
    char *url; /* may hold a password: never show it */
    char *password_env;
    char *password_file;
    char *schema_file;
    GStrv include;
    GStrv exclude;
    GStrv show;      /* credentials, and views over what is hidden, that are shown on purpose */
    GStrv functions; /* allowed beside the guard's own list */
    Share share;
    Share embedding_share; /* what the embedding model may see; `share` unless it is set */
    Share mcp_share;       /* what an assistant may see; likewise */
    guint max_rows;
    guint max_mb; /* the most that one result may hold */
    double timeout;
    double cache_ttl;
    guint connections;
    double refresh;        /* the time between checks for a changed schema */
    double reindex;        /* the time between builds of the value index */
    guint index_rows;      /* how many rows are sampled from one table */
    double index_timeout;  /* for sampling one table */
    double lookup_timeout; /* for looking up one question's values */
    gboolean embed;        /* its searchable texts go to the embedding model */
    char *qdrant_url;      /* where their vectors are kept, or NULL for the state folder */
    char *qdrant_collection;
    char *qdrant_key_env;
    char *qdrant_key_file;
    guint export_rows;
    guint export_mb; /* the most that the values of one export may hold */
    double export_timeout;
    GPtrArray *roles;     /* AccessSettings, in the file's order; NULL if the source is open to all */
    char *upload_version; /* of an uploaded file, which has no section: it changes with the rows */
    char *upload_file;    /* that file's name */
} SourceSettings;

typedef struct {
    SectionHead head; /* its name is Rowsay's name for the model */
    Provider provider;
    char *url;  /* NULL for the provider's usual one */
    char *name; /* the provider's name for the model */
    char *api_key_env;
    char *api_key_file;
    char *api_version;
    guint context_tokens; /* 0 if it is not set; see model/sizes.h */
    guint reply_tokens;   /* likewise */
    Effort reasoning_effort;
    int send_temperature; /* TRUE, FALSE, or -1 if it is not set */
    double timeout;
    guint retries;
    double price_in; /* the price of a million tokens */
    double price_out;
} ModelSettings;

typedef struct {
    SectionHead head;
    GStrv model_names;
    guint candidates;
    GPtrArray *models; /* ModelSettings; empty only if there is no chat model at all */
} LevelSettings;

typedef struct {
    SectionHead head;
    Level level;
    PlannerMode planner;
    guint max_tables; /* 0 if it is not set */
    Grade min_grade;
    double min_pass_rate;
    gboolean empty_is_failure;
    guint max_calls;
    double timeout;
    double sql_ttl;
    char *embedding_model_name;
    const ModelSettings *embedding_model; /* or NULL */
} PipelineSettings;

typedef struct {
    SectionHead head;
    guint attempts;
    double backoff; /* the pause before the second attempt; it then doubles */
    double lease;
    guint threads;
    double keep; /* how long a job is kept after it has ended */
} JobSettings;

typedef struct {
    SectionHead head;
    char *url; /* may hold a token: never show it */
    char *secret_env;
    char *secret_file;
    GStrv events; /* of hook_event_names; empty means all that carry no rows */
    double timeout;
} HookSettings;

typedef struct {
    SectionHead head;
    char *url; /* NULL if no mail is sent; it holds no login */
    char *user;
    char *password_env;
    char *password_file;
    char *from;
    char *user_domain; /* completes the name of a user who has no address */
    GStrv domains;     /* where mail may go to those who are not users */
    double timeout;
} MailSettings;

/* A Slack or Teams webhook that reports may be posted to. */
typedef struct {
    SectionHead head;
    ChannelKind kind;
    char *url; /* is itself the secret: never show it */
    char *url_env;
    char *url_file;
    Members members; /* who may post there; everyone if it is empty */
    double timeout;
} ChannelSettings;

typedef struct {
    SourceSettings source; /* what every upload's source starts from; its head is the section's */
    gboolean enabled;
    Members members; /* who may upload; everyone if it is empty */
    guint file_mb;
    guint unpacked_mb;
    guint user_mb;
    guint user_files;
    guint total_mb;
    double load_timeout;
} UploadSettings;

/* [limits] for everyone, or [limits NAME] for its members. A limit that is unset is 0. */
typedef struct {
    SectionHead head;
    Members members;
    guint questions_per_minute;
    guint tokens_per_day;
    guint jobs; /* how many may be queued or running at once */
} LimitSettings;

typedef struct {
    char *path;
    char *folder;  /* the one that holds the file; relative paths start here */
    char *version; /* a digest of the file and the program's version */
    ServerSettings server;
    PipelineSettings pipeline;
    JobSettings jobs;
    MailSettings mail;
    UploadSettings uploads;
    LimitSettings limits;
    LevelSettings levels[LEVEL_COUNT];
    GPtrArray *sources;    /* SourceSettings, in the file's order */
    GPtrArray *models;     /* ModelSettings, in the file's order */
    GPtrArray *hooks;      /* HookSettings */
    GPtrArray *channels;   /* ChannelSettings */
    GPtrArray *roles;      /* AccessSettings of all sources */
    GPtrArray *own_limits; /* LimitSettings that have a name, in the file's order */
} Settings;

/* Reads `path`; if that is NULL, $ROWSAY_CONFIG or else the installed default. Errors cite file and line. */
Settings *settings_load(const char *path, GError **error);

/* As settings_load(), for the text of a file at the absolute `path`. */
Settings *settings_parse(const char *text, const char *path, GError **error);

void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/*
 * Reads the secret that a pair of `…_env` and `…_file` settings names into `*secret`, which is NULL if
 * neither is set. Fails with ERROR_SETTINGS if the variable or the file is missing or empty.
 */
gboolean settings_read_secret(const char *variable, const char *file, char **secret, GError **error);

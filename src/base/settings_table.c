#include "base/settings_table.h"

#include "base/settings.h"

const char *const share_names[] = { "schema", "values", "rows", NULL };
const char *const provider_names[] = { "openai", "azure", "anthropic", "ollama", NULL };
const char *const effort_names[] = { "none", "minimal", "low", "medium", "high", "xhigh", "max", NULL };
const char *const level_names[] = { "basic", "advanced", "expert", NULL };
const char *const grade_names[] = { "bronze", "silver", "gold", NULL };
const char *const hook_event_names[] = { "workflow.succeeded", "workflow.dead", "schedule.answered",
                                         "breaker.opened", NULL };
const char *const channel_kind_names[] = { "slack", "teams", NULL };
static const char *const auth_names[] = { "none", "proxy", "local", NULL };
static const char *const planner_names[] = { "vote", "first", "off", NULL };
static const char *const log_level_names[] = { "error", "warning", "info", NULL };

#define DAY 86400
#define YEAR (365 * DAY)

#define SERVER(key, type) "server", #key, SETTING_##type, offsetof(ServerSettings, key)
#define SOURCE(key, type) "source", #key, SETTING_##type, offsetof(SourceSettings, key)
#define MODEL(key, type) "model", #key, SETTING_##type, offsetof(ModelSettings, key)
#define PIPELINE(key, type) "pipeline", #key, SETTING_##type, offsetof(PipelineSettings, key)
#define JOBS(key, type) "jobs", #key, SETTING_##type, offsetof(JobSettings, key)
#define ACCESS(key, type) "access", #key, SETTING_##type, offsetof(AccessSettings, key)
#define LIMITS(key, type) "limits", #key, SETTING_##type, offsetof(LimitSettings, key)
#define HOOK(key, type) "hook", #key, SETTING_##type, offsetof(HookSettings, key)
#define MAIL(key, type) "mail", #key, SETTING_##type, offsetof(MailSettings, key)
#define UPLOADS(key, type) "uploads", #key, SETTING_##type, offsetof(UploadSettings, key)
#define UPLOADED(key, type) "uploads", #key, SETTING_##type, offsetof(UploadSettings, source.key)
#define CHANNEL(key, type) "channel", #key, SETTING_##type, offsetof(ChannelSettings, key)

const Setting settings_table[] = {
    { SERVER(listen, TEXT) },
    { SERVER(socket_group, TEXT) },
    { SERVER(state, PATH), "/var/lib/rowsay" },
    { SERVER(auth, CHOICE), .choices = auth_names },
    { "server", "admins", SETTING_LIST, offsetof(ServerSettings, admins.users) },
    { "server", "admin_groups", SETTING_LIST, offsetof(ServerSettings, admins.groups) },
    { "server", "curators", SETTING_LIST, offsetof(ServerSettings, curators.users) },
    { "server", "curator_groups", SETTING_LIST, offsetof(ServerSettings, curators.groups) },
    { SERVER(session_ttl, NUMBER), "604800", 1, YEAR },
    { SERVER(sign_in_attempts, COUNT), "10", 1, 1000000 },
    { SERVER(sign_in_window, NUMBER), "900", 0.1, DAY },
    { SERVER(workers, COUNT), "4", 1, 256 },
    { SERVER(threads, COUNT), "512", 1, 4096 },
    { SERVER(cache_mb, COUNT), "64", 1, 16384 },
    { SERVER(heartbeat, NUMBER), "5", 0.01, DAY },
    { SERVER(drain, NUMBER), "60", 0, DAY },
    { SERVER(log_level, CHOICE), "info", .choices = log_level_names },
    { SERVER(store, TEXT) },
    { SERVER(store_password_env, TEXT) },
    { SERVER(store_password_file, PATH) },
    { SERVER(keep_runs, NUMBER), "7776000", 1, 20 * YEAR },
    { SERVER(keep_details, NUMBER), "604800", 0, 20 * YEAR },
    { SERVER(details_mb, COUNT), "256", 1, 1000000 },
    { SERVER(objective, NUMBER), "10", 0.001, DAY },
    { SERVER(workflow_objective, NUMBER), "300", 0.001, DAY },
    { SERVER(time_zone, TEXT) },
    { SERVER(fiscal_year_start, COUNT), "1", 1, 12 },
    { SERVER(public_url, TEXT) },

    { SOURCE(url, TEXT) },
    { SOURCE(password_env, TEXT) },
    { SOURCE(password_file, PATH) },
    { SOURCE(schema_file, PATH) },
    { SOURCE(include, LIST) },
    { SOURCE(exclude, LIST) },
    { SOURCE(show, LIST) },
    { SOURCE(functions, LIST) },
    { SOURCE(share, CHOICE), "values", .choices = share_names },
    { SOURCE(embedding_share, CHOICE), .choices = share_names },
    { SOURCE(mcp_share, CHOICE), .choices = share_names },
    { SOURCE(max_rows, COUNT), "1000", 1, 10000000 },
    { SOURCE(max_mb, COUNT), "16", 1, 1024 },
    { SOURCE(timeout, NUMBER), "30", 0.001, DAY },
    { SOURCE(cache_ttl, NUMBER), "60", 0, YEAR },
    { SOURCE(connections, COUNT), "16", 1, 1024 },
    { SOURCE(refresh, NUMBER), "60", 0.1, YEAR },
    { SOURCE(reindex, NUMBER), "86400", 1, YEAR },
    { SOURCE(index_rows, COUNT), "100000", 0, 10000000 },
    { SOURCE(index_timeout, NUMBER), "10", 0.001, DAY },
    { SOURCE(lookup_timeout, NUMBER), "3", 0, DAY },
    { SOURCE(embed, BOOLEAN), "false" },
    { SOURCE(qdrant_url, TEXT) },
    { SOURCE(qdrant_collection, TEXT) },
    { SOURCE(qdrant_key_env, TEXT) },
    { SOURCE(qdrant_key_file, PATH) },
    { SOURCE(export_rows, COUNT), "5000000", 1, 1000000000 },
    { SOURCE(export_mb, COUNT), "1024", 1, 1000000 },
    { SOURCE(export_timeout, NUMBER), "240", 0.001, DAY },

    { "access", "users", SETTING_LIST, offsetof(AccessSettings, members.users) },
    { "access", "groups", SETTING_LIST, offsetof(AccessSettings, members.groups) },
    { ACCESS(hide, LIST) },
    { ACCESS(views, LIST) },
    { "access", "rows.TABLE", SETTING_ROW_RULE, offsetof(AccessSettings, rows) },
    { ACCESS(url, TEXT) },
    { ACCESS(password_env, TEXT) },
    { ACCESS(password_file, PATH) },

    { "limits", "users", SETTING_LIST, offsetof(LimitSettings, members.users) },
    { "limits", "groups", SETTING_LIST, offsetof(LimitSettings, members.groups) },
    { LIMITS(questions_per_minute, COUNT), NULL, 1, 1000000000 },
    { LIMITS(tokens_per_day, COUNT), NULL, 1, 4000000000 },
    { LIMITS(jobs, COUNT), NULL, 1, 1000000000 },

    { MODEL(provider, CHOICE), "openai", .choices = provider_names },
    { MODEL(url, TEXT) },
    { MODEL(name, TEXT) },
    { MODEL(api_key_env, TEXT) },
    { MODEL(api_key_file, PATH) },
    { MODEL(api_version, TEXT) },
    { MODEL(context_tokens, COUNT), NULL, 512, 10000000 },
    { MODEL(reply_tokens, COUNT), NULL, 16, 1000000 },
    { MODEL(reasoning_effort, CHOICE), .choices = effort_names },
    { MODEL(send_temperature, BOOLEAN) },
    { MODEL(timeout, NUMBER), "120", 0.001, DAY },
    { MODEL(retries, COUNT), "2", 0, 10 },
    { MODEL(price_in, NUMBER), "0", 0, 1000000 },
    { MODEL(price_out, NUMBER), "0", 0, 1000000 },

    { "level", "models", SETTING_LIST, offsetof(LevelSettings, model_names) },
    { "level", "candidates", SETTING_COUNT, offsetof(LevelSettings, candidates), NULL, 1, 32 },

    { PIPELINE(level, CHOICE), "basic", .choices = level_names },
    { PIPELINE(planner, CHOICE), "vote", .choices = planner_names },
    { PIPELINE(max_tables, COUNT), NULL, 1, 10000 },
    { PIPELINE(min_grade, CHOICE), "silver", .choices = grade_names },
    { PIPELINE(min_pass_rate, NUMBER), "1", 0, 1 },
    { PIPELINE(empty_is_failure, BOOLEAN), "false" },
    { PIPELINE(max_calls, COUNT), "16", 1, 100 },
    { PIPELINE(timeout, NUMBER), "180", 0.001, DAY },
    { PIPELINE(sql_ttl, NUMBER), "604800", 0, YEAR },
    { "pipeline", "embedding_model", SETTING_TEXT, offsetof(PipelineSettings, embedding_model_name) },

    { JOBS(attempts, COUNT), "5", 1, 100 },
    { JOBS(backoff, NUMBER), "2", 0, 3600 },
    { JOBS(lease, NUMBER), "60", 0.5, DAY },
    { JOBS(threads, COUNT), "8", 1, 256 },
    { JOBS(keep, NUMBER), "604800", 1, 10 * YEAR },

    { HOOK(url, TEXT) },
    { HOOK(secret_env, TEXT) },
    { HOOK(secret_file, PATH) },
    { HOOK(events, LIST) },
    { HOOK(timeout, NUMBER), "10", 0.001, 3600 },

    { MAIL(url, TEXT) },
    { MAIL(user, TEXT) },
    { MAIL(password_env, TEXT) },
    { MAIL(password_file, PATH) },
    { MAIL(from, TEXT) },
    { MAIL(user_domain, TEXT) },
    { MAIL(domains, LIST) },
    { MAIL(timeout, NUMBER), "60", 0.001, 3600 },

    { CHANNEL(kind, CHOICE), .choices = channel_kind_names },
    { CHANNEL(url, TEXT) },
    { CHANNEL(url_env, TEXT) },
    { CHANNEL(url_file, PATH) },
    { "channel", "users", SETTING_LIST, offsetof(ChannelSettings, members.users) },
    { "channel", "groups", SETTING_LIST, offsetof(ChannelSettings, members.groups) },
    { CHANNEL(timeout, NUMBER), "10", 0.001, 3600 },

    { UPLOADS(enabled, BOOLEAN), "true" },
    { "uploads", "users", SETTING_LIST, offsetof(UploadSettings, members.users) },
    { "uploads", "groups", SETTING_LIST, offsetof(UploadSettings, members.groups) },
    { UPLOADS(file_mb, COUNT), "100", 1, 100000 },
    { UPLOADS(unpacked_mb, COUNT), "1024", 1, 1000000 },
    { UPLOADS(user_mb, COUNT), "500", 1, 1000000 },
    { UPLOADS(user_files, COUNT), "50", 1, 10000 },
    { UPLOADS(total_mb, COUNT), "10000", 1, 100000000 },
    { UPLOADS(load_timeout, NUMBER), "240", 0.001, DAY },
    { UPLOADED(share, CHOICE), "values", .choices = share_names },
    { UPLOADED(mcp_share, CHOICE), .choices = share_names },
    { UPLOADED(max_rows, COUNT), "1000", 1, 10000000 },
    { UPLOADED(timeout, NUMBER), "30", 0.001, DAY },

    { NULL },
};

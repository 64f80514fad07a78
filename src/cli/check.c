/*
 * The command `rowsay check`: tries the settings, the sources, the roles and the models, and reports on each.
 */
#include <stdio.h>

#include "base/array.h"
#include "catalog/access/inspect.h"
#include "catalog/lint.h"
#include "catalog/passages/passages.h"
#include "cli/cli.h"
#include "cli/terminal.h"
#include "jobs/hooks.h"
#include "jobs/reports/channels.h"
#include "model/offers.h"
#include "model/sizes.h"
#include "net/mail.h"
#include "store/accounts/accounts.h"
#include "store/health.h"
#include "teach/audit.h"

#define NEWEST_OFFERS 8
#define REPLY_PER_EASY_REASONING 4

typedef enum { FINDING_OK, FINDING_WARNING, FINDING_FAILURE } Finding;

typedef struct {
    Services *services;
    guint failures;
} Checkup;

G_GNUC_PRINTF(3, 4)
static void
report(Checkup *checkup, Finding finding, const char *format, ...)
{
    static const char *const marks[] = { "ok  ", "warn", "FAIL" };
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *safe = terminal_text(text);
    printf("%s  %s\n", marks[finding], safe);
    fflush(stdout);
    checkup->failures += finding == FINDING_FAILURE;
}

static void
check_users(Checkup *checkup)
{
    g_autoptr(json_object) users = accounts_list(checkup->services->store, NULL);
    if (users == NULL)
        return; /* the store's failure has been reported */
    for (gsize i = 0; i < json_length(users); i++)
        if (json_get_bool(json_at(users, i), "has_password"))
            return;
    report(checkup, FINDING_WARNING,
           "server: auth = local, but no user has a password to sign in with; run \"rowsay user add NAME\"");
}

static void
check_server(Checkup *checkup)
{
    const Settings *settings = checkup->services->settings;
    report(checkup, FINDING_OK, "settings: %s", settings->path);
    report(checkup, FINDING_OK, "state: %s", settings->server.state);
    g_autoptr(GError) error = NULL;
    if (store_verify(checkup->services->store, &error) && store_probe(checkup->services->store, &error))
        report(checkup, FINDING_OK, "store: %s", settings->server.store != NULL ? "PostgreSQL" : "SQLite");
    else
        report(checkup, FINDING_FAILURE, "store: %s", error->message);
    if (settings->server.auth == AUTH_UNSET)
        report(checkup, FINDING_WARNING, "server: serving needs \"auth\" under [server]");
    if (settings->server.auth == AUTH_LOCAL)
        check_users(checkup);
    if (settings->server.auth == AUTH_NONE && settings->roles->len > 0)
        report(checkup, FINDING_FAILURE, "server: [access] sections need auth = proxy or local");
}

static void
report_hidden(Checkup *checkup, const Registry *registry)
{
    FOR_EACH (const Hidden, hidden, registry->hidden) {
        g_autofree char *name = hidden_name(hidden);
        report(checkup, hidden->cause == HIDDEN_BY_UNFIT_RULE ? FINDING_FAILURE : FINDING_OK,
               "source %s: %s is hidden, because %s", registry->source->head.name, name, hidden->reason);
    }
}

/* A store or a source that cannot be read has been reported already. */
static void
check_records(Checkup *checkup, Source *source)
{
    g_autoptr(GPtrArray) broken = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    teach_audit(&(Teacher){ checkup->services, .source = source, .deadline = DEADLINE_NONE }, broken,
                warnings, NULL);
    FOR_EACH (const char, line, broken)
        report(checkup, FINDING_FAILURE, "source %s: a record is broken: %s", source_name(source), line);
    FOR_EACH (const char, line, warnings)
        report(checkup, FINDING_WARNING, "source %s: %s", source_name(source), line);
}

static void
check_knowledge(Checkup *checkup, Source *source)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) diagnostics = source_lint(source, DEADLINE_NONE, &error);
    if (diagnostics == NULL) {
        report(checkup, FINDING_FAILURE, "source %s: %s", source_name(source), error->message);
        return;
    }
    FOR_EACH (const char, diagnostic, diagnostics)
        report(checkup, FINDING_FAILURE, "source %s: %s", source_name(source), diagnostic);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    source_screen_all(source, DEADLINE_NONE, warnings);
    FOR_EACH (const char, warning, warnings)
        report(checkup, FINDING_WARNING, "source %s: %s", source_name(source), warning);
    g_autoptr(Registry) registry = source_registry(source, DEADLINE_NONE, &error);
    if (registry == NULL) {
        /* Where a rule has closed the source, the lines above say so, and more exactly. */
        if (diagnostics->len == 0)
            report(checkup, FINDING_FAILURE, "source %s: %s", source_name(source), error->message);
        return;
    }
    report_hidden(checkup, registry);
    check_records(checkup, source);
    if (registry->schema->tables->len == 0)
        report(checkup, FINDING_FAILURE, "source %s: no table is readable; look at the login's grants",
               source_name(source));
    else
        report(checkup, FINDING_OK, "source %s: tables %u, terms %u, examples %u", source_name(source),
               registry->schema->tables->len, registry->terms->len, registry->examples->len);
    if (registry->values == NULL)
        report(checkup, FINDING_WARNING,
               "source %s: not indexed yet; \"rowsay index\" or \"rowsay serve\" does that",
               source_name(source));
}

static void
check_role(Checkup *checkup, Source *source, guint index)
{
    const AccessSettings *access = source_settings(source)->roles->pdata[index];
    g_autoptr(GError) error = NULL;
    g_auto(RoleReport) found = { 0 };
    if (!role_inspect(source, index, DEADLINE_NONE, &found, &error)) {
        report(checkup, FINDING_FAILURE, "access %s: %s", access->head.name, error->message);
        return;
    }
    FOR_EACH (const char, fault, found.faults)
        report(checkup, FINDING_FAILURE, "access %s: %s", access->head.name, fault);
    if (found.summary != NULL)
        report(checkup, FINDING_OK, "access %s: %s", access->head.name, found.summary);
    FOR_EACH (const char, warning, found.warnings)
        report(checkup, FINDING_WARNING, "access %s: %s", access->head.name, warning);
}

static void
check_vectors(Checkup *checkup, const Source *source)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *state = passages_probe(source, checkup->services->models, &error);
    if (state != NULL || error != NULL)
        report(checkup, state != NULL ? FINDING_OK : FINDING_FAILURE, "source %s: %s", source_name(source),
               state != NULL ? state : error->message);
}

static void
check_source(Checkup *checkup, Source *source)
{
    g_autoptr(GError) error = NULL;
    DbFacts facts;
    if (!db_probe(source_pool(source), deadline_within(DEADLINE_NONE, source_settings(source)->timeout),
                  &facts, &error)) {
        report(checkup, FINDING_FAILURE, "source %s: %s", source_name(source), error->message);
        return;
    }
    report(checkup, FINDING_OK, "source %s: %s%s", source_name(source), facts.server,
           facts.encrypted ? ", over TLS" : "");
    if (facts.login_can_write)
        report(checkup, FINDING_WARNING,
               "source %s: this login can write; Rowsay will not, but one with only SELECT is safer",
               source_name(source));
    check_knowledge(checkup, source);
    check_vectors(checkup, source);
    const GPtrArray *roles = source_settings(source)->roles;
    for (guint i = 0; roles != NULL && i < roles->len; i++)
        check_role(checkup, source, i);
}

/* It is like a real question, so that a model that reasons does so here too. Returns whether it replied. */
static gboolean
try_chat_model(Checkup *checkup, const ModelSettings *model)
{
    static const char *const origins[] = {
        [SIZE_ASSUMED] = "assumed", [SIZE_TOLD] = "as its server says", [SIZE_SET] = "as set"
    };
    g_auto(ModelCall) call = {
        .model = model,
        .run_id = "check",
        .step = "check",
        .system = "Reply with only a SQL query. The table is orders(customer, placed_on, total).",
        .user = "Which customer spent the most in 2024?"
    };
    if (!model_call(checkup->services->models, &call, DEADLINE_NONE)) {
        report(checkup, FINDING_FAILURE, "model %s: %s", model->head.name, call.error->message);
        return FALSE;
    }
    ModelSizes sizes = model_sizes(checkup->services->models, model);
    report(checkup, FINDING_OK, "model %s: replied in %.0f ms; context %u tokens (%s), reply %u",
           model->head.name, call.ms, sizes.context, origins[sizes.origin],
           call.was_raised ? model_raised_limit(sizes, &call) : sizes.reply);
    if (!call.was_raised && call.tokens_reasoning > sizes.reply / REPLY_PER_EASY_REASONING)
        report(checkup, FINDING_WARNING,
               "model %s: it reasoned for %u tokens on an easy question, so a hard one may be cut; raise "
               "reply_tokens, or lower reasoning_effort",
               model->head.name, call.tokens_reasoning);
    return TRUE;
}

static void
check_offer(Checkup *checkup, const ModelSettings *model, const ModelOffer *offer)
{
    model_sizes_learn(checkup->services->models, model, offer->context, offer->most_reply);
    if (offer->retirement != NULL)
        report(checkup, FINDING_WARNING, "model %s: %s is to be retired%s%s; choose another name",
               model->head.name, offer->name, *offer->retirement != '\0' ? " on " : "", offer->retirement);
    if (offer->context > 0 && model->context_tokens > offer->context)
        report(checkup, FINDING_WARNING, "model %s: its server takes only %u tokens; remove context_tokens",
               model->head.name, offer->context);
}

static void
check_chat_model(Checkup *checkup, const ModelSettings *model)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) offers = offers_fetch(checkup->services->models, model,
                                               deadline_within(DEADLINE_NONE, OFFERS_SECONDS), &error);
    if (g_str_equal(model->name, UNCHOSEN_MODEL)) {
        g_autofree char *names = offers != NULL ? offers_list(offers, G_MAXUINT) : NULL;
        report(checkup, FINDING_FAILURE, "model %s: choose a name. %s %s", model->head.name,
               offers != NULL ? "Its server offers:" : "None can be listed:",
               offers != NULL ? names : error->message);
        return;
    }
    const ModelOffer *offer = offers != NULL ? offers_find(offers, model->name) : NULL;
    if (offer != NULL)
        check_offer(checkup, model, offer);
    gboolean replied = try_chat_model(checkup, model);
    if (offers == NULL || offers->len == 0)
        return;
    gboolean is_wrong = !replied && offer == NULL;
    g_autofree char *names = offers_list(offers, is_wrong ? G_MAXUINT : NEWEST_OFFERS);
    report(checkup, is_wrong ? FINDING_FAILURE : FINDING_OK, "model %s: its server offers%s: %s",
           model->head.name, is_wrong ? " only other names" : "", names);
}

static void
check_embedding_model(Checkup *checkup, const ModelSettings *model)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_ptr_array_add(texts, "A test.");
    g_autoptr(Embeddings) embeddings =
        model_embed(checkup->services->models, model, "check", texts, DEADLINE_NONE, &error);
    if (embeddings != NULL)
        report(checkup, FINDING_OK, "model %s: vectors of %zu dimensions", model->head.name,
               embeddings->dimensions);
    else
        report(checkup, FINDING_FAILURE, "model %s: %s", model->head.name, error->message);
}

static void
check_models(Checkup *checkup)
{
    const Settings *settings = checkup->services->settings;
    FOR_EACH (const ModelSettings, model, settings->models) {
        if (model == settings->pipeline.embedding_model)
            check_embedding_model(checkup, model);
        else
            check_chat_model(checkup, model);
    }
    if (settings->levels[LEVEL_BASIC].models->len > 0)
        return;
    if (settings->pipeline.planner == PLANNER_OFF)
        report(checkup, FINDING_FAILURE, "nothing can write SQL: add a [model], or drop \"planner = off\"");
    else
        report(checkup, FINDING_OK, "no model: the built-in planner answers");
}

/* It only reads the secrets. No test delivery is sent, since a receiver would take it for a real event. */
static void
check_hooks(Checkup *checkup)
{
    g_autoptr(GError) error = NULL;
    if (!hooks_check(checkup->services->settings, &error))
        report(checkup, FINDING_FAILURE, "%s", error->message);
}

/* It signs in to the mail server, and sends nothing. Of a channel it only reads the URL, as for a hook. */
static void
check_reports(Checkup *checkup)
{
    const Settings *settings = checkup->services->settings;
    const MailSettings *mail = &settings->mail;
    g_autoptr(GError) error = NULL;
    if (mail->url != NULL && mail_probe(mail, DEADLINE_NONE, &error))
        report(checkup, FINDING_OK, "mail: %s answers, %s", mail->url,
               mail_uses_tls(mail) ? "over verified TLS" : "on loopback with no TLS");
    else if (mail->url != NULL)
        report(checkup, FINDING_FAILURE, "mail: %s: %s", mail->url, error->message);
    if (mail->url != NULL && settings->server.auth == AUTH_NONE && mail->domains[0] == NULL)
        report(checkup, FINDING_WARNING,
               "mail: with auth = none there are no users, so nobody can get mail until \"domains\" is set");
    FOR_EACH (const ChannelSettings, channel, settings->channels) {
        g_clear_error(&error);
        g_autofree char *url = channel_url(channel, &error);
        if (url != NULL)
            report(checkup, FINDING_OK, "channel %s: it has a URL; a report's test tries it",
                   channel->head.name);
        else
            report(checkup, FINDING_FAILURE, "%s", error->message);
    }
}

static ExitStatus
check(Invocation *invocation, G_GNUC_UNUSED GError **error)
{
    Checkup checkup = { .services = invocation->services };
    if (invocation->owner != NULL)
        report(&checkup, FINDING_OK, "acting as %s, who owns the state folder", invocation->owner->name);
    check_server(&checkup);
    FOR_EACH (Source, source, catalog_sources_unrestricted(invocation->services->catalog))
        check_source(&checkup, source);
    check_models(&checkup);
    check_hooks(&checkup);
    check_reports(&checkup);
    return checkup.failures == 0 ? EXIT_DONE : EXIT_FAILED;
}

const Command command_check = {
    .name = "check",
    .summary = "Try every setting, source and model",
    .needs = NEEDS_SERVICES,
    .run = check,
};

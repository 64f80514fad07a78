/* The command `rowsay init`: tries a database, and writes settings for it. */
#include <stdio.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/init/setup.h"
#include "cli/terminal.h"

static SetupChoice choice;
static gboolean ask_password;
static ModelChoice model;

static const GOptionEntry options[] = {
    { "password", 'p', 0, G_OPTION_ARG_NONE, &ask_password,
      "Ask for the password, to keep it out of the shell's history" },
    { "add", 0, 0, G_OPTION_ARG_NONE, &choice.adds, "Add the source to settings that exist" },
    { "name", 0, 0, G_OPTION_ARG_STRING, &choice.name, "Another name for the source than the database's",
      "NAME" },
    { "state", 0, 0, G_OPTION_ARG_FILENAME, &choice.state, "Where Rowsay is to keep its state", "FOLDER" },
    { "provider", 0, 0, G_OPTION_ARG_STRING, &model.provider,
      "List the models of openai, anthropic or ollama; or name azure", "NAME" },
    { "model-url", 0, 0, G_OPTION_ARG_STRING, &model.url, "Another server than the provider's own", "URL" },
    { "key-env", 0, 0, G_OPTION_ARG_STRING, &model.key_variable, "The variable that holds its key", "NAME" },
    { "model", 0, 0, G_OPTION_ARG_STRING, &model.name, "The model to use", "NAME" },
    G_OPTION_ENTRY_NULL,
};

/* Whether ProtectHome or PrivateTmp in systemd/rowsay.service.in hides the path from the service. */
static gboolean
is_hidden_from_service(const char *path)
{
    return g_regex_match_simple("^/(home|root|run/user|tmp|var/tmp)/", path, G_REGEX_RAW, 0);
}

static gboolean
take_password(Setup *setup, GError **error)
{
    if (setup->file != NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "a SQLite file has no password");
    const char *typed = getpass("The database's password: ");
    if (typed == NULL || *typed == '\0')
        return fail_with(error, ERROR_BAD_REQUEST, "no password was typed");
    g_free(setup->password);
    setup->password = g_strdup(typed);
    return TRUE;
}

static void
warn(const Setup *setup, const DbFacts *facts)
{
    if (facts->login_can_write)
        fputs("rowsay: warning: this login can write; one with only SELECT is safer\n", stderr);
    if (setup->service != NULL && setup->file != NULL && is_hidden_from_service(setup->file))
        fputs("rowsay: warning: rowsay.service cannot see home or temporary folders; move the database "
              "to a place such as /srv, and change the url\n",
              stderr);
}

static void
print_next_steps(const Setup *setup)
{
    if (setup->existing != NULL) {
        if (setup->existing->roles->len > 0)
            puts("Only administrators see it, until you add a role for others.");
        printf("\nNext: reload or restart Rowsay, and open the page /sources/%s/start.\n", setup->name);
        return;
    }
    puts("\nNext:");
    if (setup->service != NULL && setup_is_for_system(setup)) {
        puts("  sudo rowsay ask 'How many ... are there?'\n"
             "  sudo rowsay user add --groups admins YOUR_NAME\n"
             "  sudo systemctl start rowsay\n"
             "Then include " PKGDATADIR "/nginx/snippet.conf in an nginx server block, and open /ask/start.");
        puts(model.name != NULL ? "The service needs the model's key in a file: set api_key_file, and run "
                                  "\"sudo rowsay check\"."
                                : "To add a model, edit the settings and run \"sudo rowsay check\".");
        return;
    }
    g_autofree char *quoted = g_shell_quote(setup->path);
    printf("  export ROWSAY_CONFIG=%s\n"
           "  rowsay ask 'How many ... are there?'\n"
           "Once it is served, the page /start shows what was found, and measures to confirm.\n"
           "To %s run \"rowsay check\".\n",
           quoted, model.name != NULL ? "try the model," : "add a model, edit the settings and");
}

static void
warn_unverified(const TlsChoice *tls)
{
    g_autofree char *obstacle = terminal_text(tls->obstacle);
    fprintf(stderr,
            "rowsay: warning: the server cannot be verified, so whoever is on the network could take the "
            "password "
            "and read the rows. The strictest mode that works is sslmode=%s. A stricter one gave: %s\n"
            "To verify it, use the host name in its certificate, and add to the URL sslrootcert=FILE with "
            "the authority that signed that.\n",
            tls->mode, obstacle);
}

static gboolean
ask_to_log_in(GError **error)
{
    char answer[16] = "";
    fputs("Log in all the same? [y/N] ", stderr);
    return (fgets(answer, sizeof answer, stdin) != NULL && g_ascii_tolower(answer[0]) == 'y') ||
           fail_with(error, ERROR_SOURCE, "the server is not verified, and was not sent the password");
}

/* With no terminal to ask for consent at, the password is not sent to an unverified server. */
static gboolean
write_untried(const Setup *setup, GError **error)
{
    if (!setup_write(setup, error))
        return FALSE;
    printf("Wrote %s for the source \"%s\". The password has not been sent, so the login is untried: if you "
           "trust "
           "the network, \"rowsay check\" tries it.\n",
           setup->path, setup->name);
    return TRUE;
}

static gboolean
try_and_write(const Setup *setup, GError **error)
{
    DbFacts facts;
    guint tables = setup_try(setup, &facts, error);
    if (tables == 0 || !setup_write(setup, error))
        return FALSE;
    warn(setup, &facts);
    g_autofree char *server = terminal_text(facts.server);
    printf("Wrote %s for the source \"%s\": %s%s, %u %s.\n", setup->path, setup->name, server,
           facts.encrypted ? " over TLS" : "", tables, tables == 1 ? "table" : "tables");
    return TRUE;
}

static gboolean
write_with_consent(const Setup *setup, const TlsChoice *tls, GError **error)
{
    if (tls->mode == NULL || tls->verified)
        return try_and_write(setup, error);
    warn_unverified(tls);
    if (!isatty(STDIN_FILENO))
        return write_untried(setup, error);
    return ask_to_log_in(error) && try_and_write(setup, error);
}

static ExitStatus
init(Invocation *invocation, GError **error)
{
    if (choice.adds && (choice.state != NULL || model.provider != NULL || model.url != NULL ||
                        model.name != NULL || model.key_variable != NULL)) {
        g_set_error(error, ROWSAY_ERROR, ERROR_BAD_REQUEST,
                    "--add adds only a source; to change the state folder or the model, edit the settings");
        return EXIT_FAILED;
    }
    choice.config = invocation->config;
    g_autoptr(Setup) setup = setup_new(invocation->operands[0], &choice, error);
    if (setup == NULL)
        return EXIT_FAILED;
    setup->model = model;
    if ((ask_password && !take_password(setup, error)) || !setup_check_writing(setup, error))
        return EXIT_FAILED;

    g_auto(TlsChoice) tls = { 0 };
    if (!setup_choose_tls(setup, &tls, error) || !write_with_consent(setup, &tls, error)) {
        g_prefix_error(error, "nothing was written: ");
        return EXIT_FAILED;
    }
    if (tls.mode != NULL)
        printf("Its url has sslmode=%s, the strictest mode that works with this server.\n", tls.mode);
    model_choice_print_offers(&model);
    print_next_steps(setup);
    return EXIT_DONE;
}

const Command command_init = {
    .name = "init",
    .operands = "DATABASE_URL",
    .summary = "Try a database, or a SQLite file, and write settings for it",
    .options = options,
    .needs = NEEDS_NOTHING,
    .run = init,
};

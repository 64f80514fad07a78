/* The program's entry point: finds the command, opens what it needs, and runs it. */
#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>

#include "cli/cli.h"
#include "cli/terminal.h"
#include "config.h"
#include "server/server.h"

static const Command *const commands[] = {
    &command_init,
    &command_serve,
    &command_ask,
    &command_mcp,
    &command_check,
    &command_index,
    &command_eval,
    &command_schema_draft,
    &command_backup,
    &command_store_copy,
    &command_store_new,
    &command_user_add,
    &command_user_list,
    &command_user_password,
    &command_user_groups,
    &command_user_address,
    &command_user_remove,
    &command_user_restore,
    &command_key_add,
    &command_key_list,
    &command_key_revoke,
    &command_knowledge_import,
    &command_knowledge_mine,
    &command_knowledge_export,
};

static char *config_path;
static gboolean show_version;

static const GOptionEntry common_options[] = {
    { "config", 'c', 0, G_OPTION_ARG_FILENAME, &config_path, "The settings; or set ROWSAY_CONFIG", "FILE" },
    { "version", 0, 0, G_OPTION_ARG_NONE, &show_version, "Show the version" },
    G_OPTION_ENTRY_NULL,
};

static void
print_usage(FILE *out)
{
    fputs("Usage: rowsay COMMAND [--config FILE] [OPTION...]\n\n"
          "Ask a PostgreSQL, MySQL, SQLite or Trino database a question in plain words.\n\n",
          out);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-18s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\n\"rowsay COMMAND --help\" lists a command's options.\n", out);
}

/* Takes the common options out of the arguments, wherever they stand. */
static gboolean
parse_common_options(int *argc, char ***argv, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    g_option_context_add_main_entries(context, common_options, NULL);
    return g_option_context_parse(context, argc, argv, error);
}

/* The second words of the commands that start with `first`, as "a, b or c"; or "". */
static char *
second_words(const char *first)
{
    g_autofree char *start = g_strconcat(first, " ", NULL);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_has_prefix(commands[i]->name, start))
            g_ptr_array_add(words, (gpointer)(commands[i]->name + strlen(start)));
    }
    return text_list(words, "or");
}

/* Finds the command that `words` start with, and says how many of them name it. */
static const Command *
find_command(char **words, int *used, GError **error)
{
    g_autofree char *two = g_strjoin(" ", words[0], words[1], NULL);
    const char *names[G_N_ELEMENTS(commands) + 1] = { NULL };
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i] = commands[i]->name;
        *used = strchr(names[i], ' ') != NULL ? 2 : 1;
        if (g_str_equal(names[i], *used == 2 ? two : words[0]))
            return commands[i];
    }
    g_autofree char *word = terminal_text(words[0]);
    g_autofree char *seconds = second_words(word);
    if (*seconds != '\0')
        return fail_null(error, ERROR_BAD_REQUEST, "\"%s\" must be followed by %s", word, seconds);
    const char *nearest = text_nearest(word, names);
    if (nearest != NULL)
        return fail_null(error, ERROR_BAD_REQUEST, "no command \"%s\"; did you mean \"%s\"?", word, nearest);
    return fail_null(error, ERROR_BAD_REQUEST, "no command \"%s\"; \"rowsay --help\" lists them", word);
}

/*
 * Whether the command takes `count` operands: one for each word of its usage line, and more if that ends in
 * "...". A last word in brackets may be left out.
 */
static gboolean
takes(const Command *command, guint count)
{
    g_auto(GStrv) words = g_strsplit(command->operands, " ", -1);
    return count == g_strv_length(words) ||
           (count + 1 == g_strv_length(words) && g_str_has_suffix(command->operands, "]")) ||
           (count > g_strv_length(words) && g_str_has_suffix(command->operands, "..."));
}

static char **
parse_operands(const Command *command, int argc, char **argv, GError **error)
{
    g_autofree char *program = g_strconcat("rowsay ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    if (command->options != NULL)
        g_option_context_add_main_entries(context, command->options, NULL);
    g_option_context_add_main_entries(context, common_options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return NULL;

    argv[argc] = NULL;
    char **operands = argv + 1 + (g_strcmp0(argv[1], "--") == 0);
    if (command->operands == NULL && operands[0] != NULL)
        return fail_null(error, ERROR_BAD_REQUEST, "\"%s\" takes only options", program);
    if (command->operands != NULL && !takes(command, g_strv_length(operands)))
        return fail_null(error, ERROR_BAD_REQUEST, "usage: %s [OPTION...] %s", program, command->operands);
    return operands;
}

static ExitStatus
invoke(const Command *command, char **operands, GError **error)
{
    Invocation invocation = { .config = config_path, .operands = operands };
    g_autoptr(Owner) owner = NULL;
    CommandNeeds needs =
        command->stands_alone != NULL && command->stands_alone() ? NEEDS_NOTHING : command->needs;
    if (needs >= NEEDS_SETTINGS) {
        invocation.settings = settings_load(config_path, error);
        if (invocation.settings == NULL)
            return EXIT_FAILED;
        invocation.owner = owner = owner_find(invocation.settings->server.state);
    }
    if ((owner == NULL || owner_become(owner, error)) && needs >= NEEDS_SERVICES)
        invocation.services = services_open(invocation.settings, error);

    ExitStatus status = *error == NULL ? command->run(&invocation, error) : EXIT_FAILED;
    owner_explain(owner, error);
    g_clear_pointer(&invocation.services, services_close);
    g_clear_pointer(&invocation.settings, settings_free);
    return status;
}

static ExitStatus
dispatch(int argc, char **argv, GError **error)
{
    if (!parse_common_options(&argc, &argv, error))
        return EXIT_MISUSE;
    argv[argc] = NULL;
    if (show_version) {
        puts("rowsay " PACKAGE_VERSION);
        return EXIT_DONE;
    }
    if (argc < 2 || text_choice(argv[1], (const char *const[]){ "--help", "-h", "help", NULL }) >= 0) {
        print_usage(argc < 2 ? stderr : stdout);
        return argc < 2 ? EXIT_MISUSE : EXIT_DONE;
    }

    int used = 0;
    const Command *command = find_command(argv + 1, &used, error);
    char **operands = command == NULL ? NULL : parse_operands(command, argc - used, argv + used, error);
    return operands == NULL ? EXIT_MISUSE : invoke(command, operands, error);
}

int
main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    if (sodium_init() < 0)
        return EXIT_FAILED;

    /* The arguments are not read here: a web server makes them from the client's query string. */
    if (cgi_requested())
        return cgi_run();

    g_autoptr(GError) error = NULL;
    ExitStatus status = dispatch(argc, argv, &error);
    if (error == NULL && (fflush(stdout) != 0 || ferror(stdout))) {
        if (errno == EPIPE)
            return EXIT_FAILED;
        g_set_error(&error, ROWSAY_ERROR, ERROR_INTERNAL, "cannot write the output: %s", g_strerror(errno));
    }
    if (error == NULL)
        return (int)status;

    terminal_print(stderr, "rowsay: %s", error->message);
    gboolean misuse =
        status == EXIT_MISUSE || error_is(error, ERROR_BAD_REQUEST) || error_is(error, ERROR_NOT_FOUND);
    return misuse ? EXIT_MISUSE : EXIT_FAILED;
}

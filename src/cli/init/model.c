/* The model's section for `rowsay init`, and the names that its server offers. */
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/init/setup.h"
#include "cli/terminal.h"
#include "model/offers.h"

static const char *
provider_of(const ModelChoice *choice)
{
    return choice->provider != NULL ? choice->provider : provider_names[PROVIDER_OPENAI];
}

gboolean
model_choice_check(const ModelChoice *choice, GError **error)
{
    int provider = text_choice(provider_of(choice), provider_names);
    if (provider < 0) {
        g_autofree char *names = g_strjoinv(", ", (GStrv)provider_names);
        return fail_with(error, ERROR_BAD_REQUEST, "--provider must be one of %s", names);
    }
    return provider != PROVIDER_AZURE || choice->url != NULL ||
           fail_with(error, ERROR_BAD_REQUEST, "Azure needs --model-url");
}

void
model_choice_append(const ModelChoice *choice, GString *text)
{
    const char *off = choice->name != NULL ? "" : "#";
    if (choice->name == NULL)
        g_string_append(text, "# With no model, the built-in planner answers everyday questions in English.\n"
                              "# While the name is \"" UNCHOSEN_MODEL
                              "\", \"rowsay check\" lists those on offer.\n");
    g_string_append_printf(text, "%s[model main]\n%sprovider = %s\n", off, off, provider_of(choice));
    if (choice->url != NULL)
        g_string_append_printf(text, "%surl = %s\n", off, choice->url);
    g_string_append_printf(text, "%sname = %s\n", off, choice->name != NULL ? choice->name : UNCHOSEN_MODEL);
    if (choice->key_variable != NULL)
        g_string_append_printf(text, "%sapi_key_env = %s\n", off, choice->key_variable);
    else
        g_string_append(text, "#api_key_file = model.key\n");
}

void
model_choice_print_offers(const ModelChoice *choice)
{
    if (choice->provider == NULL && choice->url == NULL && choice->name == NULL)
        return;
    const ModelSettings model = { .provider = text_choice(provider_of(choice), provider_names),
                                  .url = choice->url,
                                  .api_key_env = choice->key_variable,
                                  .timeout = OFFERS_SECONDS };
    g_autoptr(ModelClient) client = model_client_new(NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) offers = offers_fetch(client, &model, DEADLINE_NONE, &error);
    g_autofree char *names = offers != NULL ? offers_list(offers, G_MAXUINT) : NULL;
    g_autofree char *shown = terminal_text(offers != NULL ? names : error->message);
    if (offers == NULL)
        fprintf(stderr, "rowsay: warning: the models on offer cannot be listed: %s\n", shown);
    else if (choice->name == NULL)
        printf("The model's server offers: %s\nPut one in the settings' last section, and uncomment it.\n",
               shown);
    else if (offers_find(offers, choice->name) == NULL)
        fprintf(stderr, "rowsay: warning: the model's server offers only other names: %s\n", shown);
}

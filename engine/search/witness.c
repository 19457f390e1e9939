#include "engine/search/witness.h"

SwWitness *
sw_witness_new (const SwKey *keys, guint length, const char *const *assumptions)
{
  SwWitness *witness = g_new0 (SwWitness, 1);

  witness->keys = g_memdup2 (keys, length * sizeof (SwKey));
  witness->length = length;
  witness->assumptions = assumptions ? g_strdupv ((GStrv) assumptions) : g_new0 (char *, 1);
  return witness;
}

void
sw_witness_free (SwWitness *witness)
{
  if (!witness)
    return;
  g_free (witness->keys);
  g_strfreev (witness->assumptions);
  g_free (witness);
}

static void
append_option (GString *out, const char *name, const char *value)
{
  g_autofree char *quoted = g_shell_quote (value);

  g_string_append_printf (out, "%s--%s %s", out->len > 0 ? " " : "", name, quoted);
}

char *
sw_spelling_to_options (const SwSpelling *spelling, GStrv assumptions)
{
  GString *options = g_string_new (NULL);

  append_option (options, spelling->is_key_list ? "keys" : "input", spelling->text);
  if (spelling->encoding != SW_ENCODING_UNKNOWN)
    append_option (options, "encoding", sw_encoding_get_id (spelling->encoding));
  for (guint i = 0; assumptions[i]; i++)
    append_option (options, "assume", assumptions[i]);
  return g_string_free (options, FALSE);
}

char *
sw_witness_to_options (const SwWitness *witness, const SwMachine *machine)
{
  SwSpelling spelling = sw_spell_keys (machine, witness->keys, witness->length);
  char *options = sw_spelling_to_options (&spelling, witness->assumptions);

  g_free (spelling.text);
  return options;
}

SwRun *
sw_witness_start_run (const SwWitness *witness, const SwRunSetup *setup)
{
  g_autoptr (SwInput) input =
      sw_input_new_from_keys (setup->effects->machine, witness->keys, witness->length);
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  SwRunSetup complete = *setup;

  sw_answers_add (answers, (const char *const *) witness->assumptions, NULL, NULL);
  complete.ignores_values = !witness->is_complete;
  complete.input = input;
  complete.answers = answers;
  return sw_run_new (&complete);
}

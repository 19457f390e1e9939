#include "engine/search/witness.h"

#include "engine/base/bisect.h"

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

/* Easiest first. Quotes and the backslash come late, since a shell or --input needs them escaped.
 * Surrogates are no characters, so only the last row has them. */
static const SwRange preferred_keys[] = {
  { 'a', 'z' },
  { '1', '9' },
  { '0', '0' },
  { 'A', 'Z' },
  { '(', '/' },
  { ':', '@' },
  { '#', '&' },
  { '{', '~' },
  { ']', '`' },
  { '[', '[' },
  { '!', '"' },
  { ' ', ' ' },
  { '!', '~' },
  { '\n', '\n' },
  { '\t', '\r' },
  { 0xe0, 0xff },
  { 1, 0x7f },
  { 0xa1, 0xd7ff },
  { 0xe000, G_MAXINT64 },
  { 0, 0xd7ff },
  { -128, -1 },
  { G_MININT64, G_MAXINT64 },
};

static gboolean
find_lowest_common_key (const SwRange *ranges, guint n, SwRange wanted, SwKey *key)
{
  guint i = SW_BISECT (j, n, ranges[j].high < wanted.low);

  if (i == n || ranges[i].low > wanted.high)
    return FALSE;
  *key = MAX (ranges[i].low, wanted.low);
  return TRUE;
}

SwKey
sw_pick_readable_key (const SwMachine *machine, const SwRange *ranges, guint n, guint *rank)
{
  /* Every event has a name, so there is no need to look for one. */
  guint n_names = machine->reads == SW_READS_KEYS ? machine->n_key_names : 0;
  SwKey key = 0;
  guint i;

  for (i = 0; i < n_names + G_N_ELEMENTS (preferred_keys); i++)
    {
      SwRange wanted = { G_MININT64, G_MAXINT64 };

      if (i < n_names)
        wanted.low = wanted.high = machine->key_names[i].key;
      else if (machine->reads != SW_READS_EVENTS)
        wanted = preferred_keys[i - n_names];
      if (find_lowest_common_key (ranges, n, wanted, &key))
        break;
    }
  if (rank)
    *rank = i;
  return key;
}

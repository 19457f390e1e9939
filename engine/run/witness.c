#include "engine/run/witness.h"

#include "engine/base/escape.h"

#include <string.h>

SwWitness *
sw_witness_new (const SwKey *keys, guint length, const char *const *assumptions)
{
  SwWitness *witness = g_new (SwWitness, 1);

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

static const char *
find_key_name (const SwMachine *machine, SwKey key)
{
  for (guint32 i = 0; i < machine->n_key_names; i++)
    if (machine->key_names[i].key == key)
      return machine->key_names[i].name;
  return NULL;
}

static char *
list_keys (const SwMachine *machine, const SwKey *keys, guint length)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < length; i++)
    {
      const char *name = find_key_name (machine, keys[i]);

      if (i > 0)
        g_string_append_c (text, ',');
      if (name)
        g_string_append (text, name);
      else
        g_string_append_printf (text, "%" G_GINT64_FORMAT, keys[i]);
    }
  return g_string_free (text, FALSE);
}

static char *
escape_bytes (const SwKey *keys, guint length)
{
  g_autofree guint8 *bytes = g_malloc (length + 1);

  for (guint i = 0; i < length; i++)
    bytes[i] = (guint8) keys[i];
  return sw_escape (bytes, length);
}

/* Unlike sw_escape(), this leaves letters such as é as they are. */
static char *
escape_utf8 (const GString *utf8)
{
  GString *text = g_string_new (NULL);
  const char *end = utf8->str + utf8->len;

  for (const char *at = utf8->str; at < end;)
    {
      gunichar c = g_utf8_get_char_validated (at, end - at);
      gsize size = g_unichar_validate (c) ? (gsize) (g_utf8_next_char (at) - at) : 1;

      if (size > 1 && g_unichar_isgraph (c))
        g_string_append_len (text, at, (gssize) size);
      else
        {
          g_autofree char *escaped = sw_escape ((const guint8 *) at, size);

          g_string_append (text, escaped);
        }
      at += size;
    }
  return g_string_free (text, FALSE);
}

static char *
write_table_input (const SwMachine *machine, const SwKey *keys, guint length)
{
  g_autoptr (GString) utf8 = g_string_new (NULL);

  if (machine->reads == SW_READS_EVENTS)
    {
      g_autofree char *names = list_keys (machine, keys, length);

      g_string_append (utf8, names);
    }
  else
    for (guint i = 0; i < length; i++)
      g_string_append_unichar (utf8, (gunichar) keys[i]);
  return escape_utf8 (utf8);
}

static gboolean
are_bytes (const SwMachine *machine, const SwKey *keys, guint length)
{
  if (machine->alphabet.size == 1)
    return TRUE;
  for (guint i = 0; i < length; i++)
    if (keys[i] < 0 || keys[i] > 127)
      return FALSE;
  return TRUE;
}

char *
sw_keys_to_text (const SwMachine *machine, const SwKey *keys, guint length, SwWitnessForm *form)
{
  if (form)
    *form = SW_WITNESS_INPUT;
  if (machine->reads != SW_READS_KEYS)
    return write_table_input (machine, keys, length);
  if (are_bytes (machine, keys, length))
    return escape_bytes (keys, length);
  if (form)
    *form = SW_WITNESS_KEYS;
  return list_keys (machine, keys, length);
}

static gboolean
are_tokens (const SwMachine *machine, const SwKey *keys, guint length)
{
  if (machine->reads != SW_READS_KEYS)
    return FALSE;
  for (guint i = 0; i < length; i++)
    if (!find_key_name (machine, keys[i]))
      return FALSE;
  return length > 0;
}

static void
append_option (GString *out, const char *name, const char *value)
{
  g_autofree char *quoted = g_shell_quote (value);

  g_string_append_printf (out, "%s--%s %s", out->len > 0 ? " " : "", name, quoted);
}

char *
sw_witness_to_options (const SwWitness *witness, const SwMachine *machine)
{
  GString *options = g_string_new (NULL);
  SwWitnessForm form = SW_WITNESS_KEYS;
  g_autofree char *text = are_tokens (machine, witness->keys, witness->length)
                              ? list_keys (machine, witness->keys, witness->length)
                              : sw_keys_to_text (machine, witness->keys, witness->length, &form);

  append_option (options, form == SW_WITNESS_KEYS ? "keys" : "input", text);
  for (guint i = 0; witness->assumptions[i]; i++)
    append_option (options, "assume", witness->assumptions[i]);
  return g_string_free (options, FALSE);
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

/* The index of the first range that ends at or after a key, or n. */
static guint
find_range (const SwRange *ranges, guint n, SwKey key)
{
  guint low = 0;

  while (low < n)
    {
      guint middle = low + (n - low) / 2;

      if (ranges[middle].high < key)
        low = middle + 1;
      else
        n = middle;
    }
  return low;
}

static gboolean
find_lowest_common_key (const SwRange *ranges, guint n, SwRange wanted, SwKey *key)
{
  guint i = find_range (ranges, n, wanted.low);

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

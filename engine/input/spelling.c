/* Writes keys for people: excerpts of an input, and how to type one. */
#include "engine/base/escape.h"
#include "engine/input/input-private.h"
#include "engine/machine/describe.h"

/* A comma in a name needs its escape only if what comes before it could be a name too. */
static void
append_name (GString *out, const SwMachine *machine, const char *name)
{
  gsize length = strcspn (name, ",");
  gboolean is_unclear = length == 0;

  for (guint32 i = 0; name[length] != '\0' && i < machine->n_key_names; i++)
    is_unclear |= strncmp (machine->key_names[i].name, name, length) == 0
                  && machine->key_names[i].name[length] == '\0';
  for (; *name != '\0'; name++)
    g_string_append_c (g_string_append (out, *name == ',' && is_unclear ? "\\" : ""), *name);
}

static void
append_key_list (GString *out, const SwMachine *machine, const SwKey *keys, gsize n_keys)
{
  for (gsize i = 0; i < n_keys; i++)
    {
      const char *name = sw_describe_find_key_name (machine, keys[i]);

      g_string_append (out, i > 0 ? "," : "");
      if (name != NULL)
        append_name (out, machine, name);
      else
        g_string_append_printf (out, "%" G_GINT64_FORMAT, keys[i]);
    }
}

static gboolean
are_text (const SwMachine *machine, const SwKey *keys, gsize n_keys)
{
  gboolean has_bytes = machine->reads == SW_READS_KEYS && machine->alphabet.size == 1;

  for (gsize i = 0; i < n_keys && !has_bytes; i++)
    if (keys[i] < 0 || keys[i] > 0x10FFFF || !g_unichar_validate ((gunichar) keys[i]))
      return FALSE;
  return TRUE;
}

/* Whether the keys are better given as a list: they are tokens, or they are no text at all. */
static gboolean
needs_list (const SwMachine *machine, const SwKey *keys, gsize n_keys)
{
  gboolean are_named = machine->n_key_names > 0;
  gboolean are_printable = TRUE;
  gboolean has_wide_token = FALSE;

  for (gsize i = 0; i < n_keys && machine->n_key_names > 0; i++)
    {
      gboolean is_named = sw_describe_find_key_name (machine, keys[i]) != NULL;

      are_named &= is_named;
      are_printable &= keys[i] >= ' ' && keys[i] <= '~';
      has_wide_token |= is_named && keys[i] > G_MAXINT8 && machine->alphabet.size > 1;
    }
  return (are_named && !are_printable) || has_wide_token || !are_text (machine, keys, n_keys);
}

static void
append_bytes (GString *out, const SwMachine *machine, const SwKey *keys, gsize n_keys)
{
  for (gsize i = 0; i < n_keys; i++)
    if (machine->reads == SW_READS_KEYS && machine->alphabet.size == 1)
      g_string_append_c (out, (char) keys[i]);
    else
      g_string_append_unichar (out, (gunichar) keys[i]);
}

static SwSpelling
spell (const SwMachine *machine, const SwKey *keys, gsize n_keys, gboolean as_list)
{
  g_autoptr (GString) text = g_string_new (NULL);
  SwSpelling spelling = { 0 };
  gboolean has_events = machine->reads == SW_READS_EVENTS;

  spelling.is_key_list = !has_events && as_list;
  if (has_events || spelling.is_key_list)
    append_key_list (text, machine, keys, n_keys);
  else
    append_bytes (text, machine, keys, n_keys);

  if (spelling.is_key_list)
    spelling.text = g_strdup (text->str);
  else if (machine->reads == SW_READS_KEYS)
    {
      spelling.text = sw_escape ((const guint8 *) text->str, text->len);
      spelling.encoding = text->len > n_keys ? SW_ENCODING_UTF8 : SW_ENCODING_UNKNOWN;
    }
  else
    {
      /* Characters and the names of events need no \x escapes. */
      g_autoptr (GString) doubled = g_string_new (NULL);

      for (gsize i = 0; i < text->len; i++)
        g_string_append_len (doubled, text->str[i] == '\\' ? "\\\\" : text->str + i,
                             text->str[i] == '\\' ? 2 : 1);
      spelling.text = sw_printable (doubled->str, (gssize) doubled->len);
    }
  return spelling;
}

SwSpelling
sw_spell_keys (const SwMachine *machine, const SwKey *keys, gsize n_keys)
{
  return spell (machine, keys, n_keys, needs_list (machine, keys, n_keys));
}

SwSpelling
sw_spell_keys_as_text (const SwMachine *machine, const SwKey *keys, gsize n_keys)
{
  return spell (machine, keys, n_keys, !are_text (machine, keys, n_keys));
}

/* Appends the bytes that some keys were read from. FALSE if they cannot all be read any more. */
static gboolean
append_own_bytes (GString *out, SwInput *input, gint64 first, gsize n_keys)
{
  gint64 start = sw_input_get_byte_offset (input, first);
  gsize n_bytes =
      (gsize) MAX (sw_input_get_byte_offset (input, first + (gint64) n_keys) - start, 0);
  g_autofree guint8 *bytes = g_malloc (n_bytes + 1);
  SwKey key;
  gboolean is_held = input->seek_points == NULL || sw_input_read_keys (input, first, &key, 1) == 1;
  gsize n_read = is_held ? sw_input_read_bytes (input, start, bytes, n_bytes) : 0;

  sw_append_printable (out, (const char *) bytes, (gssize) n_read);
  return n_read == n_bytes && n_read > 0;
}

static void
append_keys (GString *out, const SwMachine *machine, const SwKey *keys, gsize n_keys)
{
  g_autoptr (GString) raw = g_string_new (NULL);

  if (machine->reads == SW_READS_EVENTS || needs_list (machine, keys, n_keys))
    append_key_list (raw, machine, keys, n_keys);
  else
    append_bytes (raw, machine, keys, n_keys);
  sw_append_printable (out, raw->str, (gssize) raw->len);
}

void
sw_input_describe_key (GString *out, const SwInput *input, const SwMachine *machine, gint64 offset,
                       SwKey key)
{
  const char *spelling = sw_input_get_spelling (input, offset);

  if (spelling != NULL)
    sw_append_printable (out, spelling, -1);
  else
    sw_describe_key (out, machine, key);
}

void
sw_input_append_excerpt (GString *out, SwInput *input, const SwMachine *machine, gint64 from,
                         gint64 to, gsize max_keys)
{
  gint64 first = CLAMP (from, 0, input->length);
  gsize n_wanted = (gsize) (CLAMP (to, first, input->length) - first);
  gsize n_keys = MIN (n_wanted, max_keys);
  gboolean is_whole = n_keys == n_wanted;

  if (n_keys > 0 && input->keys != NULL)
    append_keys (out, machine, input->keys + first, n_keys);
  else if (n_keys > 0)
    is_whole &= append_own_bytes (out, input, first, n_keys);
  if (!is_whole)
    g_string_append (out, "…");
}

void
sw_append_keys_excerpt (GString *out, const SwMachine *machine, const SwKey *keys, gsize n_keys,
                        gsize max_keys)
{
  append_keys (out, machine, keys, MIN (n_keys, max_keys));
  if (n_keys > max_keys)
    g_string_append (out, "…");
}

char *
sw_input_dup_excerpt (SwInput *input, const SwMachine *machine, gint64 from, gint64 to,
                      gsize max_keys)
{
  GString *excerpt = g_string_new (NULL);

  sw_input_append_excerpt (excerpt, input, machine, from, to, max_keys);
  return g_string_free (excerpt, FALSE);
}

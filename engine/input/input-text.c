/* Keys as people type and read them: lists of numbers and names, excerpts and spellings. */
#include "engine/base/escape.h"
#include "engine/input/input-private.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_NAMES_SHOWN 12

static GHashTable *
index_names (const SwMachine *machine)
{
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 i = machine->n_key_names; i-- > 0;)
    g_hash_table_insert (names, (gpointer) machine->key_names[i].name,
                         (gpointer) &machine->key_names[i]);
  return names;
}

static void
fail_unknown_name (const SwMachine *machine, const char *item, guint number, GError **error)
{
  g_autofree char *printable = sw_printable (item, -1);
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint32 i = 0; i < MIN (machine->n_key_names, MAX_NAMES_SHOWN); i++)
    {
      g_string_append (known, i > 0 ? ", " : "");
      sw_append_printable (known, machine->key_names[i].name, -1);
    }
  g_string_append (known, machine->n_key_names > MAX_NAMES_SHOWN ? ", …" : "");
  if (machine->reads == SW_READS_EVENTS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("item %u of the input, “%s”, is not an event; the events are %s"), number,
                 printable, known->str);
  else if (known->len > 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("key %u, “%s”, is not a number or a name; the names are %s"), number, printable,
                 known->str);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("key %u, “%s”, is not a number"),
                 number, printable);
}

static gboolean
parse_key (const SwMachine *machine, GHashTable *names, const char *item, guint number, SwKey *key,
           GError **error)
{
  const SwKeyName *name = g_hash_table_lookup (names, item);
  const SwAlphabet *alphabet = &machine->alphabet;
  gboolean is_hex = g_ascii_strncasecmp (item, "0x", 2) == 0;

  if (name != NULL)
    {
      *key = name->key;
      return TRUE;
    }
  if (machine->reads == SW_READS_EVENTS
      || !g_ascii_string_to_signed (item + (is_hex ? 2 : 0), is_hex ? 16 : 10, G_MININT64,
                                    G_MAXINT64, key, NULL))
    {
      fail_unknown_name (machine, item, number, error);
      return FALSE;
    }
  /* As in a grammar, hex is a bit pattern of the alphabet's width. */
  if (is_hex && alphabet->is_signed && alphabet->size < 8 && *key > alphabet->max
      && *key <= alphabet->max - alphabet->min)
    *key -= alphabet->max - alphabet->min + 1;
  if (*key >= alphabet->min && *key <= alphabet->max)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               _ ("key %u, %s, is outside the alphabet, which runs from %lld to %lld"), number,
               item, (long long) alphabet->min, (long long) alphabet->max);
  return FALSE;
}

SwInput *
sw_input_new_from_key_list (const SwMachine *machine, const char *list, GError **error)
{
  g_autoptr (GHashTable) names = index_names (machine);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));
  /* Only an event's name can have a space in it. */
  const char *separators = machine->reads == SW_READS_EVENTS ? ",\r\n" : ",\r\n \t";

  for (const char *at = list; *at != '\0';)
    {
      gsize length = strcspn (at, separators);
      g_autofree char *item = g_strstrip (g_strndup (at, length));
      SwKey key;

      at += length + (at[length] != '\0');
      if (*item == '\0')
        continue;
      if (!parse_key (machine, names, item, keys->len + 1, &key, error))
        return NULL;
      g_array_append_val (keys, key);
    }
  return sw_input_new_from_keys (machine, (const SwKey *) (gpointer) keys->data, keys->len);
}

SwInput *
sw_input_new_from_events (const SwMachine *machine, GBytes *names, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (names, &size);
  g_autofree char *list = g_strndup (size > 0 ? data : "", size);

  if (strlen (list) < size)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("the input is not UTF-8 text at byte %lld"), (long long) strlen (list));
      return NULL;
    }
  return sw_input_new_from_key_list (
      machine, list + (g_str_has_prefix (list, "\xEF\xBB\xBF") ? 3 : 0), error);
}

static void
append_key_list (GString *out, const SwMachine *machine, const SwKey *keys, gsize n_keys)
{
  for (gsize i = 0; i < n_keys; i++)
    {
      const char *name = sw_describe_find_key_name (machine, keys[i]);

      g_string_append (out, i > 0 ? "," : "");
      if (name != NULL)
        g_string_append (out, name);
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
      /* A table reads characters, which may stand for themselves. */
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

/* FALSE if they cannot all be read any more. */
static gboolean
append_own_bytes (GString *out, SwInput *input, gint64 first, gsize n_keys)
{
  gint64 start = sw_input_get_byte_offset (input, first);
  gsize n_bytes =
      (gsize) MAX (sw_input_get_byte_offset (input, first + (gint64) n_keys) - start, 0);
  guint8 few[256];
  g_autofree guint8 *many = n_bytes > sizeof few ? g_malloc (n_bytes) : NULL;
  guint8 *bytes = many != NULL ? many : few;
  SwKey key;
  gboolean is_held = input->landmarks == NULL || sw_input_read_keys (input, first, &key, 1) == 1;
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

char *
sw_input_dup_excerpt (SwInput *input, const SwMachine *machine, gint64 from, gint64 to,
                      gsize max_keys)
{
  GString *excerpt = g_string_new (NULL);

  sw_input_append_excerpt (excerpt, input, machine, from, to, max_keys);
  return g_string_free (excerpt, FALSE);
}

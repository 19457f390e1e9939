/* Inputs from what people type: text, and lists of numbers and names. */
#include "engine/base/escape.h"
#include "engine/input/input-private.h"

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

void
sw_fail_unknown_key (const SwMachine *machine, const char *item, guint number, GError **error)
{
  g_autofree char *printable = sw_printable (item, -1);
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint32 i = 0; i < MIN (machine->n_key_names, MAX_NAMES_SHOWN); i++)
    {
      gboolean has_comma = strchr (machine->key_names[i].name, ',') != NULL;

      g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", has_comma ? "“" : "");
      sw_append_printable (known, machine->key_names[i].name, -1);
      g_string_append (known, has_comma ? "”" : "");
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
  if (!g_ascii_string_to_signed (item + (is_hex ? 2 : 0), is_hex ? 16 : 10, G_MININT64, G_MAXINT64,
                                 key, NULL))
    {
      sw_fail_unknown_key (machine, item, number, error);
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

  if (machine->reads == SW_READS_EVENTS)
    return sw_input_new_from_events (machine, names, list, error);
  for (const char *at = list; *at != '\0';)
    {
      gsize length = strcspn (at, ",\r\n \t");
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

static SwInput *
parse_events (const SwMachine *machine, GBytes *names, GError **error)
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

SwInput *
sw_input_new_from_bytes (const SwMachine *machine, GBytes *bytes, SwEncoding encoding,
                         GError **error)
{
  g_autoptr (SwInput) input = NULL;

  if (machine->reads == SW_READS_EVENTS)
    return parse_events (machine, bytes, error);
  input = sw_input_new (machine, encoding);
  input->bytes = g_bytes_ref (bytes);
  input->n_bytes = (gint64) g_bytes_get_size (bytes);
  return sw_input_measure (input, NULL, error) ? g_steal_pointer (&input) : NULL;
}

SwInput *
sw_input_new_from_text (const SwMachine *machine, const char *text, SwEncoding encoding,
                        GError **error)
{
  g_autoptr (GString) own = g_string_new (text);
  g_autoptr (GBytes) bytes = NULL;

  /* In a list of events "\," has a meaning of its own, so it must outlast the other escapes. */
  for (gsize i = 0; machine->reads == SW_READS_EVENTS && i < own->len; i++)
    if (own->str[i] == '\\' && own->str[++i] == ',')
      g_string_insert_c (own, (gssize) i++, '\\');
  bytes = sw_unescape (own->str, error);
  return bytes != NULL ? sw_input_new_from_bytes (machine, bytes, encoding, error) : NULL;
}

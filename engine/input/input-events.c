/* Inputs from lists of events. Commas and line ends part the names, but a name may hold commas too:
 * the machine's names say where, or else the user writes "\,". */
#include "engine/base/escape.h"
#include "engine/base/limits.h"
#include "engine/input/input-private.h"
#include "engine/machine/flattening.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  const SwMachine *machine;
  GHashTable *names;
  guint max_commas; /* in one name */
  GString *item;
} Reader;

/* Reads an item that holds so many plain commas. Returns its end, or NULL if the line is too short.
 */
static const char *
read_item (Reader *self, const char *at, guint n_commas)
{
  g_string_truncate (self->item, 0);
  for (; *at != '\0' && *at != '\r' && *at != '\n' && (*at != ',' || n_commas > 0); at++)
    {
      n_commas -= *at == ',';
      at += at[0] == '\\' && at[1] == ',' && self->max_commas > 0;
      g_string_append_c (self->item, *at);
    }
  g_strstrip (self->item->str);
  return n_commas == 0 ? at : NULL;
}

static gboolean
is_known (const Reader *self)
{
  return g_hash_table_contains (self->names, self->item->str);
}

/* Whether the list can go on after an item that ends here. */
static gboolean
is_followed_well (Reader *self, const char *end)
{
  for (guint n = 0; *end == ',' && n <= self->max_commas && read_item (self, end + 1, n); n++)
    if (is_known (self) || *self->item->str == '\0')
      return TRUE;
  return *end != ',';
}

/* The shortest name after which the list goes on well, or else the longest. */
static guint
count_own_commas (Reader *self, const char *at)
{
  guint found = 0;
  const char *end;

  for (guint n = 0; n <= self->max_commas && (end = read_item (self, at, n)) != NULL; n++)
    if (is_known (self))
      {
        found = n;
        if (is_followed_well (self, end))
          break;
      }
  return found;
}

/* The event that stands for a name which the machine does not have, or NULL. */
static const SwKeyName *
match_wildcard (const Reader *self, const char *name)
{
  SwEventMatching matching = self->machine->flattening->matching;
  g_autoptr (GString) prefix = g_string_new (name);
  const SwKeyName *found = NULL;

  if (matching == SW_MATCH_NAMES)
    return NULL;
  for (const char *end = prefix->str + prefix->len; end != NULL && found == NULL;
       end = strrchr (prefix->str, '.'))
    {
      gsize length = (gsize) (end - prefix->str);

      g_string_append (g_string_truncate (prefix, length), ".*");
      found = g_hash_table_lookup (self->names, prefix->str);
      g_string_truncate (prefix, length);
      if (found == NULL && matching == SW_MATCH_PREFIXES)
        found = g_hash_table_lookup (self->names, prefix->str);
    }
  return found != NULL ? found : g_hash_table_lookup (self->names, "*");
}

static gboolean
check_not_internal (const SwMachine *machine, const SwKeyName *event, guint number, GError **error)
{
  const SwFlattening *flattening = machine->flattening;
  g_autofree char *name = NULL;

  if (flattening->is_internal == NULL || !flattening->is_internal[event->key])
    return TRUE;
  name = sw_printable (event->name, -1);
  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
      _ ("item %u of the input, “%s”, is an event that the chart raises itself; to send it "
         "to a chart this large, set %s=combinations=%llu"),
      number, name, SW_LIMITS_VARIABLE,
      (unsigned long long) MIN (flattening->limit_for_all_events, G_MAXINT32));
  return FALSE;
}

static guint
count_commas (const char *name)
{
  guint n = 0;

  for (; *name != '\0'; name++)
    n += *name == ',';
  return n;
}

SwInput *
sw_input_new_from_events (const SwMachine *machine, GHashTable *names, const char *list,
                          GError **error)
{
  g_autoptr (GString) item = g_string_new (NULL);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));
  g_autoptr (GHashTable) spellings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Reader self = { machine, names, 0, item };
  SwInput *input;

  for (guint32 i = 0; i < machine->n_key_names; i++)
    self.max_commas = MAX (self.max_commas, count_commas (machine->key_names[i].name));
  for (const char *at = list; *at != '\0'; at += *at != '\0')
    {
      const SwKeyName *event;

      at = read_item (&self, at, self.max_commas > 0 ? count_own_commas (&self, at) : 0);
      if (*item->str == '\0')
        continue;
      event = g_hash_table_lookup (names, item->str);
      if (event == NULL && (event = match_wildcard (&self, item->str)) != NULL)
        g_hash_table_insert (spellings, GSIZE_TO_POINTER (keys->len), g_strdup (item->str));
      if (event == NULL)
        {
          sw_fail_unknown_key (machine, item->str, keys->len + 1, error);
          return NULL;
        }
      if (!check_not_internal (machine, event, keys->len + 1, error))
        return NULL;
      g_array_append_val (keys, event->key);
    }
  input = sw_input_new_from_keys (machine, (const SwKey *) (gpointer) keys->data, keys->len);
  input->spellings = g_steal_pointer (&spellings);
  return input;
}

const char *
sw_input_get_spelling (const SwInput *input, gint64 offset)
{
  return input->spellings != NULL
             ? g_hash_table_lookup (input->spellings, GSIZE_TO_POINTER (offset))
             : NULL;
}

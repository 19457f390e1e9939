#include "engine/run/script.h"

#include <string.h>

/* Most answers are yes or no, and take one byte. This byte announces a whole gint64. */
#define LARGE 255

SwScript *
sw_script_new (void)
{
  SwScript *script = g_atomic_rc_box_new0 (SwScript);

  script->answers = g_byte_array_new ();
  script->turns = g_array_new (FALSE, FALSE, sizeof (SwTurn));
  script->boundaries = g_array_new (FALSE, FALSE, sizeof (gint64));
  return script;
}

SwScript *
sw_script_ref (SwScript *script)
{
  return g_atomic_rc_box_acquire (script);
}

static void
script_clear (gpointer data)
{
  SwScript *script = data;

  g_byte_array_unref (script->answers);
  g_array_unref (script->turns);
  g_array_unref (script->boundaries);
}

void
sw_script_unref (SwScript *script)
{
  g_atomic_rc_box_release_full (script, script_clear);
}

void
sw_script_add_answer (SwScript *script, gint64 value)
{
  guint8 first = (guint8) MIN ((guint64) value, LARGE);

  g_byte_array_append (script->answers, &first, 1);
  if (first == LARGE)
    g_byte_array_append (script->answers, (const guint8 *) &value, sizeof value);
}

gboolean
sw_script_read_answer (const SwScript *script, gsize *cursor, gint64 *value)
{
  if (*cursor >= script->answers->len)
    return FALSE;
  *value = script->answers->data[(*cursor)++];
  if (*value == LARGE)
    {
      memcpy (value, script->answers->data + *cursor, sizeof *value);
      *cursor += sizeof *value;
    }
  return TRUE;
}

gboolean
sw_script_pass_boundaries (const SwScript *script, gint64 offset, guint *n_passed)
{
  guint before = *n_passed;

  while (*n_passed < script->boundaries->len
         && g_array_index (script->boundaries, gint64, *n_passed) <= offset)
    ++*n_passed;
  return *n_passed > before;
}

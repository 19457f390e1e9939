#include "engine/machine/flattening.h"

#include "engine/base/bisect.h"
#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>

gboolean
sw_flattening_is_leaf (const SwFlattening *flattening, SwList active, guint32 place)
{
  return place + 1 == active.length
         || active.items[place + 1] >= flattening->vertices[active.items[place]].end;
}

void
sw_flattening_name_state (GString *out, const SwFlattening *flattening, guint32 state)
{
  SwList active = flattening->active[state];
  const char *separator = "";

  if (active.length == 0)
    g_string_append (out, "(start)");
  for (guint32 i = 0; i < active.length; i++)
    if (sw_flattening_is_leaf (flattening, active, i))
      {
        g_string_append (g_string_append (out, separator),
                         flattening->vertices[active.items[i]].name);
        separator = "+";
      }
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

const char **
sw_flattening_list_leaves (const SwFlattening *flattening, guint32 state)
{
  SwList active = flattening->active[state];
  GPtrArray *names = g_ptr_array_new ();

  for (guint32 i = 0; i < active.length; i++)
    if (sw_flattening_is_leaf (flattening, active, i))
      g_ptr_array_add (names, (gpointer) flattening->vertices[active.items[i]].name);
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (const char **) g_ptr_array_free (names, FALSE);
}

/* The vertex with the longest name that the text starts with, up to a '+' or its end. */
static guint32
match_vertex (const SwFlattening *flattening, const char *text, gsize *length)
{
  guint32 found = SW_NONE;

  for (guint32 i = 1; i < flattening->n_vertices; i++)
    {
      const char *name = flattening->vertices[i].name;
      gsize n = strlen (name);

      if (strncmp (text, name, n) == 0 && (text[n] == '\0' || text[n] == '+')
          && (found == SW_NONE || n > *length))
        {
          found = i;
          *length = n;
        }
    }
  return found;
}

gboolean
sw_flattening_find_vertices (const SwFlattening *flattening, const char *text, SwIndices *found)
{
  gsize length = 0;

  found->length = 0;
  for (guint32 vertex; (vertex = match_vertex (flattening, text, &length)) != SW_NONE;
       text += length + 1)
    {
      sw_vector_push (found, vertex);
      if (text[length] == '\0')
        return TRUE;
    }
  found->length = 0;
  return FALSE;
}

gboolean
sw_flattening_are_active (const SwFlattening *flattening, guint32 state, const SwIndices *vertices)
{
  SwList active = flattening->active[state];

  for (guint32 i = 0; i < vertices->length; i++)
    {
      guint32 place = SW_BISECT (k, active.length, active.items[k] < vertices->items[i]);

      if (place == active.length || active.items[place] != vertices->items[i])
        return FALSE;
    }
  return TRUE;
}

const char *
sw_chart_move_get_name (SwChartMove move, const SwMachine *machine)
{
  const SwFlatVertex *vertices = machine->flattening->vertices;

  switch (move.kind)
    {
    case SW_CHART_MOVE_EXIT:
    case SW_CHART_MOVE_ENTRY:
      return vertices[move.index].is_default || vertices[move.index].is_unnamed_region
                 ? NULL
                 : vertices[move.index].name;
    case SW_CHART_MOVE_ACTION:
      return machine->actions[move.index].name;
    case SW_CHART_MOVE_RAISE:
      return machine->key_names[move.index].name;
    case SW_CHART_MOVE_TRANSITION:
      break;
    }
  return NULL;
}

void
sw_describe_macrostep (GString *out, const SwMachine *machine, SwMacrostep macrostep)
{
  const char *separator = "";

  for (const SwChartMove *move = macrostep.moves; move < macrostep.moves + macrostep.n_moves;
       move++)
    {
      const char *name = sw_chart_move_get_name (*move, machine);
      g_autofree char *printable = name != NULL ? sw_printable (name, -1) : NULL;

      if (name == NULL)
        continue;
      g_string_append (out, separator);
      separator = ", ";
      /* Translators: these list what one step of a statechart does. Keep them short. */
      g_string_append_printf (out,
                              move->kind == SW_CHART_MOVE_EXIT    ? _ ("exit %s")
                              : move->kind == SW_CHART_MOVE_ENTRY ? _ ("enter %s")
                              : move->kind == SW_CHART_MOVE_RAISE ? _ ("raise %s")
                                                                  : "%s",
                              printable);
    }
}

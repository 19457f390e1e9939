#include "ui/model/chart/folds.h"

#include "ui/chart/statechart/statechart-view.h"
#include "ui/model/run/chart-subjects.h"

struct SwFolds
{
  const SwCompilation *compilation;
  guint8 *folded;
  guint8 *is_chosen;   /* by vertex: it is in choices */
  GHashTable *choices; /* from the ID of a vertex to whether the user wants it folded */
};

SwFolds *
sw_folds_new (void)
{
  SwFolds *self = g_new0 (SwFolds, 1);

  self->choices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
sw_folds_free (SwFolds *self)
{
  g_hash_table_unref (self->choices);
  g_free (self->folded);
  g_free (self->is_chosen);
  g_free (self);
}

static char *
dup_id (const SwFolds *self, guint32 vertex)
{
  GString *id = g_string_new (NULL);

  sw_chart_subject_append_id (id, self->compilation->statechart,
                              (SwBreakpoint){ SW_BREAK_VERTEX, vertex });
  return g_string_free (id, FALSE);
}

void
sw_folds_set_compilation (SwFolds *self, const SwCompilation *compilation)
{
  const SwStatechart *chart = compilation->statechart;

  g_free (self->folded);
  g_free (self->is_chosen);
  self->compilation = compilation;
  self->folded = sw_statechart_choose_folded (chart);
  self->is_chosen = g_new0 (guint8, chart->n_vertices);
  for (guint32 i = 1; i < chart->n_vertices; i++)
    {
      g_autofree char *id = chart->vertices[i]->n_children > 0 ? dup_id (self, i) : NULL;
      gpointer choice;

      if (id != NULL && g_hash_table_lookup_extended (self->choices, id, NULL, &choice))
        {
          self->folded[i] = choice != NULL;
          self->is_chosen[i] = TRUE;
        }
    }
}

const guint8 *
sw_folds_get (const SwFolds *self)
{
  return self->folded;
}

gboolean
sw_folds_toggle (SwFolds *self, guint32 vertex)
{
  if (vertex == 0 || self->compilation->statechart->vertices[vertex]->n_children == 0)
    return FALSE;
  self->folded[vertex] = !self->folded[vertex];
  self->is_chosen[vertex] = TRUE;
  g_hash_table_insert (self->choices, dup_id (self, vertex),
                       GINT_TO_POINTER (self->folded[vertex]));
  return TRUE;
}

gboolean
sw_folds_reveal (SwFolds *self, guint32 vertex)
{
  gboolean has_changed = FALSE;

  for (const SwVertex *outer = self->compilation->statechart->vertices[vertex]->parent;
       outer != NULL; outer = outer->parent)
    if (self->folded[outer->index])
      has_changed = sw_folds_toggle (self, outer->index);
  return has_changed;
}

gboolean
sw_folds_follow (SwFolds *self, guint32 state)
{
  const SwStatechart *chart = self->compilation->statechart;
  SwList active = self->compilation->machine->flattening->active[state];
  gboolean has_changed = FALSE;
  guint32 hidden_until = 0;

  for (const guint32 *vertex = active.items; vertex < active.items + active.length; vertex++)
    if (*vertex < hidden_until || !self->folded[*vertex])
      continue;
    else if (self->is_chosen[*vertex])
      hidden_until = chart->vertices[*vertex]->end;
    else
      {
        self->folded[*vertex] = FALSE;
        has_changed = TRUE;
      }
  return has_changed;
}

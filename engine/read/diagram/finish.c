#include "engine/read/diagram/finish.h"

#include "engine/read/diagram/arrows.h"

#include <glib/gi18n-lib.h>

/* Gives each vertex its parent. A state with several regions that hold something is parallel. */
static void
nest_vertices (SwSketch *sketch)
{
  g_autoptr (GHashTable) first_regions = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) regions = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  SwStatechartBuilder *builder = sketch->builder;

  for (guint32 i = 1; i < sketch->states.length; i++)
    {
      SwSketchPlace place = sketch->states.items[i]->place;
      gpointer first;

      if (!g_hash_table_lookup_extended (first_regions, place.composite, NULL, &first))
        g_hash_table_insert (first_regions, place.composite, GUINT_TO_POINTER (place.region));
      else if (GPOINTER_TO_UINT (first) != place.region
               && !g_hash_table_contains (regions, place.composite))
        g_hash_table_insert (regions, place.composite,
                             g_new0 (SwVertex *, place.composite->n_regions));
    }
  for (guint32 i = 0; i < sketch->states.length; i++)
    {
      SwSketchState *state = sketch->states.items[i];
      SwVertex **own = g_hash_table_lookup (regions, state);
      SwVertex *parallel = state->vertex;

      if (own == NULL)
        continue;
      if (i == 0)
        parallel = sw_statechart_builder_add_vertex (builder, SW_VERTEX_PARALLEL, builder->root,
                                                     NULL, builder->root->span);
      parallel->kind = SW_VERTEX_PARALLEL;
      /* Until the next loop, a region that is used points to the parallel state. */
      for (guint32 j = 0; j < state->n_regions; j++)
        own[j] = parallel;
    }
  for (guint32 i = 1; i < sketch->states.length; i++)
    {
      SwSketchState *state = sketch->states.items[i];
      SwVertex **own = g_hash_table_lookup (regions, state->place.composite);
      SwVertex **region = own != NULL ? &own[state->place.region] : NULL;

      if (region != NULL && (*region)->kind == SW_VERTEX_PARALLEL)
        *region = sw_statechart_builder_add_vertex (builder, SW_VERTEX_STATE, *region, NULL,
                                                    state->vertex->name_span);
      state->vertex->parent = region != NULL ? *region : state->place.composite->vertex;
    }
}

static const char *
keep_lines (SwSketch *sketch, const GString *lines)
{
  return lines != NULL ? sw_arena_strdup (sketch->builder->chart->arena, lines->str) : NULL;
}

SwStatechart *
sw_sketch_finish (SwSketch *sketch)
{
  const SwVertex *open = sw_sketch_get_place (sketch).composite->vertex;

  if (sketch->open.length > 1)
    sw_sketch_fail (sketch, open->name_span, _ ("the “{” of “%s” is never closed"), open->name);
  if (sketch->states.length == 1)
    sw_sketch_fail (sketch, sketch->builder->root->span, _ ("this diagram has no states"));
  if (sketch->has_failed)
    return NULL;
  nest_vertices (sketch);
  sw_sketch_add_transitions (sketch);
  for (guint32 i = 1; i < sketch->states.length; i++)
    {
      const SwSketchState *state = sketch->states.items[i];

      state->vertex->description = keep_lines (sketch, state->description);
      state->vertex->note = keep_lines (sketch, state->note);
      if (g_strcmp0 (state->vertex->title, state->vertex->name) == 0)
        state->vertex->title = NULL;
    }
  if (sketch->has_failed)
    return NULL;
  return sw_statechart_builder_finish (sketch->builder, sketch->options->limits,
                                       sketch->diagnostics);
}

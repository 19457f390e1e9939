#include "ui/chart/legend/legend.h"

#include "ui/chart/legend/excerpt.h"
#include "ui/chart/paint/draw.h"
#include "ui/chart/path/path-view.h"
#include "ui/chart/progress.h"
#include "ui/chart/rules/rules-view.h"
#include "ui/chart/statechart/statechart-view.h"
#include "ui/chart/states/states-view.h"

#include <glib/gi18n-lib.h>

/* For halos, badges and arrowheads. */
#define BORDER 8.0
/* Over a folded state, for the tab with its name. */
#define TAB_HEIGHT 24.0

static SwCompilation *
compile (const SwLegendSample *sample)
{
  gboolean is_statechart = sample->kinds == 1 << SW_LEGEND_STATECHART;
  g_autofree char *text =
      is_statechart ? g_strconcat ("stateDiagram-v2\n", sample->grammar, NULL)
                    : g_strconcat ("%%{ machine legend; ", sample->grammar, " }%%\n", NULL);
  g_autoptr (SwSource) source =
      sw_source_new (is_statechart ? "legend.mmd" : "legend.rl", text, strlen (text));
  SwCompilation *compilation =
      sw_compile (source, &(SwCompileOptions){ .host = SW_HOST_C, .origins = SW_ORIGINS_MERGED });

  g_assert (compilation->machine != NULL);
  return compilation;
}

/* At the sample's position. */
static SwCursor *
run (const SwLegendSample *sample, SwCompilation *compilation)
{
  g_autoptr (SwInput) input =
      sw_input_new_from_text (compilation->machine, sample->input, SW_ENCODING_BYTES, NULL);
  SwRunSetup setup = { .effects = sw_compilation_get_effects (compilation),
                       .input = input,
                       .start = compilation->start };
  g_autoptr (SwTimeline) timeline = sw_timeline_new (&setup, NULL);
  SwCursor *cursor = sw_cursor_new (timeline);

  sw_timeline_scan (timeline, SW_END_POSITION, NULL);
  sw_cursor_seek (cursor, sw_timeline_get_length (timeline) - sample->back);
  return cursor;
}

static void
list_literals (const SwUses *uses, SwUse use, SwIndices *literals)
{
  SwUseIter iter = sw_uses_iterate (uses, use);
  gboolean is_leaf = TRUE;

  for (; sw_use_iter_next (&iter); is_leaf = FALSE)
    list_literals (uses, iter.child, literals);
  if (is_leaf)
    sw_vector_push (literals, use.number);
}

static void
show_position (SwOverlay *overlay, SwCompilation *compilation, SwCursor *cursor)
{
  g_autoptr (SwParser) parser = sw_parser_new (compilation, NULL);
  g_autoptr (SwParse) parse =
      sw_parse_new (parser, sw_timeline_get_setup (sw_cursor_get_timeline (cursor)), NULL, NULL);

  sw_overlay_show_position (overlay, cursor);
  overlay->readings = sw_parse_dup_readings (parse, sw_cursor_get_position (cursor));
}

static void
mark_statechart (const SwLegendSample *sample, SwOverlay *overlay, SwCursor *cursor)
{
  sw_overlay_show_position (overlay, cursor);
  for (guint32 i = 0; sample->marks[i] != 0; i++)
    sw_vector_push (&overlay->parts, (SwPartMarks){ { SW_PART_VERTEX, i + 1 }, sample->marks[i] });
}

static SwOverlay *
make_overlay (const SwLegendSample *sample, SwCompilation *compilation, SwCursor *cursor)
{
  SwOverlay *overlay = sw_overlay_new (compilation->machine);
  g_auto (SwIndices) literals = { 0 };

  if (compilation->statechart != NULL)
    {
      mark_statechart (sample, overlay, cursor);
      return overlay;
    }
  if (cursor != NULL && sample->marks[0] == 0)
    show_position (overlay, compilation, cursor);
  list_literals (compilation->uses, compilation->uses->instances[0], &literals);
  for (guint i = 0; sample->marks[i] != 0; i++)
    {
      overlay->state_marks[compilation->start + i] |= sample->marks[i];
      if (i < literals.length)
        sw_vector_push (sw_overlay_get_marked_uses (overlay, sample->marks[i]), literals.items[i]);
    }
  for (guint i = 0; sample->has_rivals && i < 2; i++)
    sw_vector_push (&overlay->rival_readings[i], literals.items[i]);
  return overlay;
}

static SwScene *
make_rules_scene (const SwLegendSample *sample, SwCompilation *compilation, SwLayoutSolver solve,
                  gpointer data, GError **error)
{
  g_autoptr (SwRules) rules = sw_rules_new (compilation, compilation->start, solve, data, error);
  g_auto (SwIndices) open = { 0 };

  if (rules == NULL)
    return NULL;
  if (!sample->is_closed)
    sw_rules_open_named (rules, &open, "main");
  if (sample->open != NULL)
    sw_rules_open_named (rules, &open, sample->open);
  return sw_rules_scene_new (rules, &open, sample->width > 0 ? sample->width : SW_SCREEN_WIDTH);
}

static SwScene *
make_statechart_scene (const SwLegendSample *sample, SwCompilation *compilation,
                       SwLayoutSolver solve, gpointer data, GError **error)
{
  g_autofree guint8 *folded = g_new0 (guint8, compilation->statechart->n_vertices);

  folded[1] = sample->is_closed;
  return sw_statechart_scene_new (compilation, folded, SW_SCREEN_ROOM, solve, data, error);
}

static gboolean
has_role (const char *roles, const char *role)
{
  g_auto (GStrv) list = g_strsplit (roles, " ", -1);

  return g_strv_contains ((const char *const *) list, role);
}

/* The name over a grammar that has no frame says nothing in a legend. */
static gboolean
is_in_sample (const SwShape *shape, const char *role, gconstpointer data)
{
  const SwLegendSample *sample = data;

  if (sample->roles != NULL)
    return has_role (sample->roles, role);
  return !has_role ("entry next failure", role)
         && (shape->kind != SW_SHAPE_USE_FRAME || shape->paint.stroke != SW_INK_NONE);
}

/* What its shapes take, with these highlights. */
static SwRect
find_area (const SwScene *scene, const SwHighlights *highlights)
{
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n_shapes);
  SwRect area = { 0 };

  for (guint i = 0; i < n_shapes; i++)
    {
      const SwShape *shape = &shapes[i];
      SwRect rect = shape->rect;

      if ((shape->is_fleeting && highlights->shapes[i] == 0)
          || (shape->kind == SW_SHAPE_STATUS && sw_highlights_find_status (highlights, i) == NULL))
        continue;
      if (shape->kind == SW_SHAPE_DOT && highlights->shapes[i] & SW_HIGHLIGHT_CURRENT)
        rect = sw_rect_union (rect, (SwRect){ rect.x, shape->anchor.y - TAB_HEIGHT, 0, 0 });
      area = area.width == 0 ? rect : sw_rect_union (area, rect);
    }
  return sw_rect_grow (area, BORDER);
}

static gboolean
make_entry (SwLegendKind kind, const SwLegendSample *sample, SwLayoutSolver solve, gpointer data,
            SwLegendEntry *entry, GError **error)
{
  g_autoptr (SwCompilation) compilation = compile (sample);
  g_autoptr (SwCursor) cursor = sample->input != NULL ? run (sample, compilation) : NULL;
  g_autoptr (SwOverlay) overlay = make_overlay (sample, compilation, cursor);
  SwChartOptions options = { .start = compilation->start, .around = SW_NONE };
  g_autoptr (SwScene) whole = NULL;

  if (kind == SW_LEGEND_RULES)
    whole = make_rules_scene (sample, compilation, solve, data, error);
  else if (kind == SW_LEGEND_STATECHART)
    whole = make_statechart_scene (sample, compilation, solve, data, error);
  else if (kind == SW_LEGEND_STATES)
    whole = sw_states_scene_new (compilation, &options, solve, data, error);
  else
    whole = sw_path_scene_new (compilation, sw_cursor_get_timeline (cursor), &(SwPathOptions){ 0 },
                               solve, data, error);
  if (whole == NULL)
    return FALSE;
  *entry = (SwLegendEntry){ .title = _ (sample->title),
                            .meaning = _ (sample->meaning),
                            .scene = sw_excerpt_new (whole, is_in_sample, sample) };
  entry->highlights = sw_scene_highlight (entry->scene, overlay);
  entry->area = find_area (entry->scene, entry->highlights);
  return TRUE;
}

static void
clear_entry (gpointer data)
{
  SwLegendEntry *entry = data;

  g_free (entry->highlights);
  sw_scene_unref (entry->scene);
}

GArray *
sw_legend_new (SwLegendKind kind, SwLayoutSolver solve, gpointer data, GError **error)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (SwLegendEntry));
  guint n_samples;
  const SwLegendSample *samples = sw_legend_get_samples (&n_samples);
  SwLegendEntry entry;

  g_array_set_clear_func (entries, clear_entry);
  for (guint i = 0; i < n_samples; i++)
    {
      if (!(samples[i].kinds & 1 << kind))
        continue;
      if (!make_entry (kind, &samples[i], solve, data, &entry, error))
        return NULL;
      g_array_append_val (entries, entry);
    }
  return g_steal_pointer (&entries);
}

void
sw_legend_entry_draw (const SwLegendEntry *entry, SwPen *pen)
{
  pen->translate (pen, -entry->area.x, -entry->area.y);
  sw_scene_draw (entry->scene, entry->highlights, pen, entry->area, 1);
  pen->translate (pen, entry->area.x, entry->area.y);
}

#include "ui/chart/statechart/nested.h"
#include "ui/chart/statechart/wording.h"

#include <glib/gi18n-lib.h>

#define MIN_BOX_WIDTH 56.0
/* Labels up to the first width share rows of the second. */
#define SHORT_LABEL (6 * SW_SMALL_PITCH)
#define ROW_WIDTH 140.0
/* The least room for the name of the active state, on a folded box. */
#define MIN_SUMMARY_WIDTH (14 * SW_SMALL_PITCH)

static const SwWrapping title_wrapping = { SW_PITCH, 26, 4, FALSE };
static const SwWrapping label_wrapping = { SW_SMALL_PITCH, 24, 7, FALSE };
static const SwWrapping detail_wrapping = { SW_SMALL_PITCH, 42, 12, FALSE };
static const SwWrapping internal_wrapping = { SW_SMALL_PITCH, 42, 3, TRUE };
static const SwWrapping note_wrapping = { SW_SMALL_PITCH, 34, 12, FALSE };

typedef struct
{
  SwNestedChart *chart;
  GString *words; /* of the next phrase */
  SW_VECTOR (SwInkedText) phrases;
} Writer;

static Writer
start_writing (SwNestedChart *chart)
{
  return (Writer){ chart, g_string_new (NULL), { 0 } };
}

static void
end_phrase (Writer *self, SwInk ink, gboolean starts_line)
{
  const char *text = sw_arena_strdup (self->chart->arena, self->words->str);

  sw_vector_push (&self->phrases, (SwInkedText){ text, ink, starts_line });
  g_string_truncate (self->words, 0);
}

static SwParagraph
finish_writing (Writer *self, SwWrapping wrapping)
{
  SwParagraph paragraph =
      sw_paragraph_wrap (self->chart->arena, self->phrases.items, self->phrases.length, wrapping);

  g_string_free (self->words, TRUE);
  sw_vector_clear (&self->phrases);
  return paragraph;
}

static void
write_effect (Writer *self, const SwStatement *effect)
{
  if (effect == NULL)
    return;
  sw_wording_append_statements (g_string_append (self->words, "/ "), self->chart->statechart,
                                effect);
  end_phrase (self, SW_INK_ACTION, FALSE);
}

static void
write_lines (Writer *self, const char *text, SwInk ink)
{
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      sw_wording_append_text (self->words, lines[i]);
      end_phrase (self, ink, TRUE);
    }
}

static SwParagraph
write_label (SwNestedChart *chart, const SwChartTransition *transition)
{
  Writer self = start_writing (chart);

  if (transition->trigger != NULL)
    {
      sw_wording_append_text (self.words, transition->trigger);
      end_phrase (&self, SW_INK_TEXT, FALSE);
    }
  if (transition->condition_text != NULL)
    {
      sw_wording_append_text (g_string_append_c (self.words, '['), transition->condition_text);
      g_string_append_c (self.words, ']');
      end_phrase (&self, SW_INK_JUMP, FALSE);
    }
  write_effect (&self, transition->effect);
  return finish_writing (&self, transition->n_targets > 0 ? label_wrapping : internal_wrapping);
}

static void
place_label (SwNestedLabels *labels, SwNestedLabel *label, gboolean is_internal)
{
  SwRect rect = { 0, labels->size.y, label->text.width + 2 * SW_LABEL_PADDING_X,
                  label->text.height + 2 * SW_LABEL_PADDING_Y };
  gboolean is_short = !is_internal && label->text.n_lines == 1 && label->text.width <= SHORT_LABEL;
  double end = labels->tail.x + labels->tail.width;

  if (is_short && end > 0 && end + rect.width <= ROW_WIDTH)
    rect = (SwRect){ end, labels->tail.y, rect.width, rect.height };
  label->rect = rect;
  labels->tail = is_short ? rect : (SwRect){ 0 };
  labels->size = (SwPoint){ MAX (labels->size.x, rect.x + rect.width), rect.y + rect.height };
}

void
sw_nested_chart_add_label (SwNestedChart *chart, SwNestedLabels *labels, guint32 transition)
{
  SwNestedLabel *label;

  if (labels->last != NULL && labels->last->transition == transition)
    return;
  label = sw_arena_new0 (chart->arena, SwNestedLabel, 1);
  label->transition = transition;
  label->text = write_label (chart, &chart->statechart->transitions[transition]);
  *(labels->last != NULL ? &labels->last->next : &labels->first) = label;
  labels->last = label;
  if (label->text.n_lines > 0)
    place_label (labels, label, chart->statechart->transitions[transition].n_targets == 0);
}

static SwParagraph
write_title (SwNestedChart *chart, const SwNestedNode *node)
{
  const SwVertex *vertex = node->vertex;
  Writer self = start_writing (chart);

  if (node->kind == SW_NESTED_ANY)
    write_lines (&self, _ ("any state"), SW_INK_FAINT);
  else if (node->kind == SW_NESTED_GLYPH)
    write_lines (&self,
                 vertex->kind == SW_VERTEX_HISTORY        ? "H"
                 : vertex->kind == SW_VERTEX_DEEP_HISTORY ? "H*"
                                                          : NULL,
                 SW_INK_TEXT);
  else if (vertex->parent == NULL)
    write_lines (&self, chart->statechart->name, SW_INK_TEXT);
  else if (!sw_vertex_is_anonymous (vertex))
    write_lines (&self, vertex->title != NULL ? vertex->title : vertex->name, SW_INK_TEXT);
  else if (node->kind == SW_NESTED_BOX)
    {
      sw_wording_append_vertex (self.words, vertex);
      end_phrase (&self, SW_INK_FAINT, TRUE);
    }
  return finish_writing (&self, title_wrapping);
}

static void
write_actions (Writer *self, const char *when, const SwStatement *actions)
{
  if (actions == NULL)
    return;
  sw_wording_append_statements (g_string_append (g_string_append (self->words, when), " / "),
                                self->chart->statechart, actions);
  end_phrase (self, SW_INK_ACTION, TRUE);
}

static SwParagraph
write_details (SwNestedChart *chart, const SwVertex *vertex)
{
  Writer self = start_writing (chart);

  write_lines (&self, vertex->description, SW_INK_FAINT);
  write_actions (&self, "entry", vertex->on_entry);
  write_actions (&self, "exit", vertex->on_exit);
  return finish_writing (&self, detail_wrapping);
}

static SwParagraph
write_summary (SwNestedChart *chart, const SwVertex *vertex)
{
  Writer self = start_writing (chart);
  SwParagraph summary;
  guint n_states = 0;

  for (guint32 i = vertex->index + 1; i < vertex->end; i++)
    n_states += !sw_vertex_is_pseudostate (chart->statechart->vertices[i])
                && !sw_vertex_is_anonymous (chart->statechart->vertices[i]);
  g_string_printf (self.words, g_dngettext (GETTEXT_PACKAGE, "%u state", "%u states", n_states),
                   n_states);
  end_phrase (&self, SW_INK_FAINT, TRUE);
  summary = finish_writing (&self, detail_wrapping);
  summary.width = MAX (summary.width, MIN_SUMMARY_WIDTH);
  return summary;
}

static SwParagraph
write_note (SwNestedChart *chart, const SwVertex *vertex)
{
  Writer self = start_writing (chart);

  write_lines (&self, vertex->note, SW_INK_TEXT);
  return finish_writing (&self, note_wrapping);
}

static SwPoint
measure_header (const SwNestedNode *node)
{
  gboolean folds = node->is_folded || (node->kind == SW_NESTED_FRAME && node->parent != NULL);
  double body = node->details.height + node->internal.size.y;
  SwPoint size = { node->title.width + (folds ? SW_TRIANGLE_WIDTH : 0), node->title.height };

  size.x = MAX (MAX (size.x, node->summary.width), node->details.width);
  size.x = MAX (size.x, node->internal.size.x - 2 * SW_LABEL_PADDING_X);
  size.y += node->summary.height + (node->is_folded ? 3 : 0);
  if (size.y + body == 0)
    return (SwPoint){ 0, 0 };
  size.y += body + (body > 0 && size.y > 0 ? SW_NODE_PADDING_Y + 2 : 0);
  return (SwPoint){ MAX (size.x + 2 * SW_NODE_PADDING_X, MIN_BOX_WIDTH),
                    size.y + 2 * SW_NODE_PADDING_Y + 1 };
}

void
sw_nested_chart_write_faces (SwNestedChart *chart)
{
  for (guint32 i = chart->shows_root ? 0 : 1; i < chart->nodes.length; i++)
    {
      SwNestedNode *node = chart->nodes.items[i];

      if (node->vertex == NULL)
        continue;
      node->title = write_title (chart, node);
      if (node->kind == SW_NESTED_BOX || node->kind == SW_NESTED_FRAME)
        node->details = write_details (chart, node->vertex);
      if (node->is_folded)
        node->summary = write_summary (chart, node->vertex);
      if (node->vertex->parent != NULL)
        node->note = write_note (chart, node->vertex);
      node->header = measure_header (node);
    }
}

#include "engine/read/diagram/arrows.h"

#include "engine/base/compare.h"
#include "engine/read/diagram/description.h"
#include "engine/read/diagram/line.h"

#include <glib/gi18n-lib.h>

#define NO_PRIORITY G_MAXUINT32

/* An arrow or an internal transition, with its label taken apart. */
typedef struct
{
  const SwArrow *arrow;
  SwArrowLabel label;
  guint32 priority;
} Exit;

typedef SW_VECTOR (Exit) Exits;

/* Takes “2.” off the front. */
static guint32
take_priority (const SwSketch *sketch, SwPhrase *text)
{
  guint32 priority = 0;
  guint32 i = 0;

  for (; i < 6 && g_ascii_isdigit (sw_phrase_get_syntax (*text, i)); i++)
    priority = priority * 10 + (guint32) g_ascii_digit_value (text->bytes[i].value);
  if (!sketch->dialect->has_priorities || i == 0 || sw_phrase_get_syntax (*text, i) != '.'
      || i + 1 == text->length || g_ascii_isdigit (sw_phrase_get_syntax (*text, i + 1)))
    return NO_PRIORITY;
  *text = sw_phrase_slice (*text, i + 1, text->length);
  return priority;
}

static const char *
name_event (SwSketch *sketch, const Exit *way)
{
  return sw_phrase_to_name (way->label.event, sketch->arena);
}

/* Appends a label's actions, under its guard if it has one. */
static void
append_guarded_actions (SwStatechartBuilder *builder, SwArrowLabel label, const SwStatement **list)
{
  SwStatement statement = { SW_STATEMENT_IF,
                            .condition = sw_arrow_label_add_condition (label, builder) };

  if (statement.condition == NULL || statement.condition->kind == SW_CONDITION_ELSE)
    {
      sw_arrow_label_append_actions (label, builder, list);
      return;
    }
  statement.span = statement.condition->span;
  sw_arrow_label_append_actions (label, builder, &statement.then);
  sw_statechart_builder_append (builder, list, statement);
}

static void
add_prose (SwSketch *sketch, SwSketchState *state, SwPhrase text)
{
  SwVertex *vertex = state->vertex;
  const char *lines = sw_phrase_to_lines (text, sketch->builder->chart->arena);

  if (sketch->dialect->describes_by_title && vertex->title == NULL && !state->is_described
      && strchr (lines, '\n') == NULL && *lines != '\0')
    vertex->title = lines;
  else
    sw_sketch_append_line (&state->description, lines);
  state->is_described = TRUE;
}

/* UML's “event / defer”. */
static gboolean
is_deferral (SwArrowLabel label)
{
  return sw_phrase_take (&label.effect, "defer") && label.effect.length == 0;
}

/* Returns whether it is an internal transition. */
static gboolean
read_description (SwSketch *sketch, Exit *way, GHashTable *events)
{
  SwSketchState *state = way->arrow->source;
  SwVertex *vertex = state->vertex;
  SwPhrase text = way->arrow->text;

  way->priority = take_priority (sketch, &text);

  SwDescriptionKind kind = vertex->kind <= SW_VERTEX_PARALLEL
                               ? sw_description_parse (text, &way->label)
                               : SW_DESCRIPTION_PROSE;

  if (kind >= SW_DESCRIPTION_INTERNAL && is_deferral (way->label))
    sw_sketch_fail (sketch, sw_phrase_get_span (way->label.effect),
                    _ ("“defer”, which keeps an event for a later state, is not supported"));
  if (kind == SW_DESCRIPTION_INTERNAL
      || (kind == SW_DESCRIPTION_UNSURE
          && g_hash_table_contains (events, name_event (sketch, way))))
    return TRUE;
  if (kind == SW_DESCRIPTION_ENTRY || kind == SW_DESCRIPTION_EXIT)
    append_guarded_actions (sketch->builder, way->label,
                            kind == SW_DESCRIPTION_ENTRY ? &vertex->on_entry : &vertex->on_exit);
  else
    add_prose (sketch, state, way->arrow->text);
  return FALSE;
}

static void
list_exits (SwSketch *sketch, Exits *exits)
{
  g_autoptr (GHashTable) events = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 i = 0; i < sketch->arrows.length; i++)
    {
      Exit way = { .arrow = &sketch->arrows.items[i] };
      SwPhrase text = way.arrow->text;

      if (way.arrow->target == NULL)
        continue;
      way.priority = take_priority (sketch, &text);
      way.label = sw_arrow_label_parse (text);
      g_hash_table_add (events, (char *) name_event (sketch, &way));
      sw_vector_push (exits, way);
    }
  for (guint32 i = 0; i < sketch->arrows.length; i++)
    {
      Exit way = { .arrow = &sketch->arrows.items[i] };

      if (way.arrow->target == NULL && read_description (sketch, &way, events))
        sw_vector_push (exits, way);
    }
}

/* By source, and then as they are tried. An internal transition never hides an arrow. */
static int
compare_exits (const void *first, const void *second)
{
  const Exit *a = first;
  const Exit *b = second;

  if (a->arrow->source != b->arrow->source)
    return SW_COMPARE (a->arrow->source->index, b->arrow->source->index);
  if ((a->arrow->target == NULL) != (b->arrow->target == NULL))
    return a->arrow->target == NULL ? 1 : -1;
  return a->priority != b->priority ? SW_COMPARE (a->priority, b->priority)
                                    : SW_COMPARE (a->arrow, b->arrow);
}

static gboolean
is_unlabelled (const Exit *way)
{
  return way->label.event.length == 0 && way->label.guard.length == 0;
}

/* Beside guards, a plain “else” is the guard [else]. */
static void
read_plain_else (Exit *exits, guint32 n_exits)
{
  Exit *plain = NULL;

  for (guint32 i = 0; i < n_exits; i++)
    if (exits[i].label.guard.length == 0)
      {
        if (plain != NULL)
          return;
        plain = &exits[i];
      }

  SwPhrase rest = plain != NULL ? plain->label.event : (SwPhrase){ 0 };

  if (n_exits > 1 && sw_phrase_take (&rest, "else") && rest.length == 0)
    plain->label = (SwArrowLabel){ .guard = plain->label.event, .effect = plain->label.effect };
}

static gboolean
have_one_target (const Exit *exits, guint32 n_exits)
{
  for (guint32 i = 1; i < n_exits; i++)
    if (exits[i].arrow->target != exits[0].arrow->target || exits[i].label.guard.length > 0)
      return FALSE;
  return TRUE;
}

/* Whether a run stops at a pseudostate until an event says which way to go. */
static gboolean
must_wait (const SwVertex *vertex, const Exit *exits, guint32 n_exits)
{
  guint n_events = 0;
  guint n_unlabelled = 0;

  for (guint32 i = 0; i < n_exits; i++)
    {
      n_events += exits[i].label.event.length > 0;
      n_unlabelled += is_unlabelled (&exits[i]);
    }
  return n_events > 0 || (n_unlabelled > 1 && vertex->kind != SW_VERTEX_FORK);
}

/* With numbers, an internal transition runs and lets the later arrows for its event be tried. */
static void
append_earlier_effects (SwSketch *sketch, const Exit *way, const Exit *end,
                        const SwStatement **effect)
{
  const Exit *internal = end;

  while (internal[-1].arrow->target == NULL)
    internal--;
  for (; internal < end && internal->priority < way->priority; internal++)
    if (g_str_equal (name_event (sketch, internal), name_event (sketch, way)))
      append_guarded_actions (sketch->builder, internal->label, effect);
}

static void
add_transition (SwSketch *sketch, const Exit *way, const Exit *end, gboolean needs_event)
{
  SwStatechartBuilder *builder = sketch->builder;
  const SwArrow *arrow = way->arrow;
  const SwVertex *target = arrow->target != NULL ? arrow->target->vertex : NULL;
  SwChartTransition *transition =
      sw_statechart_builder_add_transition (builder, arrow->source->vertex, target, arrow->span);

  sw_arrow_label_add_triggers (way->label, builder, transition,
                               sketch->dialect->commas_list_events);
  if (needs_event && target != NULL && is_unlabelled (way) && !way->label.has_slash)
    sw_statechart_builder_add_trigger (
        builder, transition, sw_line_is (arrow->target_span, "[*]") ? "end" : target->name,
        arrow->target_span);
  transition->condition = sw_arrow_label_add_condition (way->label, builder);
  if (transition->condition != NULL)
    transition->condition_text = sw_phrase_to_name (way->label.guard, builder->chart->arena);
  if (target != NULL)
    append_earlier_effects (sketch, way, end, &transition->effect);
  sw_arrow_label_append_actions (way->label, builder, &transition->effect);
}

static void
add_exits (SwSketch *sketch, SwSketchState *state, Exit *exits, guint32 n_exits)
{
  SwVertex *vertex = state->vertex;
  gboolean is_fork = vertex->kind == SW_VERTEX_FORK;
  gboolean is_history = vertex->kind == SW_VERTEX_HISTORY || vertex->kind == SW_VERTEX_DEEP_HISTORY;

  if (sw_vertex_is_pseudostate (vertex))
    read_plain_else (exits, n_exits);
  if ((is_history || vertex->kind == SW_VERTEX_INITIAL) && n_exits > 0
      && have_one_target (exits, n_exits))
    {
      /* Its label only says why the machine starts. */
      sw_sketch_append_line (&state->note, name_event (sketch, &exits[0]));
      exits[0].label = (SwArrowLabel){ .effect = exits[0].label.effect };
      n_exits = 1;
    }
  else if (is_history && n_exits > 0)
    sw_sketch_fail (sketch, exits[1].arrow->span,
                    _ ("a history state has at most one arrow, to its default"));
  else if (vertex->kind == SW_VERTEX_FINAL && n_exits > 0)
    vertex->kind = SW_VERTEX_STATE;

  gboolean passes = sw_vertex_is_pseudostate (vertex) && !must_wait (vertex, exits, n_exits);

  /* Where a run passes through, the way with no guard is the last resort. */
  for (guint32 i = 0; i < n_exits; i++)
    if (!passes || !is_unlabelled (&exits[i]))
      add_transition (sketch, &exits[i], exits + n_exits, !passes && !is_fork);
  for (guint32 i = 0; i < n_exits; i++)
    if (passes && is_unlabelled (&exits[i]))
      add_transition (sketch, &exits[i], exits + n_exits, FALSE);
}

static void
check_initial_states (SwSketch *sketch)
{
  g_autoptr (GHashTable) parents = g_hash_table_new (NULL, NULL);

  for (guint32 i = 1; i < sketch->states.length; i++)
    {
      const SwVertex *vertex = sketch->states.items[i]->vertex;

      if (vertex->kind == SW_VERTEX_INITIAL
          && !g_hash_table_add (parents, (gpointer) vertex->parent))
        sw_sketch_fail (sketch, vertex->name_span,
                        _ ("this is a second initial state; draw all the arrows from one"));
    }
  for (guint32 i = 0; i < sketch->arrows.length; i++)
    {
      const SwArrow *arrow = &sketch->arrows.items[i];

      if (arrow->target != NULL && arrow->target->vertex->kind == SW_VERTEX_INITIAL)
        sw_sketch_fail (sketch, arrow->span, _ ("no arrow can point to an initial state"));
    }
}

void
sw_sketch_add_transitions (SwSketch *sketch)
{
  Exits exits = { 0 };
  guint32 end = 0;

  check_initial_states (sketch);
  sw_vector_reserve (&exits, sketch->arrows.length);
  list_exits (sketch, &exits);
  qsort (exits.items, exits.length, sizeof (Exit), compare_exits);
  for (guint32 i = 0; i < sketch->states.length && !sketch->has_failed; i++)
    {
      guint32 start = end;

      while (end < exits.length && exits.items[end].arrow->source->index == i)
        end++;
      add_exits (sketch, sketch->states.items[i], exits.items + start, end - start);
    }
  sw_vector_clear (&exits);
}

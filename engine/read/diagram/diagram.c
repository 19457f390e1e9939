#include "engine/read/diagram/diagram.h"

#include "engine/read/diagram/arrows.h"
#include "engine/read/diagram/line.h"

#include <glib/gi18n-lib.h>

static SwDiagramState *
add_state (SwDiagram *diagram, SwVertex *vertex, SwDiagramPlace place)
{
  SwDiagramState *state = sw_arena_new0 (diagram->arena, SwDiagramState, 1);

  *state = (SwDiagramState){ vertex, diagram->states.length, .place = place, .n_regions = 1 };
  sw_vector_push (&diagram->states, state);
  return state;
}

SwDiagram *
sw_diagram_new (SwSource *source, const SwDialect *dialect, const SwReadOptions *options,
                GPtrArray *diagnostics)
{
  SwDiagram *diagram = g_new0 (SwDiagram, 1);

  diagram->builder = sw_statechart_builder_new (source);
  diagram->dialect = dialect;
  diagram->options = options;
  diagram->diagnostics = diagnostics;
  diagram->arena = sw_arena_new ();
  diagram->states_by_key = g_hash_table_new (g_str_hash, g_str_equal);

  SwDiagramState *root = add_state (diagram, diagram->builder->root, (SwDiagramPlace){ 0 });

  sw_vector_push (&diagram->open, (SwDiagramPlace){ root, 0 });
  return diagram;
}

void
sw_diagram_free (SwDiagram *diagram)
{
  for (guint32 i = 0; i < diagram->states.length; i++)
    {
      g_autoptr (GString) description = diagram->states.items[i]->description;
      g_autoptr (GString) note = diagram->states.items[i]->note;
    }
  sw_vector_clear (&diagram->states);
  sw_vector_clear (&diagram->arrows);
  sw_vector_clear (&diagram->open);
  g_hash_table_unref (diagram->states_by_key);
  sw_arena_free (diagram->arena);
  sw_statechart_builder_free (diagram->builder);
  g_free (diagram);
}

void
sw_diagram_fail (SwDiagram *diagram, SwSpan span, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (diagram->has_failed)
    return;
  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  sw_diagnostics_add (diagram->diagnostics, SW_SEVERITY_ERROR, span, "%s", message);
  diagram->has_failed = TRUE;
}

gboolean
sw_diagram_goes_on (SwDiagram *diagram, SwSpan line)
{
  if (!diagram->has_failed && g_cancellable_is_cancelled (diagram->options->cancellable))
    {
      sw_diagnostics_add_cancelled (diagram->diagnostics, line);
      diagram->has_failed = TRUE;
    }
  return !diagram->has_failed;
}

static void
fail_for_depth (SwDiagram *diagram, SwSpan span)
{
  if (!diagram->has_failed)
    sw_diagnostics_add_limit (diagram->diagnostics, span, diagram->options->limits,
                              SW_LIMIT_NESTING);
  diagram->has_failed = TRUE;
}

static void
fail_for_children (SwDiagram *diagram, const SwDiagramState *state, SwSpan span)
{
  sw_diagram_fail (diagram, span, _ ("“%s” is no ordinary state, so it cannot hold others"),
                   state->vertex->name);
}

/* Whether the second is the first, or inside it. */
static gboolean
contains (SwDiagram *diagram, const SwDiagramState *outer, const SwDiagramState *inner)
{
  guint64 room = sw_limits_get (diagram->options->limits, SW_LIMIT_NESTING);

  for (; inner != NULL && inner != outer; inner = inner->place.composite)
    if (room-- == 0 && inner->place.composite != NULL)
      {
        fail_for_depth (diagram, inner->vertex->name_span);
        break;
      }
  return inner != NULL;
}

static gboolean
should_move (SwDiagram *diagram, const SwDiagramState *state, SwMention mention)
{
  const SwDiagramState *here = sw_diagram_get_place (diagram).composite;

  if (mention == SW_MENTION_NOTE || contains (diagram, state, here))
    return FALSE;
  if (state->mention == SW_MENTION_NOTE)
    return TRUE;
  /* A composite state keeps the state at which it starts. */
  if (state->mention == SW_MENTION_START && state->place.composite->place.composite != NULL)
    return FALSE;
  if (diagram->dialect->last_mention_wins)
    return !contains (diagram, here, state);
  if (mention == SW_MENTION_DECLARATION && state->mention < mention)
    return TRUE;
  return mention > SW_MENTION_ARROW
         && (mention > state->mention || mention == SW_MENTION_DECLARATION)
         && !contains (diagram, here, state);
}

SwDiagramState *
sw_diagram_find_state (SwDiagram *diagram, const char *name)
{
  return g_hash_table_lookup (diagram->states_by_key, name);
}

SwDiagramState *
sw_diagram_add_state (SwDiagram *diagram, const char *name, SwSpan span)
{
  SwStatechartBuilder *builder = diagram->builder;
  gboolean is_free = *name != '\0' && sw_statechart_builder_find_vertex (builder, name) == NULL;
  SwVertex *vertex = sw_statechart_builder_add_vertex (builder, SW_VERTEX_STATE, NULL,
                                                       is_free ? name : NULL, span);
  SwDiagramState *state = add_state (diagram, vertex, sw_diagram_get_place (diagram));

  if (is_free)
    g_hash_table_insert (diagram->states_by_key, (char *) vertex->name, state);
  else
    sw_diagram_fail (diagram, span, _ ("“%s” cannot be the name of a state"), name);
  return state;
}

SwDiagramState *
sw_diagram_mention (SwDiagram *diagram, SwSpan span, SwMention mention)
{
  const char *name = sw_phrase_to_name (sw_diagram_decode (diagram, span), diagram->arena);
  SwDiagramState *state = sw_diagram_find_state (diagram, name);
  SwDiagramPlace place = sw_diagram_get_place (diagram);

  if (state == NULL)
    state = sw_diagram_add_state (diagram, name, span);
  else if (should_move (diagram, state, mention))
    {
      state->place = place;
      state->mention = mention;
    }
  if (state->place.composite != place.composite)
    return state;
  if (!diagram->dialect->last_mention_wins)
    state->mention = MAX (state->mention, mention);
  else if (state->mention != SW_MENTION_START && mention != SW_MENTION_NOTE)
    state->mention = mention;
  return state;
}

const char *
sw_diagram_name_sign (SwDiagram *diagram, SwDiagramPlace place, const char *sign)
{
  const char *composite = place.composite->vertex->name;
  g_autoptr (GString) name = g_string_new (composite);

  g_string_append (name, sign);
  if (place.region > 0)
    g_string_append_printf (name, "%u", place.region + 1);
  while (sw_statechart_builder_find_vertex (diagram->builder, name->str) != NULL)
    g_string_append_c (name, '\'');
  return sw_arena_strdup (diagram->builder->chart->arena, name->str);
}

SwDiagramState *
sw_diagram_get_sign (SwDiagram *diagram, SwDiagramPlace place, SwVertexKind kind, SwSpan span)
{
  /* No name is such a key, since it is not UTF-8. */
  g_autofree char *key =
      g_strdup_printf ("\xff%p %u %u", (void *) place.composite, place.region, kind);
  SwDiagramState *state = sw_diagram_find_state (diagram, key);

  if (state != NULL)
    return state;

  const char *sign = kind == SW_VERTEX_FINAL ? "[*]" : kind == SW_VERTEX_HISTORY ? "[H]" : "[H*]";
  const char *name = kind != SW_VERTEX_INITIAL ? sw_diagram_name_sign (diagram, place, sign) : NULL;

  state = add_state (
      diagram, sw_statechart_builder_add_vertex (diagram->builder, kind, NULL, name, span), place);
  g_hash_table_insert (diagram->states_by_key, sw_arena_strdup (diagram->arena, key), state);
  return state;
}

void
sw_diagram_declare (SwDiagramState *state, SwSpan name, SwSpan statement)
{
  SwVertex *vertex = state->vertex;

  if (!sw_span_equal (vertex->span, vertex->name_span))
    return;
  vertex->name_span = name;
  vertex->span = statement;
}

void
sw_diagram_set_kind (SwDiagram *diagram, SwDiagramState *state, SwSpan stereotype)
{
  /* A run passes an entry or exit point as it does a choice. */
  static const struct
  {
    const char *name;
    SwVertexKind kind;
  } kinds[] = {
    { "choice", SW_VERTEX_CHOICE },
    { "fork", SW_VERTEX_FORK },
    { "join", SW_VERTEX_JOIN },
    { "start", SW_VERTEX_INITIAL },
    { "end", SW_VERTEX_FINAL },
    { "history", SW_VERTEX_HISTORY },
    { "history*", SW_VERTEX_DEEP_HISTORY },
    { "junction", SW_VERTEX_CHOICE },
    { "entryPoint", SW_VERTEX_CHOICE },
    { "exitPoint", SW_VERTEX_CHOICE },
    { "inputPin", SW_VERTEX_CHOICE },
    { "outputPin", SW_VERTEX_CHOICE },
    { "expansionInput", SW_VERTEX_CHOICE },
    { "expansionOutput", SW_VERTEX_CHOICE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (sw_line_is (stereotype, kinds[i].name) && !diagram->has_failed)
      {
        if (state->is_composite)
          fail_for_children (diagram, state, stereotype);
        state->vertex->kind = kinds[i].kind;
      }
}

void
sw_diagram_set_title (SwDiagram *diagram, SwDiagramState *state, SwSpan title)
{
  const char *text =
      sw_phrase_to_lines (sw_diagram_decode (diagram, title), diagram->builder->chart->arena);
  const char *rest = strchr (text, '\n');

  if (rest != NULL)
    {
      sw_diagram_append_line (&state->description, rest + 1);
      text = sw_arena_strndup (diagram->builder->chart->arena, text, (gsize) (rest - text));
    }
  state->vertex->title = *text != '\0' ? text : NULL;
}

void
sw_diagram_append_line (GString **lines, const char *line)
{
  if (*line == '\0')
    return;
  if (*lines == NULL)
    *lines = g_string_new (line);
  else
    g_string_append_printf (*lines, "\n%s", line);
}

void
sw_diagram_add_note (SwDiagram *diagram, SwDiagramState *state, SwSpan text)
{
  sw_diagram_append_line (&state->note,
                          sw_phrase_to_lines (sw_diagram_decode (diagram, text), diagram->arena));
}

void
sw_diagram_add_description (SwDiagram *diagram, SwDiagramState *state, SwSpan text,
                            SwSpan statement)
{
  sw_vector_push (&diagram->arrows,
                  (SwArrow){ state, NULL, sw_diagram_decode (diagram, text), .span = statement });
}

void
sw_diagram_enter (SwDiagram *diagram, SwDiagramState *composite, SwSpan span)
{
  if (composite->vertex->kind != SW_VERTEX_STATE)
    fail_for_children (diagram, composite, span);
  else if (diagram->open.length > sw_limits_get (diagram->options->limits, SW_LIMIT_NESTING))
    fail_for_depth (diagram, span);
  else
    sw_vector_push (&diagram->open, (SwDiagramPlace){ composite, 0 });
  composite->is_composite = TRUE;
}

void
sw_diagram_open (SwDiagram *diagram, SwDiagramState *composite, SwSpan brace)
{
  if (contains (diagram, composite, sw_diagram_get_place (diagram).composite))
    sw_diagram_fail (diagram, brace, _ ("“%s” cannot be inside itself"), composite->vertex->name);
  sw_diagram_enter (diagram, composite, brace);
}

void
sw_diagram_start_region (SwDiagram *diagram)
{
  SwDiagramPlace *place = &sw_vector_last (&diagram->open);

  place->region++;
  place->composite->n_regions = MAX (place->composite->n_regions, place->region + 1);
}

void
sw_diagram_close (SwDiagram *diagram, SwSpan brace)
{
  if (diagram->open.length == 1)
    {
      sw_diagram_fail (diagram, brace, _ ("this “}” closes nothing"));
      return;
    }

  SwVertex *vertex = sw_diagram_get_place (diagram).composite->vertex;

  vertex->span.end = brace.end;
  diagram->open.length--;
}

/* Gives each vertex its parent. A state with several regions that hold something is parallel. */
static void
nest_vertices (SwDiagram *diagram)
{
  g_autoptr (GHashTable) first_regions = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) regions = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  SwStatechartBuilder *builder = diagram->builder;

  for (guint32 i = 1; i < diagram->states.length; i++)
    {
      SwDiagramPlace place = diagram->states.items[i]->place;
      gpointer first;

      if (!g_hash_table_lookup_extended (first_regions, place.composite, NULL, &first))
        g_hash_table_insert (first_regions, place.composite, GUINT_TO_POINTER (place.region));
      else if (GPOINTER_TO_UINT (first) != place.region
               && !g_hash_table_contains (regions, place.composite))
        g_hash_table_insert (regions, place.composite,
                             g_new0 (SwVertex *, place.composite->n_regions));
    }
  for (guint32 i = 0; i < diagram->states.length; i++)
    {
      SwDiagramState *state = diagram->states.items[i];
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
  for (guint32 i = 1; i < diagram->states.length; i++)
    {
      SwDiagramState *state = diagram->states.items[i];
      SwVertex **own = g_hash_table_lookup (regions, state->place.composite);
      SwVertex **region = own != NULL ? &own[state->place.region] : NULL;

      if (region != NULL && (*region)->kind == SW_VERTEX_PARALLEL)
        *region = sw_statechart_builder_add_vertex (builder, SW_VERTEX_STATE, *region, NULL,
                                                    state->vertex->name_span);
      state->vertex->parent = region != NULL ? *region : state->place.composite->vertex;
    }
}

static const char *
keep_lines (SwDiagram *diagram, const GString *lines)
{
  return lines != NULL ? sw_arena_strdup (diagram->builder->chart->arena, lines->str) : NULL;
}

SwStatechart *
sw_diagram_finish (SwDiagram *diagram)
{
  const SwVertex *open = sw_diagram_get_place (diagram).composite->vertex;

  if (diagram->open.length > 1)
    sw_diagram_fail (diagram, open->name_span, _ ("the “{” of “%s” is never closed"), open->name);
  if (diagram->states.length == 1)
    sw_diagram_fail (diagram, diagram->builder->root->span, _ ("this diagram has no states"));
  if (diagram->has_failed)
    return NULL;
  nest_vertices (diagram);
  sw_diagram_add_transitions (diagram);
  for (guint32 i = 1; i < diagram->states.length; i++)
    {
      const SwDiagramState *state = diagram->states.items[i];

      state->vertex->description = keep_lines (diagram, state->description);
      state->vertex->note = keep_lines (diagram, state->note);
      if (g_strcmp0 (state->vertex->title, state->vertex->name) == 0)
        state->vertex->title = NULL;
    }
  if (diagram->has_failed)
    return NULL;
  return sw_statechart_builder_finish (diagram->builder, diagram->options->limits,
                                       diagram->diagnostics);
}

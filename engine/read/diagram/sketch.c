#include "engine/read/diagram/sketch.h"

#include "engine/read/diagram/line.h"

#include <glib/gi18n-lib.h>

static SwSketchState *
add_state (SwSketch *sketch, SwVertex *vertex, SwSketchPlace place)
{
  SwSketchState *state = sw_arena_new0 (sketch->arena, SwSketchState, 1);

  *state = (SwSketchState){ vertex, sketch->states.length, .place = place, .n_regions = 1 };
  sw_vector_push (&sketch->states, state);
  return state;
}

SwSketch *
sw_sketch_new (SwSource *source, const SwDialect *dialect, const SwReadOptions *options,
               GPtrArray *diagnostics)
{
  SwSketch *sketch = g_new0 (SwSketch, 1);

  sketch->builder = sw_statechart_builder_new (source);
  sketch->dialect = dialect;
  sketch->options = options;
  sketch->diagnostics = diagnostics;
  sketch->arena = sw_arena_new ();
  sketch->states_by_key = g_hash_table_new (g_str_hash, g_str_equal);

  SwSketchState *root = add_state (sketch, sketch->builder->root, (SwSketchPlace){ 0 });

  sw_vector_push (&sketch->open, (SwSketchPlace){ root, 0 });
  return sketch;
}

void
sw_sketch_free (SwSketch *sketch)
{
  for (guint32 i = 0; i < sketch->states.length; i++)
    {
      g_autoptr (GString) description = sketch->states.items[i]->description;
      g_autoptr (GString) note = sketch->states.items[i]->note;
    }
  sw_vector_clear (&sketch->states);
  sw_vector_clear (&sketch->arrows);
  sw_vector_clear (&sketch->open);
  g_hash_table_unref (sketch->states_by_key);
  sw_arena_free (sketch->arena);
  sw_statechart_builder_free (sketch->builder);
  g_free (sketch);
}

void
sw_sketch_fail (SwSketch *sketch, SwSpan span, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (sketch->has_failed)
    return;
  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  sw_diagnostics_add (sketch->diagnostics, SW_SEVERITY_ERROR, span, "%s", message);
  sketch->has_failed = TRUE;
}

gboolean
sw_sketch_goes_on (SwSketch *sketch, SwSpan line)
{
  if (!sketch->has_failed && g_cancellable_is_cancelled (sketch->options->cancellable))
    {
      sw_diagnostics_add_cancelled (sketch->diagnostics, line);
      sketch->has_failed = TRUE;
    }
  return !sketch->has_failed;
}

static void
fail_for_depth (SwSketch *sketch, SwSpan span)
{
  if (!sketch->has_failed)
    sw_diagnostics_add_limit (sketch->diagnostics, span, sketch->options->limits, SW_LIMIT_NESTING);
  sketch->has_failed = TRUE;
}

static void
fail_for_children (SwSketch *sketch, const SwSketchState *state, SwSpan span)
{
  sw_sketch_fail (sketch, span, _ ("“%s” is no ordinary state, so it cannot hold others"),
                  state->vertex->name);
}

/* Whether the second is the first, or inside it. */
static gboolean
contains (SwSketch *sketch, const SwSketchState *outer, const SwSketchState *inner)
{
  guint64 room = sw_limits_get (sketch->options->limits, SW_LIMIT_NESTING);

  for (; inner != NULL && inner != outer; inner = inner->place.composite)
    if (room-- == 0 && inner->place.composite != NULL)
      {
        fail_for_depth (sketch, inner->vertex->name_span);
        break;
      }
  return inner != NULL;
}

static gboolean
should_move (SwSketch *sketch, const SwSketchState *state, SwMention mention)
{
  const SwSketchState *here = sw_sketch_get_place (sketch).composite;

  if (mention == SW_MENTION_NOTE || contains (sketch, state, here))
    return FALSE;
  if (state->mention == SW_MENTION_NOTE)
    return TRUE;
  /* A composite state keeps the state at which it starts. */
  if (state->mention == SW_MENTION_START && state->place.composite->place.composite != NULL)
    return FALSE;
  if (sketch->dialect->last_mention_wins)
    return !contains (sketch, here, state);
  if (mention == SW_MENTION_DECLARATION && state->mention < mention)
    return TRUE;
  return mention > SW_MENTION_ARROW
         && (mention > state->mention || mention == SW_MENTION_DECLARATION)
         && !contains (sketch, here, state);
}

SwSketchState *
sw_sketch_find_state (SwSketch *sketch, const char *name)
{
  return g_hash_table_lookup (sketch->states_by_key, name);
}

SwSketchState *
sw_sketch_add_state (SwSketch *sketch, const char *name, SwSpan span)
{
  SwStatechartBuilder *builder = sketch->builder;
  gboolean is_free = *name != '\0' && sw_statechart_builder_find_vertex (builder, name) == NULL;
  SwVertex *vertex = sw_statechart_builder_add_vertex (builder, SW_VERTEX_STATE, NULL,
                                                       is_free ? name : NULL, span);
  SwSketchState *state = add_state (sketch, vertex, sw_sketch_get_place (sketch));

  if (is_free)
    g_hash_table_insert (sketch->states_by_key, (char *) vertex->name, state);
  else
    sw_sketch_fail (sketch, span, _ ("“%s” cannot be the name of a state"), name);
  return state;
}

SwSketchState *
sw_sketch_mention (SwSketch *sketch, SwSpan span, SwMention mention)
{
  const char *name = sw_phrase_to_name (sw_sketch_decode (sketch, span), sketch->arena);
  SwSketchState *state = sw_sketch_find_state (sketch, name);
  SwSketchPlace place = sw_sketch_get_place (sketch);

  if (state == NULL)
    state = sw_sketch_add_state (sketch, name, span);
  else if (should_move (sketch, state, mention))
    {
      state->place = place;
      state->mention = mention;
    }
  if (state->place.composite != place.composite)
    return state;
  if (!sketch->dialect->last_mention_wins)
    state->mention = MAX (state->mention, mention);
  else if (state->mention != SW_MENTION_START && mention != SW_MENTION_NOTE)
    state->mention = mention;
  return state;
}

/* A run lists a final state as “[*]”, or inside a composite state as “Busy[*]”. */
static const char *
name_sign (SwSketch *sketch, SwSketchPlace place, const char *sign)
{
  const char *composite = place.composite->vertex->name;
  g_autoptr (GString) name = g_string_new (composite);

  g_string_append (name, sign);
  if (place.region > 0)
    g_string_append_printf (name, "%u", place.region + 1);
  while (sw_statechart_builder_find_vertex (sketch->builder, name->str) != NULL)
    g_string_append_c (name, '\'');
  return sw_arena_strdup (sketch->builder->chart->arena, name->str);
}

SwSketchState *
sw_sketch_get_sign (SwSketch *sketch, SwSketchPlace place, SwVertexKind kind, SwSpan span)
{
  /* No name is such a key, since it is not UTF-8. */
  g_autofree char *key =
      g_strdup_printf ("\xff%p %u %u", (void *) place.composite, place.region, kind);
  SwSketchState *state = sw_sketch_find_state (sketch, key);

  if (state != NULL)
    return state;

  const char *sign = kind == SW_VERTEX_FINAL ? "[*]" : kind == SW_VERTEX_HISTORY ? "[H]" : "[H*]";
  const char *name = kind != SW_VERTEX_INITIAL ? name_sign (sketch, place, sign) : NULL;

  state = add_state (
      sketch, sw_statechart_builder_add_vertex (sketch->builder, kind, NULL, name, span), place);
  g_hash_table_insert (sketch->states_by_key, sw_arena_strdup (sketch->arena, key), state);
  return state;
}

void
sw_sketch_declare (SwSketchState *state, SwSpan name, SwSpan statement)
{
  SwVertex *vertex = state->vertex;

  if (!sw_span_equal (vertex->span, vertex->name_span))
    return;
  vertex->name_span = name;
  vertex->span = statement;
}

void
sw_sketch_set_kind (SwSketch *sketch, SwSketchState *state, SwSpan stereotype)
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
    if (sw_line_is (stereotype, kinds[i].name) && !sketch->has_failed)
      {
        if (state->is_composite)
          fail_for_children (sketch, state, stereotype);
        state->vertex->kind = kinds[i].kind;
      }
}

void
sw_sketch_set_title (SwSketch *sketch, SwSketchState *state, SwSpan title)
{
  const char *text =
      sw_phrase_to_lines (sw_sketch_decode (sketch, title), sketch->builder->chart->arena);
  const char *rest = strchr (text, '\n');

  if (rest != NULL)
    {
      sw_sketch_append_line (&state->description, rest + 1);
      text = sw_arena_strndup (sketch->builder->chart->arena, text, (gsize) (rest - text));
    }
  state->vertex->title = *text != '\0' ? text : NULL;
}

void
sw_sketch_append_line (GString **lines, const char *line)
{
  if (*line == '\0')
    return;
  if (*lines == NULL)
    *lines = g_string_new (line);
  else
    g_string_append_printf (*lines, "\n%s", line);
}

void
sw_sketch_add_note (SwSketch *sketch, SwSketchState *state, SwSpan text)
{
  sw_sketch_append_line (&state->note,
                         sw_phrase_to_lines (sw_sketch_decode (sketch, text), sketch->arena));
}

void
sw_sketch_add_description (SwSketch *sketch, SwSketchState *state, SwSpan text, SwSpan statement)
{
  sw_vector_push (&sketch->arrows,
                  (SwArrow){ state, NULL, sw_sketch_decode (sketch, text), .span = statement });
}

void
sw_sketch_enter (SwSketch *sketch, SwSketchState *composite, SwSpan span)
{
  if (composite->vertex->kind != SW_VERTEX_STATE)
    fail_for_children (sketch, composite, span);
  else if (sketch->open.length > sw_limits_get (sketch->options->limits, SW_LIMIT_NESTING))
    fail_for_depth (sketch, span);
  else
    sw_vector_push (&sketch->open, (SwSketchPlace){ composite, 0 });
  composite->is_composite = TRUE;
}

void
sw_sketch_open (SwSketch *sketch, SwSketchState *composite, SwSpan brace)
{
  if (contains (sketch, composite, sw_sketch_get_place (sketch).composite))
    sw_sketch_fail (sketch, brace, _ ("“%s” cannot be inside itself"), composite->vertex->name);
  sw_sketch_enter (sketch, composite, brace);
}

void
sw_sketch_start_region (SwSketch *sketch)
{
  SwSketchPlace *place = &sw_vector_last (&sketch->open);

  place->region++;
  place->composite->n_regions = MAX (place->composite->n_regions, place->region + 1);
}

void
sw_sketch_close (SwSketch *sketch, SwSpan brace)
{
  if (sketch->open.length == 1)
    {
      sw_sketch_fail (sketch, brace, _ ("this “}” closes nothing"));
      return;
    }

  SwVertex *vertex = sw_sketch_get_place (sketch).composite->vertex;

  vertex->span.end = brace.end;
  sketch->open.length--;
}

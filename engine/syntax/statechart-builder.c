#include "engine/syntax/statechart-builder.h"

#include "engine/base/ranges.h"

static void
names_init (SwChartNames *names, SwArena *arena)
{
  names->numbers = g_hash_table_new (g_str_hash, g_str_equal);
  names->arena = arena;
}

static void
names_clear (SwChartNames *names)
{
  sw_vector_clear (&names->names);
  g_hash_table_unref (names->numbers);
}

static const SwChartName *
keep_names (const SwChartNames *names, guint32 *length)
{
  *length = names->names.length;
  return sw_arena_copy (names->arena, names->names.items, *length * sizeof (SwChartName));
}

guint32
sw_chart_names_find (const SwChartNames *names, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (names->numbers, name)) - 1;
}

guint32
sw_chart_names_add (SwChartNames *names, const char *name, SwSpan span)
{
  guint32 number = sw_chart_names_find (names, name);

  if (number != SW_NONE)
    return number;

  char *copy = sw_arena_strdup (names->arena, name);
  sw_vector_push (&names->names, (SwChartName){ copy, .span = span });
  g_hash_table_insert (names->numbers, copy, GUINT_TO_POINTER (names->names.length));
  return names->names.length - 1;
}

SwStatechartBuilder *
sw_statechart_builder_new (SwSource *source)
{
  SwStatechartBuilder *builder = g_new0 (SwStatechartBuilder, 1);
  SwStatechart *chart = builder->chart = g_new0 (SwStatechart, 1);
  g_autofree char *name = g_path_get_basename (source->location);
  const char *dot = strrchr (name, '.');

  chart->source = sw_source_ref (source);
  chart->arena = sw_arena_new ();
  chart->name = sw_arena_strndup (chart->arena, name, dot ? (gsize) (dot - name) : strlen (name));
  names_init (&builder->events, chart->arena);
  names_init (&builder->actions, chart->arena);
  names_init (&builder->guards, chart->arena);
  builder->vertices_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  builder->root = sw_statechart_builder_add_vertex (builder, SW_VERTEX_STATE, NULL, NULL,
                                                    (SwSpan){ source, 0, 0 });
  return builder;
}

void
sw_statechart_builder_free (SwStatechartBuilder *builder)
{
  g_clear_pointer (&builder->chart, sw_statechart_free);
  sw_vector_clear (&builder->vertices);
  sw_vector_clear (&builder->transitions);
  names_clear (&builder->events);
  names_clear (&builder->actions);
  names_clear (&builder->guards);
  g_hash_table_unref (builder->vertices_by_name);
  g_free (builder);
}

SwVertex *
sw_statechart_builder_add_vertex (SwStatechartBuilder *builder, SwVertexKind kind,
                                  const SwVertex *parent, const char *name, SwSpan span)
{
  SwVertex *vertex = sw_arena_new0 (builder->chart->arena, SwVertex, 1);
  char *copy = sw_arena_strdup (builder->chart->arena, name);

  *vertex = (SwVertex){ .kind = kind,
                        .name = copy,
                        .name_span = span,
                        .span = span,
                        .parent = parent,
                        .done_event = SW_NONE };
  sw_vector_push (&builder->vertices, vertex);
  if (copy != NULL)
    g_hash_table_insert (builder->vertices_by_name, copy, vertex);
  return vertex;
}

SwVertex *
sw_statechart_builder_find_vertex (SwStatechartBuilder *builder, const char *name)
{
  return g_hash_table_lookup (builder->vertices_by_name, name);
}

SwChartTransition *
sw_statechart_builder_add_transition (SwStatechartBuilder *builder, const SwVertex *source,
                                      const SwVertex *target, SwSpan span)
{
  SwChartTransition transition = { .source = source, .span = span, .trigger_span = span };

  if (target != NULL)
    {
      transition.targets = sw_arena_copy (builder->chart->arena, &target, sizeof (gpointer));
      transition.n_targets = 1;
    }
  sw_vector_push (&builder->transitions, transition);
  return &sw_vector_last (&builder->transitions);
}

void
sw_statechart_builder_add_trigger (SwStatechartBuilder *builder, SwChartTransition *transition,
                                   const char *event, SwSpan span)
{
  guint32 key = sw_chart_names_add (&builder->events, event, span);
  SwRange *keys = sw_arena_new0 (builder->chart->arena, SwRange, transition->n_keys + 1);

  for (guint32 i = 0; i < transition->n_keys; i++)
    keys[i] = transition->keys[i];
  keys[transition->n_keys] = (SwRange){ key, key };
  transition->keys = keys;
  transition->n_keys = sw_ranges_fuse (keys, transition->n_keys + 1);
  if (transition->trigger != NULL)
    return;
  transition->trigger = builder->events.names.items[key].name;
  transition->trigger_span = span;
}

const SwCondition *
sw_statechart_builder_add_condition (SwStatechartBuilder *builder, SwCondition condition)
{
  return sw_arena_copy (builder->chart->arena, &condition, sizeof condition);
}

const SwStatement **
sw_statechart_builder_append (SwStatechartBuilder *builder, const SwStatement **list,
                              SwStatement statement)
{
  SwStatement *copy = sw_arena_copy (builder->chart->arena, &statement, sizeof statement);

  while (*list != NULL)
    list = (const SwStatement **) &(*list)->next;
  *list = copy;
  return &copy->next;
}

static void
list_children (SwStatechartBuilder *builder)
{
  SwVertex **vertices = builder->vertices.items;

  for (guint32 i = 1; i < builder->vertices.length; i++)
    ((SwVertex *) vertices[i]->parent)->n_children++;
  for (guint32 i = 0; i < builder->vertices.length; i++)
    {
      vertices[i]->children =
          sw_arena_new0 (builder->chart->arena, const SwVertex *, vertices[i]->n_children);
      vertices[i]->n_children = 0;
    }
  for (guint32 i = 1; i < builder->vertices.length; i++)
    {
      SwVertex *parent = (SwVertex *) vertices[i]->parent;

      ((const SwVertex **) parent->children)[parent->n_children++] = vertices[i];
    }
}

static void
list_transitions (SwStatechartBuilder *builder)
{
  const SwChartTransition *transitions = builder->transitions.items;
  guint32 *next = sw_arena_new0 (builder->chart->arena, guint32, builder->transitions.length);

  for (guint32 i = 0; i < builder->transitions.length; i++)
    ((SwVertex *) transitions[i].source)->transitions.length++;
  for (guint32 i = 0; i < builder->vertices.length; i++)
    {
      SwList *list = &builder->vertices.items[i]->transitions;

      list->items = next;
      next += list->length;
      list->length = 0;
    }
  for (guint32 i = 0; i < builder->transitions.length; i++)
    {
      SwList *list = &((SwVertex *) transitions[i].source)->transitions;

      ((guint32 *) list->items)[list->length++] = i;
    }
}

/* Adds an event to those that a descriptor matches, if the chart has that descriptor. */
static void
note_match (const SwChartNames *events, SwIndices *matches, const char *descriptor, guint32 event)
{
  guint32 number = sw_chart_names_find (events, descriptor);

  if (number != SW_NONE)
    sw_vector_push (&matches[number], event);
}

static void
list_matches (const SwStatechartBuilder *builder, SwIndices *matches, guint32 event)
{
  const SwChartNames *events = &builder->events;
  gboolean has_prefixes = builder->chart->semantics == SW_SEMANTICS_SCXML;
  g_autoptr (GString) prefix = g_string_new (events->names.items[event].name);

  sw_vector_push (&matches[event], event);
  note_match (events, matches, "*", event);
  for (const char *end = prefix->str + prefix->len; end != NULL; end = strrchr (prefix->str, '.'))
    {
      gsize length = (gsize) (end - prefix->str);

      note_match (events, matches, g_string_append (g_string_truncate (prefix, length), ".*")->str,
                  event);
      g_string_truncate (prefix, length);
      if (has_prefixes)
        note_match (events, matches, prefix->str, event);
    }
}

static void
expand_wildcards (SwStatechartBuilder *builder)
{
  guint32 n_events;
  g_autofree SwIndices *matches = NULL;
  SW_VECTOR (SwRange) keys = { 0 };

  sw_chart_names_add (&builder->events, "*", builder->root->span);
  n_events = builder->events.names.length;
  matches = g_new0 (SwIndices, n_events);
  for (guint32 i = 0; i < n_events; i++)
    list_matches (builder, matches, i);
  for (guint32 i = 0; i < builder->transitions.length; i++)
    {
      SwChartTransition *transition = &builder->transitions.items[i];

      keys.length = 0;
      for (guint32 j = 0; j < transition->n_keys; j++)
        for (SwKey key = transition->keys[j].low; key <= transition->keys[j].high; key++)
          for (guint32 k = 0; k < matches[key].length; k++)
            sw_vector_push (&keys, (SwRange){ matches[key].items[k], matches[key].items[k] });
      if (keys.length == 0)
        continue;
      transition->n_keys = sw_ranges_fuse (keys.items, keys.length);
      transition->keys =
          sw_arena_copy (builder->chart->arena, keys.items, transition->n_keys * sizeof (SwRange));
    }
  for (guint32 i = 0; i < n_events; i++)
    sw_vector_clear (&matches[i]);
  sw_vector_clear (&keys);
}

/* Returns a vertex that lies too deep, or NULL. */
static const SwVertex *
number_vertices (SwStatechart *chart, SwVertex *vertex, guint64 max_depth)
{
  vertex->depth = vertex->parent != NULL ? vertex->parent->depth + 1 : 0;
  if (vertex->depth > max_depth)
    return vertex;
  vertex->index = chart->n_vertices++;
  ((const SwVertex **) chart->vertices)[vertex->index] = vertex;
  for (guint32 i = 0; i < vertex->n_children; i++)
    {
      const SwVertex *deep = number_vertices (chart, (SwVertex *) vertex->children[i], max_depth);

      if (deep != NULL)
        return deep;
    }
  vertex->end = chart->n_vertices;
  return NULL;
}

SwStatechart *
sw_statechart_builder_finish (SwStatechartBuilder *builder, const SwLimits *limits,
                              GPtrArray *diagnostics)
{
  SwStatechart *chart = builder->chart;

  if (chart->semantics != SW_SEMANTICS_UML)
    expand_wildcards (builder);
  list_children (builder);
  list_transitions (builder);
  chart->vertices = sw_arena_new0 (chart->arena, const SwVertex *, builder->vertices.length);

  const SwVertex *deep =
      number_vertices (chart, builder->root, sw_limits_get (limits, SW_LIMIT_NESTING));
  if (deep != NULL)
    {
      sw_diagnostics_add_limit (diagnostics, deep->name_span, limits, SW_LIMIT_NESTING);
      return NULL;
    }
  g_assert (chart->n_vertices == builder->vertices.length);
  chart->n_transitions = builder->transitions.length;
  chart->transitions = sw_arena_copy (chart->arena, builder->transitions.items,
                                      chart->n_transitions * sizeof (SwChartTransition));
  chart->events = keep_names (&builder->events, &chart->n_events);
  chart->actions = keep_names (&builder->actions, &chart->n_actions);
  chart->guards = keep_names (&builder->guards, &chart->n_guards);
  return g_steal_pointer (&builder->chart);
}

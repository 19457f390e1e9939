/* The names of states, and of the events that XState itself would send. */
#include "engine/base/spelling.h"
#include "engine/read/xstate/parser.h"

#include <glib/gi18n-lib.h>

/* A backslash keeps a dot in a key. */
static const SwStateNode *
follow_path (const SwStateNode *node, const char *path)
{
  g_autoptr (GString) key = g_string_new (NULL);

  while (node != NULL && *path != '\0')
    {
      for (g_string_truncate (key, 0); *path != '\0' && *path != '.'; path++)
        g_string_append_c (key, *path == '\\' && path[1] != '\0' ? *++path : *path);
      path += *path == '.';
      node = g_hash_table_lookup (node->children, key->str);
    }
  return node;
}

static const SwStateNode *
find_by_id (const SwXstateParser *parser, const char *name)
{
  g_autofree char *id = g_strndup (name, strcspn (name, "."));
  const char *path = name + strlen (id);
  const SwStateNode *node =
      follow_path (g_hash_table_lookup (parser->nodes_by_id, id), path + (*path == '.'));

  return node != NULL ? node : g_hash_table_lookup (parser->nodes_by_id, name);
}

const SwStateNode *
sw_xstate_find_below (const SwXstateParser *parser, const SwStateNode *node, const char *path)
{
  const SwStateNode *found =
      *path == '#' ? find_by_id (parser, path + 1) : follow_path (node, path);

  return found != NULL ? found : g_hash_table_lookup (node->children, path);
}

/* Version 4 lets the root name its children with no dot. */
const SwStateNode *
sw_xstate_find_target (const SwXstateParser *parser, const char *target)
{
  const SwStateNode *node = parser->current;

  if (*target == '.')
    return sw_xstate_find_below (parser, node, target + 1);
  return sw_xstate_find_below (parser, node->parent != NULL ? node->parent : node, target);
}

/* How the current state can name another. */
static const char *
spell_target (SwXstateParser *parser, const SwStateNode *node, gboolean is_initial)
{
  if (node->parent == (is_initial ? parser->current : parser->current->parent))
    return node->json->key;
  if (node->parent == parser->current)
    return sw_chart_printf (&parser->chart, ".%s", node->json->key);
  return sw_chart_printf (&parser->chart, "#%s", node->id);
}

void
sw_xstate_report_no_state (SwXstateParser *parser, const SwJson *target)
{
  gboolean is_initial = g_strcmp0 (target->key, "initial") == 0;
  const char *dot = strrchr (target->text, '.');
  SwNearestName nearest =
      sw_nearest_name_new (dot != NULL ? dot + 1 : target->text + (*target->text == '#'));
  const SwStateNode *found = NULL;

  for (guint i = 1; i < parser->nodes->len && !sw_chart_has_stopped (&parser->chart); i++)
    {
      const SwStateNode *node = parser->nodes->pdata[i];

      if (is_initial && node->parent != parser->current)
        continue;
      if (nearest.edits > 0 && g_str_equal (nearest.word, node->json->key))
        nearest = (SwNearestName){ nearest.word, node->json->key, 0 };
      sw_nearest_name_offer (&nearest, node->json->key);
      if (nearest.name == node->json->key)
        found = node;
    }
  sw_chart_error_no_state (&parser->chart, target->span, target->text,
                           found != NULL ? spell_target (parser, found, is_initial) : NULL);
}

/* Stately's editor makes up ids and sources for invocations that have none. */
const char *
sw_xstate_name_invocation (const SwStateNode *node, const SwJson *invocation)
{
  const char *id = sw_json_get_string (invocation, "id");
  const SwJson *src = sw_json_get (invocation, "src");
  const char *source = src == NULL ? invocation->text
                       : src->text ? src->text
                                   : sw_json_get_string (src, "type");

  if (id != NULL && strstr (id, ":invocation[") == NULL)
    return id;
  if (source != NULL && *source != '\0' && !g_str_has_prefix (source, "inline:"))
    return source;
  return node->parent != NULL ? node->vertex->name : node->id;
}

/* An event that is yet to be told apart from the others of its name. */
typedef struct
{
  const SwStateNode *node;
  const SwJson *member;     /* its transitions; may be NULL */
  const char *own_names[2]; /* in versions 5 and 4 */
} Event;

static void
add_event (GHashTable *events_by_name, const char *name, Event event)
{
  if (!g_hash_table_contains (events_by_name, name))
    g_hash_table_insert (events_by_name, (gpointer) name,
                         g_array_new (FALSE, FALSE, sizeof (Event)));
  g_array_append_val (g_hash_table_lookup (events_by_name, name), event);
}

static void
list_invocation (SwChartParser *chart, GHashTable *events, const SwStateNode *node,
                 const SwJson *invocation, guint index)
{
  static const char *const outcomes[][4] = {
    { "onDone", "done.invoke", "xstate.done.actor", "done.invoke" },
    { "onError", "error.invoke", "xstate.error.actor", "error.platform" },
    { "onSnapshot", "snapshot", "xstate.snapshot", "xstate.snapshot" },
  };
  const char *name = sw_xstate_name_invocation (node, invocation);
  const char *id = sw_json_get_string (invocation, "id");
  const char *new_id = id != NULL ? id : sw_chart_printf (chart, "%u.%s", index, node->id);
  const char *old_id =
      id != NULL ? id : sw_chart_printf (chart, "%s:invocation[%u]", node->id, index);

  for (guint i = 0; i < G_N_ELEMENTS (outcomes); i++)
    add_event (events, sw_chart_printf (chart, "%s.%s", outcomes[i][1], name),
               (Event){ node,
                        sw_json_get (invocation, outcomes[i][0]),
                        { sw_chart_printf (chart, "%s.%s", outcomes[i][2], new_id),
                          sw_chart_printf (chart, "%s.%s", outcomes[i][3], old_id) } });
}

/* Version 4 also has a list of transitions, each with its delay. */
static void
list_timers (SwChartParser *chart, GHashTable *events, const SwStateNode *node)
{
  const SwJson *after = sw_json_get (node->json, "after");

  for (const SwJson *timer = after != NULL ? after->first : NULL; timer; timer = timer->next)
    {
      const SwJson *member = sw_json_get (timer, "delay");
      const char *delay = timer->key != NULL ? timer->key : member != NULL ? member->text : NULL;

      if (delay != NULL)
        add_event (events, sw_chart_printf (chart, "after %s", delay),
                   (Event){ node,
                            timer,
                            { sw_chart_printf (chart, "xstate.after.%s.%s", delay, node->id),
                              sw_chart_printf (chart, "xstate.after(%s)#%s", delay, node->id) } });
    }
}

static guint
get_count (GHashTable *counts, const SwStateNode *node)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (counts, node));
}

static guint
increment (GHashTable *counts, const SwStateNode *node)
{
  guint count = get_count (counts, node) + 1;

  g_hash_table_insert (counts, (gpointer) node, GUINT_TO_POINTER (count));
  return count;
}

/* Whether another state that can be active with this one has an event of the same name. The tables
 * count such events in each state itself, and in all of it. */
static gboolean
has_rival (const SwStateNode *node, GHashTable *own, GHashTable *within)
{
  if (get_count (within, node) > get_count (own, node))
    return TRUE;
  for (; node->parent != NULL; node = node->parent)
    if (get_count (own, node->parent) > 0
        || (node->parent->vertex->kind == SW_VERTEX_PARALLEL
            && get_count (within, node->parent) > get_count (within, node)))
      return TRUE;
  return FALSE;
}

/* Two that can be awaited at once must not be one event, unless they are in XState too. */
static void
name_events (gpointer shared_name, gpointer list, gpointer data)
{
  SwXstateParser *parser = data;
  const GArray *array = list;
  const Event *events = (const Event *) array->data;
  g_autoptr (GHashTable) own = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) within = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);

  for (const Event *event = events; event < events + array->len; event++)
    {
      increment (own, event->node);
      for (const SwStateNode *node = event->node; node != NULL; node = node->parent)
        increment (within, node);
    }
  for (const Event *event = events; event < events + array->len; event++)
    {
      const char *name = g_hash_table_lookup (parser->event_names, event->own_names[0]);
      guint number = name == NULL ? increment (named, event->node) : 0;

      if (name == NULL && event->node->parent != NULL && has_rival (event->node, own, within))
        name = sw_chart_printf (&parser->chart, "%s in %s", (char *) shared_name,
                                event->node->vertex->name);
      else if (name == NULL)
        name = shared_name;
      if (number > 1)
        name = sw_chart_printf (&parser->chart, "%s (%u)", name, number);
      g_hash_table_insert (parser->member_events, (gpointer) event->member, (gpointer) name);
      for (guint i = 0; i < G_N_ELEMENTS (event->own_names); i++)
        g_hash_table_insert (parser->event_names, (gpointer) event->own_names[i], (gpointer) name);
    }
}

static void
name_done_event (SwXstateParser *parser, const SwStateNode *node)
{
  SwChartParser *chart = &parser->chart;
  g_autofree char *event = g_strconcat ("done.state.", node->vertex->name, NULL);
  char *name = sw_arena_strdup (chart->arena, event);
  const char *own_name = sw_chart_printf (chart, "xstate.done.state.%s", node->id);

  g_hash_table_insert (parser->member_events, (gpointer) sw_json_get (node->json, "onDone"), name);
  g_hash_table_insert (parser->event_names, (gpointer) own_name, name);
  g_hash_table_insert (parser->event_names, (gpointer) (own_name + strlen ("xstate.")), name);
}

void
sw_xstate_name_events (SwXstateParser *parser)
{
  g_autoptr (GHashTable) events =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);

  for (guint i = 0; i < parser->nodes->len; i++)
    {
      const SwStateNode *node = parser->nodes->pdata[i];
      const SwJson *invoke = sw_json_get (node->json, "invoke");
      guint index = 0;

      list_timers (&parser->chart, events, node);
      for (const SwJson *one = sw_xstate_first (invoke); one; one = sw_xstate_next (invoke, one))
        list_invocation (&parser->chart, events, node, one, index++);
      if (node->parent != NULL && g_hash_table_size (node->children) > 0)
        name_done_event (parser, node);
    }
  g_hash_table_foreach (events, name_events, parser);
}

const char *
sw_xstate_get_event (SwXstateParser *parser, const char *name, SwSpan span)
{
  static const char *const wildcards[][2] = {
    { "xstate.done.*", "done.*" },
    { "xstate.done.actor.*", "done.invoke.*" },
    { "xstate.done.state.*", "done.state.*" },
    { "xstate.error.*", "error.*" },
    { "xstate.error.actor.*", "error.invoke.*" },
    { "xstate.snapshot.*", "snapshot.*" },
  };
  const char *event = g_hash_table_lookup (parser->event_names, name);

  for (guint i = 0; i < G_N_ELEMENTS (wildcards); i++)
    if (g_str_equal (name, wildcards[i][0]))
      return wildcards[i][1];
  if (g_str_has_prefix (name, "xstate.") && g_str_has_suffix (name, ".*"))
    sw_chart_error (&parser->chart, span, _ ("“%s” is not supported; name each event"), name);
  return event != NULL ? event : name;
}

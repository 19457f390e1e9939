/* The transitions of a state, in the order in which XState tries them. */
#include "engine/base/compare.h"
#include "engine/read/xstate/parser.h"

#include <glib/gi18n-lib.h>

static const char *const transition_keys[] = { "target", "actions", "guard",     "cond",
                                               "in",     "reenter", "internal",  "description",
                                               "meta",   "event",   "eventType", "delay",
                                               "source", "id",      NULL };

static const SwJson *
get_targets (const SwJson *json)
{
  return json->kind == SW_JSON_OBJECT ? sw_json_get (json, "target")
         : json->kind != SW_JSON_NULL ? json
                                      : NULL;
}

/* They are relative to base, or if that is NULL are spelled as a transition's. */
static void
read_targets (SwXstateParser *parser, SwChartTransition *transition, const SwJson *names,
              const SwStateNode *base)
{
  g_autoptr (GPtrArray) targets = g_ptr_array_new ();

  for (const SwJson *name = sw_xstate_first (names); name; name = sw_xstate_next (names, name))
    if (name->kind != SW_JSON_STRING)
      sw_chart_error (&parser->chart, name->span, _ ("this must name a state"));
    else if (*name->text != '\0')
      {
        const SwStateNode *node = base != NULL ? sw_xstate_find_below (parser, base, name->text)
                                               : sw_xstate_find_target (parser, name->text);

        if (node != NULL)
          g_ptr_array_add (targets, node->vertex);
        else
          sw_xstate_report_no_state (parser, name);
      }
  if (names != NULL)
    sw_chart_set_targets (&parser->chart, transition, targets, names->span);
}

/* In version 4 a transition leaves its source unless a target begins with a dot. */
static gboolean
is_internal (SwXstateParser *parser, const SwJson *json)
{
  const SwJson *names = get_targets (json);

  if (sw_xstate_get (parser, json, "reenter", SW_JSON_BOOLEAN) != NULL)
    return !sw_xstate_is_true (json, "reenter");
  if (sw_xstate_get (parser, json, "internal", SW_JSON_BOOLEAN) != NULL)
    return sw_xstate_is_true (json, "internal");
  for (const SwJson *name = sw_xstate_first (names); name; name = sw_xstate_next (names, name))
    if (name->text != NULL && *name->text == '.')
      return TRUE;
  return !parser->is_version_4;
}

/* An empty event is none. */
static void
read_transition (SwXstateParser *parser, const SwJson *json, const char *event, SwSpan event_span)
{
  SwStatechartBuilder *builder = parser->chart.builder;
  SwChartTransition *transition = sw_statechart_builder_add_transition (
      builder, parser->current->vertex, NULL, sw_json_get_extent (json));
  const SwJson *other = SW_XSTATE_GET_ANY (json, "to", "next", "nextState", "dest", "goto");

  if (other != NULL && get_targets (json) == NULL)
    sw_chart_error (&parser->chart, other->key_span,
                    _ ("XState's word is “target”, not “%s”; a file with no nested states can be "
                       "read with --as table"),
                    other->key);
  else if (json->kind == SW_JSON_OBJECT)
    sw_xstate_check_keys (parser, json, transition_keys);
  if (*event != '\0')
    sw_statechart_builder_add_trigger (builder, transition, event, event_span);
  read_targets (parser, transition, get_targets (json), NULL);
  transition->is_internal = is_internal (parser, json);
  transition->condition = sw_xstate_read_guard (parser, json, &transition->condition_text);
  sw_xstate_read_actions (parser, sw_json_get (json, "actions"), &transition->effect);
}

static void
read_candidates (SwXstateParser *parser, const SwJson *list, const char *event)
{
  for (const SwJson *one = sw_xstate_first (list); one != NULL; one = sw_xstate_next (list, one))
    read_transition (parser, one, event, list->key != NULL ? list->key_span : list->span);
}

/* Those of a timer, or of a completion. */
static void
read_member (SwXstateParser *parser, const SwJson *member)
{
  const char *event = g_hash_table_lookup (parser->member_events, member);

  if (member != NULL && event != NULL)
    read_candidates (parser, member, event);
  else if (member != NULL && member->key == NULL)
    sw_chart_error (&parser->chart, member->span, _ ("this needs a “delay”"));
  else if (member != NULL && parser->current->parent != NULL)
    sw_chart_warning (&parser->chart, member->key_span,
                      _ ("“onDone” is never taken here, since this state has none inside it; for "
                         "an actor, it belongs in “invoke”"));
}

/* Names come before wildcards, and the longer of those before the shorter. */
static gsize
get_precedence (const SwJson *member)
{
  return g_str_equal (member->key, "*") || g_str_has_suffix (member->key, ".*")
             ? strlen (member->key)
             : G_MAXSIZE;
}

static int
compare_descriptors (gconstpointer a, gconstpointer b)
{
  return SW_COMPARE (get_precedence (*(const SwJson *const *) b),
                     get_precedence (*(const SwJson *const *) a));
}

static void
read_on_object (SwXstateParser *parser, const SwJson *on)
{
  g_autoptr (GPtrArray) members = sw_xstate_list_members (parser, on);

  g_ptr_array_sort (members, compare_descriptors);
  for (guint i = 0; i < members->len; i++)
    {
      const SwJson *member = members->pdata[i];

      read_candidates (parser, member, sw_xstate_get_event (parser, member->key, member->key_span));
    }
}

static void
read_on_list (SwXstateParser *parser, const SwJson *on)
{
  for (const SwJson *one = on->first; one != NULL; one = one->next)
    {
      const SwJson *event = sw_json_get (one, "event");

      if (sw_json_is (event, SW_JSON_STRING))
        read_transition (parser, one, sw_xstate_get_event (parser, event->text, event->span),
                         event->span);
      else
        sw_chart_error (&parser->chart, one->span, _ ("this needs an “event”"));
    }
}

static void
read_invocations (SwXstateParser *parser, const SwJson *list)
{
  static const char *const keys[] = { "src",   "id",          "onDone", "onError",     "onSnapshot",
                                      "input", "systemId",    "data",   "autoForward", "forward",
                                      "meta",  "description", "type",   NULL };
  const SwStateNode *node = parser->current;

  for (const SwJson *one = sw_xstate_first (list); one != NULL; one = sw_xstate_next (list, one))
    {
      sw_chart_describe (
          &parser->chart, node->vertex,
          sw_chart_printf (&parser->chart, "invoke %s", sw_xstate_name_invocation (node, one)));
      if (one->kind == SW_JSON_OBJECT)
        sw_xstate_check_keys (parser, one, keys);
      read_member (parser, sw_json_get (one, "onDone"));
      read_member (parser, sw_json_get (one, "onError"));
      read_member (parser, sw_json_get (one, "onSnapshot"));
    }
}

static void
read_timers (SwXstateParser *parser, const SwJson *after)
{
  if (sw_json_is (after, SW_JSON_ARRAY))
    for (const SwJson *timer = after->first; timer != NULL; timer = timer->next)
      read_member (parser, timer);
  else
    {
      g_autoptr (GPtrArray) timers = sw_xstate_list_members (
          parser, sw_xstate_get (parser, parser->current->json, "after", SW_JSON_OBJECT));

      for (guint i = 0; i < timers->len; i++)
        read_member (parser, timers->pdata[i]);
    }
}

static void
read_initial (SwXstateParser *parser)
{
  SwStatechartBuilder *builder = parser->chart.builder;
  const SwStateNode *node = parser->current;
  const SwJson *initial = sw_json_get (node->json, "initial");
  const SwJson *names = initial != NULL ? get_targets (initial) : NULL;

  if (names == NULL || g_strcmp0 (names->text, "") == 0)
    {
      sw_chart_warning (&parser->chart, node->vertex->name_span,
                        _ ("XState needs an “initial” here; the first state is taken for it"));
      return;
    }

  SwSpan span = sw_json_get_extent (initial);
  SwVertex *vertex =
      sw_statechart_builder_add_vertex (builder, SW_VERTEX_INITIAL, node->vertex, NULL, span);
  SwChartTransition *transition =
      sw_statechart_builder_add_transition (builder, vertex, NULL, span);

  read_targets (parser, transition, names, node);
  if (transition->n_targets == 0 && parser->chart.n_errors == 0)
    sw_chart_error (&parser->chart, names->span, _ ("this must name a state"));
  sw_xstate_read_actions (parser, sw_json_get (initial, "actions"), &transition->effect);
}

static void
read_default (SwXstateParser *parser)
{
  const SwStateNode *node = parser->current;
  const SwJson *names = sw_json_get (node->json, "target");

  if (sw_xstate_first (names) != NULL && g_strcmp0 (sw_xstate_first (names)->text, "") != 0)
    read_targets (parser,
                  sw_statechart_builder_add_transition (parser->chart.builder, node->vertex, NULL,
                                                        sw_json_get_extent (names)),
                  names, node->parent);
}

void
sw_xstate_read_transitions (SwXstateParser *parser)
{
  const SwStateNode *node = parser->current;
  const SwJson *on = sw_json_get (node->json, "on");

  if (sw_vertex_is_pseudostate (node->vertex))
    {
      read_default (parser);
      return;
    }
  if (node->vertex->kind == SW_VERTEX_STATE && g_hash_table_size (node->children) > 0)
    read_initial (parser);
  read_member (parser, sw_json_get (node->json, "onDone"));
  read_invocations (parser, sw_json_get (node->json, "invoke"));
  read_timers (parser, sw_json_get (node->json, "after"));
  if (sw_json_is (on, SW_JSON_ARRAY))
    read_on_list (parser, on);
  else
    read_on_object (parser, sw_xstate_get (parser, node->json, "on", SW_JSON_OBJECT));
  read_candidates (parser, sw_json_get (node->json, "always"), "");
}

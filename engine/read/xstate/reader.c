/* The reader of XState's JSON, in the spellings of versions 4 and 5. */
#include "engine/read/encoding.h"
#include "engine/read/xstate/parser.h"

#include <glib/gi18n-lib.h>

static const char *const state_keys[] = { "states",
                                          "initial",
                                          "type",
                                          "on",
                                          "always",
                                          "after",
                                          "invoke",
                                          "onDone",
                                          "entry",
                                          "exit",
                                          "history",
                                          "target",
                                          "id",
                                          "description",
                                          "meta",
                                          "tags",
                                          "context",
                                          "output",
                                          "types",
                                          "version",
                                          "key",
                                          "order",
                                          "schemas",
                                          "onEntry",
                                          "onExit",
                                          "parallel",
                                          "activities",
                                          "data",
                                          "strict",
                                          "schema",
                                          "tsTypes",
                                          "predictableActionArguments",
                                          "preserveActionOrder",
                                          "delimiter",
                                          "route",
                                          "transitions",
                                          "options",
                                          NULL };

static void
node_free (gpointer data)
{
  g_hash_table_unref (((SwStateNode *) data)->children);
  g_free (data);
}

static gboolean
has_members (const SwJson *value)
{
  return value != NULL && value->first != NULL;
}

static SwVertexKind
read_kind (SwXstateParser *parser, const SwJson *json)
{
  const SwJson *member = sw_xstate_get (parser, json, "type", SW_JSON_STRING);
  const char *history = sw_json_get (json, "history") ? sw_json_get (json, "history")->text : NULL;
  gboolean has_states = has_members (sw_json_get (json, "states"));
  const char *type = "atomic";

  if (member != NULL)
    type = member->text;
  else if (sw_xstate_is_true (json, "parallel"))
    type = "parallel";
  else if (!has_states && history != NULL && !g_str_equal (history, "false"))
    type = "history";

  if (g_str_equal (type, "parallel"))
    return has_states ? SW_VERTEX_PARALLEL : SW_VERTEX_STATE;
  if (member == NULL && !g_str_equal (type, "history"))
    return SW_VERTEX_STATE;
  if (!g_strv_contains ((const char *const[]){ "atomic", "compound", "final", "history", NULL },
                        type))
    sw_chart_error (
        &parser->chart, member->span,
        _ ("the type of a state is “atomic”, “compound”, “parallel”, “final” or “history”"));
  else if (has_states && !g_str_equal (type, "compound") && !g_str_equal (type, "final"))
    sw_chart_error (&parser->chart, member->span,
                    _ ("a state of the type “%s” has no states inside it"), type);
  else if (g_str_equal (type, "history"))
    return g_strcmp0 (history, "deep") == 0 ? SW_VERTEX_DEEP_HISTORY : SW_VERTEX_HISTORY;
  else if (g_str_equal (type, "final"))
    return SW_VERTEX_FINAL;
  return SW_VERTEX_STATE;
}

static SwVertex *
add_vertex (SwXstateParser *parser, const SwJson *json, const SwStateNode *parent)
{
  SwStatechartBuilder *builder = parser->chart.builder;
  const char *path = parent->vertex->name;
  g_autofree char *name =
      path != NULL ? g_strconcat (path, ".", json->key, NULL) : g_strdup (json->key);
  const SwVertex *twin = sw_statechart_builder_find_vertex (builder, name);
  SwVertex *vertex;

  if (twin != NULL)
    {
      sw_chart_error (&parser->chart, json->key_span, _ ("the state at line %u is also named “%s”"),
                      sw_span_get_position (twin->name_span).line, name);
      return NULL;
    }
  vertex = sw_statechart_builder_add_vertex (builder, read_kind (parser, json), parent->vertex,
                                             name, sw_json_get_extent (json));
  vertex->name_span = json->key_span;
  if (path != NULL)
    vertex->title = vertex->name + strlen (path) + 1;
  return vertex;
}

static void
give_id (SwXstateParser *parser, SwStateNode *node)
{
  const SwStateNode *root = parser->nodes->pdata[0];
  const SwJson *own = sw_xstate_get (parser, node->json, "id", SW_JSON_STRING);
  const char *key = sw_json_get_string (node->json, "key");
  g_autofree char *usual = node != root ? g_strconcat (root->id, ".", node->vertex->name, NULL)
                                        : g_strdup (key != NULL ? key : "(machine)");

  node->id =
      own != NULL && *own->text != '\0' ? own->text : sw_arena_strdup (parser->chart.arena, usual);

  const SwStateNode *twin = g_hash_table_lookup (parser->nodes_by_id, node->id);
  if (twin != NULL)
    sw_chart_warning (&parser->chart, own != NULL ? own->span : node->vertex->name_span,
                      _ ("the state at line %u also has the id “%s”, which names only the last"),
                      sw_span_get_position (twin->vertex->name_span).line, node->id);
  g_hash_table_insert (parser->nodes_by_id, (gpointer) node->id, node);
}

static void
declare (SwXstateParser *parser, const SwJson *json, SwVertex *vertex, const SwStateNode *parent)
{
  g_autoptr (GPtrArray) states =
      sw_xstate_list_members (parser, sw_xstate_get (parser, json, "states", SW_JSON_OBJECT));
  SwStateNode *node = g_new (SwStateNode, 1);
  gboolean has_real_state = states->len == 0;

  *node = (SwStateNode){ json, vertex, .parent = parent,
                         .children = g_hash_table_new (g_str_hash, g_str_equal) };
  g_ptr_array_add (parser->nodes, node);
  if (parent != NULL)
    g_hash_table_insert (parent->children, (gpointer) json->key, node);
  give_id (parser, node);
  if (vertex->kind == SW_VERTEX_FINAL && parent != NULL && states->len > 0)
    {
      sw_chart_warning (&parser->chart, sw_json_get (json, "states")->key_span,
                        _ ("the states inside a final state are never entered"));
      return;
    }
  for (guint i = 0; i < states->len; i++)
    {
      const SwJson *state = states->pdata[i];
      SwVertex *child = state->kind == SW_JSON_OBJECT ? add_vertex (parser, state, node) : NULL;

      has_real_state |= child == NULL || !sw_vertex_is_pseudostate (child);
      if (state->kind != SW_JSON_OBJECT)
        sw_chart_error (&parser->chart, state->span,
                        _ ("a state of XState is an object, such as {}"));
      else if (child != NULL)
        declare (parser, state, child, node);
    }
  if (!has_real_state)
    sw_chart_error (&parser->chart, vertex->name_span,
                    _ ("this has a history, but no states to remember"));
}

static gboolean
has_key (const SwJson *value, const char *const *keys)
{
  for (const SwJson *child = value->first; child != NULL; child = child->next)
    {
      gboolean is_data =
          child->key != NULL
          && g_strv_contains (
              (const char *const[]){ "context", "meta", "params", "input", "data", "output", NULL },
              child->key);
      gboolean holds_names =
          g_strcmp0 (value->key, "states") == 0 || g_strcmp0 (value->key, "on") == 0;

      if (child->key != NULL && (!holds_names || *child->key == '\0')
          && g_strv_contains (keys, child->key))
        return TRUE;
      if ((holds_names || !is_data) && has_key (child, keys))
        return TRUE;
    }
  return FALSE;
}

/* A file does not say which version it is for, so it is for 5 unless its words are 4's. */
static gboolean
is_version_4 (const SwJson *root)
{
  return has_key (root, (const char *const[]){ "cond", "in", "internal", "", "onEntry", "onExit",
                                               "parallel", "activities", "strict", "tsTypes",
                                               "predictableActionArguments", "preserveActionOrder",
                                               NULL })
         && !has_key (root, (const char *const[]){ "guard", "reenter", NULL });
}

/* A machine's toJSON() repeats under "transitions" what it has under "on". */
static gboolean
has_other_transitions (const SwJson *json)
{
  return has_members (sw_json_get (json, "transitions")) && sw_json_get (json, "on") == NULL;
}

static void
refuse_unsupported (SwXstateParser *parser, const SwJson *json)
{
  const SwJson *member = sw_json_get (json, "route");

  if (has_other_transitions (json))
    member = sw_json_get (json, "transitions");
  else if (sw_json_get (json, "delimiter") != NULL
           && g_strcmp0 (sw_json_get_string (json, "delimiter"), ".") != 0)
    member = sw_json_get (json, "delimiter");
  if (member != NULL)
    sw_chart_error (&parser->chart, member->key_span,
                    _ ("“%s” is not supported in a state of XState"), member->key);
}

static void
read_node (SwXstateParser *parser, const SwStateNode *node)
{
  SwVertex *vertex = node->vertex;
  const char *description = sw_json_get_string (node->json, "description");

  parser->current = node;
  sw_xstate_check_keys (parser, node->json, state_keys);
  refuse_unsupported (parser, node->json);
  if (description != NULL && *description != '\0')
    sw_chart_describe (&parser->chart, vertex, description);
  if (vertex->kind == SW_VERTEX_FINAL)
    sw_chart_add_done_events (&parser->chart, vertex);
  if (!sw_vertex_is_pseudostate (vertex))
    {
      sw_xstate_read_actions (parser, SW_XSTATE_GET_ANY (node->json, "entry", "onEntry"),
                              &vertex->on_entry);
      sw_xstate_read_actions (parser, SW_XSTATE_GET_ANY (node->json, "exit", "onExit"),
                              &vertex->on_exit);
    }
  sw_xstate_read_transitions (parser);
}

static void
read_machine (SwXstateParser *parser, const SwJson *json)
{
  SwStatechartBuilder *builder = parser->chart.builder;
  const SwJson *states = sw_json_get (json, "states");
  const char *id = sw_json_get_string (json, "id");

  if (!sw_json_is (states, SW_JSON_OBJECT) || states->first == NULL)
    {
      sw_chart_error (
          &parser->chart, states != NULL ? states->span : json->span,
          _ ("a machine of XState is an object whose “states” has a member for each state"));
      return;
    }
  parser->is_version_4 = is_version_4 (json);
  builder->chart->form = parser->is_version_4 ? _ ("XState 4 machine") : _ ("XState machine");
  if (id != NULL && *id != '\0')
    builder->chart->name = sw_chart_printf (&parser->chart, "%s", id);
  builder->root->kind = read_kind (parser, json);
  builder->root->span = json->span;
  builder->root->name_span = states->key_span;
  declare (parser, json, builder->root, NULL);
  sw_xstate_name_events (parser);
  for (guint i = 0; i < parser->nodes->len; i++)
    read_node (parser, parser->nodes->pdata[i]);
}

static const SwVertex *
find_state (SwChartParser *chart, const char *name)
{
  const SwXstateParser *parser = (SwXstateParser *) chart;
  const SwStateNode *node = sw_xstate_find_below (parser, parser->nodes->pdata[0], name);

  return node != NULL ? node->vertex : NULL;
}

/* Whether a state has a member by which XState would leave it, or states inside it. */
static gboolean
has_structure (const SwJson *state)
{
  return has_members (sw_json_get (state, "on")) || has_members (sw_json_get (state, "states"))
         || has_members (sw_json_get (state, "after")) || sw_json_get (state, "always") != NULL
         || has_members (sw_json_get (state, "invoke"));
}

/* Whether a string in a value is among these names. */
static gboolean
has_name (const SwJson *value, GHashTable *names)
{
  for (const SwJson *child = value->first; child != NULL; child = child->next)
    if (has_name (child, names))
      return TRUE;
  return value->text != NULL && g_hash_table_contains (names, value->text);
}

/* Whether no state has such a member, and one that XState would not follow names a state. */
static gboolean
has_other_words (const SwJson *json)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  const SwJson *first = sw_json_get (json, "states")->first;

  for (const SwJson *state = first; state != NULL; state = state->next)
    {
      if (has_structure (state))
        return FALSE;
      g_hash_table_add (names, (gpointer) state->key);
    }
  for (const SwJson *state = first; state != NULL; state = state->next)
    for (const SwJson *member = state->first; member != NULL; member = member->next)
      if ((member->key == NULL || !g_strv_contains (state_keys, member->key)
           || g_str_equal (member->key, "on") || g_str_equal (member->key, "transitions"))
          && has_name (member, names))
        return !has_members (sw_json_get (json, "on"));
  return FALSE;
}

/* The root, or else its only member that has an "initial" and "states". */
static const SwJson *
find_machine (const SwJson *root)
{
  const SwJson *found = root;

  if (root == NULL || sw_json_get (root, "states") != NULL)
    return root;
  for (const SwJson *member = root->first; member != NULL; member = member->next)
    if (sw_json_get (member, "initial") != NULL && sw_json_get (member, "states") != NULL)
      {
        if (found != root)
          return root;
        found = member;
      }
  return found;
}

static SwReadResult
read_xstate (SwSource *source, const SwReadOptions *options)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func (node_free);
  g_autoptr (GHashTable) nodes_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) event_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) member_events = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) odd_keys = g_hash_table_new (g_str_hash, g_str_equal);
  SwXstateParser parser = { .nodes = nodes,
                            .nodes_by_id = nodes_by_id,
                            .event_names = event_names,
                            .member_events = member_events,
                            .odd_keys = odd_keys };
  const SwJson *json, *machine;

  sw_chart_parser_init (&parser.chart, source, options, SW_SEMANTICS_XSTATE);
  parser.chart.find_state = find_state;
  if (!sw_check_encoding ((SwSpan){ source, 0, source->length }, parser.chart.diagnostics))
    return sw_chart_parser_finish (&parser.chart);
  json = sw_json_parse (source, parser.chart.arena, options->limits, parser.chart.diagnostics);
  if (parser.chart.diagnostics->len > 0)
    return sw_chart_parser_finish (&parser.chart);
  machine = find_machine (json);
  if (machine != json && machine->key != NULL)
    sw_xstate_check_keys (&parser, json, (const char *const[]){ machine->key, NULL });
  read_machine (&parser, machine);
  return sw_chart_parser_finish (&parser.chart);
}

/* As much as can be read of a file whose "states" is an object, or NULL. One that lists its
 * transitions beside them, or in other words than XState's, is a table. */
static const SwJson *
peek (const SwSource *source, SwArena *arena)
{
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  const SwJson *json = memmem (source->text, source->length, "states", strlen ("states")) != NULL
                           ? sw_json_parse ((SwSource *) source, arena, NULL, diagnostics)
                           : NULL;

  json = find_machine (json);
  return sw_json_is (sw_json_get (json, "states"), SW_JSON_OBJECT) && !has_other_transitions (json)
                 && !has_other_words (json)
             ? json
             : NULL;
}

static gboolean
claims_xstate (const SwSource *source, G_GNUC_UNUSED const char *spec)
{
  g_autoptr (SwArena) arena = sw_arena_new ();

  return peek (source, arena) != NULL;
}

/* In a folder, "states" may as well be those of a country. */
static GPtrArray *
outline_xstate (SwSource *source, G_GNUC_UNUSED const SwReadOptions *options)
{
  g_autoptr (SwArena) arena = sw_arena_new ();
  const SwJson *json = peek (source, arena);

  return json != NULL && has_key (json, (const char *const[]){ "initial", "on", "always", NULL })
             ? sw_outline_new ()
             : NULL;
}

const SwReader sw_xstate_reader = {
  .name = "xstate",
  .title = N_ ("XState machine"),
  .tree = SW_TREE_STATECHART,
  .extensions = (const char *const[]){ "json", NULL },
  .claims = claims_xstate,
  .outline = outline_xstate,
  .read = read_xstate,
};

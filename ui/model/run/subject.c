#include "ui/model/run/subject.h"

#include "engine/machine/describe.h"
#include "engine/parse/origins.h"
#include "ui/chart/words.h"
#include "ui/model/run/use-ids.h"
#include "ui/model/run/use-search.h"
#include "ui/model/run/use-words.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define TITLE_CHARS 40

static const char *const kind_names[] = {
  [SW_BREAK_STATE] = "state",
  [SW_BREAK_EDGE] = "edge",
  [SW_BREAK_ACTION] = "action",
  [SW_BREAK_RULE] = "rule",
  [SW_BREAK_OFFSET] = "offset",
  [SW_BREAK_ERROR] = "error",
  [SW_BREAK_VARIABLE] = "variable",
  [SW_BREAK_ORIGINS] = "origins",
  [SW_BREAK_USE] = "use",
  [SW_BREAK_VERTEX] = "vertex",
  [SW_BREAK_TRANSITION] = "transition",
};

char *
sw_subject_dup_id (SwSubject subject, const SwMachine *machine, const SwCompilation *compilation)
{
  g_autofree char *use = NULL;
  GString *id = g_string_new (kind_names[subject.kind]);

  if (subject.kind != SW_BREAK_ERROR)
    g_string_append_c (id, ' ');
  switch (subject.kind)
    {
    case SW_BREAK_STATE:
      sw_describe_state (id, machine, subject.index);
      break;
    case SW_BREAK_EDGE:
      sw_describe_state (id, machine, machine->edges[subject.index].source);
      g_string_append_c (id, ' ');
      if (!sw_words_append_condition (id, machine, subject.index))
        sw_describe_edge_keys (id, machine, subject.index);
      break;
    case SW_BREAK_ACTION:
      sw_describe_action_identity (id, machine, subject.index);
      break;
    case SW_BREAK_RULE:
      g_string_append (id, machine->rules[subject.index].name);
      break;
    case SW_BREAK_USE:
      use = sw_use_dup_id (compilation->uses, subject.index);
      g_string_append (id, use);
      break;
    case SW_BREAK_VERTEX:
    case SW_BREAK_TRANSITION:
      sw_chart_subject_append_id (id, compilation->statechart, subject);
      break;
    case SW_BREAK_OFFSET:
      g_string_append_printf (id, "%" G_GINT64_FORMAT, subject.index);
      break;
    case SW_BREAK_VARIABLE:
      g_string_append (id, g_quark_to_string ((GQuark) subject.index));
      break;
    case SW_BREAK_ERROR:
    default:
      break;
    }
  return g_string_free (id, FALSE);
}

static gboolean
find_id (const char *id, const SwMachine *machine, guint32 first, guint32 n, SwSubject *subject)
{
  for (subject->index = first; subject->index < first + n; subject->index++)
    {
      g_autofree char *other = sw_subject_dup_id (*subject, machine, NULL);
      if (g_str_equal (id, other))
        return TRUE;
    }
  return FALSE;
}

/* A table's state can have spaces in its name, so any space may be the one before the keys. */
static gboolean
find_edge_id (const char *id, const char *rest, const SwMachine *machine, SwSubject *subject)
{
  for (const char *space = strchr (rest, ' '); space != NULL; space = strchr (space + 1, ' '))
    {
      g_autofree char *name = g_strndup (rest, space - rest);
      guint32 state = sw_machine_find_state (machine, name);
      if (state != SW_NONE
          && find_id (id, machine, machine->states[state].first_edge,
                      machine->states[state].n_edges, subject))
        return TRUE;
    }
  return FALSE;
}

static gboolean
find_rule (const char *name, const SwMachine *machine, SwSubject *subject)
{
  for (subject->index = 0; subject->index < machine->n_rules; subject->index++)
    if (g_str_equal (machine->rules[subject->index].name, name))
      return TRUE;
  return FALSE;
}

gboolean
sw_subject_from_id (const char *id, const SwMachine *machine, const SwCompilation *compilation,
                    SwSubject *subject)
{
  gsize length = strcspn (id, " ");
  const char *rest = id + length + (id[length] == ' ' ? 1 : 0);
  guint kind = 0;

  while (kind < G_N_ELEMENTS (kind_names)
         && (strlen (kind_names[kind]) != length || strncmp (id, kind_names[kind], length) != 0))
    kind++;
  *subject = (SwSubject){ kind, 0 };

  switch (kind)
    {
    case SW_BREAK_STATE:
      subject->index = sw_machine_find_state (machine, rest);
      return subject->index != SW_NONE;
    case SW_BREAK_EDGE:
      return find_edge_id (id, rest, machine, subject);
    case SW_BREAK_ACTION:
      return find_id (id, machine, 0, machine->n_actions, subject);
    case SW_BREAK_RULE:
      return find_rule (rest, machine, subject);
    case SW_BREAK_USE:
      subject->index = compilation != NULL && compilation->uses != NULL
                           ? sw_use_from_id (compilation->uses, rest)
                           : SW_NONE;
      return subject->index != SW_NONE;
    case SW_BREAK_VERTEX:
    case SW_BREAK_TRANSITION:
      return compilation != NULL && machine->flattening != NULL
             && sw_chart_subject_find_id (compilation->statechart, rest, subject);
    case SW_BREAK_OFFSET:
      return g_ascii_string_to_signed (rest, 10, 0, G_MAXINT64, &subject->index, NULL);
    case SW_BREAK_VARIABLE:
      subject->index = g_quark_from_string (rest);
      return TRUE;
    default:
      return kind == SW_BREAK_ERROR;
    }
}

static char *
dup_edge_title (const SwMachine *machine, const SwEdge *edge)
{
  g_autofree char *source = sw_dup_description (sw_words_append_state_name, machine, edge->source);
  g_autofree char *target = sw_dup_description (sw_words_append_state_name, machine, edge->target);
  return g_strdup_printf (_ ("Edge %s → %s"), source, target);
}

/* The innermost rule around them all. A rule comes before those inside it. */
static char *
dup_origins_title (const SwMachine *machine, SwSubject subject)
{
  guint32 first;
  guint32 end;

  sw_breakpoint_get_origins (subject, &first, &end);
  guint32 rule = machine->origins[end - 1].rule;
  while (rule > machine->origins[first].rule)
    rule = machine->rules[rule].parent;
  return sw_dup_description (sw_describe_rule_path, machine, rule);
}

char *
sw_subject_dup_title (SwSubject subject, const SwMachine *machine, const SwCompilation *compilation)
{
  g_autoptr (GString) name = g_string_new (NULL);

  switch (subject.kind)
    {
    case SW_BREAK_STATE:
      sw_describe_state (name, machine, subject.index);
      return g_strdup_printf (_ ("State %s"), name->str);
    case SW_BREAK_EDGE:
      return dup_edge_title (machine, &machine->edges[subject.index]);
    case SW_BREAK_ACTION:
      sw_describe_action (name, machine, subject.index, TITLE_CHARS);
      return g_strdup_printf (_ ("Action %s"), name->str);
    case SW_BREAK_RULE:
      return g_strdup_printf (_ ("Rule %s"), machine->rules[subject.index].name);
    case SW_BREAK_USE:
      return sw_use_dup_title (compilation->uses, subject.index);
    case SW_BREAK_VERTEX:
    case SW_BREAK_TRANSITION:
      return sw_chart_subject_dup_title (compilation->statechart, subject);
    case SW_BREAK_ORIGINS:
      return dup_origins_title (machine, subject);
    case SW_BREAK_OFFSET:
      g_string_printf (name, "%" G_GINT64_FORMAT, subject.index);
      return g_strdup_printf (_ ("Offset %s"), name->str);
    case SW_BREAK_VARIABLE:
      return g_strdup_printf (_ ("Change of %s"), g_quark_to_string ((GQuark) subject.index));
    case SW_BREAK_ERROR:
    default:
      return g_strdup (_ ("Any failure"));
    }
}

char *
sw_subject_dup_place (SwSubject subject, const SwMachine *machine, const SwCompilation *compilation)
{
  if (subject.kind != SW_BREAK_STATE && subject.kind != SW_BREAK_EDGE)
    return NULL;

  g_auto (SwIndices) leaves = sw_subject_list_uses (subject, machine, compilation);
  return sw_uses_dup_place (compilation->uses, &leaves);
}

static void
add_span (GArray *spans, SwSpan span)
{
  if (span.source != NULL
      && (spans->len == 0 || !sw_span_equal (span, g_array_index (spans, SwSpan, spans->len - 1))))
    g_array_append_val (spans, span);
}

static void
add_edge_spans (GArray *spans, const SwMachine *machine, guint32 edge)
{
  SwList origins = machine->lists[machine->edges[edge].origins];
  for (guint32 i = 0; i < origins.length; i++)
    add_span (spans, machine->origins[origins.items[i]].span);
}

/* A rule's definition comes first, since that is what its box holds. */
static void
add_use_spans (GArray *spans, SwUse use)
{
  if (sw_expr_is_rule (use.expr))
    add_span (spans, use.expr->definition->span);
  add_span (spans, use.expr->span);
}

GArray *
sw_subject_list_spans (SwSubject subject, const SwMachine *machine,
                       const SwCompilation *compilation)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (SwSpan));

  if (subject.kind == SW_BREAK_STATE)
    for (guint32 i = 0; i < machine->states[subject.index].n_edges; i++)
      add_edge_spans (spans, machine, machine->states[subject.index].first_edge + i);
  else if (subject.kind == SW_BREAK_EDGE)
    add_edge_spans (spans, machine, subject.index);
  else if (subject.kind == SW_BREAK_ACTION)
    add_span (spans, machine->actions[subject.index].span);
  else if (subject.kind == SW_BREAK_RULE)
    add_span (spans, machine->rules[subject.index].definition);
  else if (subject.kind == SW_BREAK_USE)
    add_use_spans (spans, sw_uses_get (compilation->uses, subject.index));
  else if (sw_subject_is_of_statechart (subject))
    add_span (spans, sw_chart_subject_get_span (compilation->statechart, subject));
  return spans;
}

SwIndices
sw_subject_list_uses (SwSubject subject, const SwMachine *machine, const SwCompilation *compilation)
{
  const SwUses *uses = compilation->uses;
  guint32 index = (guint32) subject.index;
  SwIndices found = { 0 };

  if (uses == NULL)
    return found;
  if (subject.kind == SW_BREAK_STATE)
    found = sw_origins_locate_state (uses, machine, index);
  if (subject.kind == SW_BREAK_EDGE)
    found = sw_origins_list_leaves (uses, machine, &index, 1);
  for (guint32 i = 0; i < found.length; i++)
    found.items[i] = sw_find_box_of_leaf (uses, found.items[i]);
  if (subject.kind == SW_BREAK_USE)
    sw_vector_push (&found, index);
  for (guint32 i = 0; subject.kind == SW_BREAK_RULE && i < machine->n_rules; i++)
    if (sw_span_equal (machine->rules[i].definition, machine->rules[index].definition))
      sw_vector_push (&found, sw_origins_find_rule_use (uses, machine, i));
  if (subject.kind == SW_BREAK_ACTION)
    {
      g_autofree guint8 *flags = g_new0 (guint8, compilation->spec->n_exprs + 1);

      sw_flag_boxes_of_action (compilation->spec, index, flags);
      sw_find_flagged_uses (compilation, flags, &found);
    }
  sw_indices_make_set (&found);
  return found;
}

static gboolean
list_has (const SwMachine *machine, guint32 list, guint32 item)
{
  for (guint32 i = 0; i < machine->lists[list].length; i++)
    if (machine->lists[list].items[i] == item)
      return TRUE;
  return FALSE;
}

guint32
sw_find_user_action (const SwMachine *machine, guint32 action)
{
  const SwAction *own = &machine->actions[action];

  if (own->kind >= SW_ACTION_LAST && own->kind <= SW_ACTION_LAG)
    return sw_machine_get_pattern_action (machine, own->pattern);
  return own->kind == SW_ACTION_USER ? action : SW_NONE;
}

static gboolean
edge_has_action (const SwMachine *machine, guint32 edge, guint32 action)
{
  SwList actions = machine->lists[machine->edges[edge].actions];
  const SwState *state = &machine->states[machine->edges[edge].source];

  for (guint32 i = 0; i < actions.length; i++)
    if (sw_find_user_action (machine, actions.items[i]) == action)
      return TRUE;
  for (guint32 i = 0; state->n_guards > 0 && i < state->n_transitions; i++)
    {
      const SwTransition *transition = &state->transitions[i];
      if (sw_state_get_edge (state, transition) == edge && transition->conditions != SW_NONE
          && list_has (machine, machine->condition_sets[transition->conditions].actions, action))
        return TRUE;
    }
  return FALSE;
}

/* A flag for each origin: whether it lies in any use of a rule's definition. */
static guint8 *
flag_origins (const SwMachine *machine, guint32 rule)
{
  g_autofree guint8 *rules = g_new (guint8, machine->n_rules);
  guint8 *origins = g_new (guint8, machine->n_origins + 1);

  for (guint32 i = 0; i < machine->n_rules; i++)
    rules[i] = sw_span_equal (machine->rules[i].definition, machine->rules[rule].definition)
               || (machine->rules[i].parent != SW_NONE && rules[machine->rules[i].parent]);
  for (guint32 i = 0; i < machine->n_origins; i++)
    origins[i] = rules[machine->origins[i].rule];
  return origins;
}

static gboolean
edge_has_origin (const SwMachine *machine, guint32 edge, const guint8 *flags)
{
  SwList origins = machine->lists[machine->edges[edge].origins];

  for (guint32 i = 0; i < origins.length; i++)
    if (flags[origins.items[i]])
      return TRUE;
  return FALSE;
}

SwIndices
sw_subject_list_edges (SwSubject subject, const SwMachine *machine,
                       const SwCompilation *compilation)
{
  g_autofree guint8 *flags = NULL;
  SwIndices edges = { 0 };

  if (subject.kind == SW_BREAK_USE)
    return sw_origins_list_edges (compilation->uses, machine, subject.index);
  if (sw_subject_is_of_statechart (subject))
    return sw_chart_subject_list_edges (machine, subject);
  if (subject.kind == SW_BREAK_RULE)
    flags = flag_origins (machine, subject.index);
  else if (subject.kind != SW_BREAK_ACTION)
    return edges;
  for (guint32 edge = 0; edge < machine->n_edges; edge++)
    if (flags != NULL ? edge_has_origin (machine, edge, flags)
                      : edge_has_action (machine, edge, subject.index))
      sw_vector_push (&edges, edge);
  return edges;
}

guint32
sw_subject_find_state (SwSubject subject, const SwMachine *machine,
                       const SwCompilation *compilation)
{
  if (subject.kind == SW_BREAK_STATE)
    return subject.index;
  if (subject.kind == SW_BREAK_EDGE)
    return machine->edges[subject.index].source;
  if (subject.kind == SW_BREAK_VERTEX)
    return sw_find_state_of_vertex (machine, (guint32) subject.index);

  g_auto (SwIndices) edges = sw_subject_list_edges (subject, machine, compilation);
  return edges.length > 0 ? machine->edges[edges.items[0]].source : SW_NONE;
}

gboolean
sw_subject_find_at (const SwMachine *machine, SwSpan place, SwSubject *subject)
{
  for (guint32 i = 0; i < machine->n_actions; i++)
    if (machine->actions[i].kind == SW_ACTION_USER && machine->actions[i].is_used
        && sw_span_contains (machine->actions[i].span, place))
      {
        *subject = (SwSubject){ SW_BREAK_ACTION, i };
        return TRUE;
      }
  for (guint32 i = 0; i < machine->n_rules; i++)
    if (sw_span_contains (machine->rules[i].definition, place))
      {
        *subject = (SwSubject){ SW_BREAK_RULE, i };
        return TRUE;
      }
  return FALSE;
}

/* Searching */

typedef enum
{
  MATCH_WHOLE,
  MATCH_START,
  MATCH_INSIDE,
  MATCH_NONE,
} Match;

static Match
match (const char *name, const char *text)
{
  const char *found = strcasestr (name, text);
  if (found == NULL)
    return MATCH_NONE;
  if (found != name)
    return MATCH_INSIDE;
  return name[strlen (text)] == '\0' ? MATCH_WHOLE : MATCH_START;
}

static void
add_result (GArray *results, SwBreakKind kind, gint64 index)
{
  SwSubject subject = { kind, index };
  g_array_append_val (results, subject);
}

/* If so, the machine's states are not those that the user wrote. */
static gboolean
has_nesting (const SwMachine *machine)
{
  for (guint32 i = 1; machine->flattening != NULL && i < machine->flattening->n_vertices; i++)
    if (machine->flattening->vertices[i].end > i + 1)
      return TRUE;
  return FALSE;
}

static void
add_matches (GArray *results, const SwMachine *machine, const char *text, Match wanted)
{
  g_autoptr (GHashTable) rules = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) action = g_string_new (NULL);
  gboolean is_nested = has_nesting (machine);

  for (guint32 i = 1; is_nested && i < machine->flattening->n_vertices; i++)
    if (match (machine->flattening->vertices[i].name, text) == wanted)
      add_result (results, SW_BREAK_VERTEX, i);
  for (guint32 i = 0; !is_nested && i < machine->n_states; i++)
    if (machine->states[i].name != NULL && match (machine->states[i].name, text) == wanted)
      add_result (results, SW_BREAK_STATE, i);
  for (guint32 i = 0; i < machine->n_rules; i++)
    if (match (machine->rules[i].name, text) == wanted
        && g_hash_table_add (rules, (gpointer) machine->rules[i].name))
      add_result (results, SW_BREAK_RULE, i);
  for (guint32 i = 0; i < machine->n_actions; i++)
    if (machine->actions[i].kind == SW_ACTION_USER && machine->actions[i].is_used)
      {
        sw_describe_action (g_string_truncate (action, 0), machine, i, 0);
        if (match (action->str, text) == wanted)
          add_result (results, SW_BREAK_ACTION, i);
      }
}

/* "cs = 37" or "state: 37", anywhere in a line of a log. */
static guint32
find_logged_state (const SwMachine *machine, const char *text)
{
  g_autoptr (GRegex) regex =
      g_regex_new ("(?<![a-z])(?:cs|state)[\"']?\\s*[=:]*\\s*([0-9]+)", G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) info = NULL;

  if (machine->has.state_names || !g_regex_match (regex, text, 0, &info))
    return SW_NONE;

  g_autofree char *number = g_match_info_fetch (info, 1);
  return sw_machine_find_state (machine, number);
}

GArray *
sw_subject_search (const SwMachine *machine, const char *text, guint max_results)
{
  GArray *results = g_array_new (FALSE, FALSE, sizeof (SwSubject));
  g_autofree char *word = g_strstrip (g_strdup (text));
  gboolean is_hex = g_ascii_strncasecmp (word, "0x", 2) == 0;
  guint32 logged = find_logged_state (machine, word);
  guint64 number;

  if (*word == '\0')
    return results;
  if (logged != SW_NONE)
    add_result (results, SW_BREAK_STATE, logged);
  if (g_ascii_string_to_unsigned (word + (is_hex ? 2 : 0), is_hex ? 16 : 10, 0, G_MAXINT64, &number,
                                  NULL))
    {
      if (!is_hex && number < machine->n_states && !machine->has.state_names)
        add_result (results, SW_BREAK_STATE, (gint64) number);
      add_result (results, SW_BREAK_OFFSET, (gint64) number);
    }
  for (Match wanted = MATCH_WHOLE; wanted < MATCH_NONE && results->len < max_results; wanted++)
    add_matches (results, machine, word, wanted);
  return g_array_set_size (results, MIN (results->len, max_results));
}

#include "engine/read/table/json-states.h"

#include "engine/read/table/headings.h"

/* The keys under which a state lists its transitions. */
#define LISTS                                                                                      \
  "on|transitions|transition|events|triggers|edges|next|nextstates|to|targets|allowed|"            \
  "allowedtransitions|validtransitions|transitionsto|cantransitionto"
/* Where events stand directly in a state, these are none, unless they lead to a state. */
#define PROPERTIES                                                                                 \
  "name|id|type|label|title|description|comment|meta|metadata|onenter|onentry|entry|enter|"        \
  "entryaction|entryactions|onexit|exit|onleave|exitaction|exitactions|output|states|children"

typedef struct
{
  SwJson *owner;
  SwJson *last;
} Members;

typedef struct
{
  SwArena *arena;
  const char *name_keys; /* those under which a state in an array may have its name */
  GHashTable *names;     /* of the states */
  guint n_targets;
  guint n_known; /* the targets that are among the names */
} Lifter;

static Members
members_new (SwArena *arena, const SwJson *like, const char *key)
{
  SwJson *owner = sw_arena_copy (arena, like, sizeof *like);

  owner->kind = SW_JSON_OBJECT;
  owner->key = key;
  owner->text = NULL;
  owner->first = owner->next = NULL;
  return (Members){ owner, NULL };
}

static SwJson *
append_copy (Members *members, const SwJson *value, SwArena *arena)
{
  SwJson *copy = sw_arena_copy (arena, value, sizeof *value);

  copy->next = NULL;
  *(members->last != NULL ? &members->last->next : &members->owner->first) = copy;
  return members->last = copy;
}

static gboolean
key_is (const SwJson *member, const char *words, SwArena *arena)
{
  return member->key != NULL
         && sw_find_word (words, sw_heading_normalize (arena, member->key)) >= 0;
}

static const SwJson *
find_member (const SwJson *object, const char *words, SwArena *arena)
{
  const SwJson *member = object->first;

  while (member != NULL && !key_is (member, words, arena))
    member = member->next;
  return member;
}

const SwJson *
sw_json_find_target (const SwJson *transition, SwArena *arena)
{
  for (const SwJson *member = transition->first; member != NULL; member = member->next)
    if (member->key != NULL
        && sw_heading_is (sw_heading_normalize (arena, member->key), SW_COLUMN_TARGET))
      return member;
  return find_member (transition, "state", arena);
}

/* Counts the targets in a transition, or in a list of them. */
static void
count_targets (Lifter *lifter, const SwJson *value)
{
  const SwJson *target =
      value->kind == SW_JSON_OBJECT ? sw_json_find_target (value, lifter->arena) : NULL;

  if (target != NULL)
    count_targets (lifter, target);
  else if (value->kind == SW_JSON_ARRAY)
    for (const SwJson *item = value->first; item != NULL; item = item->next)
      count_targets (lifter, item);
  else if (value->text != NULL)
    {
      lifter->n_targets++;
      lifter->n_known += g_hash_table_contains (lifter->names, value->text);
    }
}

static gboolean
is_event (const Lifter *lifter, const SwJson *member)
{
  Lifter probe = { .arena = lifter->arena, .names = lifter->names };

  count_targets (&probe, member);
  if (member->kind == SW_JSON_BOOLEAN || key_is (member, "name|id|label|title|type", lifter->arena))
    return FALSE;
  return probe.n_known > 0
         || (probe.n_targets > 0 && member->kind != SW_JSON_NUMBER
             && !key_is (member, PROPERTIES, lifter->arena));
}

/* Whether each member of an object is an event that leads to a state. */
static gboolean
leads_to_states (const Lifter *lifter, const SwJson *object)
{
  Lifter probe = { .arena = lifter->arena, .names = lifter->names };

  for (const SwJson *member = object->first; member != NULL; member = member->next)
    count_targets (&probe, member);
  return object->kind == SW_JSON_OBJECT && probe.n_known > 0 && probe.n_known == probe.n_targets
         && sw_json_find_target (object, lifter->arena) == NULL;
}

/* An event may be named as a list is: "on": {"target": "lit"}. */
static const SwJson *
find_list (const Lifter *lifter, const SwJson *state)
{
  const SwJson *member;

  for (member = state->first; member != NULL; member = member->next)
    if (member->text == NULL && key_is (member, LISTS, lifter->arena)
        && find_member (member, "target|to|dest|nextstate", lifter->arena) == NULL)
      return member;
  for (member = state->first; member != NULL && state->key == NULL; member = member->next)
    if (leads_to_states (lifter, member))
      return member;
  return NULL;
}

/* Its key, or in an array itself or a member. It has no text if the value is no state. */
static SwJson
get_name (const Lifter *lifter, const SwJson *state)
{
  const SwJson *name;

  if (state->key != NULL)
    return (SwJson){ .text = state->text == NULL ? state->key : NULL, .span = state->key_span };
  name = state->text != NULL ? state : find_member (state, lifter->name_keys, lifter->arena);
  return name != NULL ? *name : (SwJson){ 0 };
}

/* Parts a state into its transitions and the rest. If any state has a list, none has bare events.
 */
static void
split_state (Lifter *lifter, const SwJson *state, gboolean has_lists, Members *sources,
             Members *states)
{
  SwArena *arena = lifter->arena;
  SwJson name = get_name (lifter, state);
  const SwJson *list = state->kind == SW_JSON_ARRAY ? state : find_list (lifter, state);
  Members events = members_new (arena, state, NULL), rest = members_new (arena, state, name.text);
  SwJson *source;

  for (const SwJson *member = state->first; member != NULL && list != state; member = member->next)
    if (member != list)
      append_copy (!has_lists && is_event (lifter, member) ? &events : &rest, member, arena);
  source = append_copy (sources, list != NULL ? list : events.owner, arena);
  source->key = name.text;
  source->key_span = rest.owner->key_span = name.span;
  /* To declare “*” or “a, b” would make a name of it. */
  if (rest.last != NULL || (sw_find_word ("*|any", name.text) < 0 && !strchr (name.text, ',')))
    append_copy (states, rest.owner, arena);
  for (const SwJson *transition = source->first; transition != NULL; transition = transition->next)
    count_targets (lifter, transition);
}

/* FALSE if an array has something that is no state, such as a row with its event. */
static gboolean
collect_names (Lifter *lifter, const SwJson *states)
{
  for (const SwJson *state = states->first; state != NULL; state = state->next)
    {
      const char *name = get_name (lifter, state).text;
      gboolean is_new = name != NULL && g_hash_table_add (lifter->names, (gpointer) name);

      if (state->key == NULL
          && (!is_new || find_member (state, "event|trigger|input|symbol", lifter->arena) != NULL))
        return FALSE;
    }
  return TRUE;
}

static const SwJson *
lift (const SwJson *states, const SwJson *parent, const char *name_keys, SwArena *arena)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  Lifter lifter = { arena, name_keys, names, 0, 0 };
  Members sources = members_new (arena, states, "transitions");
  Members declared = members_new (arena, states, "states");
  Members machine = members_new (arena, parent != NULL ? parent : states, NULL);
  gboolean has_lists = FALSE;

  if (!collect_names (&lifter, states))
    return NULL;
  for (const SwJson *state = states->first; state != NULL; state = state->next)
    has_lists |= find_list (&lifter, state) != NULL;
  /* An array of objects that have no lists is one of rows. */
  if (states->kind == SW_JSON_ARRAY && !has_lists)
    return NULL;
  for (const SwJson *state = states->first; state != NULL; state = state->next)
    if (state->text == NULL || state->key == NULL)
      split_state (&lifter, state, has_lists, &sources, &declared);
  if (lifter.n_known == 0 || lifter.n_known * 2 < lifter.n_targets)
    return NULL;

  append_copy (&machine, sources.owner, arena);
  append_copy (&machine, declared.owner, arena);
  for (const SwJson *member = states->first; member != NULL; member = member->next)
    if (member->text != NULL && member->key != NULL)
      append_copy (&machine, member, arena);
  for (const SwJson *member = states->key != NULL ? parent->first : NULL; member != NULL;
       member = member->next)
    if (member != states)
      append_copy (&machine, member, arena);
  return machine.owner;
}

/* Where states have ids as well as names, the targets show which they go by. */
const SwJson *
sw_json_lift_transitions (const SwJson *states, const SwJson *parent, SwArena *arena)
{
  const SwJson *machine = lift (states, parent, "name|state|statename", arena);

  return machine == NULL && states->kind == SW_JSON_ARRAY
             ? lift (states, parent, "id|key|stateid", arena)
             : machine;
}

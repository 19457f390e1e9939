/* What the parts of the XState reader share. */
#pragma once

#include "engine/read/json/json-tree.h"
#include "engine/read/statechart/parser.h"

typedef struct SwStateNode SwStateNode;

struct SwStateNode
{
  const SwJson *json;
  SwVertex *vertex;
  const char *id; /* its own, or the machine's and its path */
  const SwStateNode *parent;
  GHashTable *children; /* by key */
};

typedef struct
{
  SwChartParser chart;
  GPtrArray *nodes; /* in preorder */
  GHashTable *nodes_by_id;
  GHashTable *event_names;   /* from what XState calls an event of its own to what a user sends */
  GHashTable *member_events; /* the same from the member that holds its transitions */
  GHashTable *odd_keys;      /* those that have had their warning */
  const SwStateNode *current;
  gboolean is_version_4;
} SwXstateParser;

/* Much may be one value or a list of them. These go through either, and take NULL for none. */
static inline const SwJson *
sw_xstate_first (const SwJson *list)
{
  return sw_json_is (list, SW_JSON_ARRAY) ? list->first : list;
}

static inline const SwJson *
sw_xstate_next (const SwJson *list, const SwJson *item)
{
  return item == list ? NULL : item->next;
}

/* In values.c. */

/* The member, with an error and NULL if it is of another kind. */
const SwJson *sw_xstate_get (SwXstateParser *parser, const SwJson *object, const char *key,
                             SwJsonKind kind);
gboolean sw_xstate_is_true (const SwJson *object, const char *key);
/* The first of these members that the object has. */
const SwJson *sw_xstate_get_any (const SwJson *object, const char *const *keys);
#define SW_XSTATE_GET_ANY(object, ...)                                                             \
  sw_xstate_get_any ((object), (const char *const[]){ __VA_ARGS__, NULL })
/* The members of an object, which may be NULL, in JavaScript's order and with none repeated. */
GPtrArray *sw_xstate_list_members (SwXstateParser *parser, const SwJson *object);
/* Warns of the keys that are not among these. */
void sw_xstate_check_keys (SwXstateParser *parser, const SwJson *object, const char *const *known);

/* In names.c. */

/* The state that a target of the current one names, or NULL. */
const SwStateNode *sw_xstate_find_target (const SwXstateParser *parser, const char *target);
/* The state at a path below another, or with a "#" id; or NULL. */
const SwStateNode *sw_xstate_find_below (const SwXstateParser *parser, const SwStateNode *node,
                                         const char *path);
void sw_xstate_report_no_state (SwXstateParser *parser, const SwJson *target);
/* Names the events of all timers, invocations and completions. */
void sw_xstate_name_events (SwXstateParser *parser);
/* The event that a user sends for one that the file names. */
const char *sw_xstate_get_event (SwXstateParser *parser, const char *name, SwSpan span);
/* What an invocation is known by. */
const char *sw_xstate_name_invocation (const SwStateNode *node, const SwJson *invocation);

/* In guards.c. The guard of a transition or of a branch, and its text; NULL if it has none. */
const SwCondition *sw_xstate_read_guard (SwXstateParser *parser, const SwJson *owner,
                                         const char **text);
/* In actions.c. Appends them to a list, and returns its end. */
const SwStatement **sw_xstate_read_actions (SwXstateParser *parser, const SwJson *actions,
                                            const SwStatement **list);
/* In transitions.c. All that leave the current state, and its initial or default one. */
void sw_xstate_read_transitions (SwXstateParser *parser);

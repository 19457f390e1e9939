/* The pieces that a network is put together from. */
#pragma once

#include "engine/check/nfa/network.h"

/* The nodes from first on, while it is the newest piece. None of them points outside it. */
typedef struct
{
  guint32 first;
  guint32 start;
  guint32 end; /* the node whose next is still open */
  gboolean is_nullable;
  gboolean is_spacer; /* as in SwSite */
  gboolean has_loop;
  gboolean ends_in_loop;
} SwFragment;

/* Once the budget has run out, these still give nodes that are safe to use. */
guint32 sw_network_add_node (SwNetwork *network, SwNodeKind kind, guint32 site, guint32 next,
                             guint32 other);
/* A node that leads to each of some nodes. It uses the list up. */
guint32 sw_network_add_forks (SwNetwork *network, guint32 site, SwIndices *targets);
guint32 sw_network_add_tag (SwNetwork *network, SwTag tag);

SwFragment sw_fragment_new_empty (SwNetwork *network, guint32 site);
SwFragment sw_fragment_new_key (SwNetwork *network, guint32 site, guint32 keys);
/* A copy of a piece whose nodes end before the node limit. */
SwFragment sw_fragment_copy (SwNetwork *network, SwFragment piece, guint32 limit);
SwFragment sw_fragment_concat (SwNetwork *network, SwFragment left, SwFragment right);
/* With a node of the site after it. */
SwFragment sw_fragment_close (SwNetwork *network, SwFragment piece, guint32 site);
SwFragment sw_fragment_optional (SwNetwork *network, SwFragment piece, guint32 site);
SwFragment sw_fragment_loop (SwNetwork *network, SwFragment piece, guint32 site, gboolean may_skip);
/* Puts a tag at the start, on every key, on the last keys, or at the end of the newest piece. */
SwFragment sw_fragment_embed (SwNetwork *network, SwFragment piece, SwEmbedPlace place, SwTag tag);
gboolean sw_fragment_is_nullable (const SwNetwork *network, SwFragment piece);

/* Keeps the readings of the newest piece that - -- or & with the expression keeps. */
SwFragment sw_fragment_filter (SwNetwork *network, SwFragment piece, guint32 site, SwOperator op,
                               const SwExpr *expr);

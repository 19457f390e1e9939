/* Cuts a reading into the parts that people see under the input. */
#include "engine/check/ambiguity/overlap.h"

/* Of a longer path of rules, only the last ones are named. */
#define MAX_RULES 4

guint32
sw_network_find_name (const SwNetwork *network, guint32 outer, guint32 site)
{
  guint32 found = SW_NONE;

  for (; site > outer && site != SW_NONE; site = network->sites.items[site].parent)
    if (sw_expr_is_name (sw_network_get_expr (network, site)))
      found = site;
  return found;
}

/* A site with the repetitions and embeddings around it, as far as they lie inside outer. */
static guint32
widen (const SwNetwork *network, guint32 outer, guint32 site)
{
  guint32 parent;

  while (site > outer && (parent = network->sites.items[site].parent) > outer
         && (sw_network_get_expr (network, parent)->kind == SW_EXPR_REPEAT
             || sw_network_get_expr (network, parent)->kind == SW_EXPR_AUGMENTED))
    site = parent;
  return site;
}

/* The piece of the grammar that a key is shown to belong to: as large as it can be without hiding
 * the cause. */
static guint32
find_unit (const SwNetwork *network, guint32 cause, guint32 site)
{
  guint32 outer = sw_network_find_common_site (network, cause, site);
  guint32 name = sw_network_find_name (network, outer, site);

  return name != SW_NONE ? name : widen (network, outer, site);
}

/* Whether a reading gets from one key to the next without leaving a site. */
static gboolean
stays_in (const SwThreads *threads, guint32 site, guint32 before, guint32 hop)
{
  const SwNetwork *network = threads->network;
  const SwNode *nodes = network->nodes.items;
  const SwRouteCell *cells = threads->moves.routes.items;

  for (guint32 n = sw_hop_get_node (threads, before)->next;
       n != sw_hop_get_move (threads, before)->next; n = nodes[n].next)
    if (!sw_network_site_holds (network, site, nodes[n].site))
      return FALSE;
  for (guint32 c = sw_hop_get_move (threads, hop)->route; c != SW_NONE; c = cells[c].parent)
    if (!sw_network_site_holds (network, site, nodes[cells[c].node].site))
      return FALSE;
  return TRUE;
}

static char *
dup_rules (const SwNetwork *network, guint32 unit)
{
  GString *rules = g_string_new (NULL);
  guint n_rules = 0;

  if (!sw_expr_is_name (sw_network_get_expr (network, unit)))
    g_string_printf (rules, " › %s",
                     sw_quote_span (network->checker, sw_network_get_span (network, unit)));
  for (guint32 site = unit; site != SW_NONE; site = network->sites.items[site].parent)
    if (sw_expr_is_name (sw_network_get_expr (network, site)) && n_rules++ < MAX_RULES)
      {
        g_string_prepend (rules, sw_network_get_expr (network, site)->definition->name);
        g_string_prepend (rules, " › ");
      }
  g_string_prepend (rules, n_rules > MAX_RULES ? "…" : network->definition->name);
  return g_string_free (rules, FALSE);
}

void
sw_reading_list_parts (const SwThreads *threads, const SwIndices *reading, guint32 cause,
                       guint32 from, guint32 to, const guint32 *offsets, GArray *parts)
{
  const SwNetwork *network = threads->network;
  guint32 last_unit = SW_NONE;

  for (guint32 i = from; i < MIN (to, reading->length); i++)
    {
      const SwNode *node = sw_hop_get_node (threads, reading->items[i]);
      guint32 unit = find_unit (network, cause, node->site);
      SwReadingPart part = { offsets[i - from], offsets[i - from] + 1,
                             sw_network_get_span (network, unit), NULL };

      if (node->kind != SW_NODE_KEY)
        break;
      if (unit == last_unit && stays_in (threads, unit, reading->items[i - 1], reading->items[i]))
        {
          g_array_index (parts, SwReadingPart, parts->len - 1).end = part.end;
          continue;
        }
      part.rules = dup_rules (network, unit);
      g_array_append_val (parts, part);
      last_unit = unit;
    }
}

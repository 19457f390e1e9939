/* A dense machine is a tower: a few wide forks, with a tall card of stubs beside each state. Its
 * arrows would climb for screens on end, and take their labels out of sight. This cuts branches off
 * until each piece is about as high as a screen, so that the pieces can fill a page. */
#include "engine/base/compare.h"
#include "ui/chart/model.h"

#define PIECE_HEIGHT 800.0

/* A state, with all that hangs from it. */
typedef struct Branch Branch;
struct Branch
{
  const SwNode *node;
  Branch *parent; /* in the rank before; NULL once it is cut off */
  double cards;   /* the height of those that leave the state */
  double children;
  double height;
};

static double
get_loop_height (const SwLink *link)
{
  return link != NULL ? link->card.height + SW_LOOP_HEIGHT : 0;
}

static Branch *
grow_branches (const SwScene *scene)
{
  Branch *branches = g_new0 (Branch, scene->machine->n_states);

  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const SwNode *node = scene->nodes->pdata[i];

      branches[node->state].node = node;
      branches[node->state].height = node->rect.height + SW_STATE_SPACE
                                     + get_loop_height (node->above)
                                     + get_loop_height (node->below);
    }
  for (guint i = 0; i < scene->links->len; i++)
    {
      const SwLink *link = scene->links->pdata[i];
      Branch *from;

      if (link->kind != SW_LINK_ARROW && link->kind != SW_LINK_STUBS)
        continue;
      from = &branches[link->from->state];
      from->cards += link->card.height + SW_CARD_SPACE;
      from->height = MAX (from->height, from->cards);
      if (link->kind == SW_LINK_ARROW && link->to->rank == link->from->rank + 1
          && branches[link->to->state].parent == NULL)
        branches[link->to->state].parent = from;
    }
  return branches;
}

/* The last rank comes first. */
static int
compare_ranks (gconstpointer first, gconstpointer second)
{
  guint a = (*(Branch *const *) first)->node->rank;
  guint b = (*(Branch *const *) second)->node->rank;

  return (a < b) - (a > b);
}

static int
compare_heights (const void *first, const void *second)
{
  const Branch *a = *(Branch *const *) first;
  const Branch *b = *(Branch *const *) second;

  return a->height != b->height ? (a->height > b->height ? 1 : -1) : SW_COMPARE (a, b);
}

/* Each parent keeps its lowest branches, as many as fit beside it. */
static void
prune_rank (Branch **rank, guint n_branches)
{
  for (guint i = 0; i < n_branches; i++)
    rank[i]->height = MAX (rank[i]->height, rank[i]->children);
  qsort ((void *) rank, n_branches, sizeof (Branch *), compare_heights);
  for (guint i = 0; i < n_branches; i++)
    {
      Branch *parent = rank[i]->parent;

      if (parent != NULL
          && parent->children + rank[i]->height <= MAX (PIECE_HEIGHT, parent->height))
        parent->children += rank[i]->height;
      else
        rank[i]->parent = NULL;
    }
}

guint *
sw_scene_find_branches (const SwScene *scene)
{
  g_autofree Branch *branches = grow_branches (scene);
  g_autoptr (GPtrArray) order = g_ptr_array_sized_new (scene->nodes->len);
  guint *groups = g_new0 (guint, scene->machine->n_states);
  Branch **sorted;

  for (guint i = 0; i < scene->nodes->len; i++)
    g_ptr_array_add (order, &branches[((SwNode *) scene->nodes->pdata[i])->state]);
  g_ptr_array_sort (order, compare_ranks);
  sorted = (Branch **) order->pdata;
  for (guint first = 0, end = 0; first < order->len; first = end)
    {
      while (end < order->len && sorted[end]->node->rank == sorted[first]->node->rank)
        end++;
      prune_rank (sorted + first, end - first);
    }
  for (guint i = order->len; i-- > 0;)
    groups[sorted[i]->node->state] =
        sorted[i]->parent != NULL ? groups[sorted[i]->parent->node->state] : i;
  return groups;
}

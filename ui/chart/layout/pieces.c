/* Finds the pieces of a chart: the sets of states that arrows join. */
#include "ui/chart/model.h"

static guint32
find_leader (guint32 *leaders, guint32 state)
{
  while (leaders[state] != state)
    state = leaders[state] = leaders[leaders[state]];
  return state;
}

void
sw_scene_find_pieces (SwScene *scene)
{
  guint32 n_states = scene->machine->n_states;
  g_autofree guint32 *leaders = g_new (guint32, n_states);
  g_autofree guint *n_ranks = g_new0 (guint, n_states); /* both by leader */
  g_autofree guint *first_ranks = g_new0 (guint, n_states);
  guint end = 0;

  g_array_set_size (scene->piece_ends, 0);
  for (guint32 i = 0; i < n_states; i++)
    leaders[i] = i;
  for (guint i = 0; i < scene->links->len; i++)
    {
      const SwLink *link = scene->links->pdata[i];
      guint32 leader =
          link->kind == SW_LINK_ARROW ? find_leader (leaders, link->to->state) : SW_NONE;

      if (leader != SW_NONE)
        leaders[leader] = find_leader (leaders, link->from->state);
    }
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const SwNode *node = scene->nodes->pdata[i];
      guint32 leader = find_leader (leaders, node->state);

      /* A spare rank keeps its last stubs out of the column of the next piece's entries. */
      n_ranks[leader] = MAX (n_ranks[leader], node->rank + 2);
    }
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      SwNode *node = scene->nodes->pdata[i];
      guint32 leader = find_leader (leaders, node->state);

      if (n_ranks[leader] > 0)
        {
          first_ranks[leader] = end;
          end += n_ranks[leader];
          n_ranks[leader] = 0;
          g_array_append_val (scene->piece_ends, end);
        }
      node->rank += first_ranks[leader];
    }
}

guint
sw_scene_get_first_rank (const SwScene *scene, guint piece)
{
  return piece == 0 ? 0 : g_array_index (scene->piece_ends, guint, piece - 1);
}

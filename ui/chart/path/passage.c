#include "ui/chart/path/passage.h"

/* How far it looks to each side of the position. Steps that follow the host's variables are a
 * hundred times slower. */
#define MAX_STEPS 100000
#define MAX_EVALUATED_STEPS 5000
/* Of the moves, those that go first to the steps before the position. */
#define MOVES_BEFORE (SW_MAX_PATH_MOVES * 3 / 4)

/* What a chart shows of one step. */
typedef struct
{
  guint32 cs;
  guint32 edge;    /* or SW_NONE */
  guint32 arrival; /* the last state that it was in, before any jump and any failure */
  guint32 next;    /* where it jumped from there; else the same */
  guint8 jump;     /* SwJumpKind */
  guint8 is_eof;
} Move;

typedef SW_VECTOR (Move) Moves;

static gboolean
is_state (const SwMachine *machine, guint32 state)
{
  return state != SW_NONE && state != machine->error;
}

static SwJumpKind
get_jump_kind (const SwStep *step)
{
  for (guint32 i = step->n_events; i-- > 0;)
    switch (step->events[i].kind)
      {
      case SW_EVENT_NEXT:
        return SW_JUMP_NEXT;
      case SW_EVENT_GOTO:
        return SW_JUMP_GOTO;
      case SW_EVENT_CALL:
        return SW_JUMP_CALL;
      case SW_EVENT_RETURN:
        return SW_JUMP_RETURN;
      default:
        break;
      }
  return SW_JUMP_GOTO;
}

static Move
get_move (const SwMachine *machine, const SwCursor *cursor)
{
  const SwStep *step = sw_cursor_get_step (cursor);
  guint32 cs = sw_cursor_get_config (cursor)->cs;
  guint32 arrival = is_state (machine, step->target) ? step->target : step->cs;

  return (Move){ .cs = step->cs,
                 .edge = step->edge,
                 .arrival = arrival,
                 .next = is_state (machine, cs) ? cs : arrival,
                 .jump = (guint8) get_jump_kind (step),
                 .is_eof = step->is_eof != FALSE };
}

/* Adds a move's edge and jump to a set, unless that would then have more than max. */
static gboolean
admit (GHashTable *seen, const Move *move, guint max)
{
  gint64 keys[2];
  guint n_keys = 0;
  guint n_new = 0;

  /* GLib hashes the low half. */
  if (move->edge != SW_NONE)
    keys[n_keys++] = -1 - (gint64) move->edge;
  if (move->next != move->arrival)
    keys[n_keys++] = (gint64) move->arrival << 32 | (guint32) (move->next + 31 * move->arrival);
  for (guint i = 0; i < n_keys; i++)
    if (!g_hash_table_contains (seen, &keys[i]))
      keys[n_new++] = keys[i];
  if (g_hash_table_size (seen) + n_new > max)
    return FALSE;
  for (guint i = 0; i < n_new; i++)
    g_hash_table_add (seen, g_memdup2 (&keys[i], sizeof (gint64)));
  return TRUE;
}

/* Widens the moves [*first, *end) as far as a path allows. */
static void
widen (const Moves *moves, guint32 *first, guint32 *end)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  while (*first > 0 && admit (seen, &moves->items[*first - 1], MOVES_BEFORE))
    --*first;
  while (*end < moves->length && admit (seen, &moves->items[*end], SW_MAX_PATH_MOVES))
    ++*end;
  while (*first > 0 && admit (seen, &moves->items[*first - 1], SW_MAX_PATH_MOVES))
    --*first;
}

static void
add_once (SwIndices *list, guint8 *is_listed, guint32 index)
{
  if (!is_listed[index])
    sw_vector_push (list, index);
  is_listed[index] = TRUE;
}

static void
add_jump (GArray *jumps, SwJump jump)
{
  guint at = sw_jumps_search (jumps, jump.from);

  for (; at < jumps->len && g_array_index (jumps, SwJump, at).from == jump.from; at++)
    if (g_array_index (jumps, SwJump, at).to == jump.to)
      return;
  g_array_insert_val (jumps, at, jump);
}

static SwChartPath
collect (const SwMachine *machine, guint32 start, const Move *moves, guint32 n_moves)
{
  SwChartPath path = { .jumps = g_array_new (FALSE, FALSE, sizeof (SwJump)),
                       .has_eof = g_malloc0 (machine->n_states + 1) };
  g_autofree guint8 *has_state = g_malloc0 (machine->n_states + 1);
  g_autofree guint8 *has_edge = g_malloc0 (machine->n_edges + 1);

  if (is_state (machine, start))
    add_once (&path.states, has_state, start);
  for (const Move *move = moves; move < moves + n_moves; move++)
    {
      if (!is_state (machine, move->cs))
        continue;
      add_once (&path.states, has_state, move->cs);
      add_once (&path.states, has_state, move->arrival);
      add_once (&path.states, has_state, move->next);
      path.has_eof[move->cs] |= move->is_eof;
      if (move->edge != SW_NONE)
        add_once (&path.edges, has_edge, move->edge);
      if (move->next != move->arrival)
        add_jump (path.jumps, (SwJump){ move->arrival, move->next, move->jump });
    }
  return path;
}

SwPassage *
sw_passage_new (SwTimeline *timeline, guint64 position, GCancellable *cancellable)
{
  const SwMachine *machine = sw_timeline_get_setup (timeline)->effects->machine;
  g_autoptr (SwCursor) cursor = sw_cursor_new (timeline);
  guint64 reach;
  guint64 origin;
  guint64 limit;
  Moves moves = { 0 };
  guint32 first;
  guint32 end;
  SwPassage *passage;

  if (!sw_timeline_scan (timeline, position, cancellable))
    return NULL;
  position = MIN (position, sw_timeline_get_length (timeline));
  sw_cursor_seek (cursor, position);
  reach = sw_cursor_get_config (cursor)->variables != NULL ? MAX_EVALUATED_STEPS : MAX_STEPS;
  if (!sw_timeline_scan (timeline, position + reach, cancellable))
    return NULL;
  origin = position - MIN (position, reach);
  limit = MIN (position + reach, sw_timeline_get_length (timeline));
  sw_vector_reserve (&moves, limit - origin + 1);
  for (guint64 at = origin; at < limit; at++)
    {
      sw_cursor_seek (cursor, at + 1);
      if (sw_cursor_get_position (cursor) == at + 1)
        sw_vector_push (&moves, get_move (machine, cursor));
      else
        break; /* the input's file has changed under the run */
    }
  first = end = (guint32) MIN (position - origin, moves.length);
  widen (&moves, &first, &end);

  passage = g_new0 (SwPassage, 1);
  passage->first = origin + first;
  passage->last = origin + end;
  passage->result = sw_timeline_get_result (timeline);
  if (passage->result != NULL && passage->result->n_steps != passage->last)
    passage->result = NULL;
  passage->path =
      collect (machine, first < end ? moves.items[first].cs : sw_cursor_get_config (cursor)->cs,
               moves.items + first, end - first);
  sw_vector_clear (&moves);
  return passage;
}

void
sw_passage_free (SwPassage *passage)
{
  sw_vector_clear (&passage->path.states);
  sw_vector_clear (&passage->path.edges);
  g_array_unref (passage->path.jumps);
  g_free (passage->path.has_eof);
  g_free (passage->path.onward);
  g_free (passage);
}

#include "engine/emit/c/dispatch.h"

#include "engine/emit/c/syntax.h"

#include <stdlib.h>

/* Up to this many tests in a row beat a jump through a table. */
#define MAX_CHAIN 10
/* A compiler turns a longer series of tests into a jump table, unless a barrier divides it. */
#define TESTS_TOGETHER 3

/* The keys that share a branch. */
typedef struct
{
  guint32 branch;
  guint n_keys;
  SwByteSet keys;
} Group;

typedef struct
{
  const SwDispatch *dispatch;
  SW_VECTOR (Group) groups; /* those that are still to test */
  SwByteSet tested;
} Chain;

void
sw_c_write_goto (const SwDispatch *dispatch, guint32 number)
{
  const SwBranch *branch = &dispatch->exec->lowered->branches.items[number];
  SwWriter *writer = dispatch->exec->writer;

  if (branch->conditions != SW_NONE)
    sw_writer_add (writer, "goto @state%u_test%u;", dispatch->state, number);
  else if (branch->actions != 0 && dispatch->loops[branch->target] == number)
    sw_writer_add (writer, "goto @loop%u;", branch->target);
  else if (branch->actions != 0)
    sw_writer_add (writer, "goto @move%u;", number);
  else
    sw_writer_add (writer, "goto @state%u;", branch->target);
}

/* Ends a line that began with "if (" and a test. */
static void
write_then (const SwDispatch *dispatch, guint32 branch)
{
  sw_writer_add (dispatch->exec->writer, ") { ");
  sw_c_write_goto (dispatch, branch);
  sw_writer_add (dispatch->exec->writer, " }\n");
}

/* For keys beyond the byte range. It recurses as deep as the logarithm of the number of intervals.
 */
static void
write_search (const SwDispatch *dispatch, const SwInterval *intervals, guint32 n_intervals)
{
  SwWriter *writer = dispatch->exec->writer;

  while (n_intervals > 1)
    {
      guint32 half = n_intervals / 2;

      if (n_intervals == 3 && intervals[0].value == intervals[2].value)
        {
          sw_writer_add (writer, "if (_sw_key >= %lld && _sw_key < %lld",
                         (long long) intervals[1].low, (long long) intervals[2].low);
          write_then (dispatch, intervals[1].value);
          break;
        }
      sw_writer_add (writer, "if (_sw_key < %lld", (long long) intervals[half].low);
      if (half == 1)
        write_then (dispatch, intervals->value);
      else
        {
          sw_writer_add (writer, ") {\n");
          sw_writer_indent (writer, 1);
          write_search (dispatch, intervals, half);
          sw_writer_indent (writer, -1);
          sw_writer_add (writer, "}\n");
        }
      intervals += half;
      n_intervals -= half;
    }
  sw_c_write_goto (dispatch, intervals->value);
  sw_writer_end_line (writer);
}

static void
form_groups (Chain *chain, const SwInterval *intervals, guint32 n_intervals)
{
  for (guint32 i = 0; i < n_intervals; i++)
    {
      int low = i == 0 ? SW_BYTE_RANGE_LOW : (int) intervals[i].low;
      int high = i + 1 < n_intervals ? (int) intervals[i + 1].low - 1 : SW_BYTE_RANGE_HIGH;
      guint32 index = 0;

      while (index < chain->groups.length
             && chain->groups.items[index].branch != intervals[i].value)
        index++;
      if (index == chain->groups.length)
        sw_vector_push (&chain->groups, (Group){ .branch = intervals[i].value });
      sw_byte_set_add (&chain->groups.items[index].keys, low, high);
      chain->groups.items[index].n_keys += (guint) (high - low + 1);
    }
}

static int
compare_sizes (const void *a, const void *b)
{
  const Group *first = a;
  const Group *second = b;

  if (first->n_keys != second->n_keys)
    return first->n_keys < second->n_keys ? -1 : 1;
  return first->branch < second->branch ? -1 : 1;
}

/* A key at an end of the byte range stands for all that lie beyond it too. */
static void
write_range (SwWriter *writer, SwRange range)
{
  if (range.low == SW_BYTE_RANGE_LOW)
    sw_writer_add (writer, "_sw_key <= %d", (int) range.high);
  else if (range.high == SW_BYTE_RANGE_HIGH)
    sw_writer_add (writer, "_sw_key >= %d", (int) range.low);
  else if (range.low == range.high)
    sw_writer_add (writer, "_sw_key == %d", (int) range.low);
  else
    sw_writer_add (writer, "_sw_key >= %d && _sw_key <= %d", (int) range.low, (int) range.high);
}

static void
remove_group (Chain *chain, guint32 index)
{
  Group *groups = chain->groups.items;

  sw_byte_set_unite (&chain->tested, &groups[index].keys);
  chain->groups.length--;
  memmove (groups + index, groups + index + 1, (chain->groups.length - index) * sizeof (Group));
}

/* Keys that earlier tests took away may count as the group's, where that makes its test simpler. */
static void
write_group_test (Chain *chain, guint32 index)
{
  const Group *group = &chain->groups.items[index];
  SwWriter *writer = chain->dispatch->exec->writer;
  SwRange ranges[2];
  guint n_ranges = sw_byte_set_cover (&group->keys, &chain->tested, ranges, 2);

  sw_writer_add (writer, "if (");
  if (n_ranges == 1)
    write_range (writer, ranges[0]);
  else if (n_ranges == 2 && group->n_keys == 2)
    {
      write_range (writer, ranges[0]);
      sw_writer_add (writer, " || ");
      write_range (writer, ranges[1]);
    }
  else
    {
      guint set = sw_byte_sets_find (chain->dispatch->sets, &group->keys, &chain->tested);

      sw_writer_add (writer, "_sw_sets[%u][STATEWALK_INDEX (_sw_key, $is_byte)] & %u", set / 8,
                     1U << set % 8);
    }
  write_then (chain->dispatch, group->branch);
  remove_group (chain, index);
}

static gboolean
is_open_ended (const Group *group)
{
  return sw_byte_set_has (&group->keys, SW_BYTE_RANGE_LOW)
         || sw_byte_set_has (&group->keys, SW_BYTE_RANGE_HIGH);
}

static void
write_cases (SwWriter *writer, const Group *group)
{
  guint count = 0;

  for (int key = SW_BYTE_RANGE_LOW; count < group->n_keys; key++)
    if (sw_byte_set_has (&group->keys, key))
      {
        count++;
        sw_writer_add (writer, "case %d:%s", key,
                       count % 10 == 0 && count < group->n_keys ? "\n" : " ");
      }
}

/* Takes every group that has an end on both sides, but for the largest of all. */
static void
write_switch (Chain *chain)
{
  SwWriter *writer = chain->dispatch->exec->writer;

  sw_writer_add (writer, "switch (_sw_key) {\n");
  for (guint32 i = 0; i + 1 < chain->groups.length;)
    if (is_open_ended (&chain->groups.items[i]))
      i++;
    else
      {
        write_cases (writer, &chain->groups.items[i]);
        sw_c_write_goto (chain->dispatch, chain->groups.items[i].branch);
        sw_writer_end_line (writer);
        remove_group (chain, i);
      }
  sw_writer_add (writer, "default: break;\n}\n");
}

/* A state's own loop is the likeliest branch, so it goes first unless the others are very few. */
static void
write_loop_test (Chain *chain, guint32 n_intervals)
{
  const SwLowered *lowered = chain->dispatch->exec->lowered;

  for (guint32 i = chain->groups.length; i-- > 0;)
    if (lowered->branches.items[chain->groups.items[i].branch].target == chain->dispatch->state)
      {
        if (i + 1 < chain->groups.length || (n_intervals > 5 && chain->groups.length > 2))
          write_group_test (chain, i);
        return;
      }
}

void
sw_c_write_dispatch (const SwDispatch *dispatch)
{
  const SwLoweredState *state = &dispatch->exec->lowered->states[dispatch->state];
  Chain chain = { .dispatch = dispatch };

  if (state->map.length > 1)
    sw_c_write_key_load (dispatch->exec);
  if (state->map.length == 1 || state->map.items[1].low <= SW_BYTE_RANGE_LOW
      || state->map.items[state->map.length - 1].low > SW_BYTE_RANGE_HIGH)
    {
      write_search (dispatch, state->map.items, state->map.length);
      return;
    }

  form_groups (&chain, state->map.items, state->map.length);
  qsort (chain.groups.items, chain.groups.length, sizeof (Group), compare_sizes);
  if (!sw_c_skips_on_arrival (dispatch))
    write_loop_test (&chain, state->map.length);
  if (chain.groups.length > MAX_CHAIN + 1)
    write_switch (&chain);
  for (guint n_tests = 0; chain.groups.length > 1; n_tests++)
    {
      if (n_tests > 0 && n_tests % TESTS_TOGETHER == 0)
        sw_writer_add (dispatch->exec->writer, "STATEWALK_FORGET (_sw_key)\n");
      write_group_test (&chain, 0);
    }
  sw_c_write_goto (dispatch, chain.groups.items[0].branch);
  sw_writer_end_line (dispatch->exec->writer);
  sw_vector_clear (&chain.groups);
}

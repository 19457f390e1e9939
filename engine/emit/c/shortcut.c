#include "engine/emit/c/shortcut.h"

#include "engine/emit/c/skip.h"

#define N_ASCII (G_MAXINT8 + 1)
/* Each has tables of its own. */
#define MAX_SHORTCUTS 16
/* With fewer branches to tell apart, the state's own tests are as good. */
#define MIN_DETOURS 4
#define MAX_DETOURS 31

static guint32
find_branch (const SwLowered *lowered, guint32 state, int key)
{
  return sw_key_map_lookup (&lowered->states[state].map, key);
}

/* The state that a branch leads to, if it gets there having done no more than these notes. */
static guint32
find_quiet_target (const SwLowered *lowered, guint32 number, guint notes)
{
  const SwMachine *machine = lowered->machine;
  const SwBranch *branch = &lowered->branches.items[number];

  if (branch->conditions != SW_NONE || branch->target == machine->error
      || (sw_c_list_notes (machine, branch->actions) & ~notes) != 0
      || machine->states[branch->target].to_actions != 0
      || machine->states[branch->target].from_actions != 0)
    return SW_NONE;
  return branch->target;
}

/* The state whose loop most letters would take if they came twice. */
static guint32
find_goal (const SwLowered *lowered, const guint32 *loops, guint32 state)
{
  guint32 goal = SW_NONE;
  guint lead = 0;

  /* Boyer and Moore's vote. */
  for (int key = 0; key < N_ASCII; key++)
    {
      guint32 next = g_ascii_isalpha (key)
                         ? find_quiet_target (lowered, find_branch (lowered, state, key), G_MAXINT)
                         : SW_NONE;
      guint32 move = next != SW_NONE ? find_branch (lowered, next, key) : SW_NONE;
      guint32 target = move != SW_NONE ? lowered->branches.items[move].target : SW_NONE;

      if (target == SW_NONE || target == state || loops[target] != move)
        continue;
      goal = lead == 0 ? target : goal;
      lead = target == goal ? lead + 1 : lead - 1;
    }
  return goal;
}

/* Gives a bit to the second bytes with which a detour joins the goal's loop, if most of those do.
 */
static gboolean
add_detour (SwShortcut *shortcut, const SwLowered *lowered, guint32 detour, guint32 loop,
            guint32 bit)
{
  guint32 goal = lowered->branches.items[loop].target;
  gboolean joins[N_ASCII];
  int majority = 0;

  for (int key = 0; key < N_ASCII; key++)
    {
      gboolean is_looped = find_branch (lowered, goal, key) == loop;

      joins[key] = is_looped && find_branch (lowered, detour, key) == loop;
      majority += 2 * joins[key] - is_looped;
    }
  for (int key = 0; key < N_ASCII && majority > 0; key++)
    shortcut->second[key] |= joins[key] ? bit : 0;
  return majority > 0;
}

/* The loop's notes for the second byte overwrite whatever was noted for the first. */
guint32
sw_shortcuts_add (SwShortcuts *shortcuts, const SwLowered *lowered, const guint32 *loops,
                  guint32 state)
{
  guint32 goal =
      shortcuts->length < MAX_SHORTCUTS && lowered->states[state].map.length > MIN_DETOURS
          ? find_goal (lowered, loops, state)
          : SW_NONE;
  SwShortcut shortcut = { 0 };
  guint32 detours[MAX_DETOURS];
  guint n_detours = 0;
  guint notes;

  if (goal == SW_NONE)
    return SW_NONE;
  notes = sw_c_list_notes (lowered->machine, lowered->branches.items[loops[goal]].actions);
  for (int key = 0; key < N_ASCII; key++)
    shortcut.second[key] = 1;
  for (int key = 0; key < N_ASCII; key++)
    {
      guint32 branch = find_branch (lowered, state, key);
      guint32 detour = find_quiet_target (lowered, branch, notes);
      guint i = 0;

      while (i < n_detours && detours[i] != detour)
        i++;
      if (branch == loops[goal])
        shortcut.first[key] = 1;
      else if (i < n_detours)
        shortcut.first[key] = 2U << i;
      else if (detour != SW_NONE && i < MAX_DETOURS
               && add_detour (&shortcut, lowered, detour, loops[goal], 2U << i))
        {
          shortcut.first[key] = 2U << i;
          detours[n_detours++] = detour;
        }
    }
  if (n_detours < MIN_DETOURS)
    return SW_NONE;
  sw_vector_push (shortcuts, shortcut);
  return goal;
}

static void
write_words (SwWriter *writer, const guint32 *words)
{
  sw_writer_add (writer, "{ ");
  for (int key = 0; key < N_ASCII; key++)
    sw_writer_add_item (writer, key == 0, words[key]);
  sw_writer_add (writer, " }");
}

void
sw_shortcuts_declare (const SwShortcuts *shortcuts, SwWriter *writer)
{
  if (shortcuts->length == 0)
    return;
  sw_writer_add (writer, "static const unsigned long _sw_pairs[][2][256] = {\n");
  sw_writer_indent (writer, 1);
  for (guint32 i = 0; i < shortcuts->length; i++)
    {
      sw_writer_add (writer, "{ ");
      write_words (writer, shortcuts->items[i].first);
      sw_writer_add (writer, ",\n");
      write_words (writer, shortcuts->items[i].second);
      sw_writer_add (writer, " },\n");
    }
  sw_writer_indent (writer, -1);
  sw_writer_add (writer, "};\n");
}

#include "engine/emit/dot.h"

#include "engine/base/decimal.h"
#include "engine/base/vector.h"

typedef struct
{
  GString *out;
  const SwMachine *machine;
  gboolean printable;
  SwIndices next;  /* by transition of the current state: the next one of the same edge */
  SwIndices first; /* by edge of the current state: its first transition */
} Writer;

static void
write_node (GString *out, const char *before, guint32 state, const char *after)
{
  g_string_append (out, before);
  sw_append_int (out, state);
  g_string_append (out, after);
}

static void
write_key (const Writer *writer, SwKey key)
{
  GString *out = writer->out;

  if (writer->printable && key == ' ')
    g_string_append (out, "SP");
  else if (writer->printable && key >= '\a' && key <= '\r')
    g_string_append_printf (out, "'\\\\%c'", "abtnvfr"[key - '\a']);
  else if (writer->printable && key > ' ' && key < 127)
    g_string_append_printf (out, "'%s%c'", key == '"' || key == '\\' ? "\\" : "", (char) key);
  else if (key >= SW_HIGH_KEYS && !writer->machine->alphabet.is_signed)
    g_string_append_printf (out, "%" G_GUINT64_FORMAT, G_MAXUINT64 - (guint64) (G_MAXINT64 - key));
  else
    sw_append_int (out, key);
}

static void
write_action (const Writer *writer, guint32 index)
{
  const SwAction *action = &writer->machine->actions[index];

  if (action->name != NULL)
    g_string_append (writer->out, action->name);
  else
    {
      SwPosition position = sw_span_get_position (action->span);

      write_node (writer->out, "", position.line, ":");
      sw_append_int (writer->out, position.column);
    }
}

static void
write_actions (const Writer *writer, const guint32 *lists, guint n_lists)
{
  const char *separator = " / ";

  for (guint i = 0; i < n_lists; i++)
    {
      const SwList *list = &writer->machine->lists[lists[i]];

      for (guint32 j = 0; j < list->length; j++)
        {
          g_string_append (writer->out, separator);
          write_action (writer, list->items[j]);
          separator = ", ";
        }
    }
}

/* Smaller sets come first, and then those whose conditions were declared first. */
static gboolean
precedes (const SwMachine *machine, const SwConditionSet *first, const SwConditionSet *second)
{
  SwList a = machine->lists[first->actions];
  SwList b = machine->lists[second->actions];

  for (guint32 i = 0; a.length == b.length && i < a.length; i++)
    if (a.items[i] != b.items[i])
      return a.items[i] < b.items[i];
  return a.length < b.length;
}

static SwKey
find_block_end (const SwMachine *machine, const SwConditionSet *set)
{
  SwKey n_keys = machine->alphabet.max - machine->alphabet.min + 1;

  return set->base + (n_keys << machine->lists[set->actions].length);
}

/* The set whose conditions Ragel shows for some wide keys, or NULL if it shows just their numbers.
 * It looks for the first set whose block holds them all, and counts the key after a block as in it.
 */
static const SwConditionSet *
find_shown_set (const SwMachine *machine, guint32 conditions, SwKey wide_high)
{
  const SwConditionSet *own = &machine->condition_sets[conditions];

  for (const SwConditionSet *set = machine->condition_sets;
       wide_high == own->base && set < machine->condition_sets + machine->n_condition_sets; set++)
    if (find_block_end (machine, set) == own->base && precedes (machine, set, own))
      return set;
  return wide_high <= find_block_end (machine, own) ? own : NULL;
}

static void
write_outcome (const Writer *writer, const SwConditionSet *set, guint32 outcome)
{
  const SwList *list = &writer->machine->lists[set->actions];

  for (guint32 i = 0; i < list->length; i++)
    {
      g_string_append (writer->out, i > 0 ? ", " : "(");
      g_string_append (writer->out, outcome >> i & 1 ? "" : "!");
      write_action (writer, list->items[i]);
    }
  g_string_append_c (writer->out, ')');
}

static void
write_keys (const Writer *writer, const SwState *state, guint32 edge)
{
  const SwMachine *machine = writer->machine;
  const char *separator = "";

  for (guint32 i = writer->first.items[edge - state->first_edge]; i != SW_NONE;)
    {
      const SwTransition *first = &state->transitions[i];
      SwKey wide_high = sw_machine_widen_key (machine, first, first->high);
      const SwConditionSet *set = NULL;
      SwKey low = first->low;
      SwKey high = first->high;

      /* Ragel fuses ranges across the outcomes of conditions, and counts on from the low end. */
      while ((i = writer->next.items[i]) != SW_NONE)
        {
          const SwTransition *next = &state->transitions[i];

          if (sw_machine_widen_key (machine, next, next->low) - 1 != wide_high)
            break;
          wide_high += next->high - next->low + 1;
          high += next->high - next->low + 1;
        }
      if (first->conditions != SW_NONE)
        set = find_shown_set (machine, first->conditions, wide_high);
      if (set == NULL)
        {
          low = sw_machine_widen_key (machine, first, low);
          high = wide_high;
        }
      g_string_append (writer->out, separator);
      write_key (writer, low);
      if (high != low)
        {
          g_string_append (writer->out, "..");
          write_key (writer, high);
        }
      if (set != NULL)
        write_outcome (writer, set, first->outcome);
      separator = ", ";
    }
}

static void
write_edge (const Writer *writer, const SwState *state, guint32 index)
{
  const SwEdge *edge = &writer->machine->edges[index];
  guint32 lists[] = { state->from_actions, edge->actions,
                      writer->machine->states[edge->target].to_actions };

  write_node (writer->out, "\t", edge->source, " -> ");
  if (edge->target == writer->machine->error)
    write_node (writer->out, "err_", edge->source, " [ label = \"");
  else
    write_node (writer->out, "", edge->target, " [ label = \"");
  if (index == state->default_edge)
    g_string_append (writer->out, "DEF");
  else
    write_keys (writer, state, index);
  write_actions (writer, lists, G_N_ELEMENTS (lists));
  g_string_append (writer->out, "\" ];\n");
}

static void
write_edges (Writer *writer, const SwState *state)
{
  sw_vector_resize (&writer->next, state->n_transitions);
  sw_vector_resize (&writer->first, state->n_edges);
  for (guint32 i = 0; i < state->n_edges; i++)
    writer->first.items[i] = SW_NONE;
  for (guint32 i = state->n_transitions; i-- > 0;)
    {
      guint32 *first = &writer->first.items[state->transitions[i].edge_offset];

      writer->next.items[i] = *first;
      *first = i;
    }

  for (guint32 edge = state->first_edge; edge < state->first_edge + state->n_edges; edge++)
    if (edge != state->default_edge)
      write_edge (writer, state, edge);
  if (state->default_edge != SW_NONE)
    write_edge (writer, state, state->default_edge);
}

static gboolean
has_error_edge (const SwMachine *machine, const SwState *state)
{
  for (guint32 i = 0; i < state->n_edges; i++)
    if (machine->edges[state->first_edge + i].target == machine->error)
      return TRUE;
  return FALSE;
}

static void
write_nodes (GString *out, const SwMachine *machine)
{
  g_string_append (out, "\tnode [ shape = point ];\n\tENTRY;\n");
  for (guint32 i = 0; i < machine->n_entries; i++)
    write_node (out, "\ten_", machine->entries[i].state, ";\n");
  for (guint32 i = 0; i < machine->n_states; i++)
    if (machine->states[i].eof_actions != 0)
      write_node (out, "\teof_", i, ";\n");
  g_string_append (out, "\tnode [ shape = circle, height = 0.2 ];\n");
  for (guint32 i = 0; i < machine->n_states; i++)
    if (has_error_edge (machine, &machine->states[i]))
      write_node (out, "\terr_", i, " [ label=\"\"];\n");
  g_string_append (out, "\tnode [ fixedsize = true, height = 0.65, shape = doublecircle ];\n");
  for (guint32 i = machine->first_final; i < machine->n_states; i++)
    write_node (out, "\t", i, ";\n");
  g_string_append (out, "\tnode [ shape = circle ];\n");
}

void
sw_emit_dot (GString *out, const SwMachine *machine, gboolean printable)
{
  Writer writer = { .out = out, .machine = machine, .printable = printable };

  g_string_append_printf (out, "digraph %s {\n\trankdir=LR;\n", machine->name);
  write_nodes (out, machine);
  for (guint32 i = 0; i < machine->n_states; i++)
    write_edges (&writer, &machine->states[i]);
  write_node (out, "\tENTRY -> ", machine->start, " [ label = \"IN\" ];\n");
  for (guint32 i = 0; i < machine->n_entries; i++)
    g_string_append_printf (out, "\ten_%u -> %u [ label = \"%s\" ];\n", machine->entries[i].state,
                            machine->entries[i].state, machine->entries[i].name);
  for (guint32 i = 0; i < machine->n_states; i++)
    if (machine->states[i].eof_actions != 0)
      {
        write_node (out, "\t", i, " -> ");
        write_node (out, "eof_", i, " [ label = \"EOF");
        write_actions (&writer, &machine->states[i].eof_actions, 1);
        g_string_append (out, "\" ];\n");
      }
  g_string_append (out, "}\n");
  sw_vector_clear (&writer.next);
  sw_vector_clear (&writer.first);
}

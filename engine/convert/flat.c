#include "engine/convert/flat.h"

#include "engine/convert/guard-path.h"

typedef struct
{
  SwMermaidText *text;
  const SwMachine *machine;
  const char **ids; /* by state */
  gboolean has_failed;
} Writer;

static const char *
add_choice (Writer *writer)
{
  const char *id = sw_mermaid_text_make_id (writer->text, "choice");

  sw_mermaid_text_add_line (writer->text, "state %s <<choice>>", id);
  return id;
}

static void
write_edge (Writer *writer, const char *source, const SwEdge *edge, SwMermaidLabel label)
{
  const SwMachine *machine = writer->machine;
  g_autoptr (GPtrArray) actions = label.actions = g_ptr_array_new ();

  if (edge == NULL || edge->target == machine->error)
    {
      writer->has_failed = TRUE;
      return;
    }
  for (guint32 i = 0; i < machine->lists[edge->actions].length; i++)
    g_ptr_array_add (actions,
                     (char *) machine->actions[machine->lists[edge->actions].items[i]].name);
  sw_mermaid_text_add_arrow (writer->text, source, writer->ids[edge->target], label);
}

static void write_exits (Writer *writer, const char *source, const char *event, SwGuardPath branch);

/* An arrow to where the branch leads, which is a choice if it tests more. */
static void
write_branch (Writer *writer, const char *source, SwGuardPath branch, SwMermaidLabel label)
{
  if (sw_guard_path_get_guard (branch) == NULL)
    {
      write_edge (writer, source, sw_guard_path_get_edge (branch), label);
      return;
    }

  const char *choice = add_choice (writer);

  sw_mermaid_text_add_arrow (writer->text, source, choice, label);
  write_exits (writer, choice, NULL, branch);
}

/* The guards that are tested one after another while none holds are arrows side by side. One that
 * comes again needs a new choice, since a step tests each guard once. */
static void
write_exits (Writer *writer, const char *source, const char *event, SwGuardPath branch)
{
  g_autoptr (GHashTable) tested = g_hash_table_new (g_str_hash, g_str_equal);
  const char *guard;

  for (; (guard = sw_guard_path_get_guard (branch)) != NULL
         && g_hash_table_add (tested, (char *) guard);
       branch = sw_guard_path_answer (branch, FALSE))
    write_branch (writer, source, sw_guard_path_answer (branch, TRUE),
                  (SwMermaidLabel){ event, .guard = guard });

  const SwEdge *edge = guard == NULL ? sw_guard_path_get_edge (branch) : NULL;

  if (guard != NULL || event == NULL || (edge != NULL && !edge->is_skip))
    write_branch (writer, source, branch,
                  (SwMermaidLabel){ event, .is_else = g_hash_table_size (tested) > 0 });
}

static void
declare_state (Writer *writer, guint32 state)
{
  const char *name = writer->machine->states[state].name;

  if (writer->machine->states[state].is_transient)
    {
      writer->ids[state] = add_choice (writer);
      return;
    }
  writer->ids[state] = sw_mermaid_text_make_id (writer->text, name);
  sw_mermaid_text_add_state (writer->text, writer->ids[state],
                             g_str_equal (writer->ids[state], name) ? NULL : name);
  if (sw_machine_is_final (writer->machine, state))
    sw_mermaid_text_mark_accepting (writer->text, writer->ids[state]);
}

/* Whether all that the start does is to run some actions, which the first arrow can. */
static gboolean
is_plain_start (const SwMachine *machine, guint32 start)
{
  for (guint32 i = 0; i < machine->n_edges; i++)
    if (machine->edges[i].target == start)
      return FALSE;
  return machine->states[start].is_transient
         && sw_guard_path_get_guard (sw_guard_path_new (machine, start, 0)) == NULL;
}

gboolean
sw_write_flat_mermaid (SwMermaidText *text, const SwMachine *machine, guint32 start,
                       guint64 max_size)
{
  g_autofree const char **ids = g_new0 (const char *, machine->n_states);
  Writer writer = { text, machine, ids, FALSE };
  guint32 left_out = is_plain_start (machine, start) ? start : SW_NONE;

  for (guint32 i = 0; i < machine->n_states; i++)
    if (i != machine->error && i != left_out)
      declare_state (&writer, i);
  if (left_out == start)
    write_exits (&writer, "[*]", NULL, sw_guard_path_new (machine, start, 0));
  else
    sw_mermaid_text_add_arrow (text, "[*]", ids[start], (SwMermaidLabel){ 0 });
  for (guint32 i = 0; i < machine->n_states && text->out->len <= max_size; i++)
    if (ids[i] != NULL && machine->states[i].is_transient)
      write_exits (&writer, ids[i], NULL, sw_guard_path_new (machine, i, 0));
    else
      for (guint32 j = 0; ids[i] != NULL && j < machine->n_key_names; j++)
        write_exits (&writer, ids[i], machine->key_names[j].name,
                     sw_guard_path_new (machine, i, machine->key_names[j].key));
  return !writer.has_failed;
}

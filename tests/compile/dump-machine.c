/* usage: dump-machine [-d] [-n|-m|-l|-e] [-MNAME] FILE...
 *
 * Prints all that `ragel -x` says about each file's first machine, in the form to which oracle.py
 * brings Ragel's XML, and then an empty line. */
#include "engine/compile/grammar/build.h"
#include "engine/machine/describe.h"
#include "engine/read/ragel/parse.h"

#include <stdio.h>
#include <string.h>

typedef struct
{
  SwKey low;
  SwKey high;
  char *rest;
} Run;

static void
append_targets (GString *out, const SwCode *code)
{
  for (guint i = 0; code != NULL && i < code->n_pieces; i++)
    if (code->pieces[i].name != NULL)
      g_string_append_printf (out, ">%d", (gint32) code->pieces[i].state);
    else
      append_targets (out, code->pieces[i].argument);
}

static void
append_actions (GString *out, const SwMachine *machine, guint32 list)
{
  g_string_append (out, " [");
  for (guint32 i = 0; i < machine->lists[list].length; i++)
    {
      guint32 index = machine->lists[list].items[i];
      const SwAction *action = &machine->actions[index];

      g_string_append (out, i > 0 ? " " : "");
      sw_describe_action_id (out, machine, index);
      if (action->kind >= SW_ACTION_LAST && action->kind <= SW_ACTION_LAG)
        index = machine->patterns[action->pattern - 1].action;
      if (index != SW_NONE)
        append_targets (out, machine->actions[index].code);
    }
  g_string_append_c (out, ']');
}

static void
end_run (GString *out, Run *run)
{
  if (run->rest != NULL)
    g_string_append_printf (out, "  %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s\n", run->low,
                            run->high, run->rest);
  g_clear_pointer (&run->rest, g_free);
}

/* Neighbours that say the same make one line. */
static void
extend_run (GString *out, Run *run, SwKey low, SwKey high, const char *rest)
{
  if (g_strcmp0 (run->rest, rest) != 0 || run->high + 1 != low)
    {
      end_run (out, run);
      *run = (Run){ low, high, g_strdup (rest) };
    }
  run->high = high;
}

static void
append_state (GString *out, const SwMachine *machine, guint32 number)
{
  const SwState *state = &machine->states[number];
  g_autoptr (GString) rest = g_string_new (NULL);
  Run run = { 0 };

  g_string_append_printf (out, "state %u final=%d to/from/eof", number,
                          sw_machine_is_final (machine, number));
  append_actions (out, machine, state->to_actions);
  append_actions (out, machine, state->from_actions);
  append_actions (out, machine, state->eof_actions);
  g_string_append_printf (out, " %d\n", (gint32) state->eof_target);
  for (const SwGuard *guard = state->guards; guard < state->guards + state->n_guards; guard++)
    {
      g_string_assign (rest, "tests");
      append_actions (rest, machine, machine->condition_sets[guard->conditions].actions);
      extend_run (out, &run, guard->low, guard->high, rest->str);
    }
  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      const SwTransition *transition = &state->transitions[i];
      const SwEdge *edge = &machine->edges[sw_state_get_edge (state, transition)];

      g_string_printf (rest, "-> %u", edge->target);
      append_actions (rest, machine, edge->actions);
      extend_run (out, &run, sw_machine_widen_key (machine, transition, transition->low),
                  sw_machine_widen_key (machine, transition, transition->high), rest->str);
    }
  end_run (out, &run);
}

static void
append_machine (GString *out, const SwMachine *machine)
{
  g_string_append_printf (out, "start %u error %d\n", machine->start, (gint32) machine->error);
  for (guint32 i = 0; i < machine->n_entries; i++)
    g_string_append_printf (out, "entry %s %u\n", machine->entries[i].name,
                            machine->entries[i].state);
  for (guint32 i = 0; i < machine->n_states; i++)
    append_state (out, machine, i);
}

static gboolean
origins_change (const SwMachine *machine, const SwFile *file, SwBuildOptions options)
{
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  g_autoptr (SwMachine) other = NULL;
  g_autofree char *print = sw_machine_dup_fingerprint (machine);
  g_autofree char *other_print = NULL;

  options.origins = SW_ORIGINS_MERGED;
  other = sw_build (file, file->specs[0], &options, diagnostics);
  other_print = other != NULL ? sw_machine_dup_fingerprint (other) : NULL;
  return g_strcmp0 (print, other_print) != 0;
}

static void
dump_file (const char *path, SwBuildOptions options, const char *only)
{
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  g_autoptr (SwSource) source = sw_source_load (path, NULL, NULL);
  g_autoptr (SwFile) file =
      sw_parse (source, &(SwReadOptions){ .host = SW_HOST_C }, FALSE, diagnostics);
  g_autoptr (SwMachine) machine = NULL;
  g_autoptr (GString) out = g_string_new (NULL);

  if (file != NULL && only != NULL)
    options.only = sw_spec_find_definition (file->specs[0], only);
  if (file != NULL && (only != NULL ? options.only != NULL : file->specs[0]->n_instances > 0))
    machine = sw_build (file, file->specs[0], &options, diagnostics);
  if (machine != NULL)
    append_machine (out, machine);
  if (machine != NULL && origins_change (machine, file, options))
    g_string_append (out, "origins change the machine\n");
  if (machine == NULL)
    {
      const SwDiagnostic *error = sw_diagnostics_find_error (diagnostics);

      g_string_assign (out,
                       error != NULL && error->cause == SW_CAUSE_LIMIT ? "too large\n" : "error\n");
    }
  puts (out->str);
  fflush (stdout);
}

int
main (int argc, char **argv)
{
  static const char levels[] = "lemn"; /* in the order of SwMinimize */
  SwLimits limits;
  SwBuildOptions options = { .limits = &limits };
  const char *only = NULL;

  sw_limits_init (&limits, g_getenv (SW_LIMITS_VARIABLE), NULL);
  for (int i = 1; i < argc; i++)
    if (argv[i][0] != '-')
      dump_file (argv[i], options, only);
    else if (argv[i][1] == 'd')
      options.keep_duplicates = TRUE;
    else if (argv[i][1] == 'M')
      only = argv[i] + 2;
    else
      options.minimize = (SwMinimize) (strchr (levels, argv[i][1]) - levels);
  return 0;
}

#include "ui/window/state/variable-list.h"

#include "engine/base/compare.h"
#include "engine/host/listing.h"
#include "engine/machine/describe.h"
#include "ui/window/widgets/subject-rows.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define FEW_ROWS 8
#define MAX_ROWS 100

#define SW_TYPE_VARIABLE_LIST (sw_variable_list_get_type ())
G_DECLARE_FINAL_TYPE (SwVariableList, sw_variable_list, SW, VARIABLE_LIST, GtkBox)

struct _SwVariableList
{
  GtkBox parent_instance;

  SwWorkspace *workspace;
  SwSection *machine;
  SwSection *host;
  GHashTable *last_changes; /* from a name to the last update in which it had changed */
  guint n_updates;
};

G_DEFINE_FINAL_TYPE (SwVariableList, sw_variable_list, GTK_TYPE_BOX)

static void
add_number (SwVariableList *self, const char *name, gint64 value)
{
  g_autofree char *detail = g_strdup_printf ("%" G_GINT64_FORMAT, value);

  if (value != SW_NO_OFFSET)
    sw_section_add (self->machine, &(SwSectionRow){ .text = name, .detail = detail });
}

static void
show_machine (SwVariableList *self, const SwMachine *machine, const SwConfig *config)
{
  g_autoptr (GString) state = g_string_new (NULL);

  sw_describe_state (state, machine, config->cs);
  if (config->cs >= machine->n_states || config->cs == machine->error)
    g_string_append_printf (state, " (%s)", C_ ("state", "error"));
  else if (sw_machine_is_final (machine, config->cs))
    g_string_append_printf (state, " (%s)", C_ ("state", "final"));
  sw_section_begin (self->machine, _ ("Variables"));
  sw_section_add (self->machine, &(SwSectionRow){ .text = "cs", .detail = state->str });
  add_number (self, "p", config->p);
  add_number (self, "pe", config->has_own_end ? config->pe : SW_NO_OFFSET);
  add_number (self, "ts", config->ts);
  add_number (self, "te", config->te);
  add_number (self, "act", config->act != 0 ? (gint64) config->act : SW_NO_OFFSET);
  sw_section_end (self->machine);
}

static SwSubject
get_subject (const SwListedVariable *variable)
{
  return (SwSubject){ SW_BREAK_VARIABLE, g_quark_from_string (variable->name) };
}

/* The greater, the sooner it is shown. */
static guint64
rank (SwVariableList *self, const SwListedVariable *variable)
{
  g_autofree char *id = sw_subject_dup_id (get_subject (variable), NULL);
  guint64 last_change = GPOINTER_TO_UINT (g_hash_table_lookup (self->last_changes, variable->name));

  if (sw_breakpoints_has (self->workspace->breakpoints, id))
    return G_MAXUINT64;
  return 2 * last_change + (variable->is_written ? 1 : 0);
}

typedef struct
{
  guint64 rank;
  guint index;
} Candidate;

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return SW_COMPARE (((const Candidate *) b)->rank, ((const Candidate *) a)->rank);
}

static int
compare_indices (gconstpointer a, gconstpointer b)
{
  return SW_COMPARE (((const Candidate *) a)->index, ((const Candidate *) b)->index);
}

/* Of Candidate, in the order of the variables. */
static GArray *
choose (SwVariableList *self, const GArray *variables, guint n_rows)
{
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (Candidate));

  self->n_updates++;
  for (guint i = 0; i < variables->len; i++)
    {
      const SwListedVariable *variable = &g_array_index (variables, SwListedVariable, i);

      if (variable->has_changed)
        g_hash_table_insert (self->last_changes, g_strdup (variable->name),
                             GUINT_TO_POINTER (self->n_updates));

      Candidate candidate = { rank (self, variable), i };
      g_array_append_val (chosen, candidate);
    }
  g_array_sort (chosen, compare_ranks);
  g_array_sort (g_array_set_size (chosen, MIN (chosen->len, n_rows)), compare_indices);
  return chosen;
}

static void
add_variable (SwVariableList *self, const SwListedVariable *variable)
{
  const char *value = variable->value != NULL ? variable->value : C_ ("value", "unknown");
  g_autofree char *tooltip = g_strconcat (variable->name, " = ", value, NULL);

  sw_section_add_subject (
      self->host, self->workspace, get_subject (variable),
      (SwSectionRow){ .text = variable->name,
                      .detail = value,
                      .tooltip = tooltip,
                      .style = variable->has_changed ? "changed" : NULL,
                      .command = sw_command_to_reveal (variable->declaration) });
}

static void
show_host (SwVariableList *self, SwCursor *cursor)
{
  g_autoptr (GArray) variables = sw_cursor_list_variables (cursor);
  guint n_wanted = sw_section_count_shown (self->host, variables->len, FEW_ROWS);
  g_autoptr (GArray) chosen = choose (self, variables, MIN (n_wanted, MAX_ROWS));

  sw_section_begin (self->host, _ ("Host Variables"));
  for (guint i = 0; i < chosen->len; i++)
    add_variable (self, &g_array_index (variables, SwListedVariable,
                                        g_array_index (chosen, Candidate, i).index));
  sw_section_add_rest (self->host, n_wanted - chosen->len);
  sw_section_add_toggle (self->host, variables->len, FEW_ROWS);
  if (!sw_cursor_follows_variables (cursor)
      && sw_runner_get_effects (self->workspace->runner)->runtime != NULL)
    sw_section_add (self->host, &(SwSectionRow){ .text = _ ("Only marks, in so long an input"),
                                                 .style = "remark" });
  sw_section_end (self->host);
}

static void
update (SwVariableList *self)
{
  SwCursor *cursor = sw_debugger_get_cursor (self->workspace->debugger);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || !sw_workspace_is_run_current (self->workspace))
    return;
  show_machine (self, sw_runner_get_machine (self->workspace->runner),
                sw_cursor_get_config (cursor));
  show_host (self, cursor);
}

GtkWidget *
sw_variable_list_new (SwWorkspace *workspace)
{
  SwVariableList *self = g_object_new (SW_TYPE_VARIABLE_LIST, "orientation",
                                       GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);

  self->workspace = workspace;
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  sw_listen (workspace->debugger, "moved", update, self);
  sw_listen (workspace->breakpoints, "changed", update, self);
  return GTK_WIDGET (self);
}

static void
sw_variable_list_finalize (GObject *object)
{
  g_hash_table_unref (SW_VARIABLE_LIST (object)->last_changes);
  G_OBJECT_CLASS (sw_variable_list_parent_class)->finalize (object);
}

static void
sw_variable_list_class_init (SwVariableListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_variable_list_finalize;
}

static void
sw_variable_list_init (SwVariableList *self)
{
  self->last_changes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->machine = g_object_new (SW_TYPE_SECTION, NULL);
  self->host = g_object_new (SW_TYPE_SECTION, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->machine));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->host));
  sw_listen (self->host, "toggled", update, self);
}

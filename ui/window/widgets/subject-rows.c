#include "ui/window/widgets/subject-rows.h"

#include "engine/machine/describe.h"
#include "ui/chart/class-names.h"
#include "ui/chart/words.h"
#include "ui/model/actions/actions.h"
#include "ui/model/run/wording.h"

#include <glib/gi18n-lib.h>

#define ONE_LINE_CHARS 18
#define MAX_KEY_CHARS 60

SwRowCommand
sw_command_to_reveal (SwSpan span)
{
  return span.source != NULL ? (SwRowCommand){ "machine.reveal", sw_span_to_variant (span) }
                             : (SwRowCommand){ 0 };
}

void
sw_section_add_subject (SwSection *section, SwWorkspace *workspace, SwSubject subject,
                        SwSectionRow row)
{
  const SwMachine *machine = sw_project_get_machine (workspace->project);
  g_autofree char *id =
      sw_subject_dup_id (subject, machine, sw_project_get_compilation (workspace->project));
  gboolean is_set = sw_breakpoints_has (workspace->breakpoints, id);

  if (subject.kind != SW_BREAK_VARIABLE)
    row.command = (SwRowCommand){ "machine.select", g_variant_new_string (id) };
  row.button_icon = "media-record-symbolic";
  row.button_title = is_set                              ? _ ("Remove Breakpoint")
                     : subject.kind == SW_BREAK_VARIABLE ? _ ("Break When It Changes")
                                                         : _ ("Set Breakpoint");
  row.button_style = is_set ? "breakpoint" : "no-breakpoint";
  row.button_command = (SwRowCommand){ "run.toggle-breakpoint", g_variant_new_string (id) };
  sw_section_add (section, &row);
}

static void
add_edge (SwSection *section, SwWorkspace *workspace, guint32 edge, gboolean is_emphasised)
{
  const SwMachine *machine = sw_project_get_machine (workspace->project);
  const SwNamedClasses *classes =
      sw_compilation_get_classes (sw_project_get_compilation (workspace->project));
  g_autofree char *actions = sw_dup_description (sw_append_edge_actions, machine, edge);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) tooltip = g_string_new (NULL);
  g_autoptr (GString) target = g_string_new ("→ ");

  sw_class_names_append_keys (text, classes, machine, &edge, 1);
  sw_text_shorten (text, MAX_KEY_CHARS);
  if (*actions != '\0')
    {
      gboolean is_long =
          g_utf8_strlen (text->str, -1) + g_utf8_strlen (actions, -1) > ONE_LINE_CHARS;
      g_string_append_printf (text, "%s/ %s", is_long ? "\n" : " ", actions);
    }
  sw_class_names_append_edge (tooltip, classes, machine, edge);
  sw_words_append_state_name (target, machine, machine->edges[edge].target);
  sw_section_add_subject (section, workspace, (SwSubject){ SW_BREAK_EDGE, edge },
                          (SwSectionRow){ .text = text->str,
                                          .actions = text->str + text->len - strlen (actions),
                                          .detail = target->str,
                                          .tooltip = tooltip->str,
                                          .style = is_emphasised ? "emphasised" : NULL });
}

void
sw_section_add_edges (SwSection *section, SwWorkspace *workspace, guint32 state, guint32 emphasised,
                      guint max_rows)
{
  const SwMachine *machine = sw_project_get_machine (workspace->project);
  guint32 first = machine->states[state].first_edge;
  guint32 n_edges = machine->states[state].n_edges;
  guint32 n_rows = MIN (n_edges, max_rows);

  for (guint32 i = 0; i < n_rows; i++)
    {
      gboolean gives_way = i + 1 == n_rows && emphasised != SW_NONE && emphasised > first + i;
      guint32 edge = gives_way ? emphasised : first + i;
      add_edge (section, workspace, edge, edge == emphasised);
    }
  sw_section_add_rest (section, n_edges - n_rows);
}

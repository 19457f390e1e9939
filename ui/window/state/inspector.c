#include "ui/window/state/inspector.h"

#include "engine/machine/describe.h"
#include "ui/chart/words.h"
#include "ui/model/run/wording.h"
#include "ui/window/widgets/subject-rows.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_EDGES 200
#define MAX_RULES 8
#define ACTION_CHARS 60

struct _SwInspector
{
  GtkBox parent_instance;

  SwWorkspace *workspace;
  GtkLabel *title;
  GtkWidget *breakpoint_button;
  SwSection *witness;
  SwSection *parts;
  SwSection *related;
};

G_DEFINE_FINAL_TYPE (SwInspector, sw_inspector, GTK_TYPE_BOX)

static const SwMachine *
get_machine (SwInspector *self)
{
  return sw_project_get_machine (self->workspace->project);
}

static void
show_witness (SwInspector *self)
{
  SwSelection *selection = self->workspace->selection;
  const SwWitness *witness = sw_selection_get_witness (selection);
  g_autofree char *spelled = NULL;
  SwSectionRow row = { .style = "remark" };

  if (witness != NULL)
    {
      spelled = sw_spell_keys (get_machine (self), witness->keys, witness->length).text;
      row = (SwSectionRow){ .text = witness->length > 0 ? spelled : _ ("The empty input"),
                            .style = witness->length > 0 ? NULL : "remark",
                            .command = { "machine.reach" },
                            .button_icon = "media-playback-start-symbolic",
                            .button_title = _ ("Run This Input"),
                            .button_command = { "machine.reach" } };
    }
  else if (sw_selection_is_searching (selection))
    row.text = _ ("Searching…");
  else if (sw_selection_is_unreachable (selection))
    row.text = _ ("No input reaches it from this start");
  else
    row.text = _ ("None was found");

  sw_section_begin (self->witness, _ ("Shortest Input"));
  sw_section_add (self->witness, &row);
  sw_section_end (self->witness);
}

static void
add_actions (SwInspector *self, SwSection *section, guint32 list, const char *when)
{
  const SwMachine *machine = get_machine (self);
  SwList actions = machine->lists[list];
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 i = 0; i < actions.length; i++)
    {
      guint32 action = sw_find_user_action (machine, actions.items[i]);
      if (action == SW_NONE)
        continue;
      sw_describe_action (g_string_truncate (text, 0), machine, action, ACTION_CHARS);
      sw_section_add_subject (
          section, self->workspace, (SwSubject){ SW_BREAK_ACTION, action },
          (SwSectionRow){ .text = text->str, .actions = text->str, .detail = when });
    }
}

static void
show_state (SwInspector *self, guint32 index)
{
  const SwState *state = &get_machine (self)->states[index];

  sw_section_begin (self->parts, _ ("Transitions"));
  sw_section_add_edges (self->parts, self->workspace, index, SW_NONE, MAX_EDGES);
  sw_section_begin (self->related, _ ("Actions"));
  add_actions (self, self->related, state->to_actions, _ ("on arriving"));
  add_actions (self, self->related, state->from_actions, _ ("on leaving"));
  add_actions (self, self->related, state->eof_actions, _ ("at EOF"));
}

static void
add_rules (SwInspector *self, const SwEdge *edge)
{
  const SwMachine *machine = get_machine (self);
  SwList origins = machine->lists[edge->origins];
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 i = 0; i < origins.length && g_hash_table_size (seen) < MAX_RULES; i++)
    {
      guint32 rule = machine->origins[origins.items[i]].rule;
      if (rule == SW_NONE || !g_hash_table_add (seen, (gpointer) machine->rules[rule].name))
        continue;
      g_autofree char *path = sw_dup_description (sw_describe_rule_path, machine, rule);
      sw_section_add_subject (self->related, self->workspace, (SwSubject){ SW_BREAK_RULE, rule },
                              (SwSectionRow){ .text = machine->rules[rule].name, .tooltip = path });
    }
}

static void
show_edge (SwInspector *self, guint32 index)
{
  const SwEdge *edge = &get_machine (self)->edges[index];
  g_autofree char *keys = sw_dup_description (sw_words_append_keys, get_machine (self), index);

  sw_section_begin (self->parts, _ ("Keys and Actions"));
  sw_section_add (self->parts, &(SwSectionRow){ .text = keys, .tooltip = keys });
  add_actions (self, self->parts, edge->actions, NULL);
  sw_section_begin (self->related, _ ("Rules"));
  add_rules (self, edge);
}

static void
offer_to_draw (SwInspector *self, guint32 rule)
{
  SwRowCommand draw = { "machine.entry",
                        g_variant_new_string (get_machine (self)->rules[rule].name) };
  sw_section_add (
      self->parts,
      &(SwSectionRow){ .text = _ ("Draw and Step It Alone"), .style = "link", .command = draw });
}

static void
update (SwInspector *self)
{
  const SwSubject *subject = sw_selection_get (self->workspace->selection);

  gtk_widget_set_visible (GTK_WIDGET (self), subject != NULL);
  if (subject == NULL)
    return;

  g_autofree char *title = sw_subject_dup_title (
      *subject, get_machine (self), sw_project_get_compilation (self->workspace->project));
  g_autofree char *id = sw_subject_dup_id (*subject, get_machine (self),
                                           sw_project_get_compilation (self->workspace->project));
  gboolean is_set = sw_breakpoints_has (self->workspace->breakpoints, id);
  const char *button_title = is_set ? _ ("Remove Breakpoint") : _ ("Set Breakpoint");
  gtk_label_set_text (self->title, title);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->breakpoint_button), "s", id);
  gtk_widget_set_tooltip_text (self->breakpoint_button, button_title);
  sw_widget_set_name (self->breakpoint_button, button_title);
  sw_widget_set_style (self->breakpoint_button, is_set ? "breakpoint" : "dim-label");

  show_witness (self);
  sw_section_begin (self->parts, NULL);
  sw_section_begin (self->related, NULL);
  if (subject->kind == SW_BREAK_STATE)
    show_state (self, subject->index);
  else if (subject->kind == SW_BREAK_EDGE)
    show_edge (self, subject->index);
  else if (subject->kind == SW_BREAK_RULE)
    offer_to_draw (self, subject->index);
  sw_section_end (self->parts);
  sw_section_end (self->related);
}

GtkWidget *
sw_inspector_new (SwWorkspace *workspace)
{
  SwInspector *self = g_object_new (SW_TYPE_INSPECTOR, NULL);

  self->workspace = workspace;
  sw_listen (workspace->selection, "changed", update, self);
  sw_listen (workspace->selection, "witness-found", update, self);
  sw_listen (workspace->breakpoints, "changed", update, self);
  update (self);
  return GTK_WIDGET (self);
}

static void
sw_inspector_class_init (SwInspectorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (SW_TYPE_SECTION);
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("state/inspector.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwInspector, title);
  gtk_widget_class_bind_template_child (widget_class, SwInspector, breakpoint_button);
  gtk_widget_class_bind_template_child (widget_class, SwInspector, witness);
  gtk_widget_class_bind_template_child (widget_class, SwInspector, parts);
  gtk_widget_class_bind_template_child (widget_class, SwInspector, related);
}

static void
sw_inspector_init (SwInspector *self)
{
  sw_widget_init_template (self);
}

#include "ui/window/state/inspector.h"

#include "engine/machine/describe.h"
#include "engine/parse/origins.h"
#include "ui/chart/statechart/wording.h"
#include "ui/chart/words.h"
#include "ui/model/run/use-words.h"
#include "ui/model/run/wording.h"
#include "ui/window/widgets/subject-rows.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_EDGES 200

#define FEW_PLACES 3
#define MAX_PLACES 40
#define FEW_STATES 5
#define MAX_STATES 100
#define ACTION_CHARS 60

struct _SwInspector
{
  GtkBox parent_instance;

  SwWorkspace *workspace;
  GtkLabel *title;
  GtkWidget *breakpoint_button;
  SwSection *places;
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

static const SwCompilation *
get_compilation (SwInspector *self)
{
  return sw_project_get_compilation (self->workspace->project);
}

static SwRowCommand
command_to_show (SwInspector *self, SwChartKind view, SwSubject subject)
{
  g_autofree char *id = sw_subject_dup_id (subject, get_machine (self), get_compilation (self));

  return (SwRowCommand){ "machine.show", g_variant_new ("(ss)", sw_chart_kind_get_id (view), id) };
}

/* A row for each of the boxes that a state or an edge lies in. */
static void
show_places (SwInspector *self, SwSubject subject)
{
  const SwUses *uses = get_compilation (self)->uses;
  g_auto (SwIndices) boxes =
      sw_subject_list_uses (subject, get_machine (self), get_compilation (self));
  guint n_all = MIN (boxes.length, MAX_PLACES);

  sw_section_begin (self->places, _ ("In the Grammar"));
  guint n_shown = sw_section_count_shown (self->places, n_all, FEW_PLACES);
  for (guint i = 0; i < n_shown; i++)
    {
      g_autofree char *path = sw_use_dup_path (uses, boxes.items[i]);

      sw_section_add (self->places,
                      &(SwSectionRow){
                          .text = path,
                          .style = "place",
                          .wraps = TRUE,
                          .tooltip = _ ("Show in the Rules"),
                          .command = command_to_show (
                              self, SW_CHART_RULES, (SwSubject){ SW_BREAK_USE, boxes.items[i] }) });
    }
  if (n_shown == n_all)
    sw_section_add_rest (self->places, boxes.length - n_all);
  sw_section_add_toggle (self->places, n_all, FEW_PLACES);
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
show_edge (SwInspector *self, guint32 index)
{
  const SwEdge *edge = &get_machine (self)->edges[index];
  g_autofree char *keys = sw_dup_description (sw_words_append_keys, get_machine (self), index);

  sw_section_begin (self->parts, _ ("Keys and Actions"));
  sw_section_add (self->parts, &(SwSectionRow){ .text = keys, .tooltip = keys });
  add_actions (self, self->parts, edge->actions, NULL);
}

static void
offer_to_draw (SwInspector *self, const char *name)
{
  SwRowCommand draw = { "machine.entry", g_variant_new_string (name) };
  sw_section_add (
      self->parts,
      &(SwSectionRow){ .text = _ ("Draw and Step It Alone"), .style = "link", .command = draw });
}

static void
add_source (SwInspector *self, const char *title, SwSpan span)
{
  g_autofree char *place = sw_project_dup_place (self->workspace->project, span);

  sw_section_add (self->parts, &(SwSectionRow){ .text = title,
                                                .detail = place,
                                                .style = "link",
                                                .command = sw_command_to_reveal (span) });
}

static void
show_states_of (SwInspector *self, guint32 use)
{
  g_auto (SwIndices) states =
      sw_origins_list_states (get_compilation (self)->uses, get_machine (self), use);
  guint n_all = MIN (states.length, MAX_STATES);

  sw_section_begin (self->related, _ ("States"));
  guint n_shown = sw_section_count_shown (self->related, n_all, FEW_STATES);
  for (guint i = 0; i < n_shown; i++)
    {
      g_autofree char *name =
          sw_dup_description (sw_words_append_state, get_machine (self), states.items[i]);

      sw_section_add (self->related,
                      &(SwSectionRow){ .text = name,
                                       .tooltip = _ ("Show in the States"),
                                       .command = command_to_show (
                                           self, SW_CHART_STATES,
                                           (SwSubject){ SW_BREAK_STATE, states.items[i] }) });
    }
  if (n_shown == n_all)
    sw_section_add_rest (self->related, states.length - n_all);
  sw_section_add_toggle (self->related, n_all, FEW_STATES);
}

static void
show_use (SwInspector *self, guint32 number)
{
  const SwUses *uses = get_compilation (self)->uses;
  SwUse use = sw_uses_get (uses, number);
  g_autofree char *name = sw_use_dup_name (use);
  g_autofree char *around = sw_use_dup_surroundings (uses, number);

  gtk_label_set_text (self->title, name);
  if (*around != '\0')
    sw_section_add (self->places,
                    &(SwSectionRow){ .text = around, .style = "remark", .wraps = TRUE });
  sw_section_begin (self->parts, _ ("Source"));
  if (sw_expr_is_rule (use.expr))
    add_source (self, _ ("Definition"), use.expr->definition->span);
  if (*around != '\0')
    add_source (self, _ ("This Use"), use.expr->span);
  if (*around != '\0' && sw_expr_is_rule (use.expr))
    offer_to_draw (self, name);
  show_states_of (self, number);
}

static void
add_transition (SwInspector *self, guint32 index)
{
  const SwStatechart *chart = get_compilation (self)->statechart;
  const SwChartTransition *transition = &chart->transitions[index];
  g_autoptr (GString) label = g_string_new (NULL);
  g_autoptr (GString) target = g_string_new (NULL);
  g_autoptr (GString) tooltip = g_string_new (NULL);

  sw_wording_append_label (label, chart, transition);
  if (transition->n_targets > 0)
    sw_wording_append_vertex (g_string_append (target, "→ "), transition->targets[0]);
  sw_wording_describe_transition (tooltip, chart, transition);
  sw_section_add_subject (self->parts, self->workspace, (SwSubject){ SW_BREAK_TRANSITION, index },
                          (SwSectionRow){ .text = label->len > 0 ? label->str : _ ("At once"),
                                          .detail = target->str,
                                          .tooltip = tooltip->str });
}

static void
add_statements (SwInspector *self, const SwStatement *list, const char *when)
{
  g_autoptr (GString) text = g_string_new (NULL);

  sw_wording_append_statements (text, get_compilation (self)->statechart, list);
  if (list != NULL)
    sw_section_add (self->related, &(SwSectionRow){ .text = text->str,
                                                    .actions = text->str,
                                                    .detail = when,
                                                    .tooltip = text->str,
                                                    .command = sw_command_to_reveal (list->span) });
}

static void
show_vertex (SwInspector *self, const SwVertex *vertex)
{
  sw_section_begin (self->parts, _ ("Transitions"));
  for (guint32 i = 0; i < MIN (vertex->transitions.length, MAX_EDGES); i++)
    add_transition (self, vertex->transitions.items[i]);
  sw_section_add_rest (self->parts,
                       vertex->transitions.length - MIN (vertex->transitions.length, MAX_EDGES));
  sw_section_begin (self->related, _ ("Actions"));
  add_statements (self, vertex->on_entry, _ ("on arriving"));
  add_statements (self, vertex->on_exit, _ ("on leaving"));
}

static void
show_transition (SwInspector *self, const SwChartTransition *transition)
{
  g_autoptr (GString) label = g_string_new (NULL);

  sw_wording_append_label (label, get_compilation (self)->statechart, transition);
  sw_section_begin (self->parts, _ ("Source"));
  add_source (self, label->len > 0 ? label->str : _ ("At once"), transition->span);
}

static void
update (SwInspector *self)
{
  const SwSubject *subject = sw_selection_get (self->workspace->selection);

  gtk_widget_set_visible (GTK_WIDGET (self), subject != NULL);
  if (subject == NULL)
    return;

  g_autofree char *title =
      sw_subject_dup_title (*subject, get_machine (self), get_compilation (self));
  g_autofree char *id = sw_subject_dup_id (*subject, get_machine (self), get_compilation (self));
  gboolean is_set = sw_breakpoints_has (self->workspace->breakpoints, id);
  const char *button_title = is_set ? _ ("Remove Breakpoint") : _ ("Set Breakpoint");
  gtk_label_set_text (self->title, title);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->breakpoint_button), "s", id);
  gtk_widget_set_tooltip_text (self->breakpoint_button, button_title);
  sw_widget_set_name (self->breakpoint_button, button_title);
  sw_widget_set_style (self->breakpoint_button, is_set ? "breakpoint" : "dim-label");

  show_witness (self);
  sw_section_begin (self->places, NULL);
  sw_section_begin (self->parts, NULL);
  if (subject->kind == SW_BREAK_STATE || subject->kind == SW_BREAK_EDGE)
    show_places (self, *subject);
  sw_section_begin (self->related, NULL);
  if (subject->kind == SW_BREAK_STATE)
    show_state (self, subject->index);
  else if (subject->kind == SW_BREAK_EDGE)
    show_edge (self, subject->index);
  else if (subject->kind == SW_BREAK_RULE)
    offer_to_draw (self, get_machine (self)->rules[subject->index].name);
  else if (subject->kind == SW_BREAK_USE)
    show_use (self, subject->index);
  else if (subject->kind == SW_BREAK_VERTEX)
    show_vertex (self, get_compilation (self)->statechart->vertices[subject->index]);
  else if (subject->kind == SW_BREAK_TRANSITION)
    show_transition (self, &get_compilation (self)->statechart->transitions[subject->index]);
  sw_section_end (self->places);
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
  sw_listen (self->places, "toggled", update, self);
  sw_listen (self->related, "toggled", update, self);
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
  gtk_widget_class_bind_template_child (widget_class, SwInspector, places);
  gtk_widget_class_bind_template_child (widget_class, SwInspector, witness);
  gtk_widget_class_bind_template_child (widget_class, SwInspector, parts);
  gtk_widget_class_bind_template_child (widget_class, SwInspector, related);
}

static void
sw_inspector_init (SwInspector *self)
{
  sw_widget_init_template (self);
}

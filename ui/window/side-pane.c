#include "ui/window/side-pane.h"

#include "ui/model/base/signals.h"
#include "ui/window/cases/cases-page.h"
#include "ui/window/findings/findings-page.h"
#include "ui/window/run/trace-list.h"
#include "ui/window/state/state-page.h"
#include "ui/window/tree/tree-page.h"
#include "ui/window/widgets/empty-state.h"

#include <glib/gi18n-lib.h>

#define MIN_WIDTH 290

struct _SwSidePane
{
  GtkBox parent_instance;

  AdwViewStack *pages;
  GtkWidget *findings;
};

G_DEFINE_FINAL_TYPE (SwSidePane, sw_side_pane, GTK_TYPE_BOX)

void
sw_side_pane_show_page (SwSidePane *self, const char *name)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  if (adw_view_stack_get_child_by_name (self->pages, name) != NULL)
    adw_view_stack_set_visible_child_name (self->pages, name);
}

const char *
sw_side_pane_get_page (SwSidePane *self)
{
  return adw_view_stack_get_visible_child_name (self->pages);
}

void
sw_side_pane_show_next_finding (SwSidePane *self)
{
  sw_side_pane_show_page (self, "findings");
  sw_findings_page_move (SW_FINDINGS_PAGE (self->findings), FALSE);
}

void
sw_side_pane_show_previous_finding (SwSidePane *self)
{
  sw_side_pane_show_page (self, "findings");
  sw_findings_page_move (SW_FINDINGS_PAGE (self->findings), TRUE);
}

void
sw_side_pane_focus (SwSidePane *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
  gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
}

static void
on_picked (SwSidePane *self)
{
  adw_view_stack_set_visible_child_name (self->pages, "state");
}

static void
on_stepped (SwSidePane *self, SwDebugger *debugger)
{
  if (sw_debugger_get_choice (debugger) != NULL)
    sw_side_pane_show_page (self, "state");
}

static void
show_count (gpointer model, AdwViewStackPage *page)
{
  g_object_bind_property (model, "count", page, "badge-number", G_BINDING_SYNC_CREATE);
  g_object_bind_property (model, "count", page, "needs-attention", G_BINDING_SYNC_CREATE);
}

SwSidePane *
sw_side_pane_new (SwWorkspace *workspace, SwFindings *findings, SwCaseSuite *cases)
{
  SwSidePane *self = g_object_new (SW_TYPE_SIDE_PANE, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "width-request", MIN_WIDTH, NULL);
  SwProject *project = workspace->project;
  SwDebugger *debugger = workspace->debugger;
  GtkWidget *state = sw_empty_state_wrap (project, sw_state_page_new (workspace));
  GtkWidget *trace = sw_empty_state_wrap (project, sw_trace_page_new (workspace));
  GtkWidget *tree = sw_empty_state_wrap (project, sw_tree_page_new (workspace));

  self->findings = sw_findings_page_new (findings, project);
  adw_view_stack_add_titled_with_icon (self->pages, state, "state", _ ("State"),
                                       "find-location-symbolic");
  adw_view_stack_add_titled_with_icon (self->pages, trace, "trace", _ ("Trace"),
                                       "view-list-symbolic");
  adw_view_stack_add_titled_with_icon (self->pages, tree, "tree", _ ("Tree"),
                                       "format-indent-more-symbolic");
  show_count (findings,
              adw_view_stack_add_titled_with_icon (self->pages, self->findings, "findings",
                                                   _ ("Findings"), "dialog-warning-symbolic"));
  show_count (cases,
              adw_view_stack_add_titled_with_icon (self->pages, sw_cases_page_new (cases), "cases",
                                                   _ ("Cases"), "checkbox-checked-symbolic"));
  sw_listen (workspace->selection, "picked", on_picked, self);
  sw_listen (debugger, "stepped", on_stepped, self);
  return self;
}

static void
sw_side_pane_class_init (G_GNUC_UNUSED SwSidePaneClass *class)
{
}

static void
sw_side_pane_init (SwSidePane *self)
{
  self->pages = g_object_new (ADW_TYPE_VIEW_STACK, "vexpand", TRUE, "hhomogeneous", FALSE,
                              "vhomogeneous", FALSE, NULL);
  gtk_box_append (GTK_BOX (self), g_object_new (ADW_TYPE_VIEW_SWITCHER, "stack", self->pages,
                                                "policy", ADW_VIEW_SWITCHER_POLICY_NARROW, NULL));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->pages));
  gtk_widget_add_css_class (GTK_WIDGET (self), "side");
}

#include "ui/window/findings/findings-page.h"

#include "ui/window/findings/finding-row.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* A row is a dozen widgets, so a long list is made a batch at a time. */
#define BATCH 25

struct _SwFindingsPage
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwStatusPage *status;
  GtkListBox *list;
  GtkWidget *more;
  GtkCheckButton *notes;
  GtkWidget *stop;
  GtkWidget *again;

  SwWorkspace *workspace;
  SwFindings *findings;
  SwCompilation *latest; /* whose diagnostics are listed */
  guint max_rows;
  guint n_rows; /* those past max_rows included */
};

G_DEFINE_FINAL_TYPE (SwFindingsPage, sw_findings_page, ADW_TYPE_BIN)

static gboolean
make_room (SwFindingsPage *self)
{
  return self->n_rows++ < self->max_rows;
}

static void
add_message (SwFindingsPage *self, SwSeverity severity, const char *title, SwSpan span,
             const char *message)
{
  if (make_room (self))
    gtk_list_box_append (self->list, sw_finding_row_new_for_message (self->workspace, severity,
                                                                     title, span, message));
}

static void
add_diagnostics (SwFindingsPage *self)
{
  for (guint i = 0; self->latest != NULL && i < self->latest->diagnostics->len; i++)
    {
      const SwDiagnostic *diagnostic = self->latest->diagnostics->pdata[i];
      if (sw_findings_lists_diagnostic (diagnostic))
        add_message (self, diagnostic->severity,
                     diagnostic->severity == SW_SEVERITY_ERROR ? _ ("Compile error")
                                                               : _ ("Compile warning"),
                     diagnostic->span, diagnostic->message);
    }
}

static void
add_report (SwFindingsPage *self, const SwReport *report)
{
  for (guint i = 0; i < report->findings->len; i++)
    {
      const SwFinding *finding = report->findings->pdata[i];
      if (make_room (self))
        gtk_list_box_append (self->list, sw_finding_row_new (self->workspace, finding,
                                                             report->compilation->machine));
    }
  for (guint i = 0; i < report->unchecked->len; i++)
    {
      const SwUnchecked *part = &g_array_index (report->unchecked, SwUnchecked, i);
      add_message (self, SW_SEVERITY_NOTE, _ ("Not checked"), part->span, part->message);
    }
}

static void
show_progress (SwFindingsPage *self)
{
  gboolean is_busy = sw_findings_is_busy (self->findings);
  gboolean has_report = sw_findings_get_report (self->findings) != NULL;
  gboolean has_machine = self->latest != NULL && self->latest->machine != NULL;

  sw_widget_show_if_slow (self->stop, is_busy);
  gtk_widget_set_visible (self->again, !is_busy && !has_report && has_machine);
  adw_status_page_set_icon_name (self->status, has_report ? "object-select-symbolic" : NULL);
  adw_status_page_set_title (self->status, has_report ? _ ("No Findings")
                                           : is_busy  ? _ ("Checking…")
                                                      : _ ("Not Checked"));
  adw_status_page_set_description (
      self->status,
      has_report ? _ ("Ambiguities and other faults appear here as you type.") : NULL);
}

static void
fill (SwFindingsPage *self)
{
  const SwReport *report = sw_findings_get_report (self->findings);
  SwCompilation *latest = sw_project_get_latest (sw_workspace_get_project (self->workspace));
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  g_clear_pointer (&self->latest, sw_compilation_unref);
  self->latest = latest != NULL ? sw_compilation_ref (latest) : NULL;
  self->n_rows = 0;

  add_diagnostics (self);
  if (report != NULL && latest->machine != NULL)
    add_report (self, report);
  gtk_widget_set_visible (self->more, self->n_rows > self->max_rows);
  gtk_stack_set_visible_child_name (self->stack, self->n_rows > 0 ? "list" : "empty");
  show_progress (self);
}

/* A good compile is followed by a check, and that by a new list. */
static void
on_compiled (SwFindingsPage *self)
{
  SwCompilation *latest = sw_project_get_latest (sw_workspace_get_project (self->workspace));

  if (latest->machine == NULL || self->latest == NULL || self->latest->machine == NULL)
    fill (self);
}

static void
on_row_activated (SwFindingsPage *self, SwFindingRow *row)
{
  const SwFinding *finding = sw_finding_row_get_finding (row);

  if (finding != NULL)
    sw_findings_show (self->findings, finding);
  else
    sw_workspace_reveal (self->workspace, sw_finding_row_get_span (row));
}

static void
show_more (SwFindingsPage *self)
{
  int first_new = (int) self->max_rows;

  self->max_rows *= 2;
  fill (self);
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, first_new)));
}

static void
stop (SwFindingsPage *self)
{
  sw_findings_stop (self->findings);
}

static void
check_again (SwFindingsPage *self)
{
  sw_findings_check (self->findings);
}

void
sw_findings_page_move (SwFindingsPage *self, gboolean backwards)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  int n = (int) MIN (self->n_rows, self->max_rows);
  int index = row != NULL ? gtk_list_box_row_get_index (row) : backwards ? 0 : -1;

  if (n == 0)
    return;
  index = backwards ? (index + n - 1) % n : (index + 1) % (int) self->n_rows;
  if (index == n)
    show_more (self);
  row = gtk_list_box_get_row_at_index (self->list, index);
  gtk_widget_grab_focus (GTK_WIDGET (row));
  gtk_list_box_select_row (self->list, row);
  on_row_activated (self, SW_FINDING_ROW (row));
}

GtkWidget *
sw_findings_page_new (SwFindings *findings)
{
  SwFindingsPage *self = g_object_new (SW_TYPE_FINDINGS_PAGE, NULL);

  self->workspace = sw_findings_get_workspace (findings);
  self->findings = g_object_ref (findings);
  g_object_bind_property (self->findings, "with-notes", self->notes, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  sw_listen (self->findings, "changed", fill, self);
  sw_listen (self->findings, "notify::busy", show_progress, self);
  sw_listen (sw_workspace_get_project (self->workspace), "compiled", on_compiled, self);
  fill (self);
  return GTK_WIDGET (self);
}

static void
sw_findings_page_dispose (GObject *object)
{
  SwFindingsPage *self = SW_FINDINGS_PAGE (object);

  G_OBJECT_CLASS (sw_findings_page_parent_class)->dispose (object);
  g_clear_object (&self->findings);
  g_clear_pointer (&self->latest, sw_compilation_unref);
}

static void
sw_findings_page_class_init (SwFindingsPageClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->dispose = sw_findings_page_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SW_RESOURCE ("findings/findings-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, stack);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, status);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, list);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, more);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, notes);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, stop);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, again);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_more);
  gtk_widget_class_bind_template_callback (widget_class, stop);
  gtk_widget_class_bind_template_callback (widget_class, check_again);
}

static void
sw_findings_page_init (SwFindingsPage *self)
{
  self->max_rows = BATCH;
  gtk_widget_init_template (GTK_WIDGET (self));
}

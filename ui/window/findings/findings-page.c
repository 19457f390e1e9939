#include "ui/window/findings/findings-page.h"

#include "ui/window/findings/finding-row.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* A row is a dozen widgets, so a long list is made a batch at a time. */
#define BATCH 25

struct _SwFindingsPage
{
  GtkBox parent_instance;

  GtkStack *stack;
  AdwStatusPage *status;
  GtkWidget *scroller;
  GtkListBox *list;
  GtkWidget *more;
  GtkCheckButton *notes;
  GtkWidget *stop;
  GtkWidget *again;

  SwFindings *findings;
  SwProject *project;
  GtkSliceListModel *shown; /* the first of the items */
};

G_DEFINE_FINAL_TYPE (SwFindingsPage, sw_findings_page, GTK_TYPE_BOX)

static guint
count_items (SwFindingsPage *self)
{
  return g_list_model_get_n_items (sw_findings_get_items (self->findings));
}

static void
update (SwFindingsPage *self)
{
  const SwCompilation *latest = sw_project_get_latest (self->project);
  gboolean is_busy = sw_findings_is_busy (self->findings);
  gboolean has_report = sw_findings_get_report (self->findings) != NULL;
  gboolean has_machine = latest != NULL && latest->machine != NULL;

  gtk_stack_set_visible_child (self->stack,
                               count_items (self) > 0 ? self->scroller : GTK_WIDGET (self->status));
  gtk_widget_set_visible (self->more,
                          count_items (self) > gtk_slice_list_model_get_size (self->shown));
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
show_at_least (SwFindingsPage *self, guint n_rows)
{
  gtk_slice_list_model_set_size (self->shown,
                                 MAX (gtk_slice_list_model_get_size (self->shown), n_rows));
  update (self);
}

/* Until the page is first shown, no check makes rows. */
static void
on_map (SwFindingsPage *self)
{
  show_at_least (self, BATCH);
  sw_findings_want_edits (self->findings, TRUE);
}

static void
on_unmap (SwFindingsPage *self)
{
  sw_findings_want_edits (self->findings, FALSE);
}

static void
on_row_activated (SwFindingsPage *self, GtkListBoxRow *row)
{
  g_autoptr (SwFindingItem) item =
      g_list_model_get_item (G_LIST_MODEL (self->shown), gtk_list_box_row_get_index (row));

  sw_findings_show (self->findings, item);
}

static void
show_more (SwFindingsPage *self)
{
  guint n_rows = gtk_slice_list_model_get_size (self->shown);

  show_at_least (self, 2 * n_rows);
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int) n_rows)));
}

void
sw_findings_page_move (SwFindingsPage *self, gboolean backwards)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  int n = (int) g_list_model_get_n_items (G_LIST_MODEL (self->shown));
  int index = row != NULL ? gtk_list_box_row_get_index (row) : backwards ? 0 : -1;

  if (n == 0)
    return;
  index = backwards ? (index + n - 1) % n : (index + 1) % (int) count_items (self);
  if (index == n)
    show_more (self);
  row = gtk_list_box_get_row_at_index (self->list, index);
  gtk_widget_grab_focus (GTK_WIDGET (row));
  gtk_list_box_select_row (self->list, row);
  on_row_activated (self, row);
}

GtkWidget *
sw_findings_page_new (SwFindings *findings, SwProject *project)
{
  SwFindingsPage *self = g_object_new (SW_TYPE_FINDINGS_PAGE, NULL);

  self->project = project;
  self->shown = gtk_slice_list_model_new (g_object_ref (sw_findings_get_items (findings)), 0, 0);
  self->findings = g_object_ref (findings);
  g_object_bind_property (self->findings, "with-notes", self->notes, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  gtk_list_box_bind_model (self->list, G_LIST_MODEL (self->shown),
                           (GtkListBoxCreateWidgetFunc) sw_finding_row_new, project, NULL);
  sw_listen (self->stop, "clicked", sw_findings_stop, findings);
  sw_listen (self->again, "clicked", sw_findings_check, findings);
  sw_listen (findings, "notify", update, self);
  g_signal_connect (self, "map", G_CALLBACK (on_map), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
  update (self);
  return GTK_WIDGET (self);
}

static void
sw_findings_page_dispose (GObject *object)
{
  SwFindingsPage *self = SW_FINDINGS_PAGE (object);

  G_OBJECT_CLASS (sw_findings_page_parent_class)->dispose (object);
  g_clear_object (&self->findings);
  g_clear_object (&self->shown);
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
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, list);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, more);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, notes);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, stop);
  gtk_widget_class_bind_template_child (widget_class, SwFindingsPage, again);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_more);
}

static void
sw_findings_page_init (SwFindingsPage *self)
{
  sw_widget_init_template (self);
}

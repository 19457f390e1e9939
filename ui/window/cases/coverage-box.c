#include "ui/window/cases/coverage-box.h"

#include "ui/model/checks/case-stepping.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define SW_TYPE_COVERAGE_BOX (sw_coverage_box_get_type ())
G_DECLARE_FINAL_TYPE (SwCoverageBox, sw_coverage_box, SW, COVERAGE_BOX, GtkBox)

struct _SwCoverageBox
{
  GtkBox parent_instance;

  GtkGrid *grid;
  GtkCheckButton *show;
  GtkWidget *next;

  SwCaseSuite *suite;
  guint32 last_edge;
};

G_DEFINE_FINAL_TYPE (SwCoverageBox, sw_coverage_box, GTK_TYPE_BOX)

enum
{
  COLUMN_TITLE,
  COLUMN_BAR,
  COLUMN_COUNT,
};

static void
show_tally (SwCoverageBox *self, int row, SwTally tally)
{
  GtkWidget *bar = gtk_grid_get_child_at (self->grid, COLUMN_BAR, row);
  /* Translators: how many of all states, transitions or actions are covered. */
  g_autofree char *count = g_strdup_printf (_ ("%u of %u"), tally.covered, tally.total);

  gtk_level_bar_set_value (GTK_LEVEL_BAR (bar),
                           tally.total > 0 ? (double) tally.covered / tally.total : 1);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (self->grid, COLUMN_COUNT, row)), count);
  for (int column = COLUMN_TITLE; column <= COLUMN_COUNT; column++)
    gtk_widget_set_visible (gtk_grid_get_child_at (self->grid, column, row), tally.total > 0);
}

static void
update (SwCoverageBox *self)
{
  const SwTestReport *report = sw_case_suite_get_report (self->suite);

  gtk_widget_set_visible (GTK_WIDGET (self), report != NULL);
  if (report == NULL)
    return;

  SwCoverageTotals totals = sw_test_report_get_totals (report);
  show_tally (self, 0, totals.states);
  show_tally (self, 1, totals.transitions);
  show_tally (self, 2, totals.actions);
  gtk_widget_set_sensitive (self->next, totals.transitions.covered < totals.transitions.total
                                            && sw_case_suite_get_coverage (self->suite) != NULL);
}

static void
load_next (SwCoverageBox *self)
{
  SwCoverage *coverage = sw_case_suite_get_coverage (self->suite);

  if (coverage == NULL)
    return;
  self->last_edge = sw_workspace_load_uncovered (sw_case_suite_get_workspace (self->suite),
                                                 coverage, self->last_edge);
  if (self->last_edge == SW_NONE)
    sw_workspace_show_message (
        sw_case_suite_get_workspace (self->suite), "%s",
        _ ("What is left runs at the end of the file, or in another machine."));
}

GtkWidget *
sw_coverage_box_new (SwCaseSuite *suite)
{
  SwCoverageBox *self = g_object_new (SW_TYPE_COVERAGE_BOX, NULL);

  self->suite = suite;
  g_object_bind_property (suite, "shows-coverage", self->show, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  sw_listen (suite, "changed", update, self);
  update (self);
  return GTK_WIDGET (self);
}

static void
sw_coverage_box_class_init (SwCoverageBoxClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("cases/coverage-box.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwCoverageBox, grid);
  gtk_widget_class_bind_template_child (widget_class, SwCoverageBox, show);
  gtk_widget_class_bind_template_child (widget_class, SwCoverageBox, next);
  gtk_widget_class_bind_template_callback (widget_class, load_next);
}

static void
add_tally (SwCoverageBox *self, int row, const char *title)
{
  GtkLevelBar *bar =
      g_object_new (GTK_TYPE_LEVEL_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *count = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0F, NULL);

  gtk_level_bar_remove_offset_value (bar, GTK_LEVEL_BAR_OFFSET_LOW);
  gtk_level_bar_add_offset_value (bar, GTK_LEVEL_BAR_OFFSET_HIGH, 1 - 1e-9);
  sw_widget_set_name (bar, title);
  gtk_widget_add_css_class (count, "numeric");
  gtk_grid_attach (self->grid, g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0F, NULL),
                   COLUMN_TITLE, row, 1, 1);
  gtk_grid_attach (self->grid, GTK_WIDGET (bar), COLUMN_BAR, row, 1, 1);
  gtk_grid_attach (self->grid, count, COLUMN_COUNT, row, 1, 1);
}

static void
sw_coverage_box_init (SwCoverageBox *self)
{
  self->last_edge = SW_NONE;
  sw_widget_init_template (self);
  add_tally (self, 0, _ ("States"));
  add_tally (self, 1, _ ("Transitions"));
  add_tally (self, 2, _ ("Actions"));
}

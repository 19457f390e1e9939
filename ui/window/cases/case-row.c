#include "ui/window/cases/case-row.h"

#include "engine/base/escape.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_INPUT_BYTES 200

struct _SwCaseRow
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *name;
  GtkLabel *input;
  GtkLabel *message;

  SwCaseSuite *suite;
  guint index;
};

G_DEFINE_FINAL_TYPE (SwCaseRow, sw_case_row, GTK_TYPE_BOX)

static const struct
{
  const char *icon;
  const char *style;
  const char *name;
} statuses[] = {
  [SW_CASE_PASSED] = { "object-select-symbolic", "success", NC_ ("case", "Passed") },
  [SW_CASE_FAILED] = { "process-stop-symbolic", "error", NC_ ("case", "Failed") },
  [SW_CASE_UNDECIDED] = { "dialog-question-symbolic", "warning", NC_ ("case", "Undecided") },
  [SW_CASE_BROKEN] = { "dialog-warning-symbolic", "error", NC_ ("case", "Could not be run") },
};

static void
update (SwCaseRow *self)
{
  const SwTestReport *report = sw_case_suite_get_report (self->suite);

  if (report == NULL || self->index >= report->cases->items->len)
    return;

  const SwCase *a_case = report->cases->items->pdata[self->index];
  const SwCaseResult *result = &report->results[self->index];
  const char *status = g_dpgettext2 (GETTEXT_PACKAGE, "case", statuses[result->status].name);
  g_autofree char *name = sw_printable (a_case->name, -1);
  g_autofree char *input =
      sw_printable (a_case->input, (gssize) strnlen (a_case->input, MAX_INPUT_BYTES));
  g_autofree char *spoken = g_strdup_printf ("%s: %s", name, status);

  if (g_strcmp0 (gtk_image_get_icon_name (self->icon), statuses[result->status].icon) != 0)
    {
      gtk_image_set_from_icon_name (self->icon, statuses[result->status].icon);
      sw_widget_set_style (self->icon, statuses[result->status].style);
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->icon), status);
      sw_widget_set_name (self->icon, status);
    }
  sw_label_show_text (self->name, name);
  sw_label_show_text (self->input, g_str_equal (input, name) ? NULL : input);
  sw_label_show_text (self->message, result->message);

  /* The list item around it has the focus, and before GTK 4.12 no function names that. */
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (self));
  if (parent != NULL)
    sw_widget_set_name (parent, spoken);
}

void
sw_case_row_set_index (SwCaseRow *self, guint index)
{
  self->index = index;
  update (self);
}

GtkWidget *
sw_case_row_new (SwCaseSuite *suite)
{
  SwCaseRow *self = g_object_new (SW_TYPE_CASE_ROW, NULL);

  self->suite = suite;
  sw_listen (suite, "changed", update, self);
  return GTK_WIDGET (self);
}

static void
sw_case_row_class_init (SwCaseRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("cases/case-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwCaseRow, icon);
  gtk_widget_class_bind_template_child (widget_class, SwCaseRow, name);
  gtk_widget_class_bind_template_child (widget_class, SwCaseRow, input);
  gtk_widget_class_bind_template_child (widget_class, SwCaseRow, message);
}

static void
sw_case_row_init (SwCaseRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

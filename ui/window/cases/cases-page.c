#include "ui/window/cases/cases-page.h"

#include "engine/base/escape.h"
#include "ui/model/base/action-map.h"
#include "ui/window/cases/case-dialogs.h"
#include "ui/window/cases/case-list.h"
#include "ui/window/cases/coverage-box.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwCasesPage
{
  GtkBox parent_instance;

  GtkLabel *summary;
  GtkWidget *stop;
  GtkStack *stack;
  AdwStatusPage *status;
  GtkWidget *offers;

  SwProject *project;
  SwCaseSuite *suite;
  SwCaseList *list;
  GSimpleActionGroup *actions;
};

G_DEFINE_FINAL_TYPE (SwCasesPage, sw_cases_page, GTK_TYPE_BOX)

/* Actions */

static void
remove_selected (SwCasesPage *self)
{
  if (sw_case_suite_may_edit (self->suite))
    sw_ask_to_remove_case (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), self->suite,
                           sw_case_list_get_selected (self->list)->name);
}

static void
update_actions (SwCasesPage *self)
{
  sw_action_set_enabled (self->actions, "remove",
                         !sw_case_suite_is_editing (self->suite)
                             && sw_case_list_get_selected (self->list) != NULL);
  sw_widget_show_if_slow (self->stop, sw_case_suite_is_busy (self->suite));
}

/* Showing */

static char *
dup_summary (SwCasesPage *self, const SwTestReport *report)
{
  guint n = report->cases->items->len;

  if (sw_project_is_stale (self->project))
    return g_strdup (_ ("As before the error"));
  if (sw_case_suite_count_failures (self->suite) == 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u case passes", "%u cases pass", n), n);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u of %u fails", "%u of %u fail",
                                       sw_case_suite_count_failures (self->suite)),
                          sw_case_suite_count_failures (self->suite), n);
}

static void
show_status (SwCasesPage *self)
{
  const SwDiagnostic *error = sw_case_suite_get_error (self->suite);
  gboolean was_stopped = sw_case_suite_was_stopped (self->suite);

  gtk_widget_set_visible (self->offers, error == NULL && !was_stopped);
  if (error != NULL)
    {
      g_autofree char *place = sw_project_dup_place (self->project, error->span);
      g_autofree char *message = sw_printable (error->message, -1);
      g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>\n%s", place, message);
      adw_status_page_set_title (self->status, _ ("Cannot Read the Cases"));
      adw_status_page_set_description (self->status, markup);
      return;
    }
  adw_status_page_set_title (self->status, was_stopped ? _ ("Stopped") : _ ("No Cases Yet"));
  adw_status_page_set_description (
      self->status, was_stopped ? _ ("The cases run again after the next edit.")
                                : _ ("A case is an input with its result. All run again after each "
                                     "edit."));
}

static void
update (SwCasesPage *self)
{
  const SwTestReport *report = sw_case_suite_get_report (self->suite);
  const char *path = sw_case_suite_get_path (self->suite);
  g_autofree char *summary = report != NULL ? dup_summary (self, report) : NULL;
  g_autofree char *file = path != NULL ? sw_printable (path, -1) : NULL;

  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), file);
  gtk_stack_set_visible_child (self->stack, report != NULL ? GTK_WIDGET (self->list)
                                                           : GTK_WIDGET (self->status));
  show_status (self);
}

GtkWidget *
sw_cases_page_new (SwCaseSuite *suite)
{
  static const SwActionEntry filter = { SW_ACTION ("only-failures", sw_case_list_set_only_failures),
                                        .state = "false" };
  SwCasesPage *self = g_object_new (SW_TYPE_CASES_PAGE, NULL);

  self->project = sw_case_suite_get_workspace (suite)->project;
  self->suite = g_object_ref (suite);
  self->list = SW_CASE_LIST (sw_case_list_new (suite));
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->list));
  gtk_box_append (GTK_BOX (self), sw_coverage_box_new (suite));

  sw_actions_add (self->actions, &filter, 1, self->list);
  sw_listen (self->suite, "changed", update, self);
  sw_listen (self->project, "compiled", update, self);
  sw_listen (self->suite, "notify::busy", update_actions, self);
  sw_listen (self->list, "selected", update_actions, self);
  update (self);
  update_actions (self);
  return GTK_WIDGET (self);
}

static void
sw_cases_page_dispose (GObject *object)
{
  SwCasesPage *self = SW_CASES_PAGE (object);

  G_OBJECT_CLASS (sw_cases_page_parent_class)->dispose (object);
  g_clear_object (&self->actions);
  g_clear_object (&self->suite);
}

static void
sw_cases_page_class_init (SwCasesPageClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->dispose = sw_cases_page_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("cases/cases-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, summary);
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, stop);
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, status);
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, offers);
}

static void
sw_cases_page_init (SwCasesPage *self)
{
  sw_widget_init_template (self);
  self->actions = g_simple_action_group_new ();
  sw_action_add (self->actions, "remove", remove_selected, self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "case-list", G_ACTION_GROUP (self->actions));
}

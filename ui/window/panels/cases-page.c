#include "ui/window/panels/cases-page.h"

#include "engine/base/escape.h"
#include "ui/window/choose-file.h"
#include "ui/window/model/action-map.h"
#include "ui/window/panels/case-dialogs.h"
#include "ui/window/panels/case-edits.h"
#include "ui/window/panels/case-list.h"
#include "ui/window/panels/coverage-box.h"
#include "ui/window/panels/place-button.h"
#include "ui/window/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwCasesPage
{
  AdwBin parent_instance;

  GtkBox *box;
  GtkLabel *summary;
  GtkWidget *stop;
  GtkStack *stack;
  AdwStatusPage *status;
  GtkWidget *offers;

  SwWorkspace *workspace;
  SwCaseBook *book;
  SwCaseList *list;
  GSimpleActionGroup *actions;
};

G_DEFINE_FINAL_TYPE (SwCasesPage, sw_cases_page, ADW_TYPE_BIN)

static GParamSpec *count_property;

static GtkWindow *
get_window (SwCasesPage *self)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

static guint
count_failures (SwCasesPage *self)
{
  const SwTestReport *report = sw_case_book_get_report (self->book);

  return report != NULL ? report->cases->items->len - report->n_passed : 0;
}

/* Actions */

/* If there is no file to change, this says why. */
static gboolean
may_edit (SwCasesPage *self)
{
  const char *path = sw_case_book_get_path (self->book);

  if (path == NULL)
    sw_workspace_say (self->workspace, "%s", _ ("Save the file first: its cases go beside it."));
  else if (g_file_test (path, G_FILE_TEST_IS_DIR))
    sw_workspace_say (self->workspace, "%s",
                      _ ("A folder of samples is changed through its files."));
  else
    return TRUE;
  return FALSE;
}

static void
save (SwCasesPage *self)
{
  if (!may_edit (self))
    return;
  if (sw_case_edit_can_save (self->workspace))
    sw_ask_to_save_case (get_window (self), self->workspace, self->book);
  else if (sw_project_is_stale (sw_workspace_get_project (self->workspace)))
    sw_workspace_say (self->workspace, "%s", _ ("Fix the error in the source first."));
  else
    sw_workspace_say (self->workspace, "%s",
                      _ ("A case needs a finished run that rests on no recording or log."));
}

static void
remove_selected (SwCasesPage *self)
{
  if (may_edit (self))
    sw_ask_to_remove_case (get_window (self), self->book,
                           sw_case_list_get_selected (self->list)->name);
}

static void
suggest (SwCasesPage *self)
{
  if (may_edit (self))
    sw_case_book_suggest (self->book);
}

static void
run (SwCasesPage *self)
{
  sw_case_book_run (self->book);
}

static void
stop (SwCasesPage *self)
{
  sw_case_book_stop (self->book);
}

static void
use_path (gpointer self, const char *path, G_GNUC_UNUSED gpointer user_data)
{
  sw_case_book_set_path (SW_CASES_PAGE (self)->book, path);
}

static void
choose_file (SwCasesPage *self)
{
  SwFileRequest request = {
    .action = GTK_FILE_CHOOSER_ACTION_OPEN,
    .title = _ ("Use a Cases File"),
    .beside = sw_case_book_get_path (self->book),
    .filter_title = _ ("Cases"),
    .suffixes = "cases",
  };

  sw_choose_file (self, &request, use_path, NULL);
}

static void
choose_folder (SwCasesPage *self)
{
  SwFileRequest request = {
    .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    .title = _ ("Use a Folder of Samples"),
    .beside = sw_case_book_get_path (self->book),
  };

  sw_choose_file (self, &request, use_path, NULL);
}

static void
use_default (SwCasesPage *self)
{
  use_path (self, NULL, NULL);
}

static const SwActionEntry entries[] = {
  { SW_ACTION ("save", save) },
  { SW_ACTION ("remove", remove_selected) },
  { SW_ACTION ("suggest", suggest) },
  { SW_ACTION ("run", run) },
  { SW_ACTION ("stop", stop) },
  { SW_ACTION ("choose-file", choose_file) },
  { SW_ACTION ("choose-folder", choose_folder) },
  { SW_ACTION ("use-default", use_default) },
};

static void
update_actions (SwCasesPage *self)
{
  gboolean has_machine =
      sw_project_get_machine (sw_workspace_get_project (self->workspace)) != NULL;
  gboolean can_edit = has_machine && !sw_case_book_is_editing (self->book);

  sw_action_set_enabled (self->actions, "save", can_edit);
  sw_action_set_enabled (self->actions, "suggest", can_edit && !sw_case_book_is_busy (self->book));
  sw_action_set_enabled (self->actions, "remove",
                         can_edit && sw_case_list_get_selected (self->list) != NULL);
  sw_action_set_enabled (self->actions, "run", has_machine);
  sw_action_set_enabled (self->actions, "use-default", !sw_case_book_has_default_path (self->book));
  sw_widget_show_if_slow (self->stop, sw_case_book_is_busy (self->book));
}

/* Showing */

static char *
dup_summary (SwCasesPage *self, const SwTestReport *report)
{
  guint n = report->cases->items->len;

  if (sw_project_is_stale (sw_workspace_get_project (self->workspace)))
    return g_strdup (_ ("As before the error"));
  if (count_failures (self) == 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u case passes", "%u cases pass", n), n);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u of %u fails", "%u of %u fail", count_failures (self)),
      count_failures (self), n);
}

static void
show_status (SwCasesPage *self)
{
  const SwDiagnostic *error = sw_case_book_get_error (self->book);
  gboolean was_stopped = sw_case_book_was_stopped (self->book);

  gtk_widget_set_visible (self->offers, error == NULL && !was_stopped);
  if (error != NULL)
    {
      g_autofree char *place = sw_place_dup_label (self->workspace, error->span);
      g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>\n%s", place, error->message);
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
  const SwTestReport *report = sw_case_book_get_report (self->book);
  const char *path = sw_case_book_get_path (self->book);
  g_autofree char *summary = report != NULL ? dup_summary (self, report) : NULL;
  g_autofree char *file = path != NULL ? sw_printable (path, -1) : NULL;

  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), file);
  gtk_stack_set_visible_child_name (self->stack, report != NULL ? "list" : "status");
  show_status (self);
  g_object_notify_by_pspec (G_OBJECT (self), count_property);
}

SwCaseBook *
sw_cases_page_get_book (SwCasesPage *self)
{
  return self->book;
}

GActionGroup *
sw_cases_page_get_actions (SwCasesPage *self)
{
  return G_ACTION_GROUP (self->actions);
}

GtkWidget *
sw_cases_page_new (SwWorkspace *workspace)
{
  SwCasesPage *self = g_object_new (SW_TYPE_CASES_PAGE, NULL);

  self->workspace = workspace;
  self->book = sw_case_book_new (workspace);
  self->list = SW_CASE_LIST (sw_case_list_new (workspace, self->book));
  gtk_stack_add_named (self->stack, GTK_WIDGET (self->list), "list");
  gtk_box_append (self->box, sw_coverage_box_new (workspace, self->book));

  g_autoptr (GPropertyAction) only_failures =
      g_property_action_new ("only-failures", self->list, "only-failures");
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (only_failures));
  sw_listen (self->book, "changed", update, self);
  sw_listen (sw_workspace_get_project (workspace), "compiled", update, self);
  sw_listen (self->book, "notify::busy", update_actions, self);
  sw_listen (self->list, "selected", update_actions, self);
  update (self);
  update_actions (self);
  return GTK_WIDGET (self);
}

static void
sw_cases_page_dispose (GObject *object)
{
  SwCasesPage *self = SW_CASES_PAGE (object);

  if (self->actions != NULL)
    g_action_map_remove_action (G_ACTION_MAP (self->actions), "only-failures");
  G_OBJECT_CLASS (sw_cases_page_parent_class)->dispose (object);
  g_clear_object (&self->actions);
  g_clear_object (&self->book);
}

static void
sw_cases_page_get_property (GObject *object, G_GNUC_UNUSED guint id, GValue *value,
                            G_GNUC_UNUSED GParamSpec *spec)
{
  g_value_set_uint (value, count_failures (SW_CASES_PAGE (object)));
}

static void
sw_cases_page_class_init (SwCasesPageClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->dispose = sw_cases_page_dispose;
  object_class->get_property = sw_cases_page_get_property;
  count_property = g_param_spec_uint ("count", NULL, NULL, 0, G_MAXUINT, 0,
                                      G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, count_property);

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("panels/cases-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, box);
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, summary);
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, stop);
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, status);
  gtk_widget_class_bind_template_child (widget_class, SwCasesPage, offers);
}

static void
sw_cases_page_init (SwCasesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  sw_actions_add (self->actions, entries, G_N_ELEMENTS (entries), self);
}

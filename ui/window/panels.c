#include "ui/window/panels.h"

#include "ui/model/base/action-map.h"
#include "ui/window/cases/case-actions.h"
#include "ui/window/cases/cases-page.h"
#include "ui/window/compare/compare-window.h"
#include "ui/window/deferred.h"
#include "ui/window/findings/findings-page.h"
#include "ui/window/widgets/dialogs.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

static const char *
get_path (SwWindow *window)
{
  SwProject *project = sw_workspace_get_project (sw_window_get_workspace (window));

  return sw_document_get_path (sw_project_get_document (project));
}

static void
compare_with (gpointer window, const char *path, G_GNUC_UNUSED gpointer unused)
{
  sw_compare_window_open (window, sw_window_get_workspace (window), path);
}

static void
compare (SwWindow *window)
{
  SwFileRequest request = {
    .title = _ ("Compare with a File"),
    .beside = get_path (window),
    SW_MACHINE_FILTER,
  };

  sw_choose_file (window, &request, compare_with, NULL);
}

static void
compare_saved (SwWindow *window)
{
  if (get_path (window) != NULL)
    compare_with (window, get_path (window), NULL);
  else
    sw_workspace_show_message (sw_window_get_workspace (window), "%s",
                               _ ("The file has not been saved."));
}

static void
show_finding (SwWindow *window, G_GNUC_UNUSED GVariant *parameter, GSimpleAction *action)
{
  GtkWidget *page =
      adw_view_stack_get_child_by_name (sw_window_get_parts (window)->pages, "findings");

  sw_window_show_page (window, "findings");
  sw_findings_page_move (SW_FINDINGS_PAGE (sw_deferred_get_child (page)),
                         g_str_equal (g_action_get_name (G_ACTION (action)), "previous-finding"));
}

static void
add_actions (SwWindow *window)
{
  static const SwActionEntry entries[] = {
    { SW_ACTION ("compare", compare) },
    { SW_ACTION ("compare-saved", compare_saved) },
    { SW_ACTION ("next-finding", show_finding) },
    { SW_ACTION ("previous-finding", show_finding) },
  };

  sw_actions_add (window, entries, G_N_ELEMENTS (entries), window);
}

static void
add_page (SwWindow *window, SwMakeFunc make, gpointer model, const char *name, const char *title,
          const char *icon)
{
  AdwViewStackPage *page = adw_view_stack_add_titled_with_icon (
      sw_window_get_parts (window)->pages, sw_deferred_new (make, model), name, title, icon);

  g_object_bind_property (model, "count", page, "badge-number", G_BINDING_SYNC_CREATE);
  g_object_bind_property (model, "count", page, "needs-attention", G_BINDING_SYNC_CREATE);
}

void
sw_panels_attach (SwWindow *window)
{
  const SwWindowParts *parts = sw_window_get_parts (window);

  add_page (window, (SwMakeFunc) sw_findings_page_new, parts->findings, "findings", _ ("Findings"),
            "dialog-warning-symbolic");
  add_page (window, (SwMakeFunc) sw_cases_page_new, parts->cases, "cases", _ ("Cases"),
            "checkbox-checked-symbolic");
  sw_case_actions_add (window);
  sw_listen (sw_window_get_workspace (window), "opened", add_actions, window);
}

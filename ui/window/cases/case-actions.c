#include "ui/window/cases/case-actions.h"

#include "ui/model/action-map.h"
#include "ui/model/case-edits.h"
#include "ui/model/signals.h"
#include "ui/window/cases/case-dialogs.h"
#include "ui/window/widgets/choose-file.h"

#include <glib/gi18n-lib.h>

#define BOOK_KEY "book"

static SwCaseBook *
get_book (SwWindow *window)
{
  return sw_window_get_parts (window)->cases;
}

static void
save (SwWindow *window)
{
  SwWorkspace *workspace = sw_window_get_workspace (window);

  if (!sw_case_book_may_edit (get_book (window)))
    return;
  if (sw_case_edit_can_save (workspace))
    sw_ask_to_save_case (GTK_WINDOW (window), workspace, get_book (window));
  else if (sw_project_is_stale (sw_workspace_get_project (workspace)))
    sw_workspace_say (workspace, "%s", _ ("Fix the error in the source first."));
  else
    sw_workspace_say (workspace, "%s",
                      _ ("A case needs a finished run that rests on no recording or log."));
}

static void
suggest (SwCaseBook *book)
{
  if (sw_case_book_may_edit (book))
    sw_case_book_suggest (book);
}

static void
use_path (gpointer window, const char *path, G_GNUC_UNUSED gpointer data)
{
  sw_case_book_set_path (get_book (window), path);
}

static void
choose_file (SwWindow *window)
{
  SwFileRequest request = {
    .action = GTK_FILE_CHOOSER_ACTION_OPEN,
    .title = _ ("Use a Cases File"),
    .beside = sw_case_book_get_path (get_book (window)),
    .filter_title = _ ("Cases"),
    .suffixes = "cases",
  };

  sw_choose_file (window, &request, use_path, NULL);
}

static void
choose_folder (SwWindow *window)
{
  SwFileRequest request = {
    .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    .title = _ ("Use a Folder of Samples"),
    .beside = sw_case_book_get_path (get_book (window)),
  };

  sw_choose_file (window, &request, use_path, NULL);
}

static void
use_default (SwCaseBook *book)
{
  sw_case_book_set_path (book, NULL);
}

static void
update (GActionMap *map)
{
  SwCaseBook *book = g_object_get_data (G_OBJECT (map), BOOK_KEY);
  SwProject *project = sw_workspace_get_project (sw_case_book_get_workspace (book));
  gboolean has_machine = sw_project_get_machine (project) != NULL;

  sw_action_set_enabled (map, "save", has_machine && !sw_case_book_is_editing (book));
  sw_action_set_enabled (map, "suggest", has_machine && !sw_case_book_is_busy (book));
  sw_action_set_enabled (map, "run", has_machine);
  sw_action_set_enabled (map, "use-default", !sw_case_book_has_default_path (book));
}

static void
on_failed (SwWindow *window, const char *reason)
{
  sw_show_failure (window, _ ("Could Not Change the Cases"), reason);
}

void
sw_case_actions_add (SwWindow *window)
{
  static const SwActionEntry window_entries[] = {
    { SW_ACTION ("save", save) },
    { SW_ACTION ("choose-file", choose_file) },
    { SW_ACTION ("choose-folder", choose_folder) },
  };
  static const SwActionEntry book_entries[] = {
    { SW_ACTION ("suggest", suggest) },
    { SW_ACTION ("run", sw_case_book_run) },
    { SW_ACTION ("stop", sw_case_book_stop) },
    { SW_ACTION ("use-default", use_default) },
  };
  g_autoptr (GSimpleActionGroup) map = g_simple_action_group_new ();
  SwCaseBook *book = get_book (window);

  g_object_set_data (G_OBJECT (map), BOOK_KEY, book);
  sw_actions_add (map, window_entries, G_N_ELEMENTS (window_entries), window);
  sw_actions_add (map, book_entries, G_N_ELEMENTS (book_entries), book);
  sw_listen (book, "notify::busy", update, map);
  sw_listen (book, "failed", on_failed, window);
  update (G_ACTION_MAP (map));
  gtk_widget_insert_action_group (GTK_WIDGET (window), "cases", G_ACTION_GROUP (map));
}

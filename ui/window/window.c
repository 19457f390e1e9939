#include "ui/window/window.h"

#include "config.h"
#include "ui/model/actions/actions.h"
#include "ui/model/base/signals.h"
#include "ui/model/storage/examples.h"
#include "ui/model/storage/file-state.h"
#include "ui/window/deferred.h"
#include "ui/window/desktop/desktop.h"
#include "ui/window/files/exporter.h"
#include "ui/window/files/saver.h"
#include "ui/window/header/header-bar.h"
#include "ui/window/header/picker.h"
#include "ui/window/panels.h"
#include "ui/window/run/input-bar.h"
#include "ui/window/run/no-run.h"
#include "ui/window/run/trace-list.h"
#include "ui/window/state/state-page.h"
#include "ui/window/welcome.h"
#include "ui/window/widgets/dialogs.h"
#include "ui/window/widgets/widgets.h"
#include "ui/window/window-actions.h"

#include <glib/gi18n-lib.h>

#define COMPILE_WAIT_MS 50

struct _SwWindow
{
  AdwApplicationWindow parent_instance;

  SwWorkspace *workspace;
  SwWindowParts parts;
};

G_DEFINE_FINAL_TYPE (SwWindow, sw_window, ADW_TYPE_APPLICATION_WINDOW)

static SwProject *
get_project (SwWindow *self)
{
  return sw_workspace_get_project (self->workspace);
}

static gboolean
has_input (SwWindow *self)
{
  return *sw_runner_get_source (sw_workspace_get_runner (self->workspace))->text != '\0';
}

/* Opening */

static SwWindow *
find_window_of (SwWindow *self, const SwSource *source)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));

  for (GList *item = gtk_application_get_windows (application); item != NULL; item = item->next)
    {
      SwDocument *document =
          SW_IS_WINDOW (item->data) ? sw_project_get_document (get_project (item->data)) : NULL;
      if (document != NULL && sw_document_get_path (document) != NULL
          && sw_document_is_file_of (document, source))
        return item->data;
    }
  return NULL;
}

static SwWindow *
find_empty_window (SwWindow *self)
{
  if (sw_project_get_document (get_project (self)) == NULL)
    return self;
  return sw_window_new (SW_APPLICATION (gtk_window_get_application (GTK_WINDOW (self))));
}

void
sw_window_open_source (SwWindow *self, SwSource *source)
{
  g_autoptr (SwDocument) document =
      sw_document_new (source, sw_project_get_limits (get_project (self)));

  sw_file_state_restore (self->workspace, sw_document_get_path (document));
  if (!has_input (self))
    sw_examples_suggest_input (document, self->workspace);
  sw_workspace_open (self->workspace, document);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

/* The layout then runs while the window is measured, and is mostly there for its first frame. */
void
sw_window_present_first (SwWindow *self)
{
  gboolean is_late = FALSE;
  guint alarm = g_timeout_add_once (COMPILE_WAIT_MS, set_flag, &is_late);

  while (sw_project_is_busy (get_project (self)) && !is_late)
    g_main_context_iteration (NULL, TRUE);
  if (!is_late)
    g_source_remove (alarm);
  gtk_window_present (GTK_WINDOW (self));
}

SwWindow *
sw_window_open_path (SwWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SwSource) source =
      sw_source_load (path, sw_project_get_limits (get_project (self)), &error);
  if (source == NULL)
    {
      sw_show_failure (self, _ ("Could Not Open the File"), error->message);
      return NULL;
    }

  SwWindow *window = find_window_of (self, source);
  if (window == NULL)
    {
      window = find_empty_window (self);
      sw_window_open_source (window, source);
    }
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

SwWindow *
sw_window_open_example (SwWindow *self, const char *file)
{
  SwWindow *window = find_empty_window (self);

  sw_examples_open (file, window->workspace);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
on_opened (SwWindow *self)
{
  gtk_stack_set_visible_child_name (self->parts.modes, "work");
  gtk_widget_grab_focus (has_input (self) ? GTK_WIDGET (self->parts.tape) : self->parts.input_bar);
}

/* Following the workspace */

void
sw_window_show_page (SwWindow *self, const char *name)
{
  gtk_widget_set_visible (self->parts.side, TRUE);
  adw_view_stack_set_visible_child_name (self->parts.pages, name);
}

static void
show_state_page (SwWindow *self)
{
  sw_window_show_page (self, "state");
}

static void
show_question (SwWindow *self)
{
  if (sw_debugger_get_choice (sw_workspace_get_debugger (self->workspace)) != NULL)
    show_state_page (self);
}

static void
on_message (SwWindow *self, const char *message)
{

  g_autofree char *markup = g_markup_escape_text (message, -1);
  adw_toast_overlay_add_toast (self->parts.toasts, adw_toast_new (markup));
}

static void
insert_actions (SwWindow *self, const char *prefix, GActionGroup *actions)
{
  gtk_widget_insert_action_group (GTK_WIDGET (self), prefix, actions);
  g_object_unref (actions);
}

static void
add_page (SwWindow *self, GtkWidget *page, const char *name, const char *title, const char *icon)
{
  adw_view_stack_add_titled_with_icon (self->parts.pages, page, name, title, icon);
}

static void
add_parts (SwWindow *self)
{
  SwWorkspace *workspace = self->workspace;
  SwWindowParts *parts = &self->parts;

  parts->source = SW_SOURCE_PANE (sw_source_pane_new (workspace));
  parts->chart = SW_CHART_PANE (sw_chart_pane_new (workspace));
  parts->input_bar = sw_input_bar_new (workspace);
  parts->tape = SW_TAPE_STRIP (sw_tape_strip_new (workspace));
  sw_no_run_fade (workspace, GTK_WIDGET (parts->tape));

  gtk_stack_add_named (parts->modes, g_object_new (SW_TYPE_WELCOME, NULL), "welcome");
  gtk_stack_set_visible_child_name (parts->modes, "welcome");
  parts->panes = SW_PANES (sw_panes_new (GTK_WIDGET (parts->source), GTK_WIDGET (parts->chart)));
  gtk_paned_set_start_child (parts->side_paned, GTK_WIDGET (parts->panes));
  gtk_box_append (parts->work, parts->input_bar);
  gtk_box_append (parts->work, GTK_WIDGET (parts->tape));
  sw_menu_button_defer_popover (parts->start_button, (SwMakeFunc) sw_picker_new_starts, workspace);
  sw_menu_button_defer_popover (parts->search_button, (SwMakeFunc) sw_picker_new_search, workspace);
  sw_menu_button_defer_menu (GTK_MENU_BUTTON (gtk_widget_get_last_child (parts->open_button)),
                             parts->open_menu);
  sw_menu_button_defer_menu (parts->main_button, parts->main_menu);
  sw_menu_button_defer_named_menu (parts->export_button, "export_menu");
  add_page (self, sw_state_page_new (workspace), "state", _ ("State"), "find-location-symbolic");
  add_page (self, sw_deferred_new ((SwMakeFunc) sw_trace_page_new, workspace), "trace", _ ("Trace"),
            "view-list-symbolic");
  g_auto (GStrv) files = sw_examples_list ();
  for (guint i = 0; files[i] != NULL; i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new (sw_example_get_title (files[i]), NULL);

      g_menu_item_set_action_and_target (item, "win.open-example", "s", files[i]);
      g_menu_append_item (parts->example_menu, item);
    }
}

/* On X11 this loads an SVG library and draws the icon. */
static gboolean
set_icon (G_GNUC_UNUSED gpointer window)
{
  gtk_window_set_default_icon_name (SW_APPLICATION_ID);
  return G_SOURCE_REMOVE;
}

SwWindow *
sw_window_new (SwApplication *application)
{
  SwWindow *self = g_object_new (SW_TYPE_WINDOW, "application", application, NULL);

  self->workspace = sw_workspace_new (sw_application_get_limits (application));
  insert_actions (self, "run", sw_run_actions_new (self->workspace));
  insert_actions (self, "machine", sw_machine_actions_new (self->workspace));
  self->parts.findings = sw_findings_new (self->workspace);
  self->parts.cases = sw_case_suite_new (self->workspace);
  add_parts (self);
  sw_window_actions_add (self);
  sw_heading_follow (self);
  sw_panels_attach (self);
  sw_desktop_attach (self);
  sw_widget_defer_work (self, set_icon);
  sw_listen (self->workspace, "opened", on_opened, self);
  sw_listen (self->workspace, "message", on_message, self);
  sw_listen (sw_workspace_get_selection (self->workspace), "picked", show_state_page, self);
  sw_listen (sw_workspace_get_debugger (self->workspace), "stepped", show_question, self);
  return self;
}

SwWorkspace *
sw_window_get_workspace (SwWindow *self)
{
  return self->workspace;
}

const SwWindowParts *
sw_window_get_parts (SwWindow *self)
{
  return &self->parts;
}

static gboolean
sw_window_close_request (GtkWindow *window)
{
  sw_file_state_store (SW_WINDOW (window)->workspace, NULL);
  if (sw_exporting_ask_before_closing (SW_WINDOW (window))
      || sw_saving_ask_before_closing (SW_WINDOW (window)))
    return GDK_EVENT_STOP;
  return GTK_WINDOW_CLASS (sw_window_parent_class)->close_request (window);
}

/* A closed window may be kept alive for a while, as by a dialog, but its work ends at once. */
static void
sw_window_unrealize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (sw_window_parent_class)->unrealize (widget);
  g_object_run_dispose (G_OBJECT (SW_WINDOW (widget)->workspace));
}

static void
sw_window_dispose (GObject *object)
{
  SwWindow *self = SW_WINDOW (object);

  G_OBJECT_CLASS (sw_window_parent_class)->dispose (object);
  g_clear_object (&self->parts.findings);
  g_clear_object (&self->parts.cases);
}

static void
sw_window_finalize (GObject *object)
{
  SwWindow *self = SW_WINDOW (object);

  g_object_unref (self->workspace);
  G_OBJECT_CLASS (sw_window_parent_class)->finalize (object);
}

#define BIND(part)                                                                                 \
  gtk_widget_class_bind_template_child_full (widget_class, #part, FALSE,                           \
                                             G_STRUCT_OFFSET (SwWindow, parts.part))

static void
sw_window_class_init (SwWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_window_finalize;
  G_OBJECT_CLASS (class)->dispose = sw_window_dispose;
  GTK_WINDOW_CLASS (class)->close_request = sw_window_close_request;
  widget_class->unrealize = sw_window_unrealize;
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("window.ui"));
  BIND (toasts);
  BIND (title);
  BIND (open_button);
  BIND (start_button);
  BIND (search_button);
  BIND (main_button);
  BIND (export_button);
  BIND (modes);
  BIND (work);
  BIND (overlay);
  BIND (side_paned);
  BIND (side);
  BIND (pages);
  BIND (open_menu);
  BIND (main_menu);

  BIND (example_menu);
  BIND (folder_menu);
  BIND (host_file_menu);
  BIND (recent_menu);
}

static void
sw_window_init (SwWindow *self)
{

  gtk_widget_init_template (GTK_WIDGET (self));
}

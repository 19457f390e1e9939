#include "ui/window/assist/navigator.h"

#include "ui/model/assist/bookmark.h"
#include "ui/model/base/signals.h"
#include "ui/model/run/source-lookup.h"

#include <glib/gi18n-lib.h>

#define MAX_REMEMBERED 100

struct _SwNavigator
{
  GObject parent_instance;

  SwSourcePane *pane;
  SwWorkspace *workspace;
  GListStore *history; /* the latest last */
};

G_DEFINE_FINAL_TYPE (SwNavigator, sw_navigator, G_TYPE_OBJECT)

static guint
count_places (SwNavigator *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->history));
}

void
sw_navigator_remember (SwNavigator *self)
{
  if (count_places (self) == MAX_REMEMBERED)
    g_list_store_remove (self->history, 0);
  sw_bookmarks_append (self->history, sw_source_pane_get_cursor (self->pane));
  g_signal_emit_by_name (self, "history-changed");
}

/* A file that is open stays as it is, which for host code is read-only. */
static SwSpan
open_span (SwNavigator *self, SwSpan span)
{
  SwDocument *document = sw_project_find_document (self->workspace->project, span.source);

  if (document == NULL)
    document = sw_project_open_source (self->workspace->project, span.source);
  return sw_span_follow (span, sw_document_get_source (document));
}

void
sw_navigator_show (SwNavigator *self, SwSpan span)
{
  span = open_span (self, span);
  sw_source_pane_set_cursor (self->pane, span);
  sw_workspace_point_at (self->workspace, span);
}

void
sw_navigator_go (SwNavigator *self, SwSpan span)
{
  SwSpan cursor = sw_source_pane_get_cursor (self->pane);

  span = open_span (self, span);
  if (!sw_span_contains (span, cursor))
    sw_navigator_remember (self);
  sw_source_pane_focus (self->pane);
  sw_navigator_show (self, span);
}

gboolean
sw_navigator_can_go_back (SwNavigator *self)
{
  return count_places (self) > 0;
}

void
sw_navigator_go_back (SwNavigator *self)
{
  guint last = count_places (self) - 1;
  g_autoptr (SwBookmark) place = g_list_model_get_item (G_LIST_MODEL (self->history), last);

  g_list_store_remove (self->history, last);
  sw_source_pane_focus (self->pane);
  sw_source_pane_set_cursor (self->pane, place->span);
  g_signal_emit_by_name (self, "history-changed");
}

static void
go_to_host_declaration (SwNavigator *self, SwSpan place)
{
  SwWorkspace *workspace = self->workspace;
  SwSpan span = sw_source_lookup_declaration (place, sw_runner_get_effects (workspace->runner));

  if (span.source == NULL)
    {
      sw_workspace_show_message (
          workspace, "%s",
          _ ("The cursor is on no name that the grammar or its host code defines."));
      return;
    }
  sw_project_show_document (workspace->project, span.source);
  sw_navigator_go (self, span);
}

static void
on_query_finished (SwNavigator *self, const SwQueryResult *result)
{
  if (result->query != SW_QUERY_DECLARATIONS || result->is_stale)
    return;
  if (result->items->len == 0)
    go_to_host_declaration (self, result->place);
  else if (result->items->len == 1)
    sw_navigator_go (self, g_array_index (result->items, SwSpan, 0));
  else
    g_signal_emit_by_name (self, "several-found", result);
}

void
sw_navigator_go_to_definition (SwNavigator *self)
{
  sw_source_pane_focus (self->pane);
  sw_assistant_ask (self->workspace->assistant, SW_QUERY_DECLARATIONS,
                    sw_source_pane_get_cursor (self->pane), NULL);
}

SwNavigator *
sw_navigator_new (SwSourcePane *pane, SwWorkspace *workspace)
{
  SwNavigator *self = g_object_new (SW_TYPE_NAVIGATOR, NULL);

  self->pane = pane;
  self->workspace = workspace;
  self->history = sw_bookmarks_new (workspace->project);
  sw_listen (workspace->assistant, "query-finished", on_query_finished, self);
  return self;
}

static void
sw_navigator_finalize (GObject *object)
{
  g_object_unref (SW_NAVIGATOR (object)->history);
  G_OBJECT_CLASS (sw_navigator_parent_class)->finalize (object);
}

static void
sw_navigator_class_init (SwNavigatorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_navigator_finalize;
  sw_signal_new (class, "history-changed");
  sw_signal_new_with_value (class, "several-found", G_TYPE_POINTER);
}

static void
sw_navigator_init (G_GNUC_UNUSED SwNavigator *self)
{
}

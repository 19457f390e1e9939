#include "ui/window/assist/fix-popover.h"

#include "ui/model/checks/quick-fixes.h"
#include "ui/window/findings/edit-box.h"
#include "ui/window/findings/sentence.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define WIDTH 420
#define MAX_HEIGHT 440

struct _SwFixPopover
{
  GtkPopover parent_instance;

  SwSourcePane *pane;
  SwProject *project;
  SwQuickFixes *fixes;
  GtkScrolledWindow *scroller;
};

G_DEFINE_FINAL_TYPE (SwFixPopover, sw_fix_popover, GTK_TYPE_POPOVER)

static GtkWidget *
new_message (const char *sentence, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, NULL);

  sw_label_wrap_anywhere (GTK_LABEL (label));
  sw_label_show_sentence (GTK_LABEL (label), sentence);
  gtk_widget_add_css_class (label, "message");
  sw_widget_set_style (label, style);
  return label;
}

/* A scrolled window does not ask how tall its child is at its own width. */
static void
set_content (SwFixPopover *self, GtkWidget *content)
{
  int height;

  gtk_scrolled_window_set_child (self->scroller, content);
  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (gtk_widget_get_parent (content)), TRUE);
  gtk_widget_measure (content, GTK_ORIENTATION_VERTICAL, WIDTH, &height, NULL, NULL, NULL);
  gtk_scrolled_window_set_min_content_height (self->scroller, MIN (height, MAX_HEIGHT));
}

static void
on_row_activated (SwFixPopover *self, GtkListBoxRow *row)
{
  if (!sw_project_apply_edit (self->project, g_object_get_data (G_OBJECT (row), "edit")))
    gtk_widget_error_bell (GTK_WIDGET (self));
  gtk_popover_popdown (GTK_POPOVER (self));
  sw_source_pane_focus (self->pane);
}

/* Each item's message heads its edits. Returns the row of the first of those, or NULL. */
static GtkWidget *
add_item (SwFixPopover *self, GtkBox *box, const SwFindingItem *item)
{
  const GPtrArray *edits = sw_finding_item_get_edits (item);
  const char *advice = item->finding != NULL ? item->finding->fix : NULL;
  GtkWidget *list;

  gtk_box_append (box, new_message (item->message, NULL));
  if (edits->len == 0)
    {
      gtk_box_append (box,
                      new_message (advice != NULL ? advice : _ ("There is no quick fix for this."),
                                   "dim-label"));
      return NULL;
    }
  list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  for (guint i = 0; i < edits->len; i++)
    {
      SwEdit *edit = edits->pdata[i];
      GtkWidget *row =
          g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", sw_edit_box_new (NULL, edit), NULL);

      g_object_set_data (G_OBJECT (row), "edit", edit);
      sw_widget_set_name (row, edit->title);
      gtk_list_box_append (GTK_LIST_BOX (list), row);
    }
  sw_listen (list, "row-activated", on_row_activated, self);
  gtk_box_append (box, list);
  return gtk_widget_get_first_child (list);
}

static void
on_found (SwFixPopover *self, const GPtrArray *items)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *first = NULL;

  if (items->len == 0)
    gtk_box_append (box, new_message (_ ("This line has no error or finding."), "dim-label"));
  for (guint i = 0; i < items->len; i++)
    {
      if (i > 0)
        gtk_box_append (box, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));

      GtkWidget *row = add_item (self, box, items->pdata[i]);
      first = first != NULL ? first : row;
    }
  set_content (self, GTK_WIDGET (box));
  sw_source_pane_pop_up (self->pane, GTK_POPOVER (self));
  if (first != NULL)
    gtk_widget_grab_focus (first);
}

static void
search (SwFixPopover *self)
{
  set_content (self, new_message (_ ("Looking for fixes…"), "dim-label"));
  sw_quick_fixes_find (self->fixes, sw_source_pane_get_cursor (self->pane));
}

/* The rows borrow their edits from the old items. */
static void
on_items_changed (SwFixPopover *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    search (self);
}

static void
on_closed (SwFixPopover *self)
{
  sw_quick_fixes_find (self->fixes, (SwSpan){ 0 });
}

void
sw_fix_popover_open (SwFixPopover *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  sw_source_pane_focus (self->pane);
  search (self);
  sw_source_pane_pop_up (self->pane, GTK_POPOVER (self));
}

GtkWidget *
sw_fix_popover_new (SwSourcePane *pane, SwProject *project, SwFindings *findings)
{
  SwFixPopover *self = g_object_new (SW_TYPE_FIX_POPOVER, NULL);

  self->pane = pane;
  self->project = project;
  self->fixes = sw_quick_fixes_new (project, findings);
  sw_listen (self->fixes, "found", on_found, self);
  sw_listen (sw_findings_get_items (findings), "items-changed", on_items_changed, self);
  sw_listen (self, "closed", on_closed, self);
  return GTK_WIDGET (self);
}

static void
sw_fix_popover_dispose (GObject *object)
{
  G_OBJECT_CLASS (sw_fix_popover_parent_class)->dispose (object);
  g_clear_object (&SW_FIX_POPOVER (object)->fixes);
}

static void
sw_fix_popover_class_init (SwFixPopoverClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_fix_popover_dispose;
}

static void
sw_fix_popover_init (SwFixPopover *self)
{
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "width-request", WIDTH, NULL);
  gtk_popover_set_child (GTK_POPOVER (self), GTK_WIDGET (self->scroller));
  gtk_popover_set_has_arrow (GTK_POPOVER (self), FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self), "quick-fixes");
  sw_widget_set_name (self, _ ("Quick Fixes"));
}

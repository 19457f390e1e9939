#include "ui/window/assist/rename-popover.h"

#include "engine/base/escape.h"
#include "ui/window/findings/sentence.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwRenamePopover
{
  GtkPopover parent_instance;

  SwSourcePane *pane;
  SwWorkspace *workspace;

  GtkWidget *form;
  GtkEditable *entry;
  GtkWidget *button;
  GtkLabel *refusal;
};

G_DEFINE_FINAL_TYPE (SwRenamePopover, sw_rename_popover, GTK_TYPE_POPOVER)

/* NULL shows none. */
static void
show_refusal (SwRenamePopover *self, const GError *error)
{
  sw_label_show_sentence (self->refusal, error != NULL ? error->message : NULL);
  sw_widget_set_style (self->entry, error != NULL ? "error" : NULL);
  if (error != NULL)
    sw_announce (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), error->message);
}

static void
cancel (SwRenamePopover *self)
{
  sw_assistant_cancel (self->workspace->assistant, SW_QUERY_RENAME);
  show_refusal (self, NULL);
}

static void
submit (SwRenamePopover *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));

  sw_assistant_ask (self->workspace->assistant, SW_QUERY_RENAME,
                    sw_source_pane_get_cursor (self->pane), name);
}

static void
begin (SwRenamePopover *self, const SwQueryResult *result)
{
  SwSpan old = result->name;
  g_autofree char *name = result->error == NULL
                              ? sw_printable (old.source->text + old.start, old.end - old.start)
                              : NULL;

  if (name != NULL)
    sw_source_pane_set_cursor (self->pane, old);
  gtk_editable_set_text (self->entry, name != NULL ? name : "");
  gtk_widget_set_visible (self->form, name != NULL);
  show_refusal (self, result->error);
  sw_source_pane_pop_up (self->pane, GTK_POPOVER (self));
  if (name != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

static void
finish (SwRenamePopover *self, const SwQueryResult *result)
{
  g_autoptr (GError) error = NULL;
  guint n_files = sw_assistant_rename (self->workspace->assistant, result, &error);

  show_refusal (self, error);
  if (error != NULL)
    return;
  gtk_popover_popdown (GTK_POPOVER (self));
  sw_source_pane_focus (self->pane);
  if (n_files > 1)
    sw_workspace_show_message (self->workspace,
                               ngettext ("Renamed in %u file, which is not saved yet.",
                                         "Renamed in %u files, which are not saved yet.", n_files),
                               n_files);
}

static void
on_query_finished (SwRenamePopover *self, const SwQueryResult *result)
{
  if (result->query == SW_QUERY_OLD_NAME && !result->is_stale)
    begin (self, result);
  else if (result->query == SW_QUERY_RENAME)
    finish (self, result);
}

void
sw_rename_popover_open (SwRenamePopover *self)
{
  sw_source_pane_focus (self->pane);
  sw_assistant_ask (self->workspace->assistant, SW_QUERY_OLD_NAME,
                    sw_source_pane_get_cursor (self->pane), NULL);
}

GtkWidget *
sw_rename_popover_new (SwSourcePane *pane, SwWorkspace *workspace)
{
  SwRenamePopover *self = g_object_new (SW_TYPE_RENAME_POPOVER, NULL);

  self->pane = pane;
  self->workspace = workspace;
  sw_listen (self->entry, "activate", submit, self);
  sw_listen (self->button, "clicked", submit, self);
  sw_listen (self->entry, "changed", cancel, self);
  sw_listen (self, "closed", cancel, self);
  sw_listen (workspace->assistant, "query-finished", on_query_finished, self);
  return GTK_WIDGET (self);
}

static void
sw_rename_popover_class_init (SwRenamePopoverClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SW_RESOURCE ("assist/rename-popover.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwRenamePopover, form);
  gtk_widget_class_bind_template_child (widget_class, SwRenamePopover, entry);
  gtk_widget_class_bind_template_child (widget_class, SwRenamePopover, button);
  gtk_widget_class_bind_template_child (widget_class, SwRenamePopover, refusal);
}

static void
sw_rename_popover_init (SwRenamePopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sw_label_wrap_anywhere (self->refusal);
}

#include "ui/window/assist/hover.h"

#include "ui/window/findings/sentence.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define WIDTH_CHARS 60
#define CODE_WIDTH_CHARS 90
#define MAX_REMARKS 4

struct _SwHoverProvider
{
  GObject parent_instance;

  SwSourcePane *pane;
  SwAssistant *assistant;
  GtkPopover *popover; /* for the keyboard, since the view's own opens only under the pointer */

  /* While a result is awaited: */
  GtkBox *box;
  GTask *task; /* NULL if the box is in that popover, or on show already */
};

static void provider_init (GtkSourceHoverProviderInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (SwHoverProvider, sw_hover_provider, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_HOVER_PROVIDER,
                                                      provider_init))

static GtkLabel *
add_label (GtkBox *box, const char *text, const char *style)
{
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "max-width-chars",
                                  WIDTH_CHARS, NULL);

  sw_label_wrap_anywhere (label);
  sw_widget_set_style (label, style);
  gtk_box_append (box, GTK_WIDGET (label));
  return label;
}

static gboolean
is_empty (GtkBox *box)
{
  return gtk_widget_get_first_child (GTK_WIDGET (box)) == NULL;
}

static void
end_task (SwHoverProvider *self, gboolean has_text)
{
  g_autoptr (GTask) task = g_steal_pointer (&self->task);

  if (task != NULL && has_text)
    g_task_return_boolean (task, TRUE);
  else if (task != NULL)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "nothing to say");
}

static void
give_up (SwHoverProvider *self)
{
  end_task (self, FALSE);
  if (self->box != NULL)
    sw_assistant_cancel (self->assistant, SW_QUERY_HOVER);
  g_clear_object (&self->box);
}

/* Makes a box with what the marks on a character say, and asks for the rest. */
static void
begin (SwHoverProvider *self, const GtkTextIter *at)
{
  SwSourceView *view = sw_source_pane_get_view (self->pane);
  g_autoptr (GPtrArray) marks = sw_source_view_list_remarks (view, at);

  give_up (self);
  self->box = g_object_ref_sink (GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6)));
  gtk_widget_add_css_class (GTK_WIDGET (self->box), "explanation");
  for (guint i = 0; i < MIN (marks->len, MAX_REMARKS); i++)
    {
      const SwSourceMark *mark = marks->pdata[i];
      const char *style = mark->style == SW_MARK_STYLE_ERROR ? "error" : NULL;

      sw_label_show_sentence (add_label (self->box, NULL, style), mark->tooltip);
    }
  sw_assistant_ask (self->assistant, SW_QUERY_HOVER,
                    sw_source_buffer_get_span (sw_source_view_get_buffer (view), at, at), NULL);
}

static void
show_at_cursor (SwHoverProvider *self, GtkBox *box)
{
  g_autoptr (GString) spoken = g_string_new (NULL);

  if (is_empty (box))
    add_label (box, _ ("There is nothing to explain here."), "dim-label");
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (box)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_LABEL (child))
      g_string_append_printf (spoken, "%s\n", gtk_label_get_text (GTK_LABEL (child)));
  sw_source_pane_pop_up (self->pane, self->popover);
  sw_announce (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->pane))), spoken->str);
}

static void
on_query_finished (SwHoverProvider *self, const SwQueryResult *result)
{
  if (result->query != SW_QUERY_HOVER || self->box == NULL)
    return;

  g_autoptr (GtkBox) box = g_steal_pointer (&self->box);
  guint n = result->hover != NULL && !result->is_stale ? result->hover->paragraphs->len : 0;

  if (n > 0 && !is_empty (box))
    gtk_box_append (box, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  for (guint i = 0; i < n; i++)
    {
      const SwHoverParagraph *paragraph =
          &g_array_index (result->hover->paragraphs, SwHoverParagraph, i);
      GtkLabel *label = add_label (box, paragraph->text, paragraph->is_code ? "code" : NULL);

      if (paragraph->is_code)
        gtk_label_set_max_width_chars (label, CODE_WIDTH_CHARS);
    }
  end_task (self, !is_empty (box));
  if (gtk_popover_get_child (self->popover) == GTK_WIDGET (box) && !result->is_stale)
    show_at_cursor (self, box);
}

/* An error's message does not wait for a rule's machine to be built. */
static void
populate_async (GtkSourceHoverProvider *provider, GtkSourceHoverContext *context,
                GtkSourceHoverDisplay *display, GCancellable *cancellable,
                GAsyncReadyCallback callback, gpointer data)
{
  SwHoverProvider *self = SW_HOVER_PROVIDER (provider);
  GtkTextIter at;

  gtk_source_hover_context_get_iter (context, &at);
  begin (self, &at);
  self->task = g_task_new (self, cancellable, callback, data);
  gtk_source_hover_display_append (display, GTK_WIDGET (self->box));
  if (!is_empty (self->box))
    end_task (self, TRUE);
}

static gboolean
populate_finish (G_GNUC_UNUSED GtkSourceHoverProvider *provider, GAsyncResult *result,
                 GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
provider_init (GtkSourceHoverProviderInterface *interface)
{
  interface->populate_async = populate_async;
  interface->populate_finish = populate_finish;
}

/* A cursor just after something means that, unless a name or an operator follows. */
void
sw_hover_provider_explain_cursor (SwHoverProvider *self)
{
  GtkTextBuffer *buffer =
      GTK_TEXT_BUFFER (sw_source_view_get_buffer (sw_source_pane_get_view (self->pane)));
  GtkTextIter at;
  gunichar next;

  sw_source_pane_focus (self->pane);
  gtk_text_buffer_get_iter_at_mark (buffer, &at, gtk_text_buffer_get_insert (buffer));
  next = gtk_text_iter_get_char (&at);
  if (!gtk_text_iter_starts_line (&at)
      && (next == 0 || g_unichar_isspace (next) || next == ';' || next == ')'))
    gtk_text_iter_backward_char (&at);
  begin (self, &at);
  gtk_popover_set_child (self->popover, GTK_WIDGET (self->box));
}

/* The focus stays in the text, so that the user can type on. */
static void
dismiss (SwHoverProvider *self)
{
  give_up (self);
  gtk_popover_popdown (self->popover);
}

static gboolean
on_key_pressed (SwHoverProvider *self)
{
  dismiss (self);
  return GDK_EVENT_PROPAGATE;
}

SwHoverProvider *
sw_hover_provider_attach (SwSourcePane *pane, SwAssistant *assistant)
{
  g_autoptr (SwHoverProvider) self = g_object_new (SW_TYPE_HOVER_PROVIDER, NULL);
  GtkSourceView *view = GTK_SOURCE_VIEW (sw_source_pane_get_view (pane));
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  self->pane = pane;
  self->assistant = assistant;
  self->popover = g_object_new (GTK_TYPE_POPOVER, "autohide", FALSE, "has-arrow", FALSE,
                                "can-focus", FALSE, NULL);
  gtk_box_append (GTK_BOX (pane), GTK_WIDGET (self->popover));
  sw_widget_handle (
      view,
      g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL),
      "key-pressed", G_CALLBACK (on_key_pressed), self);
  sw_listen (focus, "leave", dismiss, self);
  sw_listen (click, "pressed", dismiss, self);
  sw_listen (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view)), "value-changed", dismiss,
             self);
  gtk_widget_add_controller (GTK_WIDGET (view), focus);
  gtk_widget_add_controller (GTK_WIDGET (view), click);
  gtk_source_hover_add_provider (gtk_source_view_get_hover (view),
                                 GTK_SOURCE_HOVER_PROVIDER (self));
  sw_listen (assistant, "query-finished", on_query_finished, self);
  sw_listen (view, "unmap", give_up, self);
  return self;
}

static void
sw_hover_provider_class_init (G_GNUC_UNUSED SwHoverProviderClass *class)
{
}

static void
sw_hover_provider_init (G_GNUC_UNUSED SwHoverProvider *self)
{
}

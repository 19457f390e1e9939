#include "ui/window/source/find-bar.h"

#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwFindBar
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkLabel *count;

  GtkTextView *view;
  GtkSourceSearchSettings *settings;
  GtkSourceSearchContext *search; /* NULL while the bar is hidden */
};

G_DEFINE_FINAL_TYPE (SwFindBar, sw_find_bar, GTK_TYPE_BOX)

static void
show_count (SwFindBar *self)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_selection_bounds (gtk_text_view_get_buffer (self->view), &start, &end);
  int n = gtk_source_search_context_get_occurrences_count (self->search);
  int place = gtk_source_search_context_get_occurrence_position (self->search, &start, &end);
  gboolean is_known = n >= 0 && *gtk_editable_get_text (self->entry) != '\0';
  /* Translators: which of all matches of a search is selected. */
  g_autofree char *text = g_strdup_printf (C_ ("match", "%d of %d"), MAX (place, 0), n);

  sw_label_show_text (self->count, is_known ? text : NULL);
  sw_widget_set_style (self->entry, is_known && n == 0 ? "error" : NULL);
}

/* With may_stay, a match that starts where the selection does is the next. */
static void
find (SwFindBar *self, gboolean backwards, gboolean may_stay)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  GtkTextIter from;
  GtkTextIter to;
  GtkTextIter start;
  GtkTextIter end;

  if (self->search == NULL)
    return;
  gtk_text_buffer_get_selection_bounds (buffer, &from, &to);
  if (backwards ? gtk_source_search_context_backward (self->search, &from, &start, &end, NULL)
                : gtk_source_search_context_forward (self->search, may_stay ? &from : &to, &start,
                                                     &end, NULL))
    {
      gtk_text_buffer_select_range (buffer, &start, &end);
      gtk_text_view_scroll_to_mark (self->view, gtk_text_buffer_get_insert (buffer), 0.1, FALSE, 0,
                                    0);
    }
  show_count (self);
  if (!may_stay)
    sw_announce (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                 gtk_label_get_text (self->count));
}

static void
find_next (SwFindBar *self)
{
  find (self, FALSE, FALSE);
}

static void
find_previous (SwFindBar *self)
{
  find (self, TRUE, FALSE);
}

static gboolean
on_shift_enter (GtkWidget *self, G_GNUC_UNUSED GVariant *arguments, G_GNUC_UNUSED gpointer data)
{
  find_previous (SW_FIND_BAR (self));
  return TRUE;
}

static void
on_text_changed (SwFindBar *self)
{
  gtk_source_search_settings_set_search_text (self->settings, gtk_editable_get_text (self->entry));
  find (self, FALSE, TRUE);
}

static void
follow_buffer (SwFindBar *self)
{
  g_clear_object (&self->search);
  if (!gtk_widget_get_visible (GTK_WIDGET (self))
      || gtk_widget_in_destruction (GTK_WIDGET (self->view)))
    return;
  self->search = gtk_source_search_context_new (
      GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (self->view)), self->settings);
  sw_listen (self->search, "notify::occurrences-count", show_count, self);
}

static void
close_bar (SwFindBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  follow_buffer (self);
}

static gboolean
on_escape (GtkWidget *self, G_GNUC_UNUSED GVariant *arguments, G_GNUC_UNUSED gpointer data)
{
  close_bar (SW_FIND_BAR (self));
  return TRUE;
}

void
sw_find_bar_open (SwFindBar *self)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  follow_buffer (self);
  if (gtk_text_buffer_get_selection_bounds (gtk_text_view_get_buffer (self->view), &start, &end)
      && gtk_text_iter_get_line (&start) == gtk_text_iter_get_line (&end))
    {
      g_autofree char *text = gtk_text_iter_get_text (&start, &end);
      gtk_editable_set_text (self->entry, text);
    }
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

GtkWidget *
sw_find_bar_new (GtkSourceView *view)
{
  SwFindBar *self = g_object_new (SW_TYPE_FIND_BAR, NULL);

  self->view = GTK_TEXT_VIEW (view);
  sw_listen (view, "notify::buffer", follow_buffer, self);
  return GTK_WIDGET (self);
}

static void
sw_find_bar_dispose (GObject *object)
{
  SwFindBar *self = SW_FIND_BAR (object);

  g_clear_object (&self->search);
  G_OBJECT_CLASS (sw_find_bar_parent_class)->dispose (object);
  g_clear_object (&self->settings);
}

static void
sw_find_bar_class_init (SwFindBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sw_find_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("source/find-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, entry);
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, count);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
  gtk_widget_class_bind_template_callback (widget_class, find_next);
  gtk_widget_class_bind_template_callback (widget_class, find_previous);
  gtk_widget_class_bind_template_callback (widget_class, close_bar);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK, on_shift_enter, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
sw_find_bar_init (SwFindBar *self)
{
  self->settings = gtk_source_search_settings_new ();
  gtk_source_search_settings_set_wrap_around (self->settings, TRUE);
  sw_widget_init_template (self);
}

#include "ui/window/source/find-bar.h"

#include "ui/model/source/text-search.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* Of more matches, those around the selected one are tinted. */
#define MAX_TINTED 1000

struct _SwFindBar
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkLabel *count;
  GtkToggleButton *replace_toggle;
  GtkWidget *replace_buttons;
  GtkEditable *replacement;
  GtkCheckButton *case_check;
  GtkCheckButton *words_check;
  GtkCheckButton *includes_check;
  GtkLabel *outcome;

  SwProject *project;
  SwSourceView *view;
  GArray *matches; /* none while the bar is hidden */
};

G_DEFINE_FINAL_TYPE (SwFindBar, sw_find_bar, GTK_TYPE_BOX)

static SwSourceBuffer *
get_buffer (SwFindBar *self)
{
  return SW_SOURCE_BUFFER (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view)));
}

static SwSpan
get_match (SwFindBar *self, guint index)
{
  return g_array_index (self->matches, SwSourceMark, index).span;
}

/* The match that starts where the selection does, or the next. */
static guint
find_nearest (SwFindBar *self)
{
  return sw_text_matches_find (self->project, self->matches,
                               sw_source_buffer_get_selection (get_buffer (self)));
}

static gboolean
is_selected (SwFindBar *self, guint index)
{
  return index < self->matches->len
         && sw_span_equal (get_match (self, index),
                           sw_source_buffer_get_selection (get_buffer (self)));
}

static void
announce (SwFindBar *self, GtkLabel *label)
{
  sw_announce (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), gtk_label_get_text (label));
}

static void
tint_around (SwFindBar *self, guint nearest)
{
  g_autoptr (GArray) marks = sw_source_mark_list_new ();
  guint first = self->matches->len > MAX_TINTED ? nearest - MIN (nearest, MAX_TINTED / 2) : 0;

  for (guint i = first; i < MIN (first + MAX_TINTED, self->matches->len); i++)
    sw_source_mark_list_add (marks, get_match (self, i), SW_MARK_STYLE_FOUND, NULL);
  if (is_selected (self, nearest))
    sw_source_mark_list_add (marks, get_match (self, nearest), SW_MARK_STYLE_CHOSEN, NULL);
  sw_source_marks_set (sw_source_view_get_marks (self->view), SW_LAYER_SEARCH, marks);
}

static void
show_matches (SwFindBar *self)
{
  guint n = self->matches->len;
  guint nearest = find_nearest (self);
  gboolean has_text = *gtk_editable_get_text (self->entry) != '\0';
  gboolean has_failed = has_text && n == 0 && !gtk_widget_get_visible (GTK_WIDGET (self->outcome));
  /* Translators: which of all matches of a search is selected. */
  g_autofree char *text = g_strdup_printf (
      C_ ("match", "%d of %d"), is_selected (self, nearest) ? (int) nearest + 1 : 0, (int) n);

  gtk_label_set_text (self->count, has_text ? text : "");
  sw_widget_set_style (self->entry, has_failed ? "error" : NULL);
  tint_around (self, nearest);
}

static void
search (SwFindBar *self)
{
  gboolean is_open = gtk_widget_get_visible (GTK_WIDGET (self));
  SwDocument *shown = sw_source_view_get_document (self->view);
  SwTextQuery query = { is_open ? gtk_editable_get_text (self->entry) : "",
                        gtk_check_button_get_active (self->case_check),
                        gtk_check_button_get_active (self->words_check),
                        gtk_check_button_get_active (self->includes_check) };

  if (shown == NULL || (!is_open && self->matches->len == 0))
    return;
  g_array_unref (self->matches);
  self->matches = sw_text_search (self->project, shown, &query);
  gtk_widget_set_sensitive (self->replace_buttons, !sw_document_is_read_only (shown));
  show_matches (self);
}

static void
on_buffer_changed (SwFindBar *self)
{
  if (!gtk_widget_in_destruction (GTK_WIDGET (self->view)))
    search (self);
}

static void
select_span (SwFindBar *self, SwSpan span)
{
  g_autoptr (SwSource) held = sw_source_ref (span.source);
  GtkTextIter start;
  GtkTextIter end;

  g_signal_emit_by_name (self, "show-document", sw_project_find_document (self->project, held));
  if (!sw_source_buffer_find_span (get_buffer (self), span, &start, &end))
    return;
  gtk_text_buffer_select_range (GTK_TEXT_BUFFER (get_buffer (self)), &start, &end);
  sw_source_view_reveal (self->view, span);
}

/* The index goes round. */
static void
select_match (SwFindBar *self, guint index)
{
  if (self->matches->len > 0)
    select_span (self, get_match (self, index % self->matches->len));
  show_matches (self);
}

static void
find_next (SwFindBar *self)
{
  guint nearest = find_nearest (self);

  select_match (self, nearest + (is_selected (self, nearest) ? 1 : 0));
  announce (self, self->count);
}

static void
find_previous (SwFindBar *self)
{
  select_match (self, find_nearest (self) + self->matches->len - 1);
  announce (self, self->count);
}

static void
on_query_changed (SwFindBar *self)
{
  sw_label_show_text (self->outcome, NULL);
  search (self);
  select_match (self, find_nearest (self));
}

/* Only a match that the user sees selected is replaced. */
static void
replace_one (SwFindBar *self)
{
  guint nearest = find_nearest (self);

  sw_label_show_text (self->outcome, NULL);
  if (is_selected (self, nearest))
    {
      SwReplaced replaced = sw_text_replace (self->project, self->matches, nearest, 1,
                                             gtk_editable_get_text (self->replacement));
      if (replaced.n_matches > 0)
        select_span (self, (SwSpan){ replaced.last.source, replaced.last.end, replaced.last.end });
    }
  find_next (self);
}

static void
replace_all (SwFindBar *self)
{
  SwReplaced replaced = sw_text_replace (self->project, self->matches, 0, self->matches->len,
                                         gtk_editable_get_text (self->replacement));
  g_autofree char *files =
      g_strdup_printf (ngettext ("%u file", "%u files", replaced.n_files), replaced.n_files);
  /* Translators: the second is a number of files, such as "2 files". */
  g_autofree char *text = g_strdup_printf (
      ngettext ("Replaced %u match in %s", "Replaced %u matches in %s", replaced.n_matches),
      replaced.n_matches, files);

  if (replaced.n_matches == 0)
    return;
  sw_label_show_text (self->outcome, text);
  show_matches (self);
  announce (self, self->outcome);
}

static void
close_bar (SwFindBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  search (self);
}

static gboolean
on_shift_enter (GtkWidget *self, G_GNUC_UNUSED GVariant *arguments, G_GNUC_UNUSED gpointer data)
{
  find_previous (SW_FIND_BAR (self));
  return TRUE;
}

static gboolean
on_alt_enter (GtkWidget *self, G_GNUC_UNUSED GVariant *arguments, G_GNUC_UNUSED gpointer data)
{
  if (gtk_toggle_button_get_active (SW_FIND_BAR (self)->replace_toggle))
    replace_all (SW_FIND_BAR (self));
  return TRUE;
}

static gboolean
on_escape (GtkWidget *self, G_GNUC_UNUSED GVariant *arguments, G_GNUC_UNUSED gpointer data)
{
  close_bar (SW_FIND_BAR (self));
  return TRUE;
}

/* The field for the new text comes next, ahead of the buttons between the two. */
static gboolean
sw_find_bar_focus (GtkWidget *widget, GtkDirectionType direction)
{
  SwFindBar *self = SW_FIND_BAR (widget);
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));

  if (focus != NULL && direction == GTK_DIR_TAB_FORWARD
      && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->entry))
      && gtk_toggle_button_get_active (self->replace_toggle))
    return gtk_widget_grab_focus (GTK_WIDGET (self->replacement));
  return GTK_WIDGET_CLASS (sw_find_bar_parent_class)->focus (widget, direction);
}

void
sw_find_bar_open (SwFindBar *self, const char *way)
{
  GtkTextIter start;
  GtkTextIter end;

  if (gtk_text_buffer_get_selection_bounds (GTK_TEXT_BUFFER (get_buffer (self)), &start, &end)
      && gtk_text_iter_get_line (&start) == gtk_text_iter_get_line (&end))
    {
      g_autofree char *text = gtk_text_iter_get_text (&start, &end);
      gtk_editable_set_text (self->entry, text);
    }
  if (g_str_equal (way, "includes"))
    gtk_check_button_set_active (self->includes_check, TRUE);
  if (g_str_equal (way, "replace") || !gtk_widget_get_visible (GTK_WIDGET (self)))
    gtk_toggle_button_set_active (self->replace_toggle, g_str_equal (way, "replace"));
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  sw_label_show_text (self->outcome, NULL);
  search (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

GtkWidget *
sw_find_bar_new (SwProject *project, SwSourceView *view)
{
  SwFindBar *self = g_object_new (SW_TYPE_FIND_BAR, NULL);

  self->project = project;
  self->view = view;
  sw_listen (view, "notify::buffer", on_buffer_changed, self);
  sw_listen (project, "document-changed", search, self);
  sw_listen (project, "machine-changed", search, self); /* which may include other files */
  return GTK_WIDGET (self);
}

static void
sw_find_bar_finalize (GObject *object)
{
  g_array_unref (SW_FIND_BAR (object)->matches);
  G_OBJECT_CLASS (sw_find_bar_parent_class)->finalize (object);
}

static void
sw_find_bar_class_init (SwFindBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_find_bar_finalize;
  widget_class->focus = sw_find_bar_focus;
  sw_signal_new_with_value (class, "show-document", SW_TYPE_DOCUMENT);
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("source/find-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, entry);
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, count);
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, replace_toggle);
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, replace_buttons);
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, replacement);
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, case_check);
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, words_check);
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, includes_check);
  gtk_widget_class_bind_template_child (widget_class, SwFindBar, outcome);
  gtk_widget_class_bind_template_callback (widget_class, on_query_changed);
  gtk_widget_class_bind_template_callback (widget_class, find_next);
  gtk_widget_class_bind_template_callback (widget_class, find_previous);
  gtk_widget_class_bind_template_callback (widget_class, replace_one);
  gtk_widget_class_bind_template_callback (widget_class, replace_all);
  gtk_widget_class_bind_template_callback (widget_class, close_bar);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK, on_shift_enter, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, GDK_ALT_MASK, on_alt_enter, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
sw_find_bar_init (SwFindBar *self)
{
  self->matches = sw_source_mark_list_new ();
  sw_widget_init_template (self);
}

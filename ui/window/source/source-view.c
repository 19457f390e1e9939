#include "ui/window/source/source-view.h"

#include "ui/model/base/signals.h"
#include "ui/window/source/syntax.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define ALL_STYLES ((1U << SW_N_MARK_STYLES) - 1)
#define LEFT_MARGIN 4
#define TAB_WIDTH 4
/* As parts of the view. */
#define REVEAL_MARGIN 0.15
#define REVEAL_HEIGHT 0.25

#define REVEAL_TRIES 8
#define REVEAL_MS 40

struct _SwSourceView
{
  GtkSourceView parent_instance;

  SwSourceMarks *marks;
  SwSelection *selection;
  SwSourceBuffer *buffer;
  guint styles[SW_N_LAYERS]; /* a bit for each style that the layer had when it was last shown */
  gboolean has_focus;
  guint reveal_id;
  guint tries_left;     /* to scroll to what is being revealed */
  GdkRectangle visible; /* at the last try */
};

G_DEFINE_FINAL_TYPE (SwSourceView, sw_source_view, GTK_SOURCE_TYPE_VIEW)

/* None changes the size of text, so a step never lays the source out again. */
static const struct
{
  const char *name;
  SwInk background;
  float alpha;
  SwInk foreground;
  PangoUnderline underline;
  SwInk underline_ink;
} styles[SW_N_MARK_STYLES] = {
  [SW_MARK_STYLE_NOTE] = { "note", .underline = PANGO_UNDERLINE_ERROR, SW_INK_FAINT },
  [SW_MARK_STYLE_WARNING] = { "warning", .underline = PANGO_UNDERLINE_ERROR, SW_INK_WARNING },
  [SW_MARK_STYLE_ERROR] = { "error", SW_INK_BAD, 0.12F, .underline = PANGO_UNDERLINE_ERROR,
                            SW_INK_BAD },
  [SW_MARK_STYLE_COVERED] = { "covered", SW_INK_GOOD, 0.16F },
  [SW_MARK_STYLE_UNCOVERED] = { "uncovered", SW_INK_WARNING, 0.16F,
                                .underline = PANGO_UNDERLINE_SINGLE, SW_INK_WARNING },
  [SW_MARK_STYLE_BREAKPOINT] = { "breakpoint" },
  [SW_MARK_STYLE_SELECTED] = { "selected", SW_INK_LIT, 0.8F },
  [SW_MARK_STYLE_EXPECTED] = { "expected", SW_INK_WARNING, 0.24F,
                               .underline = PANGO_UNDERLINE_SINGLE, SW_INK_WARNING },
  [SW_MARK_STYLE_ACTION] = { "action", SW_INK_ACTION, 0.18F },
  [SW_MARK_STYLE_LITERAL] = { "literal", SW_INK_CURRENT, 0.22F },
  [SW_MARK_STYLE_MATCHED] = { "matched", SW_INK_CURRENT, 1, SW_INK_ON_CURRENT },
  [SW_MARK_STYLE_FOUND] = { "found", SW_INK_LIT, 1, SW_INK_TEXT },
  [SW_MARK_STYLE_CHOSEN] = { "chosen", SW_INK_ACTION, 1, SW_INK_ON_CURRENT },
};

GtkTextTag *
sw_source_view_find_tag (SwSourceBuffer *buffer, SwMarkStyle style)
{
  return gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (GTK_TEXT_BUFFER (buffer)),
                                    styles[style].name);
}

static void
set_ink (GtkTextTag *tag, const char *property, SwInk ink, float alpha)
{
  GdkRGBA color = sw_appearance_get_color (ink, alpha);
  if (ink != SW_INK_NONE)
    g_object_set (tag, property, &color, NULL);
}

static void
restyle (SwSourceView *self)
{
  if (self->buffer == NULL)
    return;

  gtk_source_buffer_set_style_scheme (GTK_SOURCE_BUFFER (self->buffer), sw_syntax_get_scheme ());
  for (SwMarkStyle style = 0; style < SW_N_MARK_STYLES; style++)
    {
      GtkTextTag *tag = sw_source_view_find_tag (self->buffer, style);
      if (tag == NULL)
        tag = gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self->buffer), styles[style].name, NULL);
      set_ink (tag, "background-rgba", styles[style].background, styles[style].alpha);
      set_ink (tag, "foreground-rgba", styles[style].foreground, 1);
      set_ink (tag, "underline-rgba", styles[style].underline_ink, 1);
      if (styles[style].underline != PANGO_UNDERLINE_NONE)
        g_object_set (tag, "underline", styles[style].underline, NULL);
    }
}

/* Left to itself, the view may lay out and scroll while it paints, too late for its scrollbars. */
static void
lay_out_before_painting (SwSourceView *self)
{
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

/* Marks */

/* A place between characters, such as the end of the file, takes a neighbour so that it shows. */
static gboolean
find_mark (SwSourceView *self, const SwSourceMark *mark, GtkTextIter *start, GtkTextIter *end)
{
  if (!sw_source_buffer_find_span (self->buffer, mark->span, start, end))
    return FALSE;
  if (gtk_text_iter_equal (start, end) && !gtk_text_iter_ends_line (end))
    gtk_text_iter_forward_char (end);
  else if (gtk_text_iter_equal (start, end))
    while (gtk_text_iter_backward_char (start)
           && g_unichar_isspace (gtk_text_iter_get_char (start)))
      ;
  return TRUE;
}

/* Stretch by stretch, since the view forgets the layout of all text in the range. */
static void
remove_tag (GtkTextBuffer *buffer, GtkTextTag *tag)
{
  GtkTextIter start;

  gtk_text_buffer_get_start_iter (buffer, &start);
  while (gtk_text_iter_has_tag (&start, tag) || gtk_text_iter_forward_to_tag_toggle (&start, tag))
    {
      GtkTextIter end = start;
      gtk_text_iter_forward_to_tag_toggle (&end, tag);
      gtk_text_buffer_remove_tag (buffer, tag, &start, &end);
      start = end;
    }
}

static void
apply_styles (SwSourceView *self, guint wanted)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter start;
  GtkTextIter end;

  for (SwMarkStyle style = 0; style < SW_N_MARK_STYLES; style++)
    if (wanted & 1U << style)
      remove_tag (buffer, sw_source_view_find_tag (self->buffer, style));
  for (SwMarkLayer layer = 0; layer < SW_N_LAYERS; layer++)
    {
      const GArray *marks = sw_source_marks_get (self->marks, layer);
      for (guint i = 0; (self->styles[layer] & wanted) && i < marks->len; i++)
        {
          const SwSourceMark *mark = &g_array_index (marks, SwSourceMark, i);
          if ((wanted & 1U << mark->style) && find_mark (self, mark, &start, &end))
            gtk_text_buffer_apply_tag (buffer, sw_source_view_find_tag (self->buffer, mark->style),
                                       &start, &end);
        }
    }
  lay_out_before_painting (self);
}

static void
on_marks_changed (SwSourceView *self, guint layer)
{
  const GArray *marks = sw_source_marks_get (self->marks, layer);
  guint before = self->styles[layer];

  self->styles[layer] = 0;
  for (guint i = 0; i < marks->len; i++)
    self->styles[layer] |= 1U << g_array_index (marks, SwSourceMark, i).style;
  if (self->buffer != NULL)
    apply_styles (self, before | self->styles[layer]);
}

GPtrArray *
sw_source_view_list_remarks (SwSourceView *self, const GtkTextIter *at)
{
  GPtrArray *remarks = g_ptr_array_new ();
  GtkTextIter start;
  GtkTextIter end;

  for (SwMarkLayer layer = 0; layer < SW_N_LAYERS; layer++)
    for (guint i = 0; i < sw_source_marks_get (self->marks, layer)->len; i++)
      {
        SwSourceMark *mark =
            &g_array_index (sw_source_marks_get (self->marks, layer), SwSourceMark, i);
        if (mark->tooltip != NULL && mark->style != SW_MARK_STYLE_SELECTED
            && find_mark (self, mark, &start, &end) && gtk_text_iter_in_range (at, &start, &end))
          g_ptr_array_add (remarks, mark);
      }
  return remarks;
}

/* The cursor */

static void
report_place (SwSourceView *self)
{
  gboolean has_place = self->has_focus && self->buffer != NULL;

  sw_selection_set_place (self->selection, has_place ? sw_source_buffer_get_selection (self->buffer)
                                                     : (SwSpan){ 0 });
}

static void
on_focus_changed (SwSourceView *self, G_GNUC_UNUSED GParamSpec *spec,
                  GtkEventControllerFocus *focus)
{
  self->has_focus = gtk_event_controller_focus_contains_focus (focus);
  report_place (self);
}

/* Returns FALSE if the mark is in view already. */
static gboolean
scroll_to_revealed (SwSourceView *self)
{
  GtkTextView *view = GTK_TEXT_VIEW (self);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextMark *mark = gtk_text_buffer_get_mark (buffer, "revealed");
  GdkRectangle visible;
  GdkRectangle target;
  GtkTextIter at;
  int line_height;

  if (mark == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return FALSE;
  gtk_text_buffer_get_iter_at_mark (buffer, &at, mark);
  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_iter_location (view, &at, &target);
  gtk_text_view_get_line_yrange (view, &at, NULL, &line_height);

  double top = visible.y + REVEAL_MARGIN * visible.height;
  double room = (1 - 2 * REVEAL_MARGIN) * visible.height - target.height;
  double width = (1 - REVEAL_MARGIN) * visible.width;
  gboolean is_row_shown = line_height > 0 && target.y >= visible.y
                          && target.y + target.height <= visible.y + visible.height;
  gboolean is_column_shown = target.x < width
                                 ? visible.x == 0
                                 : target.x >= visible.x && target.x < visible.x + visible.width;
  if (is_row_shown && is_column_shown)
    return FALSE;
  gtk_text_view_scroll_to_mark (view, mark, REVEAL_MARGIN, TRUE, 1,
                                is_row_shown ? CLAMP ((target.y - top) / room, 0, 1)
                                             : REVEAL_HEIGHT);
  lay_out_before_painting (self);
  return TRUE;
}

/* The view stops scrolling whenever a line above gets its height, so it is asked until it arrives.
 */
static gboolean
keep_revealing (gpointer user_data)
{
  SwSourceView *self = user_data;
  GdkRectangle before = self->visible;

  gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (self), &self->visible);
  if (gdk_rectangle_equal (&before, &self->visible))
    self->tries_left = scroll_to_revealed (self) ? self->tries_left - 1 : 0;
  if (self->tries_left == 0)
    self->reveal_id = 0;
  return self->tries_left > 0;
}

void
sw_source_view_reveal (SwSourceView *self, SwSpan span)
{
  GtkTextIter start;
  GtkTextIter end;
  int line_height;

  if (!sw_source_buffer_find_span (self->buffer, span, &start, &end))
    return;

  /* A mark that exists is moved. */
  gtk_text_buffer_create_mark (GTK_TEXT_BUFFER (self->buffer), "revealed", &start, TRUE);
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self), &start, NULL, &line_height);

  /* A line with no height yet may turn out to be in view, once the view has been laid out. */
  if (line_height > 0 && gtk_widget_get_height (GTK_WIDGET (self)) > 0
      && !scroll_to_revealed (self))
    return;
  if (self->reveal_id == 0)
    self->reveal_id =
        g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, REVEAL_MS, keep_revealing, self, NULL);
  self->tries_left = REVEAL_TRIES;
}

void
sw_source_view_set_buffer (SwSourceView *self, SwSourceBuffer *buffer)
{
  SwDocument *document = sw_source_buffer_get_document (buffer);
  gboolean is_read_only = sw_document_is_read_only (document);

  gtk_text_view_set_editable (GTK_TEXT_VIEW (self), !is_read_only);
  if (buffer == self->buffer)
    return;
  if (self->buffer != NULL)
    g_signal_handlers_disconnect_by_func (self->buffer, report_place, self);
  self->buffer = buffer;
  if (gtk_source_buffer_get_highlight_syntax (GTK_SOURCE_BUFFER (buffer)))
    gtk_source_buffer_set_language (
        GTK_SOURCE_BUFFER (buffer),
        sw_syntax_find_language (sw_document_get_name (document), is_read_only));
  restyle (self);
  gtk_text_view_set_buffer (GTK_TEXT_VIEW (self), GTK_TEXT_BUFFER (buffer));
  sw_listen (buffer, "cursor-moved", report_place, self);
  apply_styles (self, ALL_STYLES);
  report_place (self);
}

gboolean
sw_source_view_is_revealing (SwSourceView *self)
{
  return self->reveal_id != 0;
}

SwSourceBuffer *
sw_source_view_get_buffer (SwSourceView *self)
{
  return self->buffer;
}

SwDocument *
sw_source_view_get_document (SwSourceView *self)
{
  return self->buffer != NULL ? sw_source_buffer_get_document (self->buffer) : NULL;
}

SwSourceMarks *
sw_source_view_get_marks (SwSourceView *self)
{
  return self->marks;
}

SwSourceView *
sw_source_view_new (SwSourceMarks *marks, SwSelection *selection)
{
  SwSourceView *self = g_object_new (
      SW_TYPE_SOURCE_VIEW, "monospace", TRUE, "show-line-numbers", TRUE, "auto-indent", TRUE,
      "smart-home-end", GTK_SOURCE_SMART_HOME_END_BEFORE, "tab-width", TAB_WIDTH, "left-margin",
      LEFT_MARGIN, "top-margin", 10, "bottom-margin", 40, "pixels-below-lines", 2, NULL);

  self->marks = marks;
  self->selection = selection;
  sw_listen (marks, "changed", on_marks_changed, self);
  sw_widget_handle (self, gtk_event_controller_focus_new (), "notify::contains-focus",
                    G_CALLBACK (on_focus_changed), self);
  sw_appearance_watch (self, G_CALLBACK (restyle));
  sw_widget_set_name (self, _ ("Source"));
  return self;
}

static void
sw_source_view_dispose (GObject *object)
{
  g_clear_handle_id (&SW_SOURCE_VIEW (object)->reveal_id, g_source_remove);
  G_OBJECT_CLASS (sw_source_view_parent_class)->dispose (object);
}

static void
sw_source_view_class_init (SwSourceViewClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_source_view_dispose;
}

static void
sw_source_view_init (G_GNUC_UNUSED SwSourceView *self)
{
}

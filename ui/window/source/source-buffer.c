#include "ui/window/source/source-buffer.h"

#include "ui/model/base/signals.h"
#include "ui/model/source/text-form.h"

#include <string.h>

#define LONGEST_LINE 5000

struct _SwSourceBuffer
{
  GtkSourceBuffer parent_instance;

  SwDocument *document;
  SwTextForm form;
  SwTextIndex *index; /* of the text as it is now */
  guint user_actions;
  gboolean is_syncing;   /* the text and the document are being made to agree */
  gboolean is_replacing; /* the text is half changed, and the index is out of date */
};

G_DEFINE_FINAL_TYPE (SwSourceBuffer, sw_source_buffer, GTK_SOURCE_TYPE_BUFFER)

static char *
dup_text (SwSourceBuffer *self)
{
  GtkTextIter start;
  GtkTextIter end;
  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (self), &start, &end);
  return gtk_text_iter_get_text (&start, &end);
}

static void
on_text_changed (SwSourceBuffer *self)
{
  if (self->is_replacing)
    return;

  g_autofree char *text = dup_text (self);
  g_clear_pointer (&self->index, sw_text_index_free);
  g_autoptr (GString) bytes = sw_text_encode (text, &self->form, &self->index);
  if (self->is_syncing)
    return;
  self->is_syncing = TRUE;
  sw_document_set_bytes (self->document, bytes->str, bytes->len);
  self->is_syncing = FALSE;
}

/* An edit may take out the last byte that is not UTF-8, and undoing it must put that byte back. */
static char *
decode (SwSourceBuffer *self, const SwSource *source)
{
  gboolean stays_bytewise =
      self->index != NULL && !self->form.is_utf8 && sw_document_is_modified (self->document);

  return stays_bytewise ? sw_text_decode_bytewise (source->text, source->length, &self->form)
                        : sw_text_decode (source->text, source->length, &self->form);
}

/* Leaves the iterator after the new text. */
static void
replace_at (GtkTextBuffer *buffer, GtkTextIter *at, const char *old, const char *new)
{
  GtkTextIter end = *at;

  gtk_text_iter_forward_chars (&end, (int) g_utf8_strlen (old, -1));
  if (g_str_equal (old, new))
    {
      *at = end;
      return;
    }
  gtk_text_buffer_delete (buffer, at, &end);
  gtk_text_buffer_insert (buffer, at, new, -1);
}

/* The caller frees the line, which has its end. */
static char *
take_line (const char **text)
{
  const char *start = *text;

  *text += strcspn (start, "\n");
  *text += **text == '\n';
  return g_strndup (start, *text - start);
}

static guint
count_line_ends (const char *text)
{
  guint n = 0;

  for (; *text != '\0'; text++)
    n += *text == '\n';
  return n;
}

static char *
dup_part_of_line (const GtkTextIter *at, gboolean is_after)
{
  GtkTextIter edge = *at;

  if (!is_after)
    gtk_text_iter_set_line_offset (&edge, 0);
  else if (!gtk_text_iter_ends_line (&edge))
    gtk_text_iter_forward_to_line_end (&edge);
  return gtk_text_iter_get_text (at, &edge);
}

/* Beside the same text as before, if that is still on its line, and otherwise in its column. */
static void
restore_cursor (GtkTextBuffer *buffer, int line, const char *before, const char *after)
{
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_line (buffer, &cursor, line);

  g_autofree char *text = dup_part_of_line (&cursor, TRUE);
  glong length = g_utf8_strlen (text, -1);
  glong column = !g_str_has_prefix (text, before) && g_str_has_suffix (text, after)
                     ? length - g_utf8_strlen (after, -1)
                     : g_utf8_strlen (before, -1);

  gtk_text_iter_forward_chars (&cursor, (int) MIN (column, length));
  gtk_text_buffer_place_cursor (buffer, &cursor);
}

/* For two texts with as many lines, such as a rename gives. */
static void
replace_each_line (GtkTextBuffer *buffer, GtkTextIter *at, const char *old, const char *new)
{
  GtkTextIter cursor;
  gboolean has_selection = gtk_text_buffer_get_selection_bounds (buffer, &cursor, NULL);
  int line = gtk_text_iter_get_line (&cursor);
  g_autofree char *before = dup_part_of_line (&cursor, FALSE);
  g_autofree char *after = dup_part_of_line (&cursor, TRUE);

  while (*old != '\0' || *new != '\0')
    {
      g_autofree char *old_line = take_line (&old);
      g_autofree char *new_line = take_line (&new);

      replace_at (buffer, at, old_line, new_line);
    }
  if (!has_selection)
    restore_cursor (buffer, line, before, after);
}

/* Only the lines that differ are replaced, so that the cursor and the view stay where they are. */
static void
replace_text (SwSourceBuffer *self, const SwSource *source)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  g_autofree char *old = dup_text (self);
  g_autofree char *new = decode (self, source);
  gsize old_end = strlen (old);
  gsize new_end = strlen (new);

  gsize first = 0;
  for (gsize i = 0; old[i] != '\0' && old[i] == new[i]; i++)
    if (old[i] == '\n')
      first = i + 1;
  gsize tail = 0;
  for (gsize i = 1; i <= MIN (old_end, new_end) - first && old[old_end - i] == new[new_end - i];
       i++)
    if (old[old_end - i] == '\n')
      tail = i - 1;

  GtkTextIter at;
  old[old_end - tail] = new[new_end - tail] = '\0';
  gtk_text_buffer_get_iter_at_offset (buffer, &at, (int) g_utf8_strlen (old, (gssize) first));
  gtk_text_buffer_begin_user_action (buffer);
  if (count_line_ends (old) == count_line_ends (new))
    replace_each_line (buffer, &at, old + first, new + first);
  else
    replace_at (buffer, &at, old + first, new + first);
  gtk_text_buffer_end_user_action (buffer);
}

/* What happens between these two counts as one change, however many lines it replaces. */
static void
begin_replacing (SwSourceBuffer *self)
{
  self->is_replacing = TRUE;
}

static void
end_replacing (SwSourceBuffer *self)
{
  self->is_replacing = FALSE;
  on_text_changed (self);
  g_signal_emit_by_name (self, "cursor-moved");
}

static void
on_document_changed (SwSourceBuffer *self)
{
  if (self->is_syncing)
    return;
  self->is_syncing = TRUE;
  begin_replacing (self);
  replace_text (self, sw_document_get_source (self->document));
  end_replacing (self);
  self->is_syncing = FALSE;
}

/* Undo works even in a view that is not editable. */
static void
on_status_changed (SwSourceBuffer *self)
{
  gtk_text_buffer_set_enable_undo (GTK_TEXT_BUFFER (self),
                                   !sw_document_is_read_only (self->document));
}

/* What the user types or pastes gets the file's line ends. Undo is no user action, so it puts back
 * exactly what was there. */
static void
on_insert_text (SwSourceBuffer *self, GtkTextIter *at, const char *text, int length)
{
  if (!self->form.uses_crlf || self->user_actions == 0 || self->is_syncing
      || memchr (text, '\n', length) == NULL || memchr (text, '\r', length) != NULL)
    return;

  g_autoptr (GString) converted = g_string_new_len (text, length);
  g_string_replace (converted, "\n", "\r\n", 0);
  g_signal_stop_emission_by_name (self, "insert-text");
  gtk_text_buffer_insert (GTK_TEXT_BUFFER (self), at, converted->str, (int) converted->len);
}

/* A text view lays a line out whole, again and again, and takes a second for a megabyte. */
static void
hide_long_lines (GtkTextBuffer *buffer, int first_line, int last_line)
{
  GtkTextIter start;

  gtk_text_buffer_get_iter_at_line (buffer, &start, first_line);
  for (int line = first_line; line <= last_line; line++, gtk_text_iter_forward_line (&start))
    {
      if (gtk_text_iter_get_chars_in_line (&start) <= LONGEST_LINE + 2)
        continue;

      GtkTextIter from = start;
      GtkTextIter to = start;
      gtk_text_iter_set_line_offset (&from, LONGEST_LINE);
      gtk_text_iter_forward_to_line_end (&to);
      gtk_text_buffer_apply_tag_by_name (buffer, "cut", &from, &to);
      g_object_set (buffer, "language", NULL, "highlight-syntax", FALSE,
                    "highlight-matching-brackets", FALSE, NULL);
    }
}

static void
after_insert (GtkTextBuffer *buffer, GtkTextIter *end, const char *text, int length)
{
  GtkTextIter start = *end;

  gtk_text_iter_backward_chars (&start, (int) g_utf8_strlen (text, length));
  if (length > LONGEST_LINE)
    hide_long_lines (buffer, gtk_text_iter_get_line (&start), gtk_text_iter_get_line (end));
}

static void
on_begin_user_action (SwSourceBuffer *self)
{
  self->user_actions++;
}

static void
on_end_user_action (SwSourceBuffer *self)
{
  self->user_actions--;
}

gboolean
sw_source_buffer_find_span (SwSourceBuffer *self, SwSpan span, GtkTextIter *start, GtkTextIter *end)
{
  if (self->is_replacing || !sw_document_is_file_of (self->document, span.source)
      || !sw_sources_have_same_bytes (span.source, sw_document_get_source (self->document)))
    return FALSE;

  guint first = sw_text_index_find_character (self->index, span.start);
  guint last =
      span.end > span.start ? sw_text_index_find_character (self->index, span.end - 1) + 1 : first;

  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), start, (int) first);
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), end, (int) last);
  return TRUE;
}

SwSpan
sw_source_buffer_get_span (SwSourceBuffer *self, const GtkTextIter *start, const GtkTextIter *end)
{
  if (self->is_replacing)
    return (SwSpan){ sw_document_get_source (self->document), 0, 0 };
  return (SwSpan){ sw_document_get_source (self->document),
                   sw_text_index_find_byte (self->index, gtk_text_iter_get_offset (start)),
                   sw_text_index_find_byte (self->index, gtk_text_iter_get_offset (end)) };
}

SwSpan
sw_source_buffer_get_selection (SwSourceBuffer *self)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_selection_bounds (GTK_TEXT_BUFFER (self), &start, &end);
  return sw_source_buffer_get_span (self, &start, &end);
}

SwDocument *
sw_source_buffer_get_document (SwSourceBuffer *self)
{
  return self->document;
}

SwSourceBuffer *
sw_source_buffer_new (SwDocument *document)
{
  SwSourceBuffer *self = g_object_new (SW_TYPE_SOURCE_BUFFER, "implicit-trailing-newline", FALSE,
                                       "enable-undo", FALSE, NULL);
  GtkTextIter start;

  self->document = g_object_ref (document);
  gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self), "cut", "invisible", TRUE, NULL);
  on_document_changed (self);
  on_status_changed (self);
  gtk_text_buffer_get_start_iter (GTK_TEXT_BUFFER (self), &start);
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self), &start);
  sw_listen (document, "changed", on_document_changed, self);
  sw_listen (document, "status-changed", on_status_changed, self);
  g_signal_connect (self, "changed", G_CALLBACK (on_text_changed), NULL);
  return self;
}

static void
sw_source_buffer_finalize (GObject *object)
{
  sw_text_index_free (SW_SOURCE_BUFFER (object)->index);
  g_object_unref (SW_SOURCE_BUFFER (object)->document);
  G_OBJECT_CLASS (sw_source_buffer_parent_class)->finalize (object);
}

static void
sw_source_buffer_class_init (SwSourceBufferClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_source_buffer_finalize;
}

static void
sw_source_buffer_init (SwSourceBuffer *self)
{
  g_signal_connect (self, "insert-text", G_CALLBACK (on_insert_text), NULL);
  g_signal_connect_after (self, "insert-text", G_CALLBACK (after_insert), NULL);
  g_signal_connect (self, "undo", G_CALLBACK (begin_replacing), NULL);
  g_signal_connect (self, "redo", G_CALLBACK (begin_replacing), NULL);
  g_signal_connect_after (self, "undo", G_CALLBACK (end_replacing), NULL);
  g_signal_connect_after (self, "redo", G_CALLBACK (end_replacing), NULL);
  g_signal_connect (self, "begin-user-action", G_CALLBACK (on_begin_user_action), NULL);
  g_signal_connect (self, "end-user-action", G_CALLBACK (on_end_user_action), NULL);
}

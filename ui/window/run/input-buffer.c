#include "ui/window/run/input-buffer.h"

#include "ui/model/input/insertion.h"

#include <string.h>

struct _SwInputBuffer
{
  GtkTextBuffer parent_instance;

  SwWorkspace *workspace;
  SwInputForm form;
  guint user_actions;
  gboolean is_loading;
  gboolean is_adapted; /* what is being inserted */
};

G_DEFINE_FINAL_TYPE (SwInputBuffer, sw_input_buffer, GTK_TYPE_TEXT_BUFFER)

static char *
dup_text (SwInputBuffer *self)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (self), &start, &end);
  return gtk_text_iter_get_text (&start, &end);
}

static gboolean
is_shown (SwInputBuffer *self)
{
  return sw_input_editor_get_form (self->workspace->input_editor) == self->form;
}

/* Neither a character nor a CRLF may be cut in two. */
static gboolean
is_boundary (const char *text, gsize at)
{
  return (text[at] & 0xC0) != 0x80 && !(at > 0 && text[at - 1] == '\r');
}

void
sw_input_buffer_load (SwInputBuffer *self, const char *text)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  g_autofree char *old = dup_text (self);
  gsize old_end = strlen (old);
  gsize new_end = strlen (text);
  gsize first = 0;
  gsize tail = 0;

  for (gsize i = 1; i <= MIN (old_end, new_end) && old[i - 1] == text[i - 1]; i++)
    if (is_boundary (text, i))
      first = i;
  for (gsize i = 1; i <= MIN (old_end, new_end) - first && old[old_end - i] == text[new_end - i];
       i++)
    if (is_boundary (old, old_end - i) && is_boundary (text, new_end - i))
      tail = i;

  if (!g_str_equal (old, text))
    {
      GtkTextIter start;
      GtkTextIter end;

      gtk_text_buffer_get_iter_at_offset (buffer, &start,
                                          (int) g_utf8_strlen (old, (gssize) first));
      gtk_text_buffer_get_iter_at_offset (buffer, &end,
                                          (int) g_utf8_strlen (old, (gssize) (old_end - tail)));
      self->is_loading = TRUE;
      gtk_text_buffer_begin_user_action (buffer);
      gtk_text_buffer_delete (buffer, &start, &end);
      gtk_text_buffer_insert (buffer, &start, text + first, (int) (new_end - tail - first));
      gtk_text_buffer_place_cursor (buffer, &start);
      gtk_text_buffer_end_user_action (buffer);
      self->is_loading = FALSE;
    }
  gtk_text_buffer_set_enable_undo (buffer, TRUE);
}

static void
on_changed (SwInputBuffer *self)
{
  g_autofree char *text = self->is_loading || !is_shown (self) ? NULL : dup_text (self);

  if (text != NULL)
    sw_input_editor_set_text (self->workspace->input_editor, text);
}

static char *
adapt (SwInputBuffer *self, const GtkTextIter *start, const GtkTextIter *end, const char *text)
{
  g_autoptr (GError) error = NULL;
  SwOffsets replaced = { gtk_text_iter_get_offset (start), gtk_text_iter_get_offset (end) };
  char *adapted = sw_insertion_for_editor (self->workspace->input_editor, replaced, text, &error);

  if (adapted == NULL)
    sw_workspace_show_message (self->workspace, "%s", error->message);
  return adapted;
}

static void
insert_adapted (SwInputBuffer *self, GtkTextIter *at, const char *text)
{
  self->is_adapted = TRUE;
  gtk_text_buffer_insert (GTK_TEXT_BUFFER (self), at, text, -1);
  self->is_adapted = FALSE;
}

void
sw_input_buffer_paste (SwInputBuffer *self, const char *text)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_selection_bounds (buffer, &start, &end);

  g_autofree char *adapted = is_shown (self) ? adapt (self, &start, &end, text) : NULL;
  if (adapted == NULL)
    return;
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  insert_adapted (self, &start, adapted);
  gtk_text_buffer_end_user_action (buffer);
}

/* Undo is no user action, so it puts back exactly what was there. */
static void
on_insert_text (SwInputBuffer *self, GtkTextIter *at, const char *inserted, int length)
{
  if (self->user_actions == 0 || self->is_loading || self->is_adapted || !is_shown (self))
    return;

  g_autofree char *text = g_strndup (inserted, length);
  g_autofree char *adapted = adapt (self, at, at, text);

  if (g_strcmp0 (adapted, text) == 0)
    return;
  g_signal_stop_emission_by_name (self, "insert-text");
  if (adapted != NULL)
    insert_adapted (self, at, adapted);
}

static void
after_insert (GtkTextBuffer *buffer, GtkTextIter *end, const char *text, int length)
{
  GtkTextIter at = *end;
  const char *last = text + length;

  gtk_text_iter_backward_chars (&at, (int) g_utf8_strlen (text, length));
  gtk_text_buffer_remove_tag_by_name (buffer, SW_STAND_IN_TAG, &at, end);
  while (text < last)
    {
      gboolean are_stand_ins = sw_char_is_stand_in (g_utf8_get_char (text));
      GtkTextIter start = at;
      int n = 0;

      for (; text < last && sw_char_is_stand_in (g_utf8_get_char (text)) == are_stand_ins; n++)
        text = g_utf8_next_char (text);
      gtk_text_iter_forward_chars (&at, n);
      if (are_stand_ins)
        gtk_text_buffer_apply_tag_by_name (buffer, SW_STAND_IN_TAG, &start, &at);
    }
}

static void
on_begin_user_action (SwInputBuffer *self)
{
  self->user_actions++;
}

static void
on_end_user_action (SwInputBuffer *self)
{
  self->user_actions--;
}

SwInputBuffer *
sw_input_buffer_new (SwWorkspace *workspace, SwInputForm form)
{
  /* There is nothing to go back to before the first text. */
  SwInputBuffer *self = g_object_new (SW_TYPE_INPUT_BUFFER, "enable-undo", FALSE, NULL);

  self->workspace = workspace;
  self->form = form;
  gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self), SW_STAND_IN_TAG, NULL);
  g_signal_connect_after (self, "insert-text", G_CALLBACK (after_insert), NULL);
  g_signal_connect (self, "changed", G_CALLBACK (on_changed), NULL);
  g_signal_connect (self, "insert-text", G_CALLBACK (on_insert_text), NULL);
  g_signal_connect (self, "begin-user-action", G_CALLBACK (on_begin_user_action), NULL);
  g_signal_connect (self, "end-user-action", G_CALLBACK (on_end_user_action), NULL);
  return self;
}

static void
sw_input_buffer_class_init (G_GNUC_UNUSED SwInputBufferClass *class)
{
}

static void
sw_input_buffer_init (G_GNUC_UNUSED SwInputBuffer *self)
{
}

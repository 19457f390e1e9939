#include "ui/window/source/long-lines.h"

static void
hide_ends (GtkTextBuffer *buffer, int first_line, int last_line)
{
  GtkTextIter start;

  gtk_text_buffer_get_iter_at_line (buffer, &start, first_line);
  for (int line = first_line; line <= last_line; line++, gtk_text_iter_forward_line (&start))
    {
      if (gtk_text_iter_get_chars_in_line (&start) <= SW_LONGEST_LINE + 2)
        continue;

      GtkTextIter from = start;
      GtkTextIter to = start;
      gtk_text_iter_set_line_offset (&from, SW_LONGEST_LINE);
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
  if (length > SW_LONGEST_LINE)
    hide_ends (buffer, gtk_text_iter_get_line (&start), gtk_text_iter_get_line (end));
}

void
sw_long_lines_hide (GtkSourceBuffer *buffer)
{
  gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (buffer), "cut", "invisible", TRUE, NULL);
  g_signal_connect_after (buffer, "insert-text", G_CALLBACK (after_insert), NULL);
}

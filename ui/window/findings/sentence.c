#include "ui/window/findings/sentence.h"

#include "engine/base/escape.h"

char *
sw_sentence_dup_markup (const char *sentence)
{
  g_autoptr (GString) text = g_string_new (NULL);

  sw_append_printable (text, sentence, -1);
  if (text->len > 0)
    {
      gunichar first = g_utf8_get_char (text->str);
      g_string_erase (text, 0, g_unichar_to_utf8 (first, NULL));
      g_string_prepend_unichar (text, g_unichar_totitle (first));
    }

  static GRegex *quoted;
  if (quoted == NULL)
    quoted = g_regex_new ("(?<![^ (])`(.+?)`(?![^ ,.;:)])", 0, 0, NULL);
  g_autofree char *escaped = g_markup_escape_text (text->str, -1);
  return g_regex_replace (quoted, escaped, -1, 0, "<tt>\\1</tt>", 0, NULL);
}

void
sw_label_show_sentence (GtkLabel *label, const char *sentence)
{
  g_autofree char *markup = sw_sentence_dup_markup (sentence != NULL ? sentence : "");

  gtk_label_set_markup (label, markup);
  gtk_widget_set_visible (GTK_WIDGET (label), sentence != NULL);
}

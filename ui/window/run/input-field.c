#include "ui/window/run/input-field.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_UNFOLDED_BYTES 16384
#define MAX_ENTRY_BYTES (G_MAXUSHORT - 1)
/* An insertion of up to this length is typing, or is itself a placeholder. */
#define MAX_TYPED_BYTES 256
#define OPENER "⟪"
#define CLOSER "⟫"

/* From placeholder to text. A deleted fold stays, since undo may bring it back. */
static GHashTable *
get_folds (GtkEditable *text)
{
  return g_object_get_data (G_OBJECT (text), "folds");
}

/* Moves *at to the next placeholder and *end past it, and returns the text that it stands for. */
static const char *
find_fold (GHashTable *folds, const char **at, const char **end)
{
  for (; (*at = strstr (*at, OPENER)) != NULL && (*end = strstr (*at, CLOSER)) != NULL; (*at)++)
    {
      *end += strlen (CLOSER);

      g_autofree char *placeholder = g_strndup (*at, MIN (*end - *at, MAX_TYPED_BYTES));
      const char *folded = g_hash_table_lookup (folds, placeholder);

      if (folded != NULL)
        return folded;
    }
  return NULL;
}

static char *
unfold (GHashTable *folds, const char *text)
{
  GString *out = g_string_new (NULL);
  const char *folded;

  for (const char *at = text, *end; (folded = find_fold (folds, &at, &end)) != NULL;
       text = at = end)
    g_string_append (g_string_append_len (out, text, at - text), folded);
  return g_string_free (g_string_append (out, text), FALSE);
}

/* Takes the text. The table owns the placeholder. */
static const char *
add_fold (GHashTable *folds, char *text)
{
  gulong length = g_utf8_strlen (text, -1);
  g_autofree char *words = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%lu character", "%lu characters", length), length);
  char *placeholder = g_strconcat (OPENER, words, CLOSER, NULL);

  for (guint n = 2; g_hash_table_contains (folds, placeholder); n++)
    {
      g_free (placeholder);
      placeholder = g_strdup_printf (OPENER "%s #%u" CLOSER, words, n);
    }
  g_hash_table_insert (folds, placeholder, text);
  return placeholder;
}

/* A position inside a placeholder moves to its start or its end. */
static int
leave_fold (GtkEditable *text, int position, gboolean to_end)
{
  const char *shown = gtk_editable_get_text (text);

  for (const char *at = shown, *end; find_fold (get_folds (text), &at, &end) != NULL; at = end)
    {
      int first = (int) g_utf8_pointer_to_offset (shown, at);
      int last = (int) g_utf8_pointer_to_offset (shown, end);

      if (position > first && position < last)
        return to_end ? last : first;
    }
  return position;
}

static void
on_insert (GtkEditable *text, const char *inserted, int length, int *position)
{
  gsize size = length < 0 ? strlen (inserted) : (gsize) length;
  gsize total = strlen (gtk_editable_get_text (text)) + size;

  *position = leave_fold (text, *position, TRUE);
  if (total <= (size > MAX_TYPED_BYTES ? MAX_UNFOLDED_BYTES : MAX_ENTRY_BYTES))
    return;

  g_autofree char *copy = g_strndup (inserted, size);

  if (size > MAX_TYPED_BYTES)
    gtk_editable_insert_text (text, add_fold (get_folds (text), unfold (get_folds (text), copy)),
                              -1, position);
  else
    gtk_widget_error_bell (GTK_WIDGET (text));
  g_signal_stop_emission_by_name (text, "insert-text");
}

static void
on_delete (GtkEditable *text, int start, int end)
{
  int wide_start = leave_fold (text, start, FALSE);
  int wide_end = leave_fold (text, end, TRUE);

  if (start == end || (wide_start == start && wide_end == end))
    return;
  gtk_editable_delete_text (text, wide_start, wide_end);
  g_signal_stop_emission_by_name (text, "delete-text");
}

void
sw_input_field_attach (GtkEditable *entry)
{
  GtkEditable *text = gtk_editable_get_delegate (entry);

  g_object_set_data_full (G_OBJECT (text), "folds",
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                          (GDestroyNotify) g_hash_table_unref);
  g_signal_connect (text, "insert-text", G_CALLBACK (on_insert), NULL);
  g_signal_connect (text, "delete-text", G_CALLBACK (on_delete), NULL);
}

void
sw_input_field_set_text (GtkEditable *entry, const char *text)
{
  GHashTable *folds = get_folds (gtk_editable_get_delegate (entry));
  g_autofree char *old = sw_input_field_dup_text (entry);

  if (g_str_equal (old, text))
    return;
  g_hash_table_remove_all (folds);
  gtk_editable_set_text (
      entry, strlen (text) > MAX_UNFOLDED_BYTES ? add_fold (folds, g_strdup (text)) : text);
}

char *
sw_input_field_dup_text (GtkEditable *entry)
{
  return unfold (get_folds (gtk_editable_get_delegate (entry)), gtk_editable_get_text (entry));
}

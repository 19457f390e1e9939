#include "ui/model/source/document.h"

#include "engine/base/escape.h"
#include "ui/model/base/disk-file.h"
#include "ui/model/run/wording.h"
#include "ui/model/source/long-lines.h"
#include "ui/model/source/text-form.h"

#include <glib/gi18n-lib.h>
#include <string.h>

struct _SwDocument
{
  GtkSourceBuffer parent_instance;

  const SwLimits *limits;
  char *spelling; /* the path in its sources, as the user or an including file wrote it */
  char *path;
  char *name;
  SwTextForm form;

  SwSource *source;   /* the text as bytes; NULL after an edit */
  SwTextIndex *index; /* for source; made when first needed */
  guint user_actions;

  SwSource *saved;   /* what was last loaded or saved */
  SwSource *outside; /* what another program wrote over it */
  SwDiskState disk_state;
  SwDiskFile *file; /* NULL while it has no path */
  gboolean is_saving;
  gboolean is_read_only;
};

G_DEFINE_FINAL_TYPE (SwDocument, sw_document, GTK_SOURCE_TYPE_BUFFER)

enum
{
  PROP_NAME = 1,
  PROP_DISK_STATE,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void
set_source (SwSource **field, SwSource *source)
{
  SwSource *old = *field;
  *field = source != NULL ? sw_source_ref (source) : NULL;
  g_clear_pointer (&old, sw_source_unref);
}

static void
set_disk_state (SwDocument *self, SwDiskState state)
{
  if (self->disk_state == state)
    return;
  self->disk_state = state;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_DISK_STATE]);
}

static char *
dup_text (SwDocument *self)
{
  GtkTextIter start;
  GtkTextIter end;
  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (self), &start, &end);
  return gtk_text_iter_get_text (&start, &end);
}

static void
encode (SwDocument *self)
{
  g_autofree char *text = dup_text (self);
  g_clear_pointer (&self->index, sw_text_index_free);
  g_autoptr (GString) bytes = sw_text_encode (text, &self->form, &self->index);
  if (self->source == NULL)
    self->source = sw_source_new (self->spelling, bytes->str, bytes->len);
}

SwSource *
sw_document_get_source (SwDocument *self)
{
  if (self->source == NULL)
    encode (self);
  return self->source;
}

static const SwTextIndex *
get_index (SwDocument *self)
{
  if (self->index == NULL)
    encode (self);
  return self->index;
}

/* Only the lines that differ are replaced, so that the cursor and the view stay where they are. */
void
sw_document_replace (SwDocument *self, SwSource *source)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  g_autofree char *old = dup_text (self);
  g_autofree char *new = sw_text_decode (source->text, source->length, &self->form);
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

  GtkTextIter start;
  GtkTextIter end;
  gtk_text_buffer_get_iter_at_offset (buffer, &start, (int) g_utf8_strlen (old, (gssize) first));
  gtk_text_buffer_get_iter_at_offset (buffer, &end,
                                      (int) g_utf8_strlen (old, (gssize) (old_end - tail)));

  gboolean uses_crlf = self->form.uses_crlf;
  self->form.uses_crlf = FALSE; /* these line ends are not typed, and stay as they are */
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, new + first, (int) (new_end - tail - first));
  gtk_text_buffer_end_user_action (buffer);
  self->form.uses_crlf = uses_crlf;

  /* A new BOM or encoding changes the bytes but not the text. */
  if (old_end == first + tail && new_end == old_end)
    g_signal_emit_by_name (self, "changed");
}

static void
take_from_disk (SwDocument *self, SwSource *source)
{
  set_source (&self->saved, source);
  if (!sw_sources_have_same_bytes (source, sw_document_get_source (self)))
    sw_document_replace (self, source);
  set_source (&self->outside, NULL);
  gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), FALSE);
  set_disk_state (self, SW_DISK_SAME);
}

void
sw_document_revert (SwDocument *self)
{
  take_from_disk (self, self->outside != NULL ? self->outside : self->saved);
}

static void
on_read (gpointer owner, SwSource *source)
{
  SwDocument *self = owner;

  set_source (&self->outside, NULL);
  if (source == NULL)
    set_disk_state (self, self->is_read_only ? SW_DISK_SAME : SW_DISK_MISSING);
  else if (sw_sources_have_same_bytes (source, self->saved))
    set_disk_state (self, SW_DISK_SAME);
  else if (sw_sources_have_same_bytes (sw_document_get_source (self), self->saved)
           || sw_sources_have_same_bytes (sw_document_get_source (self), source))
    take_from_disk (self, source);
  else
    {
      set_source (&self->outside, source);
      set_disk_state (self, SW_DISK_CHANGED);
    }
}

void
sw_document_set_read_only (SwDocument *self, gboolean is_read_only)
{
  self->is_read_only = is_read_only;
  gtk_text_buffer_set_enable_undo (GTK_TEXT_BUFFER (self), !is_read_only);
}

gboolean
sw_document_is_read_only (SwDocument *self)
{
  return self->is_read_only;
}

SwSource *
sw_document_get_saved (SwDocument *self)
{
  return self->saved;
}

void
sw_document_restore (SwDocument *self, SwSource *saved, SwSource *edited)
{
  set_source (&self->saved, saved);
  sw_document_replace (self, edited);
  gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), TRUE);
  if (self->file != NULL)
    sw_disk_file_reload (self->file);
}

static void
set_spelling (SwDocument *self, const char *spelling)
{

  g_free (self->spelling);
  self->spelling = g_strdup (spelling);
  g_free (self->name);
  self->name = sw_dup_file_name (spelling);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_NAME]);
}

static void
watch (SwDocument *self)
{
  g_free (self->path);
  self->path = g_canonicalize_filename (self->spelling, NULL);

  g_clear_pointer (&self->file, sw_disk_file_free);
  self->file = sw_disk_file_new (self->path, self->limits, on_read, self);
}

typedef struct
{
  char *path;
  SwSource *source;
  SwSource *expected; /* what must be there before, or NULL */
} Save;

static void
save_free (gpointer data)
{
  Save *job = data;

  g_free (job->path);
  sw_source_unref (job->source);
  g_clear_pointer (&job->expected, sw_source_unref);
  g_free (job);
}

static void
save_in_thread (GTask *task, gpointer object, gpointer data,
                G_GNUC_UNUSED GCancellable *cancellable)
{
  const Save *job = data;
  GError *error = NULL;

  if (sw_disk_write (job->path, job->source, job->expected, SW_DOCUMENT (object)->limits, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
set_saving (SwDocument *self, gboolean is_saving)
{
  self->is_saving = is_saving;
  if (self->file != NULL)
    sw_disk_file_set_paused (self->file, is_saving);
}

static void
on_saved (GObject *object, GAsyncResult *result, gpointer user_data)
{
  SwDocument *self = SW_DOCUMENT (object);
  g_autoptr (GTask) outer = user_data;
  Save *job = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;

  set_saving (self, FALSE);
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      g_task_return_error (outer, error);
      return;
    }

  set_source (&self->saved, job->source);
  set_source (&self->outside, NULL);
  if (sw_sources_have_same_bytes (job->source, sw_document_get_source (self)))
    gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), FALSE);
  if (g_strcmp0 (job->path, self->path) != 0)
    {
      set_spelling (self, job->path);
      watch (self);
      g_signal_emit_by_name (self, "changed"); /* includes are now found from another folder */
    }
  set_disk_state (self, SW_DISK_SAME);
  g_task_return_boolean (outer, TRUE);
}

void
sw_document_save_async (SwDocument *self, const char *path, gboolean overwrite,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (path != NULL || self->path != NULL);

  g_autoptr (GTask) outer = g_task_new (self, NULL, callback, user_data);
  if (self->is_saving)
    {
      g_task_return_new_error (outer, G_IO_ERROR, G_IO_ERROR_PENDING, "%s",
                               _ ("The file is still being saved."));
      return;
    }

  g_autoptr (GTask) task = g_task_new (self, NULL, on_saved, g_steal_pointer (&outer));
  Save *job = g_new0 (Save, 1);

  job->path = g_strdup (path != NULL ? path : self->path);
  job->source = sw_source_ref (sw_document_get_source (self));
  if (path == NULL && !overwrite)
    job->expected = sw_source_ref (self->saved);
  set_saving (self, TRUE);
  g_task_set_task_data (task, job, save_free);
  g_task_run_in_thread (task, save_in_thread);
}

gboolean
sw_document_save_finish (G_GNUC_UNUSED SwDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

gboolean
sw_document_is_file_of (SwDocument *self, const SwSource *source)
{
  if (source == NULL)
    return FALSE;
  if (source == self->source || g_str_equal (source->path, self->spelling))
    return TRUE;

  g_autofree char *path = g_canonicalize_filename (source->path, NULL);
  return g_strcmp0 (path, self->path) == 0;
}

gboolean
sw_document_find_span (SwDocument *self, SwSpan span, GtkTextIter *start, GtkTextIter *end)
{
  if (!sw_document_is_file_of (self, span.source)
      || !sw_sources_have_same_bytes (span.source, sw_document_get_source (self)))
    return FALSE;

  const SwTextIndex *index = get_index (self);
  guint first = sw_text_index_find_character (index, span.start);
  guint last =
      span.end > span.start ? sw_text_index_find_character (index, span.end - 1) + 1 : first;
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), start, (int) first);
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), end, (int) last);
  return TRUE;
}

SwSpan
sw_document_get_span (SwDocument *self, const GtkTextIter *start, const GtkTextIter *end)
{
  const SwTextIndex *index = get_index (self);
  return (SwSpan){ self->source, sw_text_index_find_byte (index, gtk_text_iter_get_offset (start)),
                   sw_text_index_find_byte (index, gtk_text_iter_get_offset (end)) };
}

const char *
sw_document_get_path (SwDocument *self)
{
  return self->path;
}

const char *
sw_document_get_name (SwDocument *self)
{
  return self->name;
}

SwDiskState
sw_document_get_disk_state (SwDocument *self)
{
  return self->disk_state;
}

/* Runs before any other handler, so that none of them sees the old bytes. */
static void
forget_bytes (SwDocument *self)
{
  g_clear_pointer (&self->source, sw_source_unref);
  g_clear_pointer (&self->index, sw_text_index_free);
}

/* What the user types or pastes gets the file's line ends. Undo is no user action, so it puts back
 * exactly what was there. */
static void
on_insert_text (SwDocument *self, GtkTextIter *at, const char *text, int length)
{
  if (!self->form.uses_crlf || self->user_actions == 0 || memchr (text, '\n', length) == NULL
      || memchr (text, '\r', length) != NULL)
    return;

  g_autoptr (GString) converted = g_string_new_len (text, length);
  g_string_replace (converted, "\n", "\r\n", 0);
  g_signal_stop_emission_by_name (self, "insert-text");
  gtk_text_buffer_insert (GTK_TEXT_BUFFER (self), at, converted->str, (int) converted->len);
}

static void
on_begin_user_action (SwDocument *self)
{
  self->user_actions++;
}

static void
on_end_user_action (SwDocument *self)
{
  self->user_actions--;
}

SwDocument *
sw_document_new_unsaved (SwSource *source, const SwLimits *limits)
{
  SwDocument *self = g_object_new (SW_TYPE_DOCUMENT, "implicit-trailing-newline", FALSE, NULL);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  g_autofree char *text = sw_text_decode (source->text, source->length, &self->form);
  GtkTextIter start;

  self->limits = limits;
  set_spelling (self, source->path);
  gtk_text_buffer_set_text (buffer, text, -1);
  sw_long_lines_hide (GTK_SOURCE_BUFFER (self));
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_place_cursor (buffer, &start);
  gtk_text_buffer_set_modified (buffer, FALSE);
  set_source (&self->source, source);
  set_source (&self->saved, source);
  return self;
}

SwDocument *
sw_document_new (SwSource *source, const SwLimits *limits)
{
  SwDocument *self = sw_document_new_unsaved (source, limits);
  watch (self);

  return self;
}

static void
sw_document_dispose (GObject *object)
{
  SwDocument *self = SW_DOCUMENT (object);

  g_clear_pointer (&self->file, sw_disk_file_free);
  G_OBJECT_CLASS (sw_document_parent_class)->dispose (object);
}

static void
sw_document_finalize (GObject *object)
{
  SwDocument *self = SW_DOCUMENT (object);

  forget_bytes (self);
  set_source (&self->saved, NULL);
  set_source (&self->outside, NULL);
  g_free (self->spelling);
  g_free (self->path);
  g_free (self->name);
  G_OBJECT_CLASS (sw_document_parent_class)->finalize (object);
}

static void
sw_document_get_property (GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
  SwDocument *self = SW_DOCUMENT (object);

  if (id == PROP_NAME)
    g_value_set_string (value, self->name);
  else
    g_value_set_uint (value, self->disk_state);
}

static void
sw_document_class_init (SwDocumentClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->dispose = sw_document_dispose;
  object_class->finalize = sw_document_finalize;
  object_class->get_property = sw_document_get_property;
  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags);
  properties[PROP_DISK_STATE] =
      g_param_spec_uint ("disk-state", NULL, NULL, 0, SW_DISK_MISSING, SW_DISK_SAME, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
sw_document_init (SwDocument *self)
{
  g_signal_connect (self, "changed", G_CALLBACK (forget_bytes), NULL);
  g_signal_connect (self, "insert-text", G_CALLBACK (on_insert_text), NULL);
  g_signal_connect (self, "begin-user-action", G_CALLBACK (on_begin_user_action), NULL);
  g_signal_connect (self, "end-user-action", G_CALLBACK (on_end_user_action), NULL);
}

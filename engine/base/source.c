#include "engine/base/source.h"

#include "engine/base/bisect.h"
#include "engine/base/compare.h"
#include "engine/base/escape.h"
#include "engine/base/vector.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* Takes the text, which ends with a NUL. */
static SwSource *
source_new_take (const char *path, char *text, gsize length)
{
  SwSource *source = g_atomic_rc_box_new0 (SwSource);
  SwIndices starts = { 0 };
  const char *end = text + length;
  char line_end = memchr (text, '\n', length) != NULL ? '\n' : '\r';

  source->path = g_strdup (path);
  source->location = g_strdup (path);
  source->text = text;
  source->length = (guint32) length;
  sw_vector_push (&starts, sw_source_get_start (source));
  for (const char *at = text; (at = memchr (at, line_end, end - at)) != NULL; at++)
    sw_vector_push (&starts, (guint32) (at + 1 - text));
  source->line_starts = starts.items;
  source->n_lines = starts.length;
  return source;
}

SwSource *
sw_source_new (const char *path, const char *text, gsize length)
{
  return source_new_take (path, g_string_free (g_string_new_len (text, (gssize) length), FALSE),
                          length);
}

SwSource *
sw_source_new_in (SwFileSystem *files, const char *location, const char *path, const char *text,
                  gsize length)
{
  SwSource *source = sw_source_new (location, text, length);

  g_free (source->path);
  source->path = g_strdup (path);
  source->files = files != NULL ? g_object_ref (files) : NULL;
  return source;
}

static gboolean
check_size (const char *path, guint64 size, const SwLimits *limits, GError **error)
{
  if (size <= sw_limits_get (limits, SW_LIMIT_SOURCE_SIZE))
    return TRUE;

  g_autofree char *name = sw_printable (path, -1);
  g_autofree char *reason = sw_limits_describe_need (limits, SW_LIMIT_SOURCE_SIZE, size);

  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _ ("cannot open %s: %s"), name, reason);
  return FALSE;
}

SwSource *
sw_source_load (const char *path, const SwLimits *limits, GError **error)
{
  g_autofree char *name = sw_printable (path, -1);
  GStatBuf status;
  char *text = NULL;
  gsize length = 0;

  if (g_stat (path, &status) != 0)
    {
      int code = errno;

      g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), _ ("cannot open %s: %s"),
                   name, g_strerror (code));
      return NULL;
    }
  /* A device or a pipe might never end. */
  if (!S_ISREG (status.st_mode))
    {
      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                   _ ("cannot open %s: it is not a regular file"), name);
      return NULL;
    }
  if (!check_size (path, status.st_size, limits, error)
      || !g_file_get_contents (path, &text, &length, error))
    return NULL;
  return source_new_take (path, text, length);
}

/* Stops once past the limit. Returns nothing if the pipe has no writer, or cannot be read. */
static GString *
read_pipe (const char *path, guint64 limit)
{
  GString *text = g_string_new (NULL);
  int fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  char buffer[BUFSIZ];
  gssize n = 0;

  if (fd < 0)
    return text;
  fcntl (fd, F_SETFL, 0);
  while (text->len <= limit && (n = read (fd, buffer, sizeof buffer)) > 0)
    g_string_append_len (text, buffer, n);
  close (fd);
  return n < 0 ? g_string_truncate (text, 0) : text;
}

SwSource *
sw_source_load_argument (const char *path, const SwLimits *limits, GError **error)
{
  GStatBuf status;
  g_autoptr (GString) text = g_stat (path, &status) == 0 && S_ISFIFO (status.st_mode)
                                 ? read_pipe (path, sw_limits_get (limits, SW_LIMIT_SOURCE_SIZE))
                                 : NULL;

  if (text == NULL || text->len == 0)
    return sw_source_load (path, limits, error);
  return check_size (path, text->len, limits, error) ? sw_source_new (path, text->str, text->len)
                                                     : NULL;
}

SwSource *
sw_source_find_overlay (const GPtrArray *overlays, SwFileSystem *files, const char *location)
{
  g_autofree char *wanted = NULL;

  if (overlays == NULL)
    return NULL;
  wanted = g_canonicalize_filename (location, NULL);
  for (guint i = 0; i < overlays->len; i++)
    {
      const SwSource *overlay = g_ptr_array_index (overlays, i);
      g_autofree char *canonical = g_canonicalize_filename (overlay->location, NULL);

      if (overlay->files == files && strcmp (canonical, wanted) == 0)
        return sw_source_new_in (files, location, files != NULL ? overlay->path : location,
                                 overlay->text, overlay->length);
    }
  return NULL;
}

SwSource *
sw_source_ref (SwSource *source)
{
  return g_atomic_rc_box_acquire (source);
}

static void
source_clear (gpointer data)
{
  SwSource *source = data;

  g_free (source->path);
  g_free (source->location);
  g_clear_object (&source->files);
  g_free ((char *) source->text);
  g_free (source->line_starts);
}

void
sw_source_unref (SwSource *source)
{
  g_atomic_rc_box_release_full (source, source_clear);
}

guint32
sw_source_get_start (const SwSource *source)
{
  return strncmp (source->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

SwPosition
sw_source_get_position (const SwSource *source, guint32 offset)
{
  offset = MAX (offset, source->line_starts[0]);

  guint32 line = SW_BISECT (i, source->n_lines, source->line_starts[i] <= offset);

  return (SwPosition){ line, offset - source->line_starts[line - 1] + 1 };
}

SwSpan
sw_source_get_line (SwSource *source, guint line)
{
  line = CLAMP (line, 1, source->n_lines);

  guint32 start = source->line_starts[line - 1];
  guint32 end = line < source->n_lines ? source->line_starts[line] - 1 : source->length;

  if (end > start && source->text[end - 1] == '\r')
    end--;
  return (SwSpan){ source, start, end };
}

guint
sw_source_pass_character (const SwSource *source, guint32 *offset)
{
  gunichar character = g_utf8_get_char_validated (source->text + *offset, source->length - *offset);
  gboolean is_valid = character < (gunichar) -2;

  *offset += is_valid ? (guint32) g_unichar_to_utf8 (character, NULL) : 1;
  return is_valid && character > 0xffff ? 2 : 1;
}

SwPosition
sw_span_get_position (SwSpan span)
{
  if (span.source == NULL)
    return (SwPosition){ 0, 0 };
  return sw_source_get_position (span.source, span.start);
}

char *
sw_span_dup_text (SwSpan span)
{
  if (span.source == NULL)
    return g_strdup ("");
  return g_strndup (span.source->text + span.start, span.end - span.start);
}

gboolean
sw_span_equal (SwSpan a, SwSpan b)
{
  return a.source == b.source && a.start == b.start && a.end == b.end;
}

gboolean
sw_span_contains (SwSpan outer, SwSpan inner)
{
  return outer.source == inner.source && outer.start <= inner.start && inner.end <= outer.end;
}

int
sw_span_compare (gconstpointer a, gconstpointer b)
{
  const SwSpan *first = a;
  const SwSpan *second = b;

  if (first->source != second->source)
    return g_strcmp0 (first->source->path, second->source->path);
  return SW_COMPARE (first->start, second->start);
}

GArray *
sw_spans_make_set (GArray *spans)
{
  SwSpan *items = (SwSpan *) spans->data;
  guint n = 0;

  g_array_sort (spans, sw_span_compare);
  for (guint i = 0; i < spans->len; i++)
    if (n == 0 || !sw_span_equal (items[n - 1], items[i]))
      items[n++] = items[i];
  return g_array_set_size (spans, n);
}

#include "ui/model/input/input-marks.h"

#include "engine/base/bisect.h"
#include "ui/chart/tape/tape-rules.h"
#include "ui/model/base/signals.h"

#include <string.h>

#define BOM "\xEF\xBB\xBF"

struct _SwInputMarks
{
  GObject parent_instance;

  SwInputEditor *editor;
  SwRunner *runner;
  SwRunParser *run_parser;

  SW_VECTOR (SwOffsets) keys; /* the bytes of each, and then of the end */
  SwKeyTint *tints;           /* by key, or NULL */
  gint64 rejected;
  GBytes *marked;
};

G_DEFINE_FINAL_TYPE (SwInputMarks, sw_input_marks, G_TYPE_OBJECT)

static gboolean
ends_event (char byte)
{
  return byte == ',' || byte == '\r' || byte == '\n';
}

static void
list_events (SwInputMarks *self, const char *bytes, guint length)
{
  guint at = length >= strlen (BOM) && memcmp (bytes, BOM, strlen (BOM)) == 0 ? strlen (BOM) : 0;

  for (; at < length; at++)
    {
      SwOffsets name = { at, at };

      if (ends_event (bytes[at]) || g_ascii_isspace (bytes[at]))
        continue;
      for (; at < length && !ends_event (bytes[at]); at++)
        name.end = g_ascii_isspace (bytes[at]) ? name.end : at + 1;
      sw_vector_push (&self->keys, name);
    }
}

/* Both halves of a surrogate pair have all four bytes. */
static void
list_characters (SwInputMarks *self, const guint8 *bytes, guint length, SwEncoding encoding)
{
  gboolean is_decoded = encoding == SW_ENCODING_UTF8 || encoding == SW_ENCODING_UTF16;

  for (guint at = 0, size; at < length; at += size)
    {
      size = is_decoded ? (guint) g_utf8_skip[bytes[at]] : 1;
      for (guint n = encoding == SW_ENCODING_UTF16 && size == 4 ? 2 : 1; n > 0; n--)
        sw_vector_push (&self->keys, (SwOffsets){ at, at + size });
    }
}

static void
mark (SwInputMarks *self)
{
  const SwByteText *text = sw_input_editor_get_reading (self->editor);
  const SwResult *result = sw_runner_get_verdict (self->runner);
  SwParse *parse = sw_run_parser_get_parse (self->run_parser);
  guint length = text->bytes.length;

  self->marked = sw_byte_text_dup_bytes (text);
  if (sw_runner_get_machine (self->runner)->reads == SW_READS_EVENTS)
    list_events (self, (const char *) text->bytes.items, length);
  else
    list_characters (self, text->bytes.items, length,
                     sw_input_get_encoding (sw_runner_get_opened (self->runner)->input));
  sw_vector_push (&self->keys, (SwOffsets){ length, length + 1 });

  if (parse != NULL)
    self->tints = sw_tape_tint_keys (sw_parse_get_tree (parse), self->keys.length);
  if (result != NULL && result->error == NULL && result->verdict == SW_VERDICT_REJECTED)
    self->rejected = result->last_p;
}

/* Halfway through typing a byte in hex, all that can be read is as it was. */
static gboolean
is_unfinished_typing (SwInputMarks *self)
{
  const SwByteText *text = sw_input_editor_get_reading (self->editor);

  return text->error != NULL && self->marked != NULL && text->bytes.length > 0
         && text->bytes.length <= g_bytes_get_size (self->marked)
         && memcmp (text->bytes.items, g_bytes_get_data (self->marked, NULL), text->bytes.length)
                == 0;
}

static void
update (SwInputMarks *self)
{
  gboolean is_shown = sw_input_editor_get_form (self->editor) != SW_FORM_ESCAPES;

  if (is_shown && (sw_runner_is_opening (self->runner) || is_unfinished_typing (self)))
    return;
  self->keys.length = 0;
  g_clear_pointer (&self->marked, g_bytes_unref);
  g_clear_pointer (&self->tints, g_free);
  self->rejected = SW_NO_OFFSET;
  if (is_shown && sw_runner_get_machine (self->runner) != NULL
      && !sw_runner_lacks_input (self->runner))
    mark (self);
  g_signal_emit_by_name (self, "changed");
}

gboolean
sw_input_marks_find_bytes (SwInputMarks *self, gint64 key, SwOffsets *bytes)
{
  if (key < 0 || key >= self->keys.length)
    return FALSE;
  *bytes = self->keys.items[key];
  return TRUE;
}

guint
sw_input_marks_find_key (SwInputMarks *self, guint byte)
{
  return (guint) SW_BISECT (i, MAX (self->keys.length, 1) - 1, self->keys.items[i].end <= byte);
}

gboolean
sw_input_marks_find_rejected (SwInputMarks *self, SwOffsets *bytes)
{
  return sw_input_marks_find_bytes (self, self->rejected, bytes);
}

SwInk
sw_input_marks_get_tint (SwInputMarks *self, guint byte, guint32 *node)
{
  SwKeyTint tint = self->tints != NULL ? self->tints[sw_input_marks_find_key (self, byte)]
                                       : (SwKeyTint){ SW_INK_NONE, SW_NONE };

  *node = tint.node;
  return tint.ink;
}

SwInputMarks *
sw_input_marks_new (SwInputEditor *editor, SwRunner *runner, SwRunParser *run_parser)
{
  SwInputMarks *self = g_object_new (SW_TYPE_INPUT_MARKS, NULL);

  self->editor = g_object_ref (editor);
  self->runner = g_object_ref (runner);
  self->run_parser = g_object_ref (run_parser);
  sw_listen (editor, "changed", update, self);
  sw_listen (runner, "replaced", update, self);
  sw_listen (runner, "scanned", update, self);
  sw_listen (run_parser, "changed", update, self);
  update (self);
  return self;
}

static void
sw_input_marks_finalize (GObject *object)
{
  SwInputMarks *self = SW_INPUT_MARKS (object);

  sw_vector_clear (&self->keys);
  g_free (self->tints);
  g_clear_pointer (&self->marked, g_bytes_unref);
  g_object_unref (self->run_parser);
  g_object_unref (self->runner);
  g_object_unref (self->editor);
  G_OBJECT_CLASS (sw_input_marks_parent_class)->finalize (object);
}

static void
sw_input_marks_class_init (SwInputMarksClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_input_marks_finalize;
  sw_signal_new (class, "changed");
}

static void
sw_input_marks_init (SwInputMarks *self)
{
  self->rejected = SW_NO_OFFSET;
}

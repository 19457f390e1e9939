#include "ui/model/assist/bookmark.h"

#include "engine/assist/outline.h"
#include "engine/base/escape.h"
#include "engine/base/paths.h"
#include "ui/model/assist/words.h"
#include "ui/model/base/signals.h"

#define BYTES_BEFORE 24
#define BYTES_AFTER 120

G_DEFINE_FINAL_TYPE (SwBookmark, sw_bookmark, G_TYPE_OBJECT)

/* Following edits */

/* Two texts differ only between a common head and a common tail. */
typedef struct
{
  SwSource *before;
  SwSource *after;
  guint32 head;
  guint32 tail;
} Change;

static Change
find_change (SwSource *before, SwSource *after)
{
  Change change = { before, after, 0, 0 };
  guint32 length = MIN (before->length, after->length);

  while (change.head < length && before->text[change.head] == after->text[change.head])
    change.head++;
  while (change.tail < length - change.head
         && before->text[before->length - change.tail - 1]
                == after->text[after->length - change.tail - 1])
    change.tail++;
  return change;
}

/* A change that keeps the number of lines, as a rename does, leaves each place on its line. */
static SwSpan
follow_change (const Change *change, SwSpan span)
{
  SwSource *before = change->before;
  SwSource *after = change->after;
  guint32 shift = after->length - before->length;
  SwPosition position = sw_span_get_position (span);
  guint32 at = change->head;

  if (span.start >= before->length - change->tail)
    return (SwSpan){ after, span.start + shift, span.end + shift };
  if (span.end <= change->head)
    return (SwSpan){ after, span.start, span.end };
  if (sw_source_get_position (before, before->length).line
      == sw_source_get_position (after, after->length).line)
    {
      SwSpan line = sw_source_get_line (after, position.line);

      at = MIN (line.start + position.column - 1, line.end);
    }
  return (SwSpan){ after, at, at };
}

SwSpan
sw_span_follow (SwSpan span, SwSource *source)
{
  Change change = find_change (span.source, source);

  return follow_change (&change, span);
}

static gboolean
is_file_of (SwDocument *document, const SwSource *source)
{
  if (sw_document_is_file_of (document, source))
    return TRUE;
  if (sw_document_get_path (document) == NULL)
    return FALSE;

  g_autofree char *own = sw_path_dup_real (sw_document_get_path (document));
  g_autofree char *other = sw_path_dup_real (source->location);
  return g_str_equal (own, other);
}

/* Places come in runs of one source, which is compared once for each run. */
static void
on_document_changed (GListModel *places, SwDocument *document)
{
  SwSource *now = sw_document_get_source (document);
  g_autoptr (SwSource) seen = NULL;
  Change change = { 0 };

  for (guint i = 0; i < g_list_model_get_n_items (places); i++)
    {
      g_autoptr (SwBookmark) place = g_list_model_get_item (places, i);
      SwSource *before = place->span.source;

      if (before != seen)
        {
          g_clear_pointer (&seen, sw_source_unref);
          seen = sw_source_ref (before);
          change = before != now && is_file_of (document, before) ? find_change (before, now)
                                                                  : (Change){ 0 };
        }
      if (change.before == NULL)
        continue;
      place->span = follow_change (&change, place->span);
      sw_source_ref (now);
      sw_source_unref (before);
      g_signal_emit_by_name (place, "moved");
    }
}

SwDocument *
sw_project_open_source (SwProject *project, SwSource *source)
{
  SwDocument *document;

  for (guint i = 0; (document = sw_project_get_nth_document (project, i)) != NULL; i++)
    if (is_file_of (document, source))
      break;
  if (document == NULL)
    document = sw_project_show_document (project, source);
  if (sw_document_is_read_only (document))
    sw_document_set_read_only (document, FALSE);
  return document;
}

/* Lists */

static SwBookmark *
sw_bookmark_new (SwSpan span)
{
  SwBookmark *self = g_object_new (SW_TYPE_BOOKMARK, NULL);

  self->span = span;
  sw_source_ref (span.source);
  return self;
}

GListStore *
sw_bookmarks_new (SwProject *project)
{
  GListStore *places = g_list_store_new (SW_TYPE_BOOKMARK);

  sw_listen (project, "document-changed", on_document_changed, places);
  return places;
}

void
sw_bookmarks_append (GListStore *places, SwSpan span)
{
  g_autoptr (SwBookmark) place = sw_bookmark_new (span);

  g_list_store_append (places, place);
}

static void
set_all (GListStore *places, const GPtrArray *all)
{
  g_list_store_splice (places, 0, g_list_model_get_n_items (G_LIST_MODEL (places)), all->pdata,
                       all->len);
}

void
sw_bookmarks_set_spans (GListStore *places, const GArray *spans)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < spans->len; i++)
    g_ptr_array_add (all, sw_bookmark_new (g_array_index (spans, SwSpan, i)));
  set_all (places, all);
}

void
sw_bookmarks_set_outline (GListStore *places, const GArray *items)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < items->len; i++)
    {
      const SwOutlineItem *item = &g_array_index (items, SwOutlineItem, i);
      SwBookmark *place = sw_bookmark_new (item->name_span);

      place->name = sw_printable (item->name, -1);
      place->kind = sw_symbol_kind_get_title (item->kind);
      place->depth =
          item->parent != SW_NONE ? SW_BOOKMARK (all->pdata[item->parent])->depth + 1 : 0;
      g_ptr_array_add (all, place);
    }
  set_all (places, all);
}

guint
sw_bookmarks_find (GListModel *places, SwSpan span)
{
  for (guint i = g_list_model_get_n_items (places); i-- > 0;)
    {
      g_autoptr (SwBookmark) place = g_list_model_get_item (places, i);

      if (place->span.source == span.source && place->span.start <= span.start)
        return i;
    }
  return 0;
}

static char *
dup_part (const SwSource *source, guint32 start, guint32 end, const char *prefix)
{
  g_autofree char *bytes = g_strndup (source->text + start, end - start);
  GString *text = g_string_new (prefix);

  sw_append_printable (text, g_strdelimit (bytes, "\t", ' '), -1);
  return g_string_free (text, FALSE);
}

static guint32
find_character_start (const SwSource *source, guint32 offset, guint32 end)
{
  while (offset < end && (source->text[offset] & 0xC0) == 0x80)
    offset++;
  return offset;
}

GStrv
sw_bookmark_dup_line (const SwBookmark *self)
{
  SwSource *source = self->span.source;
  SwSpan line = sw_source_get_line (source, sw_span_get_position (self->span).line);
  guint32 start = CLAMP (self->span.start, line.start, line.end);
  guint32 end = CLAMP (self->span.end, start, line.end);
  GStrv parts = g_new0 (char *, 4);

  while (line.start < start && g_ascii_isspace (source->text[line.start]))
    line.start++;
  if (start - line.start > BYTES_BEFORE)
    parts[0] =
        dup_part (source, find_character_start (source, start - BYTES_BEFORE, start), start, "…");
  else
    parts[0] = dup_part (source, line.start, start, "");
  parts[1] = dup_part (source, start, end, "");
  parts[2] = dup_part (
      source, end, find_character_start (source, MIN (end + BYTES_AFTER, line.end), line.end), "");
  return parts;
}

static void
sw_bookmark_finalize (GObject *object)
{
  sw_source_unref (SW_BOOKMARK (object)->span.source);
  g_free (SW_BOOKMARK (object)->name);
  G_OBJECT_CLASS (sw_bookmark_parent_class)->finalize (object);
}

static void
sw_bookmark_class_init (SwBookmarkClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_bookmark_finalize;
  sw_signal_new (class, "moved");
}

static void
sw_bookmark_init (G_GNUC_UNUSED SwBookmark *self)
{
}

#include "engine/read/flex/cursor.h"

SwFlexCursor
sw_flex_cursor_new (SwFlexParser *parser, SwSpan text)
{
  SwFlexCursor cursor = { parser, .end = { 0, text.start, text.start } };

  sw_vector_push (&cursor.splices, (SwFlexSplice){ .rest = text });
  return cursor;
}

void
sw_flex_cursor_clear (SwFlexCursor *cursor)
{
  for (guint32 i = 1; i < cursor->splices.length; i++)
    cursor->splices.items[i].name->is_open = FALSE;
  sw_vector_clear (&cursor->splices);
}

SwSpan *
sw_flex_cursor_get_text (SwFlexCursor *cursor)
{
  SwFlexSplice *splice = &sw_vector_last (&cursor->splices);

  for (; splice->name != NULL && splice->rest.start == splice->rest.end; splice--)
    {
      splice->name->is_open = FALSE;
      cursor->splices.length--;
    }
  return &splice->rest;
}

int
sw_flex_cursor_peek (const SwFlexCursor *cursor, guint32 ahead)
{
  for (guint32 i = cursor->splices.length; i-- > 0;)
    {
      SwSpan rest = cursor->splices.items[i].rest;

      if (ahead < rest.end - rest.start)
        return sw_flex_ends_line (rest.source, rest.start + ahead)
                   ? -1
                   : (guchar) rest.source->text[rest.start + ahead];
      ahead -= rest.end - rest.start;
    }
  return -1;
}

void
sw_flex_cursor_take (SwFlexCursor *cursor, guint32 length)
{
  SwFlexSplice *splice;

  for (; length > 0; length--)
    sw_flex_cursor_get_text (cursor)->start++;
  splice = &sw_vector_last (&cursor->splices);
  cursor->end = (SwFlexPlace){ splice->number, splice->rest.start,
                               splice->name != NULL ? splice->mention.end : splice->rest.start };
}

void
sw_flex_cursor_splice (SwFlexCursor *cursor, SwFlexName *name, SwSpan mention)
{
  if (cursor->splices.length > 1)
    mention = cursor->splices.items[1].mention;
  name->is_open = TRUE;
  sw_vector_push (&cursor->splices,
                  (SwFlexSplice){ name->text, name, mention, ++cursor->n_spliced });
}

SwFlexPlace
sw_flex_cursor_get_place (SwFlexCursor *cursor)
{
  guint32 offset = sw_flex_cursor_get_text (cursor)->start;
  const SwFlexSplice *splice = &sw_vector_last (&cursor->splices);

  return (SwFlexPlace){ splice->number, offset,
                        splice->name != NULL ? splice->mention.start : offset };
}

SwSpan
sw_flex_cursor_get_span (const SwFlexCursor *cursor, SwFlexPlace start)
{
  return start.splice == cursor->end.splice
             ? sw_flex_span (cursor->parser, start.offset, cursor->end.offset)
             : sw_flex_span (cursor->parser, start.own_offset, cursor->end.own_offset);
}

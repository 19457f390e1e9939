#include "ui/model/bytes/byte-text.h"

#include "engine/base/bisect.h"

void
sw_byte_text_add (SwByteText *self, guint8 byte, SwOffsets place)
{
  sw_vector_push (&self->bytes, byte);
  sw_vector_push (&self->places, place);
}

void
sw_byte_text_clear (SwByteText *self)
{
  sw_vector_clear (&self->bytes);
  sw_vector_clear (&self->places);
  g_clear_error (&self->error);
}

guint
sw_byte_text_find (const SwByteText *self, guint character)
{
  return (guint) SW_BISECT (i, self->places.length, self->places.items[i].end <= character);
}

GBytes *
sw_byte_text_dup_bytes (const SwByteText *self)
{
  return g_bytes_new (self->bytes.items, self->bytes.length);
}

/* What the text of the input editor says: its bytes, and where each of them is written. */
#pragma once

#include "engine/base/vector.h"

#include <gio/gio.h>

/* [start, end), of characters or of bytes. */
typedef struct
{
  guint start;
  guint end;
} SwOffsets;

/* All zeroes is the empty text. */
typedef struct
{
  SW_VECTOR (guint8) bytes;
  SW_VECTOR (SwOffsets) places; /* by byte, its characters; the bytes of one character share it */
  GError *error;                /* the bytes are then those before the mistake */
  SwOffsets mistake;
} SwByteText;

void sw_byte_text_add (SwByteText *self, guint8 byte, SwOffsets place);
void sw_byte_text_clear (SwByteText *self);
/* The first byte that is written at a character or after it, or else the number of bytes. */
guint sw_byte_text_find (const SwByteText *self, guint character);
GBytes *sw_byte_text_dup_bytes (const SwByteText *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwByteText, sw_byte_text_clear)

/* The rows are unfiltered RGB, in one block of deflate with its fixed codes (RFC 1951, 3.2.6). */
#include "ui/chart/export/png-encoder.h"

#include <string.h>
#include <zlib.h>

#define END_OF_BLOCK 256
#define MAX_DISTANCE 32768
#define MAX_MATCH (258 / 3) /* in pixels */
#define ADLER_MODULUS 65521
#define HASH_BITS 12
/* A row is compressed in pieces of at most this many pixels, which bounds the checksum's sums. */
#define MAX_PIECE 65536

typedef struct
{
  guint32 bits; /* the first to be sent is the lowest */
  guint32 length;
} Code;

struct SwPngEncoder
{
  GString *out;
  guint width;
  Code literals[END_OF_BLOCK + 1];
  Code lengths[MAX_MATCH + 1]; /* by pixels */
  guint8 *chunk;               /* compressed bytes that are not yet in out */
  guint8 *at;
  guint64 pending; /* bits that are not yet in the chunk */
  guint n_pending;
  guint64 sums[2];                /* Adler-32's */
  guint32 recent[1 << HASH_BITS]; /* where in these rows each pair of pixels was last seen */
};

static void
put_word (GString *out, guint32 word)
{
  g_string_append_len (out, (const char *) &(guint32){ GUINT32_TO_BE (word) }, 4);
}

static void
put_chunk (GString *out, const char *type, gconstpointer data, gsize length)
{
  put_word (out, (guint32) length);
  g_string_append (out, type);
  g_string_append_len (out, data, (gssize) length);
  put_word (out, (guint32) crc32_z (0, (Bytef *) out->str + out->len - length - 4, length + 4));
}

static void
flush_chunk (SwPngEncoder *self)
{
  put_chunk (self->out, "IDAT", self->chunk, self->at - self->chunk);
  self->at = self->chunk;
}

/* Huffman codes are sent from their highest bit, and the extra bits after them from the lowest. */
static Code
make_code (guint32 value, guint length, guint32 extra, guint n_extra)
{
  for (guint i = 0; i < length; i++)
    extra = extra << 1 | (value >> i & 1);
  return (Code){ extra, length + n_extra };
}

static Code
code_symbol (guint symbol, guint32 extra, guint n_extra)
{
  if (symbol < END_OF_BLOCK)
    return symbol < 144 ? make_code (0x30 + symbol, 8, 0, 0) : make_code (0x100 + symbol, 9, 0, 0);
  return symbol < 280 ? make_code (symbol - 256, 7, extra, n_extra)
                      : make_code (symbol - 280 + 0xC0, 8, extra, n_extra);
}

static Code
code_length (guint bytes)
{
  guint rest = bytes - 3;
  guint n_extra = MAX (g_bit_storage (rest), 3) - 3;

  if (bytes == 3 * MAX_MATCH)
    return code_symbol (285, 0, 0);
  return code_symbol (257 + 4 * n_extra + (rest >> n_extra), rest & ((1u << n_extra) - 1), n_extra);
}

static inline Code
code_distance (guint bytes)
{
  guint rest = bytes - 1;
  guint n_extra = MAX (g_bit_storage (rest), 2) - 2;

  return make_code (2 * n_extra + (rest >> n_extra), 5, rest & ((1u << n_extra) - 1), n_extra);
}

static inline void
put_code (SwPngEncoder *self, Code code)
{
  guint64 word;

  self->pending |= (guint64) code.bits << self->n_pending;
  self->n_pending += code.length;
  word = GUINT64_TO_LE (self->pending);
  memcpy (self->at, &word, sizeof word);
  self->at += self->n_pending / 8;
  self->pending >>= self->n_pending & ~7u;
  self->n_pending %= 8;
}

static inline guint
count_alike (const guint32 *a, const guint32 *b, guint most)
{
  guint n = 0;

  while (n + 4 <= most && memcmp (a + n, b + n, 4 * sizeof *a) == 0)
    n += 4;
  while (n < most && a[n] == b[n])
    n++;
  return n;
}

/* Adds n pixels of one colour to the checksum. */
static inline void
sum_run (SwPngEncoder *self, guint32 pixel, guint64 n)
{
  guint64 red = pixel >> 16 & 0xff;
  guint64 green = pixel >> 8 & 0xff;
  guint64 all = red + green + (pixel & 0xff);

  self->sums[1] += n * (3 * self->sums[0] + 2 * red + green + all) + 3 * all * (n * (n - 1) / 2);
  self->sums[0] += n * all;
}

/* Refers to an earlier place that starts with the same two pixels, and returns how many it covers
 * of those up to end, which may be none. No match can span the byte that starts a row. */
static inline guint
put_match (SwPngEncoder *self, const guint32 *pixels, guint32 at, guint32 end)
{
  guint32 hash = (pixels[at] * 0x9E3779B1u + pixels[at + 1]) * 0x85EBCA6Bu >> (32 - HASH_BITS);
  guint32 from = self->recent[hash];
  guint64 distance;
  guint n;

  self->recent[hash] = at;
  if (from >= at || pixels[from] != pixels[at] || pixels[from + 1] != pixels[at + 1])
    return 0;
  distance = 3 * (guint64) (at - from) + (at / self->width - from / self->width);
  if (distance > MAX_DISTANCE)
    return 0;
  n = count_alike (pixels + from, pixels + at,
                   MIN (MIN (end - at, MAX_MATCH), self->width - from % self->width));
  put_code (self, self->lengths[n]);
  put_code (self, code_distance ((guint) distance));
  for (guint i = 0; i < n; i++)
    sum_run (self, pixels[at + i], 1);
  return n;
}

static inline void
put_pixel (SwPngEncoder *self, guint32 pixel)
{
  for (int shift = 16; shift >= 0; shift -= 8)
    put_code (self, self->literals[pixel >> shift & 0xff]);
  sum_run (self, pixel, 1);
}

/* Repeats the last pixel. */
static inline void
put_run (SwPngEncoder *self, guint32 pixel, guint n)
{
  for (guint done = 0; done < n; done += MAX_MATCH)
    {
      put_code (self, self->lengths[MIN (n - done, MAX_MATCH)]);
      put_code (self, code_distance (3));
    }
  sum_run (self, pixel, n);
}

static void
put_piece (SwPngEncoder *self, const guint32 *pixels, guint32 at, guint32 end)
{
  while (at < end)
    {
      guint n = at + 1 < end ? put_match (self, pixels, at, end) : 0;

      if (n == 0)
        put_pixel (self, pixels[at]);
      at += MAX (n, 1);
      n = count_alike (pixels + at - 1, pixels + at, end - at);
      put_run (self, pixels[at - 1], n);
      at += n;
    }
  self->sums[0] %= ADLER_MODULUS;
  self->sums[1] %= ADLER_MODULUS;
  if (self->at - self->chunk > MAX_PIECE)
    flush_chunk (self);
}

void
sw_png_encoder_add_rows (SwPngEncoder *self, const guint32 *pixels, guint n_rows)
{
  for (guint32 end = self->width; n_rows-- > 0; end += self->width)
    {
      put_code (self, self->literals[0]); /* no filter */
      self->sums[1] += self->sums[0];
      for (guint32 at = end - self->width; at < end; at += MAX_PIECE)
        put_piece (self, pixels, at, MIN (at + MAX_PIECE, end));
    }
}

SwPngEncoder *
sw_png_encoder_new (guint width, guint height)
{
  SwPngEncoder *self = g_new0 (SwPngEncoder, 1);
  g_autoptr (GString) header = g_string_new (NULL);

  self->out = g_string_new ("\x89PNG\r\n\x1a\n");
  self->width = width;
  self->sums[0] = 1;
  /* A pixel takes less than four bytes. */
  self->at = self->chunk = g_malloc ((gsize) (1 + 4) * MAX_PIECE);
  for (guint i = 0; i <= END_OF_BLOCK; i++)
    self->literals[i] = code_symbol (i, 0, 0);
  for (guint i = 1; i <= MAX_MATCH; i++)
    self->lengths[i] = code_length (3 * i);

  put_word (header, width);
  put_word (header, height);
  g_string_append_len (header, "\x08\x02\0\0\0", 5); /* 8 bits each of red, green and blue */
  put_chunk (self->out, "IHDR", header->str, header->len);
  put_code (self, (Code){ 0x0178, 16 }); /* zlib's header */
  put_code (self, (Code){ 3, 3 });       /* the last block, with fixed codes */
  return self;
}

void
sw_png_encoder_free (SwPngEncoder *self)
{
  if (self->out != NULL)
    g_string_free (self->out, TRUE);
  g_free (self->chunk);
  g_free (self);
}

GBytes *
sw_png_encoder_finish (SwPngEncoder *self)
{
  put_code (self, self->literals[END_OF_BLOCK]);
  put_code (self, (Code){ 0, (8 - self->n_pending) % 8 });
  put_code (self, (Code){ GUINT32_SWAP_LE_BE (self->sums[1] << 16 | self->sums[0]), 32 });
  flush_chunk (self);
  put_chunk (self->out, "IEND", "", 0);
  return g_string_free_to_bytes (g_steal_pointer (&self->out));
}

/* The insides of an input, and the window through which a run reads it. */
#pragma once

#include "engine/input/input.h"

/* Where a character begins in text that is decoded. */
typedef struct
{
  gint64 offset;
  gint64 byte_offset;
} SwLandmark;

struct SwInput
{
  gint64 length;
  SwEncoding encoding;

  /* One of these holds the input. */
  SwKey *keys;
  GBytes *bytes;
  int fd; /* or -1 */

  gint64 n_bytes;
  gint64 file_start; /* where a regular file was when it was opened */
  char *name;        /* of the file, printable */
  GByteArray *ahead; /* NULL, or its bytes from ahead_start on */
  gint64 ahead_start;

  /* A pipe holds its last bytes. */
  GByteArray *held;
  gboolean is_open;
  GError *error; /* what ended it early */

  GArray *landmarks; /* if decoded: of SwLandmark, the last at the end of what is decoded */
};

static inline gboolean
sw_input_has_key_per_byte (const SwInput *input)
{
  return input->keys == NULL
         && (input->landmarks == NULL || (input->held == NULL && input->length == input->n_bytes));
}

/* An input with nothing in it yet, in the encoding that the machine leaves of the one wanted. */
SwInput *sw_input_new (const SwMachine *machine, SwEncoding encoding);
/* Takes the keys, which must not be NULL. */
SwInput *sw_input_new_take_keys (const SwMachine *machine, SwKey *keys, gsize n_keys);
/* Counts the keys in the bytes that were added. Unless the input is open, all must be whole. */
gboolean sw_input_measure (SwInput *input, GCancellable *cancellable, GError **error);
/* A table's events, from their names. */
SwInput *sw_input_new_from_events (const SwMachine *machine, GBytes *names, GError **error);
/* As sw_input_read_bytes(), for bytes that a regular file had when it was opened. */
gsize sw_input_read_file (SwInput *input, gint64 byte_offset, guint8 *bytes, gsize n_bytes);
/* Waits for more of an open pipe, and lets go of what lies well before an offset. */
void sw_input_receive (SwInput *input, gint64 keep_from);
/* Counts the rest of an open pipe, if that ends soon. */
void sw_input_drain (SwInput *input);

/* In a window that has keys, the byte for each key that is not from 0 to 254. */
#define SW_WINDOW_OTHER_KEY 255

/* The keys [start, start + length) of an input. All zeroes is an empty window. */
typedef struct
{
  gint64 start;
  gint64 length;
  const guint8 *bytes; /* one for each key */
  SwKey *keys;         /* NULL if each byte is a key */
  gboolean is_signed;
  guint8 *buffer;
} SwWindow;

/* FALSE if the key at that offset cannot be read. */
gboolean sw_window_move (SwWindow *window, SwInput *input, gint64 offset);
void sw_window_clear (SwWindow *window);

static inline gboolean
sw_window_has (const SwWindow *window, gint64 offset)
{
  return offset >= window->start && offset - window->start < window->length;
}

static inline SwKey
sw_window_key_of_byte (const SwWindow *window, guint8 byte)
{
  return window->is_signed ? (SwKey) (gint8) byte : (SwKey) byte;
}

static inline SwKey
sw_window_get (const SwWindow *window, gint64 offset)
{
  return window->keys != NULL
             ? window->keys[offset - window->start]
             : sw_window_key_of_byte (window, window->bytes[offset - window->start]);
}

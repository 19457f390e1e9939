/* The keys that a machine reads, from text, a file of any size, a pipe or a list.
 *
 * An input is reference-counted, and threads may share any but a pipe. A file is read in pieces and
 * never held whole, so one that shrinks gives a short read and no crash. Errors are G_IO_ERROR. */
#pragma once

#include "engine/machine/machine.h"

typedef enum
{
  SW_ENCODING_UNKNOWN, /* in a wide alphabet, a byte above 127 is then a choice */
  SW_ENCODING_BYTES,
  SW_ENCODING_SIGNED_BYTES,
  SW_ENCODING_UTF8,  /* UTF-8 text, read as code points */
  SW_ENCODING_UTF16, /* UTF-8 text, read as UTF-16 code units */
} SwEncoding;

/* Takes the words of --encoding. */
gboolean sw_encoding_parse (const char *id, SwEncoding *encoding, GError **error);
/* NULL for SW_ENCODING_UNKNOWN. */
const char *sw_encoding_get_id (SwEncoding encoding);

typedef struct SwInput SwInput;

/* The machine decides how bytes become keys. The encoding counts only for an alphabet wider than a
 * byte. A machine of events reads names, separated by commas or line ends. */
SwInput *sw_input_new_from_bytes (const SwMachine *machine, GBytes *bytes, SwEncoding encoding,
                                  GError **error);
/* With the escapes of --input. */
SwInput *sw_input_new_from_text (const SwMachine *machine, const char *text, SwEncoding encoding,
                                 GError **error);
/* "-" is standard input. With may_stream, what is not a regular file is read as a single SwRun goes
 * through it; without, it is read to its end now. Decoding UTF-8 takes one pass over a file now. */
SwInput *sw_input_new_from_file (const SwMachine *machine, const char *path, SwEncoding encoding,
                                 gboolean may_stream, GCancellable *cancellable, GError **error);
/* "1,300,Ra": numbers and the machine's key names. */
SwInput *sw_input_new_from_key_list (const SwMachine *machine, const char *list, GError **error);
/* Copies the keys. */
SwInput *sw_input_new_from_keys (const SwMachine *machine, const SwKey *keys, gsize n_keys);
SwInput *sw_input_ref (SwInput *input);
void sw_input_unref (SwInput *input);

/* Makes small, nearby reads of a file cheap. Threads can then no longer share it. */
void sw_input_read_ahead (SwInput *input);

/* In keys: pe. For a pipe, what has arrived so far. */
gint64 sw_input_get_length (const SwInput *input);
/* How its bytes are really read; SW_ENCODING_UNKNOWN also if it has keys but no bytes. */
SwEncoding sw_input_get_encoding (const SwInput *input);
/* FALSE for a pipe that has gone on so long that its first keys are dropped. */
gboolean sw_input_holds_start (const SwInput *input);
/* FALSE for a list of keys or events. */
gboolean sw_input_has_bytes (const SwInput *input);

/* Each returns how many it stored, which is fewer at the end, in a file that has shrunk, and for
 * what a pipe no longer holds. A byte of unknown encoding reads as 128 to 255. */
gsize sw_input_read_keys (SwInput *input, gint64 offset, SwKey *keys, gsize n_keys);
gsize sw_input_read_bytes (SwInput *input, gint64 byte_offset, guint8 *bytes, gsize n_bytes);
/* The first byte of the key at an offset from 0 to the length. */
gint64 sw_input_get_byte_offset (SwInput *input, gint64 offset);

/* What the user called the event at an offset, if that is not its name, as "error.io" for "error".
 * Otherwise NULL. */
const char *sw_input_get_spelling (const SwInput *input, gint64 offset);
/* Appends that, or else what sw_describe_key() says of the key, which is the one there. */
void sw_input_describe_key (GString *out, const SwInput *input, const SwMachine *machine,
                            gint64 offset, SwKey key);
/* The keys [from, to) for people: printable text, or names with commas, cut with an ellipsis after
 * max_keys. The caller frees the second's result. */
void sw_input_append_excerpt (GString *out, SwInput *input, const SwMachine *machine, gint64 from,
                              gint64 to, gsize max_keys);
char *sw_input_dup_excerpt (SwInput *input, const SwMachine *machine, gint64 from, gint64 to,
                            gsize max_keys);
/* The same for keys that are in no input. */
void sw_append_keys_excerpt (GString *out, const SwMachine *machine, const SwKey *keys,
                             gsize n_keys, gsize max_keys);

/* The options that give some keys as an input. */
typedef struct
{
  char *text; /* for --input, with its escapes; or for --keys, if is_key_list */
  gboolean is_key_list;
  SwEncoding encoding; /* what --encoding must be; SW_ENCODING_UNKNOWN if it need not be given */
} SwSpelling;

/* The caller frees the text. */
SwSpelling sw_spell_keys (const SwMachine *machine, const SwKey *keys, gsize n_keys);
/* The same for JSON and the like: it is a list only if no text can give the keys. */
SwSpelling sw_spell_keys_as_text (const SwMachine *machine, const SwKey *keys, gsize n_keys);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwInput, sw_input_unref)

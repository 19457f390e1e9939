/* Bytes in hex, as people type and paste it. The caller frees each result. */
#pragma once

#include "ui/model/bytes/byte-text.h"

#define SW_HEX_BYTES_IN_ROW 16

char *sw_hex_write (GBytes *bytes);
/* Reads pairs of digits, run together or parted by white space, punctuation and brackets. After 0x,
 * \x or %, one digit is a byte too. An error gives its line and column. */
SwByteText sw_hex_read (const char *text);
/* The bytes of a dump by xxd, hexdump -C, od -Ax -tx1, tcpdump or Wireshark, without its offsets
 * and its column of text. NULL if it is not one, or if its offsets do not count its bytes. */
GBytes *sw_hex_read_dump (const char *text);

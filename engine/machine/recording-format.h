/* The file that code generated with --record writes, and that --recording replays.
 *
 * A recording is a series of blocks. Each stands alone and gets its place with one write to a file
 * opened for appending, so several machines, threads and processes can share a file, and one that
 * is cut short is good up to the cut. Each block has its own version. Version 3 is written:
 *
 *   block    "SWR", version (1 byte), kind (1 byte), u process, u call, u length, length bytes
 *   u        an unsigned number, 7 bits a byte, low bits first, the top bit set on all but the last
 *   s        a signed number n, as the u of 2n, or of -2n - 1 if n is negative
 *
 * Versions 1 and 2 are still read. Their owner may be the address of a mere copy of cs, and their
 * last tag before the short steps is KEYS. Version 1 has no short steps. Version 2 has another
 * header, and zeroes may lie between its blocks:
 *
 *   block    "SWR", version, kind, 0, the fields of SwHeaderOffset, length bytes, spare room
 *
 * process tells processes apart, and call tells apart the calls of `write exec` that are under way
 * in a process at one time. A reader passes over a block of unknown kind, and over what follows the
 * known fields of an INIT or ENTER block; anything else that is new needs a new version. */
#pragma once

#define SW_RECORDING_VARIABLE "STATEWALK_RECORD"
#define SW_RECORDING_MAGIC "SWR"
#define SW_RECORDING_FIRST_VERSION 1
#define SW_RECORDING_PADDED_VERSION 2
#define SW_RECORDING_VERSION 3
/* A machine is named by this many first hex digits of sw_machine_dup_fingerprint(), as text. */
#define SW_RECORDING_FINGERPRINT_LENGTH 16

/* The header of version 2. The first three have 2 bytes each, the low one first. */
typedef enum
{
  SW_HEADER_SIZE_AT = 6,    /* of the whole block, spare room included */
  SW_HEADER_LENGTH_AT = 8,  /* of what follows the header and counts */
  SW_HEADER_BEFORE_AT = 10, /* the sum of the lengths of the call's earlier EVENTS, modulo 65,536 */
  SW_HEADER_PROCESS_AT = 12,
  SW_HEADER_CALL_AT = 16,
  SW_HEADER_END = 24,
} SwHeaderOffset;

/* owner stands for the place where a parser keeps its state between calls, or is 0 if that is not
 * known. p and pe count keys from any origin: a pointer divided by the size of a key, or an index.
 */
typedef enum
{
  SW_BLOCK_INIT = 'I', /* `write init` ran: fingerprint, u owner, u cs. call is 0. */
  /* `write exec` began, or a goto came into it: fingerprint, u owner, u cs, s p, s pe */
  SW_BLOCK_ENTER = 'E',
  SW_BLOCK_EVENTS = 'V', /* whole events of that call, each a tag (1 byte) and its fields */
  SW_BLOCK_FINISH = 'F', /* the process ended, and nothing of it is missing. call is 0. Optional. */
} SwBlockKind;

/* Each "s move" is p now, less p at the call's previous event that had a move (at first, ENTER's).
 */
typedef enum
{
  SW_RECORD_STEP = 1,  /* s move, u cs, s key: a step begins, before the from-state actions */
  SW_RECORD_EOF = 2,   /* s move, u cs: p == eof, and cs has EOF actions or an EOF transition */
  SW_RECORD_FALSE = 3, /* a condition's value, for each one of the set in order */
  SW_RECORD_TRUE = 4,
  SW_RECORD_NEXT = 5,   /* u state: fnext ran, with this target */
  SW_RECORD_GOTO = 6,   /* u state */
  SW_RECORD_CALL = 7,   /* u state */
  SW_RECORD_RETURN = 8, /* u state: fret ran, and popped this */
  SW_RECORD_BREAK = 9,
  SW_RECORD_EXIT = 10, /* s move, u cs: the call came to the end of `write exec` */
  /* s start, u count, count times s key: input that no step may read, such as what fexec jumps over
   * or what is left after a failure. start is relative like a move, but is not one. Optional. */
  SW_RECORD_KEYS = 11,
  /* The other ends of a call. It has none after a crash, a longjmp or a macro's return. */
  SW_RECORD_LEAVE = 12,        /* s move, u cs: an action left by the host's goto or return */
  SW_RECORD_LEAVE_UNSEEN = 13, /* the same, where p and cs could not safely be read */
  SW_RECORD_RAISE = 14,        /* an exception left it */
  /* A step with a move of 1 and a key from 0 to 255: u (this + cs) for a tag, and the key in a
   * byte.
   */
  SW_RECORD_SHORT_STEP = 16,
} SwRecordTag;

/* Sets of tags, with a bit for each. */
enum
{
  SW_TAGS_WITH_MOVE =
      1 << SW_RECORD_STEP | 1 << SW_RECORD_EOF | 1 << SW_RECORD_EXIT | 1 << SW_RECORD_LEAVE,
  SW_TAGS_WITH_STATE = SW_TAGS_WITH_MOVE | 1 << SW_RECORD_NEXT | 1 << SW_RECORD_GOTO
                       | 1 << SW_RECORD_CALL | 1 << SW_RECORD_RETURN,
  SW_TAGS_THAT_END = 1 << SW_RECORD_EXIT | 1 << SW_RECORD_LEAVE | 1 << SW_RECORD_LEAVE_UNSEEN
                     | 1 << SW_RECORD_RAISE,
};

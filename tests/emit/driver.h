/* Runs generated parsers for agreement.py, which includes this in the programs that it writes.
 *
 * Each line of standard input is a run: a parser's number, where to split the input, the number of
 * keys, and the keys. Each gets one line of output, which ends with "wild" if the run is endless or
 * leaves its input or its stack. */
#pragma once

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void) 0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void) 0)
#endif

#ifdef UNKNOWN_COMPILER
#undef __GNUC__
#undef __clang__
#undef __INT64_TYPE__
#endif

#define MAX_KEYS 200
#define MAX_EVENTS 500
#define MAX_DEPTH 100

typedef void (*Parser) (void);

static jmp_buf escape;
static unsigned long long keys[MAX_KEYS];
static int n_keys;
static int split;
static int n_events;
static int n_runs;
static int n_copies;
static void *buffers[2];

static inline void
require (int is_sound)
{
  if (!is_sound)
    longjmp (escape, 1);
}

static inline void
note (const char *name, long p, int state, long ts, long te)
{
  require (++n_events < MAX_EVENTS);
  printf ("%s:%ld:%d:%ld:%ld ", name, p, state, ts, te);
}

/* Tells the copies of host code apart: each gets a number when a run first meets it. */
#define NOTE_COPY()                                                                                \
  ({                                                                                               \
    static int run, copy;                                                                          \
    copy = run == n_runs ? copy : ++n_copies;                                                      \
    run = n_runs;                                                                                  \
    printf ("#%d ", copy);                                                                         \
  })

/* Ways out of an action that the generator cannot see. */
#define BREAK break
#define CONTINUE continue
#define JUMP(label) goto _##label

static inline int
ask (int condition, long p)
{
  int answer = (p + 5) * (condition + 2) % 7 < 4;

  require (++n_events < MAX_EVENTS);
  printf ("c%d=%d ", condition, answer);
  return answer;
}

/* Declares a copy of some of the keys, in memory of just their size. */
#define COPY(type, name, index, first, count)                                                      \
  type *name = (type *) (buffers[index] = malloc ((count) * sizeof (type)));                       \
  for (int i = 0; i < (count); i++)                                                                \
  (name)[i] = (type) keys[(first) + i]

static inline int
read_key (unsigned long long *key)
{
  char word[32];

  if (scanf ("%31s", word) != 1)
    return 0;
  *key = strtoull (word, NULL, 10);
  return 1;
}

static inline int
read_number (int *number)
{
  unsigned long long key = 0;
  int is_read = read_key (&key);

  *number = (int) key;
  return is_read;
}

static inline int
drive (const Parser *parsers)
{
  static int number;

  while (read_number (&number) && read_number (&split) && read_number (&n_keys))
    {
      for (int i = 0; i < n_keys; i++)
        read_key (&keys[i]);
      n_events = n_copies = 0;
      n_runs++;
      if (setjmp (escape) == 0)
        parsers[number]();
      else
        puts ("wild");
      for (int i = 0; i < 2; i++)
        {
          free (buffers[i]);
          buffers[i] = NULL;
        }
    }
  return 0;
}

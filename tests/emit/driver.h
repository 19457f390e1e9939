/* Runs generated parsers for agreement.py, which includes this in the programs that it writes.
 *
 * Each line of standard input is a run: a parser's number, where to split the input, the number of
 * keys, and the keys. Each gets one line of output, which ends with "wild" if the run is endless or
 * leaves its input or its stack. */
#pragma once

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void) 0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void) 0)
#endif

#define MAX_KEYS 200
#define MAX_EVENTS 500
#define MAX_DEPTH 100

typedef void (*Parser) (void);

static jmp_buf escape;
static int keys[MAX_KEYS];
static int n_keys;
static int split;
static int n_events;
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
read_number (int *number)
{
  char word[16];

  if (scanf ("%15s", word) != 1)
    return 0;
  *number = (int) strtol (word, NULL, 10);
  return 1;
}

static inline int
drive (const Parser *parsers)
{
  static int number;

  while (read_number (&number) && read_number (&split) && read_number (&n_keys))
    {
      for (int i = 0; i < n_keys; i++)
        read_number (&keys[i]);
      n_events = 0;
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

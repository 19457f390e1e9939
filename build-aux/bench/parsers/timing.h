/* The main() of each parser in the benchmark. It parses a file many times, and prints a sum of what
 * the actions saw, then the least CPU time of one pass. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Returns 0 for an input that it rejects. A NUL follows the input. */
unsigned long parse (const char *p, const char *pe);

int
main (int argc, char **argv)
{
  static char input[16 << 20];
  unsigned long (*volatile run) (const char *, const char *) = parse;
  size_t length = fread (input, 1, sizeof input - 1, stdin);
  unsigned long sum = 0;
  double least = 1e9;

  for (long n = argc > 1 ? strtol (argv[1], NULL, 10) : 1; n > 0; n--)
    {
      struct timespec start;
      struct timespec end;
      double seconds;

      clock_gettime (CLOCK_THREAD_CPUTIME_ID, &start);
      sum = run (input, input + length);
      clock_gettime (CLOCK_THREAD_CPUTIME_ID, &end);
      seconds =
          (double) (end.tv_sec - start.tv_sec) + 1e-9 * (double) (end.tv_nsec - start.tv_nsec);
      least = seconds < least ? seconds : least;
    }
  printf ("%lu %.9f\n", sum, least);
  return sum == 0;
}

/* Parses a file in each of several threads of each of several processes. The arguments are the file
 * and those two numbers. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

%%{
  machine m;
  action odd { n++ % 2 }
  action word { n++; }
  action jump { fexec p + 201; }
  action kill { raise (SIGKILL); }
  action empty { if (truncate (getenv ("STATEWALK_RECORD"), 0) != 0) abort (); }
  action fork { if (fork () == 0) is_child = 1; else wait (0); }
  action reopen { for (int own = fileno (fopen ("own", "w")), i = 3; i < own; i++) dup2 (own, i); }
  main := ([a-z] | 0x80..0xff | ' ' @word | '0' when odd | '0' when !odd | '>' @jump | 'K' @kill
           | 'E' @empty | 'F' @fork | 'C' @reopen)*;
  write data;
}%%

static char text[1 << 20];
static size_t length;

static void *parse (void *unused) {
  int cs, n = 0, is_child = 0;
  const char *p = text, *pe;

  %% write init;
  while (p < text + length) {
    pe = text + length - p > 50000 ? p + 50000 : text + length;
    %% write exec;
  }
  if (is_child) _exit (0);
  return unused;
}

int main (int argc, char **argv) {
  pthread_t threads[8];

  (void) argc;
  length = fread (text, 1, sizeof text, fopen (argv[1], "rb"));
  parse (0);
  for (int i = 1; i < atoi (argv[3]) && fork () != 0; i++) {}
  for (int i = 0; i < atoi (argv[2]); i++) pthread_create (&threads[i], 0, parse, 0);
  for (int i = 0; i < atoi (argv[2]); i++) pthread_join (threads[i], 0);
  while (wait (0) > 0) {}
  return 0;
}

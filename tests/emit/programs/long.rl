/* Parses a file, long enough for its recording to be mapped, in each of several threads of each of
 * several processes. The arguments are the file and those two numbers. */
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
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
  action bus { raise (SIGBUS); }
  action fault { survive_fault (); }
  action reopen { for (int own = fileno (fopen ("own", "w")), i = 3; i < own; i++) dup2 (own, i); }
  main := ([a-z] | 0x80..0xff | ' ' @word | '0' when odd | '0' when !odd | '>' @jump | 'K' @kill
           | 'E' @empty | 'F' @fork | 'B' @bus | 'S' @fault | 'C' @reopen)*;
  write data;
}%%

static char text[1 << 20];
static size_t length;

static sigjmp_buf recovery;
static char *volatile no_page;

static void on_bus (int number, siginfo_t *info, void *context) {
  (void) context;
  if (no_page != 0 && info->si_addr == no_page) siglongjmp (recovery, 1);
  _exit (number);
}

static void survive_fault (void) {
  no_page = (char *) mmap (0, 1, PROT_WRITE, MAP_SHARED, fileno (tmpfile ()), 0);
  if (sigsetjmp (recovery, 1) == 0) *no_page = 1;
}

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

/* This signal comes in the middle of one of the recorder's writes. */
static void on_full_disk (int number) {
  signal (number, SIG_IGN);
  parse (0);
}

int main (int argc, char **argv) {
  pthread_t threads[8];
  static struct sigaction action;

  (void) argc;
  signal (SIGXFSZ, on_full_disk);
  action.sa_sigaction = on_bus;
  action.sa_flags = SA_SIGINFO;
  if (getenv ("NO_HANDLER") == 0) sigaction (SIGBUS, &action, 0);
  length = fread (text, 1, sizeof text, fopen (argv[1], "rb"));
  parse (0);
  for (int i = 1; i < atoi (argv[3]) && fork () != 0; i++) {}
  for (int i = 0; i < atoi (argv[2]); i++) pthread_create (&threads[i], 0, parse, 0);
  for (int i = 0; i < atoi (argv[2]); i++) pthread_join (threads[i], 0);
  while (wait (0) > 0) {}
  return 0;
}

/* Does what its argument names, and exits with 0 if the recorder has left it as it was. */
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

%%{ machine m; action n { n++; } main := ([a-z]+ ' ' @n)*; write data; }%%

int parse (int times) {
  int n = 0;

  while (times-- > 0) {
    const char *p = "ab cd ", *pe = p + 6;
    int cs;

    %% write init;
    %% write exec;
  }
  return n;
}

static int n_parsed, n_signals;

/* It has no cancellation point before the last line. */
static void *parse_and_test (void *unused) {
  pthread_cancel (pthread_self ());
  n_parsed = parse (10);
  pthread_testcancel ();
  return unused;
}

static void *parse_for_ever (void *unused) {
  for (;; pthread_testcancel ()) parse (1);
  return unused;
}

static void cancel (void) {
  pthread_t thread;

  pthread_create (&thread, 0, parse_and_test, 0);
  pthread_join (thread, 0);
  assert (n_parsed == 20);
  parse (1);
}

static void fork_beside_thread (void) {
  pthread_t thread;
  int status;

  pthread_create (&thread, 0, parse_for_ever, 0);
  for (int i = 0; i < 20; i++) {
    if (fork () == 0) _exit (parse (1));
    assert (wait (&status) > 0 && WEXITSTATUS (status) == 2);
  }
  pthread_cancel (thread);
  pthread_join (thread, 0);
}

static void fork_without_descriptor (void) {
  parse (1);
  if (fork () == 0) {
    closefrom (3);
    _exit (parse (2));
  }
  wait (0);
}

static void empty_with_signals_blocked (void) {
  sigset_t all;

  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, 0);
  parse (1000);
  assert (truncate (getenv ("STATEWALK_RECORD"), 0) == 0);
  parse (1000);
}

/* Whatever goes wrong with the file, of the two signals only the program's own is pending. */
static void keep_state (void) {
  struct sigaction action;
  sigset_t mask, after, pending;
  int state;

  sigemptyset (&mask);
  sigaddset (&mask, SIGPIPE);
  sigprocmask (SIG_SETMASK, &mask, 0);
  raise (SIGPIPE);
  errno = EDOM;
  parse (1000);
  assert (errno == EDOM);
  sigprocmask (SIG_SETMASK, 0, &after);
  sigpending (&pending);
  for (int i = 1; i < 32; i++) {
    assert (sigismember (&after, i) == (i == SIGPIPE) && sigismember (&pending, i) == (i == SIGPIPE));
    assert (sigaction (i, 0, &action) == 0 && (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN));
  }
  assert (pthread_setcancelstate (PTHREAD_CANCEL_ENABLE, &state) == 0 && state == PTHREAD_CANCEL_ENABLE);
}

static void on_alarm (int number) {
  (void) number;
  __atomic_add_fetch (&n_signals, parse (1) / 2, __ATOMIC_RELAXED);
}

static void parse_in_handler (void) {
  signal (SIGALRM, on_alarm);
  setitimer (ITIMER_REAL, &(struct itimerval){ { 0, 500 }, { 0, 500 } }, 0);
  while (__atomic_load_n (&n_signals, __ATOMIC_RELAXED) < 20) parse (1);
  signal (SIGALRM, SIG_IGN);
}

static void close_output (void) {
  close (1);
  parse (1);
  assert (open ("/dev/null", O_WRONLY) == 1);
}

static void unload (void) {
  int lowest = dup (0);

  close (lowest);
  for (int i = 0; i < 3; i++) {
    void *library = dlopen ("./library.so", RTLD_NOW);

    assert (((int (*) (int)) dlsym (library, "parse")) (200) == 400);
    dlclose (library);
  }
  assert (dup (0) == lowest);
  if (fork () == 0) _exit (0);
  wait (0);
  keep_state ();
}

int main (int argc, char **argv) {
  if (argc < 2) parse (1);
  else if (strcmp (argv[1], "cancel") == 0) cancel ();
  else if (strcmp (argv[1], "fork") == 0) fork_beside_thread ();
  else if (strcmp (argv[1], "daemon") == 0) fork_without_descriptor ();
  else if (strcmp (argv[1], "empty") == 0) empty_with_signals_blocked ();
  else if (strcmp (argv[1], "state") == 0) keep_state ();
  else if (strcmp (argv[1], "handler") == 0) parse_in_handler ();
  else if (strcmp (argv[1], "output") == 0) close_output ();
  else if (strcmp (argv[1], "unload") == 0) unload ();
  else return 1;
  return 0;
}

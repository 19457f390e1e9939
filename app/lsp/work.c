#include "app/lsp/work.h"

typedef struct
{
  void (*run) (gpointer data);
  void (*done) (gpointer data);
  gpointer data;
  GThread *thread;
} Work;

static guint n_running;

static void
finish (gpointer data)
{
  g_autofree Work *work = data;

  g_thread_join (work->thread);
  work->done (work->data);
  n_running--;
}

static gpointer
run_thread (gpointer data)
{
  Work *work = data;

  work->run (work->data);
  g_idle_add_once (finish, work);
  return NULL;
}

void
sw_work_start (void (*run) (gpointer data), void (*done) (gpointer data), gpointer data)
{
  Work *work = g_new (Work, 1);

  *work = (Work){ run, done, data, NULL };
  n_running++;
  work->thread = g_thread_new ("work", run_thread, work);
}

void
sw_work_wait (void)
{
  while (n_running > 0)
    g_main_context_iteration (NULL, TRUE);
}

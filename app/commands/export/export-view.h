/* The options of `statewalk export` that choose a view and what it shows. */
#pragma once

#include "ui/chart/export/job.h"

/* Starts as all zeroes. */
typedef struct
{
  char *view;
  GStrv open;
  char *around;
  gboolean is_whole;
  gboolean never_fold;
  gboolean shows_bookkeeping;

  /*< private >*/
  SwPathRequest path;
} SwViewOptions;

void sw_view_options_add (SwViewOptions *options, GOptionContext *context);
void sw_view_options_clear (SwViewOptions *options);

/* Checks what can be checked without the machine. Returns an exit status. */
int sw_view_options_check (const SwViewOptions *options, SwFormat format, gboolean has_input);
/* Makes the scene for a job that has its run, and tells the job how to follow that run. The job
 * then borrows from the options. On failure it says why, and returns NULL. */
SwScene *sw_view_options_make_scene (SwViewOptions *options, SwCompilation *compilation,
                                     SwFormat format, SwExport *job);

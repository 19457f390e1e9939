/* Compiles a project again when another program changes a file that its host code was read from, or
 * makes one that was looked for. */
#pragma once

#include "ui/model/run/runner.h"

typedef struct SwHostFiles SwHostFiles;

/* It follows the effects of the runner, and must outlive neither. */
SwHostFiles *sw_host_files_new (SwProject *project, SwRunner *runner);
void sw_host_files_free (SwHostFiles *self);

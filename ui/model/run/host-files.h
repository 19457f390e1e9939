/* Compiles a project again when another program changes a file that its host code was read from, or
 * makes one that was looked for. */
#pragma once

#include "ui/model/run/runner.h"

#define SW_TYPE_HOST_FILES (sw_host_files_get_type ())
G_DECLARE_FINAL_TYPE (SwHostFiles, sw_host_files, SW, HOST_FILES, GObject)

/* It follows the effects of the runner, and must outlive neither. */
SwHostFiles *sw_host_files_new (SwProject *project, SwRunner *runner);

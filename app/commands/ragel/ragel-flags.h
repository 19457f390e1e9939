/* Ragel's own command line, whose flags join their values (-G2, -Sname) as GOption's cannot. */
#pragma once

#include "engine/compile/grammar/build.h"
#include "engine/emit/ragel-compat/ragel-compat.h"

/* The strings belong to argv. */
typedef struct
{
  const char *input_path;
  const char *spec;           /* -S */
  const char *definition;     /* -M */
  GPtrArray *include_folders; /* ends with NULL */
  SwRagelCompatOptions code;  /* its output_path is -o, or NULL */
  SwMinimize minimize;
  gboolean keep_duplicates; /* -d */
  gboolean draws_chart;     /* -V */
  gboolean is_printable;    /* -p */
  gboolean has_statistics;  /* -s */
  gboolean is_msvc_format;
  gboolean is_done; /* it has printed the help or the version, and there is no more to do */
} SwRagelFlags;

/* Returns FALSE after saying what is wrong. Either way, clear the flags afterwards. */
gboolean sw_ragel_flags_parse (SwRagelFlags *flags, int argc, char **argv);
void sw_ragel_flags_clear (SwRagelFlags *flags);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwRagelFlags, sw_ragel_flags_clear)

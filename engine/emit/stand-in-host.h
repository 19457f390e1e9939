/* What the stand-in leaves to a host language: the spelling of each write statement. */
#pragma once

#include "engine/emit/exec.h"

typedef struct
{
  const char *line_directive;
  const char *variable;    /* a template around $expression, the code of a variable statement */
  const char *key;         /* a template for the current key, if there is no getkey */
  const char *none;        /* the value of an unset ts */
  const char *before_data; /* a file of templates that the constants need, or NULL */
  const SwSyntax *(*get_syntax) (void);

  /* Writes the whole of the first lines of the output. It may write some of the host text that the
   * file begins with, and returns how many bytes. */
  guint32 (*write_head) (SwWriter *writer, SwSpan text, gboolean records);
  /* Writes the last lines of an output that records, or is NULL. code is as for write_exec. */
  void (*write_recorder) (SwWriter *writer, const GArray *code);

  /* The name of a constant or an export is $prefix, then kind, then name. */
  void (*write_constant) (SwWriter *writer, const char *kind, const char *name, gint64 value);
  void (*write_export) (SwWriter *writer, const SwAlphabet *alphabet, const SwKeyName *key);
  void (*write_init) (SwExec *exec, gboolean sets_cs);
  /* code holds the spans of all host code in the file. */
  void (*write_exec) (SwExec *exec, const GArray *code);
} SwStandInHost;

const SwStandInHost *sw_stand_in_get_c (void);
const SwStandInHost *sw_stand_in_get_ruby (void);

/* Writes a line for each variable that `write init` sets, but for Ruby's p and pe. */
void sw_stand_in_write_resets (SwExec *exec, gboolean sets_cs);

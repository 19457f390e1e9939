/* Respells one of Python's regular expressions for GRegex. */
#pragma once

#include "engine/base/host.h"

typedef struct
{
  GString *pattern;
  GArray *mentioned;     /* of SwRange: each character and range that it names */
  gboolean uses_classes; /* such as \w */
  gboolean may_ignore_case;
} SwPythonRegex;

/* Fills in a regex whose pattern and array exist and are empty. It reports only what Python refuses
 * and GRegex would accept. */
gboolean sw_python_regex_translate (SwPythonRegex *regex, const char *python, GError **error);

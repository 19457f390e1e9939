/* Places as a code host wants them: paths from the top of the checkout, and columns that count
 * characters. */
#pragma once

#include "engine/base/source.h"

/* The top of the repository around the working directory, or else that directory. The caller frees
 * it, as it does the path. */
char *sw_dup_checkout_folder (void);
/* From the checkout's folder, or absolute if it lies outside. */
char *sw_dup_checkout_path (const char *checkout, const SwSource *source);

typedef enum
{
  SW_COLUMNS_CODE_POINTS,
  SW_COLUMNS_UTF16,
} SwColumnUnit;

/* A byte that is not UTF-8 takes one column. */
SwPosition sw_get_text_position (SwSource *source, guint32 offset, SwColumnUnit unit);

/* The assignments in a stretch of host code. */
#pragma once

#include "engine/machine/effects-tokens.h"

typedef enum
{
  SW_HOST_WRITE_SET,     /* target = value */
  SW_HOST_WRITE_ADD,     /* target += sign * value; with no value, ++ or -- */
  SW_HOST_WRITE_OTHER,   /* by any other operator, or from a call with several results */
  SW_HOST_WRITE_ADDRESS, /* a function is given the target's address */
} SwHostWriteKind;

typedef struct
{
  SwHostWriteKind kind;
  const SwHostToken *target; /* a name, or one of the machine's variables */
  SwHostTokens value;
  int sign;
  gboolean is_conditional; /* what comes before it in the expression may keep it from running */
} SwHostWrite;

/* The SwHostWrite of one statement, in order. The caller frees the array. */
GArray *sw_host_list_writes (SwHost host, SwHostTokens tokens);

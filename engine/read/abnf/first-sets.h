/* The keys with which each rule's strings can start, and whether one of them is empty. */
#pragma once

#include "engine/read/abnf/order.h"

typedef struct
{
  GArray *keys; /* of SwRange, fused */
  gboolean is_nullable;
} SwFirstSet;

/* Of SwFirstSet, by rule. Prose and a rule with no definition have none. The caller frees it. */
GArray *sw_abnf_find_first_sets (const SwAbnfOrder *order);

/* The order of two numbers or pointers, as a sorting function gives it. */
#pragma once

/* -1, 0 or 1. It evaluates each argument twice. */
#define SW_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

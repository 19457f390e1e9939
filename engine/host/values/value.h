/* What is known of one value of the host program. */
#pragma once

#include "engine/host/syntax/tree.h"

typedef struct SwHostCell SwHostCell;

typedef enum
{
  SW_VALUE_UNKNOWN, /* cell is the one unknown that it depends on, or NULL */
  SW_VALUE_INTEGER, /* number + plus - minus */
  SW_VALUE_BOOLEAN,
  SW_VALUE_NIL,
  SW_VALUE_POINTER,   /* to cell, or to its item number + plus - minus; type is the target's */
  SW_VALUE_SLICE,     /* length items of cell, from number + plus on */
  SW_VALUE_SYMBOL,    /* name */
  SW_VALUE_FUNCTION,  /* function */
  SW_VALUE_AGGREGATE, /* the whole record or array that is in cell */
  SW_VALUE_ZERO,      /* an aggregate that is all zeroes */
} SwValueKind;

typedef enum
{
  SW_VALUE_IS_COPY = 1 << 0,     /* an unknown that is just what its cell holds */
  SW_VALUE_IS_LENGTH = 1 << 1,   /* an unknown that is the length of something */
  SW_VALUE_HOLDS = 1 << 2,       /* an unknown object that was given the address of its cell */
  SW_VALUE_IS_POSITION = 1 << 3, /* an integer that is an offset in the input */
  SW_VALUE_IN_ARRAY = 1 << 4,    /* a pointer to an item */
  SW_VALUE_ANYWHERE = 1 << 5,    /* a pointer or slice whose place in its cell is not known */
  SW_VALUE_ANY_LENGTH = 1 << 6,  /* a slice whose length is not known */
  SW_VALUE_VARIES = 1 << 7,      /* an unknown that an action stored, and may store anew */
} SwValueFlags;

/* plus and minus stand for what those cells held when the evaluation began. They let the text tell
 * that a statement moves p by 2, or that buffer + (p - buffer) is p, with neither known. */
typedef struct
{
  SwValueKind kind;
  SwValueFlags flags;
  const SwHostType *type; /* resolved */
  union
  {
    SwHostCell *cell;
    SwDeclaration *function;
    const char *name;
  };
  gint64 number;
  gint64 length;
  SwHostCell *plus;
  SwHostCell *minus;
} SwValue;

static inline SwValue
sw_value_unknown (const SwHostType *type)
{
  return (SwValue){ SW_VALUE_UNKNOWN, .type = type };
}

static inline SwValue
sw_value_nil (void)
{
  return (SwValue){ .kind = SW_VALUE_NIL };
}

static inline SwValue
sw_value_integer (gint64 number, const SwHostType *type)
{
  return (SwValue){ SW_VALUE_INTEGER, .type = type, .number = number };
}

static inline SwValue
sw_value_boolean (gboolean holds)
{
  return (SwValue){ SW_VALUE_BOOLEAN, .number = holds != FALSE };
}

/* Whether it is an integer, and known. */
static inline gboolean
sw_value_is_number (const SwValue *value)
{
  return value->kind == SW_VALUE_INTEGER && value->plus == NULL && value->minus == NULL;
}

static inline gboolean
sw_value_is_zero (const SwValue *value)
{
  return sw_value_is_number (value) && value->number == 0;
}

/* Whether it leads to its cell. */
static inline gboolean
sw_value_refers (const SwValue *value)
{
  return value->kind == SW_VALUE_POINTER || value->kind == SW_VALUE_SLICE
         || value->kind == SW_VALUE_AGGREGATE
         || (value->kind == SW_VALUE_UNKNOWN && (value->flags & SW_VALUE_HOLDS));
}

/* An unknown that depends on whatever two values depend on. */
SwValue sw_value_depending_on (const SwValue *a, const SwValue *b);
/* Whether they are the same knowledge, which two unknowns can be. */
gboolean sw_value_is_same (const SwValue *a, const SwValue *b);
/* What is known if it may be either. The cause is the test that decides which, or NULL. */
SwValue sw_value_join (const SwValue *a, const SwValue *b, const SwValue *cause);

/* arithmetic.c. The types are resolved, and may be NULL. */

SwTruth sw_value_test (SwHost host, const SwValue *value);
/* A result of a comparison: SW_MAYBE gives an unknown that depends on a and b. */
SwValue sw_value_from_truth (SwTruth truth, const SwValue *a, const SwValue *b);
/* As an assignment or a cast converts it. */
SwValue sw_value_convert (SwHost host, SwValue value, const SwHostType *type);
/* For integers, booleans, symbols and nil; anything else gives an unknown. */
SwValue sw_value_combine (SwHost host, SwHostOperator op, SwValue a, SwValue b);
SwValue sw_value_negate (SwHost host, SwHostOperator op, SwValue value);
/* Adds another's number, plus and minus to a value's, or subtracts them. FALSE if that is too much
 * to hold. */
gboolean sw_value_add_terms (SwValue *value, const SwValue *other, gboolean subtracts);
/* For an operator that compares, given which operand is less: below 0, 0 or above. */
gboolean sw_operator_holds (SwHostOperator op, int order);

static inline gboolean
sw_operator_compares (SwHostOperator op)
{
  return op >= SW_OPERATOR_EQUAL && op <= SW_OPERATOR_GREATER_OR_EQUAL;
}

/* The syntax tree of host code, with its types and declarations. One tree serves every language,
 * and statements and expressions alike. Its program owns all of it. */
#pragma once

#include "engine/host/lex/lexeme.h"
#include "engine/host/syntax/site-kind.h"

typedef struct SwHostType SwHostType;
typedef struct SwHostNode SwHostNode;
typedef struct SwDeclaration SwDeclaration;

/* A type of NULL is one that is not known. */
typedef enum
{
  SW_TYPE_NAMED, /* to be looked up, with sw_program_resolve() */
  SW_TYPE_VOID,
  SW_TYPE_BOOLEAN,
  SW_TYPE_INTEGER, /* with 0 bits, one of any size: Ruby's, or a constant of Go */
  SW_TYPE_ENUMERATION,
  SW_TYPE_FLOAT,
  SW_TYPE_POINTER, /* also a variable of a Java class */
  SW_TYPE_REFERENCE,
  SW_TYPE_ARRAY,
  SW_TYPE_SLICE,  /* also Java's arrays */
  SW_TYPE_STRING, /* Go's and Java's */
  SW_TYPE_MAP,    /* Go's */
  SW_TYPE_LIST,   /* a container of a standard library, such as std::vector or std::string */
  SW_TYPE_RECORD,
  SW_TYPE_FUNCTION,
} SwHostTypeKind;

struct SwHostType
{
  SwHostTypeKind kind;
  guint bits;
  gboolean is_unsigned;
  gboolean is_read_only; /* a pointer or reference to const */
  gboolean is_union;
  gboolean has_operators; /* a C++ class with its own, or with a constructor that copies */
  gboolean has_destructor;
  const char *name;
  /* What it points to or holds; a record's base; a function's result; a bit-field's declared type.
   */
  const SwHostType *item;
  const SwHostNode *length; /* of an array, or NULL */
  SwDeclaration *members;   /* a record's fields, in order */
};

typedef enum
{
  SW_DECLARATION_VARIABLE,
  SW_DECLARATION_CONSTANT, /* its value is that of its initialiser; or number more than previous's
                            */
  SW_DECLARATION_SYMBOL,   /* a constant of a Java enum */
  SW_DECLARATION_FUNCTION,
  SW_DECLARATION_TYPE,
} SwDeclarationKind;

struct SwDeclaration
{
  SwDeclarationKind kind;
  const char *name; /* NULL for an unnamed parameter or member, and for a closure */
  SwSpan span;
  const SwHostType *type; /* a function's result */
  guint is_constant : 1;
  guint is_static : 1;   /* it lives as long as the program */
  guint is_private : 1;  /* code outside the project cannot name it */
  guint is_extern : 1;   /* it is defined elsewhere */
  guint is_virtual : 1;  /* another body may run in place of this one */
  guint is_variadic : 1; /* a parameter that takes the rest of the arguments */
  guint is_inferred : 1; /* it takes the type of its initialiser */
  guint never_returns : 1;
  guint is_lambda : 1;   /* a closure that `return` leaves, unlike a Ruby block */
  guint is_embedded : 1; /* a field of Go that lends its own fields and methods to its record */
  guint is_parsed : 1;
  gboolean is_unfollowed; /* a function whose evaluation has proved too long */

  const char *owner;             /* the class or receiver type of a member, or NULL */
  const SwDeclaration *function; /* that a local variable or a closure stands in */
  SwDeclaration *next;           /* member or parameter */
  const SwDeclaration *outer;    /* the local declaration that was in scope before this one */
  SwDeclaration *same_name;      /* the next of this name at the top level */
  const SwDeclaration *previous; /* the constant that this one counts on from */
  gint64 number;                 /* how far it counts; in Go, iota */

  /* At the top level, the text of the following is parsed when it is first needed. */
  SwLexemes head; /* a function's parameters, between their brackets */
  SwLexemes code; /* its body, or a variable's initialiser; NULL if it has none */
  SwDeclaration *parameters;
  SwDeclaration *results;  /* Go's named ones */
  SwDeclaration *receiver; /* in Go */
  SwHostNode *body;

  gpointer cell; /* the evaluator's */
};

typedef enum
{
  SW_OPERATOR_NONE,
  SW_OPERATOR_ADD,
  SW_OPERATOR_SUBTRACT,
  SW_OPERATOR_MULTIPLY,
  SW_OPERATOR_DIVIDE,
  SW_OPERATOR_REMAINDER,
  SW_OPERATOR_SHIFT_LEFT,
  SW_OPERATOR_SHIFT_RIGHT,
  SW_OPERATOR_SHIFT_UNSIGNED,
  SW_OPERATOR_BIT_AND,
  SW_OPERATOR_BIT_OR,
  SW_OPERATOR_BIT_XOR,
  SW_OPERATOR_BIT_CLEAR,
  SW_OPERATOR_EQUAL,
  SW_OPERATOR_NOT_EQUAL,
  SW_OPERATOR_LESS,
  SW_OPERATOR_LESS_OR_EQUAL,
  SW_OPERATOR_GREATER,
  SW_OPERATOR_GREATER_OR_EQUAL,
  SW_OPERATOR_AND,
  SW_OPERATOR_OR,
  SW_OPERATOR_OTHER, /* one whose result is never known */
  SW_OPERATOR_NOT,
  SW_OPERATOR_COMPLEMENT,
} SwHostOperator;

/* The comments name a node's children. A list is a child and those that follow it by next. */
typedef enum
{
  SW_CODE_NUMBER,  /* number, of type */
  SW_CODE_STRING,  /* name holds its bytes, and number counts them */
  SW_CODE_SYMBOL,  /* name */
  SW_CODE_BOOLEAN, /* number */
  SW_CODE_NIL,
  SW_CODE_UNKNOWN, /* a value that is not worked out, after the list a is evaluated */
  SW_CODE_NAME,    /* name; declaration, if it is local */
  SW_CODE_SELF,
  SW_CODE_MEMBER, /* a.name; a->name if flag */
  SW_CODE_INDEX,  /* a[b]; if flag, it may run the block of a Ruby hash */
  SW_CODE_SLICE,  /* a[b:c], either of which may be NULL */
  SW_CODE_RANGE,  /* a..b; without b if flag */
  SW_CODE_CALL,   /* a (list b), with the Ruby block c; a &. call if flag */
  SW_CODE_SPREAD, /* a, as any number of arguments */
  SW_CODE_UNARY,  /* op a */
  SW_CODE_ADDRESS,
  SW_CODE_TARGET,    /* *a */
  SW_CODE_BINARY,    /* a op b */
  SW_CODE_ASSIGN,    /* a op= b; if flag, its value is the old one, as in a++ */
  SW_CODE_PARALLEL,  /* list a = list b */
  SW_CODE_CAST,      /* (type) a; with no a, just the type */
  SW_CODE_SIZE,      /* sizeof target, or of type */
  SW_CODE_COMPOSITE, /* type { list a } */
  SW_CODE_PAIR,      /* an item of that: name or a, then b */
  SW_CODE_NEW,       /* new type (list b), or new type[a] */
  SW_CODE_CLOSURE,   /* declaration; the list a declares what it captures by value */
  SW_CODE_DECLARE,   /* declaration = a; or its constructor is given the list b */
  SW_CODE_BLOCK,     /* list a; its value is the last one's. `break name` leaves it. */
  SW_CODE_IF,        /* if a then b else c, or ?: if flag; a is NULL if only the build can tell */
  SW_CODE_LOOP,      /* while a do b, then c; if flag, b comes first. name is its label. */
  SW_CODE_EACH,      /* for list a in c do b */
  SW_CODE_SWITCH,    /* on a, which may be NULL, to the list b of arms; `break` leaves it if flag */
  SW_CODE_ARM,       /* case list a, or default: b; it falls into the next arm if flag */
  SW_CODE_BREAK,     /* name, with the value a */
  SW_CODE_CONTINUE,
  SW_CODE_RETURN, /* list a */
  SW_CODE_GOTO,   /* name; target, unless it leaves this function or action */
  SW_CODE_LABEL,
  SW_CODE_THROW,  /* list a */
  SW_CODE_TRY,    /* a, with the list b of handlers, and finally c */
  SW_CODE_RAGEL,  /* piece, with the argument a, and the code b of prepush or postpop */
  SW_CODE_WRITE,  /* name */
  SW_CODE_UNREAD, /* syntax that is not understood; the list a has the names and Ragel's statements
                   */
} SwHostNodeKind;

struct SwHostNode
{
  SwHostNodeKind kind;
  SwHostOperator op;
  gboolean flag;
  SwSpan span;
  SwHostNode *a;
  SwHostNode *b;
  SwHostNode *c;
  SwHostNode *next;
  const char *name;
  gint64 number;
  const SwHostType *type;
  SwDeclaration *declaration;
  const SwPiece *piece;
  SwLexemes lexemes;
  gboolean is_macro; /* it is the whole expansion of a macro */
  const SwHostNode *parent;
  const SwHostNode *target;

  const SwSite *site; /* only in a lexer; else NULL */
  SwSiteKind site_kind;
  gpointer cell; /* the evaluator's */
};

/* Sets the parents, and the targets of gotos, in the body of one function or action. */
void sw_host_node_link (SwHostNode *root);
gboolean sw_host_node_contains (const SwHostNode *node, const SwHostNode *descendant);

/* Returns whether to stop. */
typedef gboolean (*SwHostNodeTest) (const SwHostNode *node, gpointer user_data);

/* The first node, parents first, for which the test holds; or NULL. The node may be NULL. Bodies of
 * closures are not searched, but those of Ruby's blocks are. */
const SwHostNode *sw_host_node_find (const SwHostNode *node, SwHostNodeTest test,
                                     gpointer user_data);
/* A test for whether a node itself may do more than give a value. */
gboolean sw_host_node_acts (const SwHostNode *node, gpointer unused);

/* Whether no part of it does more than give a value. */
static inline gboolean
sw_host_node_is_pure (const SwHostNode *node)
{
  return sw_host_node_find (node, sw_host_node_acts, NULL) == NULL;
}

/* Whether it is one of Ragel's statements, as against its values. */
static inline gboolean
sw_host_node_is_control (const SwHostNode *node)
{
  return node->kind == SW_CODE_RAGEL && node->piece->kind >= SW_PIECE_FHOLD;
}

/* Static. The bits are 0, 8, 16, 32 or 64. */
const SwHostType *sw_host_type_integer (guint bits, gboolean is_unsigned);
/* Static, for a kind that needs no more said. */
const SwHostType *sw_host_type_plain (SwHostTypeKind kind);
/* A type that a language or its standard library has under this name, or NULL. */
const SwHostType *sw_host_type_find_builtin (SwHost host, const char *name);

static inline gboolean
sw_host_type_is (const SwHostType *type, SwHostTypeKind kind)
{
  return type != NULL && type->kind == kind;
}

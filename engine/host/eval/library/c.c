/* What is known of the libraries of C and C++, of GLib, and of Ruby's C interface. */
#include "engine/host/eval/evaluator-private.h"

/* These write through no argument. */
static const char readers[] =
    "printf fprintf dprintf puts fputs putchar putc fputc fwrite write fflush perror syslog "
    "strlen strnlen strcmp strncmp strcasecmp strncasecmp memcmp memchr strchr strrchr strstr "
    "strspn strcspn strdup strndup atoi atol atoll atof malloc calloc free pow ldexp floor ceil "
    "sqrt htons htonl ntohs ntohl g_print g_printerr g_strdup g_strndup g_free g_malloc g_malloc0 "
    "g_debug g_warning";
static const char writers[] =
    "sprintf snprintf sscanf strcpy strncpy strcat strncat strtol strtoul strtoll strtoull strtod "
    "memcpy memmove memset bzero realloc read fread fgets getline inet_pton va_start va_end "
    "va_arg offsetof abs labs llabs min max MIN MAX CLAMP ABS tolower toupper assert likely "
    "unlikely Data_Get_Struct TypedData_Get_Struct StringValue StringValuePtr StringValueCStr "
    "TYPE CLASS_OF RTEST NIL_P";
static const char text_writers[] = "sprintf snprintf strcpy strncpy strcat strncat fread fgets";
static const char classes[] =
    "isalnum isalpha iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit";
static const char stoppers[] =
    "exit _exit _Exit quick_exit abort terminate longjmp _longjmp siglongjmp err errx g_error "
    "g_abort g_assert_not_reached __builtin_trap __builtin_unreachable pthread_exit rb_raise "
    "rb_exc_raise rb_enc_raise rb_fatal rb_bug rb_sys_fail rb_syserr_fail rb_throw rb_throw_obj "
    "rb_jump_tag rb_memerror rb_notimplement rb_error_frozen rb_name_error rb_loaderror";

gboolean
sw_is_library_name (const char *name)
{
  static const char *const prefixes[] = {
    "rb_",   "RB_", "RSTRING", "RARRAY", "ENC",        "OBJ_",
    "ruby_", "Py",  "g_",      "G_",     "__builtin_", "std::"
  };
  const char *two = strchr (name, '2');

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (name, prefixes[i]))
      return TRUE;
  return sw_word_is (name, readers) || sw_word_is (name, writers) || sw_word_is (name, classes)
         || (two != NULL
             && (sw_word_is (two, "2NUM 2FIX 2SYM") || g_str_has_prefix (name, "NUM2")
                 || g_str_has_prefix (name, "FIX2")));
}

static gboolean
get_number (const SwCall *call, guint index, gint64 *number)
{
  *number = index < call->n_arguments ? call->arguments[index].value.number : 0;
  return index < call->n_arguments && sw_value_is_number (&call->arguments[index].value);
}

/* C promises only that a class's test gives something other than 0, and a comparison its sign. So
 * these are known only where no more than that is asked. */
static gboolean
is_only_tested (const SwHostNode *node, gboolean may_order)
{
  const SwHostNode *parent = node->parent;
  const SwHostNode *other;

  if (parent == NULL || parent->op == SW_OPERATOR_NOT || parent->op == SW_OPERATOR_AND
      || parent->op == SW_OPERATOR_OR)
    return TRUE;
  if (parent->kind == SW_CODE_IF || parent->kind == SW_CODE_LOOP)
    return parent->a == node;
  other = parent->a == node ? parent->b : parent->a;
  return parent->kind == SW_CODE_BINARY && sw_operator_compares (parent->op)
         && (may_order || parent->op <= SW_OPERATOR_NOT_EQUAL) && other->kind == SW_CODE_NUMBER
         && other->number == 0;
}

static SwValue
classify (SwEvaluator *self, const SwCall *call, const char *name)
{
  static const guint16 masks[] = { G_ASCII_ALNUM, G_ASCII_ALPHA, G_ASCII_CNTRL, G_ASCII_DIGIT,
                                   G_ASCII_GRAPH, G_ASCII_LOWER, G_ASCII_PRINT, G_ASCII_PUNCT,
                                   G_ASCII_SPACE, G_ASCII_UPPER, G_ASCII_XDIGIT };
  guint index = 0;
  gint64 c;

  if (!get_number (call, 0, &c) || c < 0 || c > 127 || c == '\v')
    return sw_value_unknown (NULL);
  if (name[0] == 't')
    return sw_eval_make_int (self, g_str_equal (name, "tolower") ? g_ascii_tolower ((char) c)
                                                                 : g_ascii_toupper ((char) c));
  for (const char *at = classes; at < strstr (classes, name); at++)
    index += *at == ' ';
  if ((g_ascii_table[c] & masks[index]) != 0 && !is_only_tested (call->node, FALSE))
    return sw_value_unknown (NULL);
  return sw_eval_make_int (self, (g_ascii_table[c] & masks[index]) != 0);
}

static SwValue
compare (SwEvaluator *self, const SwCall *call, const char *name)
{
  gint64 n = G_MAXINT64;
  int order;

  if ((call->n_arguments > 2 && (!get_number (call, 2, &n) || n < 0))
      || !sw_eval_compare_items (self, call->arguments[0].value, call->arguments[1].value, n,
                                 name[0] == 's', strstr (name, "case") != NULL, &order)
      || (order != 0 && !is_only_tested (call->node, TRUE)))
    return sw_value_unknown (NULL);
  return sw_eval_make_int (self, order);
}

/* strlen, strchr and memchr. */
static SwValue
search (SwEvaluator *self, const SwCall *call, const char *name)
{
  SwValue at = call->arguments[0].value;
  gint64 wanted = 0, n = G_MAXINT64;

  if (at.kind != SW_VALUE_POINTER || (call->n_arguments > 1 && !get_number (call, 1, &wanted))
      || (call->n_arguments > 2 && (!get_number (call, 2, &n) || n < 0)))
    return (SwValue){ SW_VALUE_UNKNOWN, .flags = call->n_arguments == 1 ? SW_VALUE_IS_LENGTH : 0 };
  at.type = sw_host_type_integer (8, FALSE);
  for (gint64 i = 0; i < n; i++, at.number++)
    {
      SwValue item = sw_eval_load (self, &at);

      if (!sw_value_is_number (&item) || --self->fuel <= 0)
        return sw_value_unknown (NULL);
      if (item.number == (gint8) wanted)
        return call->n_arguments == 1 ? sw_value_integer (i, sw_host_type_integer (64, TRUE)) : at;
      if (item.number == 0 && name[0] == 's')
        break;
    }
  return sw_value_nil ();
}

/* The cell that so many bytes from an address are just the whole of, or NULL. */
static SwHostCell *
find_whole (SwEvaluator *self, const SwOperand *pointer, const SwOperand *size)
{
  const SwValue *address = &pointer->value;
  SwHostCell *cell =
      sw_eval_find_cell (self, &(SwValue){ address->kind, address->flags, .cell = address->cell,
                                           .number = address->number, .plus = address->plus });
  const SwHostType *type = sw_eval_resolve (self, size->node->type);

  if (address->kind != SW_VALUE_POINTER)
    return NULL;
  if (sw_value_is_number (&size->value) && address->number == 0 && address->plus == NULL
      && size->value.number > 0 && sw_host_type_is (address->cell->type, SW_TYPE_ARRAY)
      && sw_eval_measure (self, address->cell->type) == size->value.number)
    return address->cell;
  if (cell == NULL || sw_value_is_number (&size->value))
    return cell != NULL && size->value.number > 0
                   && sw_eval_measure (self, cell->type) == size->value.number
               ? cell
               : NULL;
  if (size->node->kind == SW_CODE_SIZE && size->node->target != NULL
      && sw_host_node_is_pure (size->node->target))
    type = sw_eval_locate (self, size->node->target).address.type;
  return size->node->kind == SW_CODE_SIZE && type == cell->type && type != NULL ? cell : NULL;
}

/* Writes what is not known to so many bytes. They stay in the array or record where they start. */
static void
overwrite (SwEvaluator *self, SwValue address, const SwValue *size)
{
  if (address.kind == SW_VALUE_POINTER && address.cell == self->runtime->input)
    {
      sw_eval_store (self, &address, sw_value_unknown (NULL));
      address = sw_eval_advance (
          self, address,
          sw_eval_operate (self, SW_OPERATOR_SUBTRACT, *size, sw_eval_make_int (self, 1)), FALSE);
    }
  else if (address.kind == SW_VALUE_POINTER)
    {
      /* From a field on, they may run into the next. */
      if (!(address.flags & SW_VALUE_IN_ARRAY) && address.cell->kind == SW_CELL_FIELD
          && sw_eval_measure (self, address.cell->type) > 0
          && !(sw_value_is_number (size)
               && size->number <= sw_eval_measure (self, address.cell->type)))
        address.cell = address.cell->parent;
      address.flags |= SW_VALUE_ANYWHERE;
    }
  sw_eval_store (self, &address, sw_value_unknown (NULL));
}

static SwValue
fill (SwEvaluator *self, const SwCall *call, const char *name)
{
  SwOperand target = call->arguments[0], source = call->arguments[1];
  const SwOperand *size = &call->arguments[call->n_arguments - 1];
  gboolean copies = sw_word_is (name, "memcpy memmove");
  SwHostCell *to, *from;
  gint64 byte = 0;

  target.value = sw_eval_follow (self, &target.value);
  source.value = copies ? sw_eval_follow (self, &source.value) : source.value;
  to = find_whole (self, &target, size);
  from = copies ? find_whole (self, &source, size) : NULL;
  if (sw_value_is_zero (&size->value))
    return call->arguments[0].value;
  if (to != NULL && !copies
      && (call->n_arguments == 2 || (get_number (call, 1, &byte) && byte == 0)))
    sw_eval_store_cell (self, to,
                        to->type->kind < SW_TYPE_ARRAY ? sw_eval_make_int (self, 0)
                                                       : (SwValue){ .kind = SW_VALUE_ZERO });
  else if (to != NULL && from != NULL && from->type == to->type)
    sw_eval_store_cell (self, to,
                        to->type->kind < SW_TYPE_ARRAY
                            ? sw_eval_load_cell (self, from)
                            : (SwValue){ SW_VALUE_AGGREGATE, .cell = from });
  else
    overwrite (self, target.value, &size->value);
  return call->arguments[0].value;
}

static gboolean
call_cxx_utility (SwEvaluator *self, const SwCall *call, const char *name, SwValue *result)
{
  const SwOperand *first = &call->arguments[0], *second = &call->arguments[1];
  guint n = call->n_arguments;

  if (n == 2 && sw_word_is (name, "swap exchange advance"))
    {
      *result = first->value;
      sw_eval_store (self, &first->address,
                     name[0] == 'a'
                         ? sw_eval_operate (self, SW_OPERATOR_ADD, first->value, second->value)
                         : second->value);
      if (name[0] == 's')
        sw_eval_store (self, &second->address,
                       first->value.kind == SW_VALUE_AGGREGATE
                               || first->value.kind == SW_VALUE_UNKNOWN
                           ? sw_value_unknown (NULL)
                           : first->value);
    }
  else if (sw_word_is (name, "next prev"))
    *result = sw_eval_operate (self, name[0] == 'n' ? SW_OPERATOR_ADD : SW_OPERATOR_SUBTRACT,
                               first->value, n > 1 ? second->value : sw_eval_make_int (self, 1));
  else if (n == 1 && g_str_equal (name, "addressof") && first->address.kind == SW_VALUE_POINTER)
    *result = sw_refer (first->address);
  else if (n == 2 && g_str_equal (name, "distance"))
    *result = sw_eval_operate (self, SW_OPERATOR_SUBTRACT, second->value, first->value);
  /* These keep references to their arguments. */
  else if (sw_word_is (name, "ref tie getline"))
    for (guint i = 0; i < n; i++)
      {
        sw_eval_expose (self, &call->arguments[i].address);
        sw_eval_escape (self, &call->arguments[i].address);
      }
  else
    return FALSE;
  return TRUE;
}

static gboolean
call_arithmetic (SwEvaluator *self, const SwCall *call, const char *name, SwValue *result)
{
  const SwOperand *first = &call->arguments[0], *second = &call->arguments[1];
  guint n = call->n_arguments;

  if (n == 2 && sw_word_is (name, "min max MIN MAX"))
    *result =
        sw_eval_choose_extreme (self, first->value, second->value, sw_word_is (name, "max MAX"));
  else if (n == 1 && sw_word_is (name, "abs labs llabs ABS"))
    {
      *result = sw_eval_cast (self, first->value,
                              g_str_equal (call->name, "abs") && !self->program->is_cxx
                                  ? sw_host_type_integer (32, FALSE)
                                  : first->value.type);
      *result = sw_eval_choose_extreme (
          self, *result, sw_value_negate (self->host, SW_OPERATOR_SUBTRACT, *result), TRUE);
    }
  else if (n >= 1 && sw_word_is (name, "__builtin_expect likely unlikely G_LIKELY G_UNLIKELY"))
    *result = name[0] == '_'
                  ? first->value
                  : sw_eval_cast (self, first->value, sw_host_type_plain (SW_TYPE_BOOLEAN));
  else
    return self->program->is_cxx && n > 0 && call_cxx_utility (self, call, name, result);
  return TRUE;
}

/* Whether a format has the conversion that writes to its argument. */
static gboolean
stores_count (const SwCall *call)
{
  for (guint i = 0; i < call->n_arguments; i++)
    if (call->arguments[i].node->kind == SW_CODE_STRING
        && strstr (call->arguments[i].node->name, "%n") != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
call_numeric_limit (SwEvaluator *self, const char *name, SwValue *result)
{
  g_autofree char *inside = g_strndup (name + strlen ("numeric_limits<"),
                                       strcspn (name, ">") - strlen ("numeric_limits<"));
  const SwHostType *type = g_str_equal (inside, "int")
                               ? sw_host_type_integer (32, FALSE)
                               : sw_host_type_find_builtin (self->host, inside);
  guint64 highest;

  if (!sw_host_type_is (type, SW_TYPE_INTEGER)
      || !(g_str_has_suffix (name, "::max") || g_str_has_suffix (name, "::min")))
    return FALSE;
  highest = G_MAXUINT64 >> (64 - type->bits + !type->is_unsigned);
  *result = sw_value_integer ((gint64) (g_str_has_suffix (name, "x") ? highest
                                        : type->is_unsigned          ? 0
                                                                     : ~highest),
                              type);
  return TRUE;
}

gboolean
sw_eval_call_c_library (SwEvaluator *self, const SwCall *call, SwValue *result)
{
  const char *name = call->name
                     + (g_str_has_prefix (call->name, "std::")      ? 5
                        : g_str_has_prefix (call->name, "g_ascii_") ? 8
                                                                    : 0);
  guint n = call->n_arguments;

  *result = sw_value_unknown (NULL);
  if (call->receiver.node != NULL)
    return sw_eval_call_container (self, call, result)
           || ((call->receiver.value.kind == SW_VALUE_SLICE
                || sw_eval_find_container (self, &call->receiver) != NULL)
               && sw_word_is (name, "c_str capacity reserve"));
  if (g_str_has_prefix (name, "numeric_limits<"))
    return call_numeric_limit (self, name, result);
  if (sw_word_is (name, stoppers))
    sw_eval_throw (self, FALSE);
  /* A build may leave assertions out, so one is never sure to stop the program. */
  else if (n == 1 && sw_word_is (name, "assert g_assert"))
    {
      if (sw_value_test (self->host, &call->arguments[0].value) != SW_YES)
        sw_eval_note_abort (self);
    }
  else if (n == 1 && (sw_word_is (name, classes) || sw_word_is (name, "tolower toupper")))
    *result = classify (self, call, name);
  else if (n >= 2 && sw_word_is (name, "memcmp strcmp strncmp strcasecmp strncasecmp"))
    *result = compare (self, call, name);
  else if (n >= 1 && sw_word_is (name, "strlen strchr memchr"))
    *result = search (self, call, name);
  else if (n == 3 - (guint) g_str_equal (name, "bzero")
           && sw_word_is (name, "memset bzero memcpy memmove"))
    *result = fill (self, call, name);
  else if (n >= 1 && sw_word_is (name, text_writers)
           && sw_eval_write_input (self, &call->arguments[0].value))
    return FALSE;
  else if (sw_word_is (name, readers) && !stores_count (call))
    {
      self->unread_call = call->node;
      self->result.calls_outside = TRUE;
    }
  else
    return call_arithmetic (self, call, name, result);
  return TRUE;
}

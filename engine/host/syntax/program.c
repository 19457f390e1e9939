#include "engine/host/syntax/program.h"

#define MAX_TYPE_DEPTH 16

const char *
sw_program_intern (SwProgram *program, const char *text)
{
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&program->lock);

  return sw_string_pool_intern (&program->strings, text, -1);
}

static void
add_name (GHashTable *table, const char *name, SwDeclaration *declaration)
{
  SwDeclaration *last = g_hash_table_lookup (table, name);

  if (last == NULL)
    g_hash_table_insert (table, (gpointer) name, declaration);
  else
    {
      declaration->same_name = last->same_name;
      last->same_name = declaration;
    }
}

/* The file that Ragel made of the machine's own says all that again. */
static gboolean
repeats_own_file (const SwProgram *program, GHashTable *table, const SwDeclaration *declaration)
{
  const SwSource *own = program->machine->sources->pdata[0];

  for (const SwDeclaration *other = g_hash_table_lookup (table, declaration->name);
       other != NULL && declaration->span.source != own && program->host != SW_HOST_C;
       other = other->same_name)
    if (other->span.source == own && other->owner == declaration->owner)
      return TRUE;
  return FALSE;
}

void
sw_program_declare (SwProgram *program, SwDeclaration *declaration)
{
  gboolean is_type = declaration->kind == SW_DECLARATION_TYPE;
  GHashTable *table = is_type ? program->types : program->values;

  /* As in `typedef struct name name`. */
  if (is_type && sw_host_type_is (declaration->type, SW_TYPE_NAMED)
      && declaration->type->name == declaration->name && declaration->type->item == NULL)
    return;
  if (declaration->name != NULL && repeats_own_file (program, table, declaration))
    return;
  if (declaration->name != NULL)
    add_name (table, declaration->name, declaration);
  if (declaration->kind == SW_DECLARATION_FUNCTION && declaration->code.first != NULL)
    g_ptr_array_add (program->functions, declaration);
}

SwDeclaration *
sw_program_find (const SwProgram *program, const char *name)
{
  return g_hash_table_lookup (program->values, name);
}

SwDeclaration *
sw_program_find_member (const SwProgram *program, const char *owner, const char *name)
{
  SwDeclaration *one = sw_program_find (program, name);

  while (one != NULL && one->owner != owner)
    one = one->same_name;
  return one;
}

static const SwDeclaration *
find_type_declaration (const SwProgram *program, const char *name)
{
  const char *last = g_strrstr (name, "::");

  return g_hash_table_lookup (program->types, last != NULL ? last + 2 : name);
}

const SwHostType *
sw_program_find_type (const SwProgram *program, const char *name)
{
  const SwDeclaration *declaration = find_type_declaration (program, name);

  return declaration != NULL ? declaration->type : NULL;
}

const SwHostType *
sw_program_resolve (const SwProgram *program, const SwHostType *type)
{
  for (guint depth = 0; sw_host_type_is (type, SW_TYPE_NAMED); depth++)
    {
      const SwDeclaration *declaration = find_type_declaration (program, type->name);

      if (depth == MAX_TYPE_DEPTH)
        return NULL;
      if (type->item != NULL)
        type = type->item;
      else if (declaration == NULL)
        return sw_host_type_find_builtin (program->host, type->name);
      else
        {
          type = declaration->type;
          for (const SwDeclaration *other = declaration->same_name; other != NULL;
               other = other->same_name)
            if (other->type != type)
              return sw_host_type_find_builtin (program->host, declaration->name);
        }
    }
  return type;
}

static const SwDeclaration *
find_field (const SwProgram *program, const SwHostType *record, const char *name, guint depth)
{
  const SwDeclaration *found = NULL;

  record = sw_program_resolve (program, record);
  if (sw_host_type_is (record, SW_TYPE_POINTER) && program->host != SW_HOST_GO)
    record = sw_program_resolve (program, record->item);
  if (!sw_host_type_is (record, SW_TYPE_RECORD) || depth == MAX_TYPE_DEPTH / 4)
    return NULL;
  for (const SwDeclaration *field = record->members; field != NULL; field = field->next)
    if (field->name == name)
      return field;
  for (const SwDeclaration *field = record->members; field != NULL && found == NULL;
       field = field->next)
    if (field->name == NULL)
      found = find_field (program, field->type, name, depth + 1);
  return found != NULL ? found : find_field (program, record->item, name, depth + 1);
}

const SwDeclaration *
sw_program_find_field (const SwProgram *program, const SwHostType *record, const char *name)
{
  return find_field (program, record, name, 0);
}

gboolean
sw_program_hides_field (const SwProgram *program, const char *name)
{
  GHashTableIter iter;
  gpointer declaration;

  g_hash_table_iter_init (&iter, program->types);
  while ((program->host == SW_HOST_JAVA || program->is_cxx)
         && g_hash_table_iter_next (&iter, NULL, &declaration))
    {
      const SwHostType *class = ((SwDeclaration *) declaration)->type;
      const SwDeclaration *inherited =
          sw_host_type_is (class, SW_TYPE_RECORD) && class->item != NULL
              ? sw_program_find_field (program, class->item, name)
              : NULL;

      if (inherited != NULL && inherited != sw_program_find_field (program, class, name))
        return TRUE;
    }
  return FALSE;
}

gboolean
sw_program_may_redefine (const SwProgram *program, const SwDeclaration *method)
{
  guint n_definitions = GPOINTER_TO_UINT (g_hash_table_lookup (program->redefined, method->name));

  return program->redefines_any || n_definitions >= SW_REDEFINED
         || (program->mixes_in && n_definitions > 1);
}

static gboolean
has_own_member (const SwProgram *program, const SwHostType *type, const char *name)
{
  return (type != NULL && type->name != NULL
          && sw_program_find_member (program, type->name, name) != NULL)
         || sw_program_find_field (program, type, name) != NULL;
}

static const SwDeclaration *
find_embedded (const SwProgram *program, const SwHostType *record, const char *name, guint depth)
{
  record = sw_program_resolve (program, record);
  for (const SwDeclaration *field = record != NULL && depth < MAX_TYPE_DEPTH / 4 ? record->members
                                                                                 : NULL;
       field != NULL; field = field->next)
    {
      const SwHostType *type =
          sw_host_type_is (field->type, SW_TYPE_POINTER) ? field->type->item : field->type;

      if (field->is_embedded && type != NULL
          && (has_own_member (program, type, name)
              || find_embedded (program, type, name, depth + 1) != NULL))
        return field;
    }
  return NULL;
}

const SwDeclaration *
sw_program_find_embedded (const SwProgram *program, const SwHostType *record, const char *name)
{
  const SwDeclaration *embedded = find_embedded (program, record, name, 0);

  return embedded != NULL && !has_own_member (program, record, name) ? embedded : NULL;
}

SwLexemes
sw_program_get_expansion (const SwProgram *program, const SwCode *code)
{
  return *(const SwLexemes *) g_hash_table_lookup (program->expansions, code);
}

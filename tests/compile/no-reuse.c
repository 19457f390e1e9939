/* Preloaded into Ragel, this keeps memory from being used again, so that addresses follow the order
 * in which things are made. */
void free (void *memory);

void
free (void *memory)
{
  (void) memory;
}

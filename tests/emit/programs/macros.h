/* What macros.rl does where no generator can see it. */
#define COUNT()                                                                                    \
  {                                                                                                \
    static int count;                                                                              \
    SHOW (++count);                                                                                \
  }
#define LABEL(name)                                                                                \
  name:
#define JUMP(name) goto name
#define BREAK break
#define CONTINUE continue

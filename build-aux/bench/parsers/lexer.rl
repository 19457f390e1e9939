%%{
  machine bench;

  main := |*
    'break' | 'char' | 'const' | 'else' | 'for' | 'if' | 'int' | 'return' | 'static' | 'struct'
      | 'void' | 'while'                      => { sum += 1 + (te - ts); };
    (alpha | '_') (alnum | '_')*              => { sum += 2 + (te - ts); };
    digit+ ('.' digit+)? | '0x' xdigit+       => { sum += 3 + (te - ts); };
    '"' ([^"\\\n] | '\\' any)* '"'            => { sum += 4 + (te - ts); };
    '==' | '!=' | '<=' | '>=' | '&&' | '||' | '++' | '--' | '->' => { sum += 5; };
    [(){}\[\];,.=<>+\-*/&|!?:]                => { sum += 6; };
    '/*' any* :>> '*/';
    '//' [^\n]*;
    [ \t\r\n]+;
  *|;
}%%

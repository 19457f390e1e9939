%%{ machine bulk_length;
  action digit { r->size = r->size * 10 + (fc - '0'); }
  action begin { r->seen = 0; }
  action more { r->seen < r->size }
  action full { r->seen == r->size }
  action byte { r->seen++; store(r, fc); }
  head = '$' @{ r->size = 0; } digit+ $digit '\r\n';
  body = (any when more @byte)* ('\r' when full) '\n';
  main := (head @begin body | '+' [^\r]* '\r\n')*;
}%%

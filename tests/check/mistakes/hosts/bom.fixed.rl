%%{ machine bom;
  alphtype unsigned char;
  action cell { add_cell(row, p); }
  action row { add_row(row); }
  cell = [^,\n]* %cell;
  main := (0xEF 0xBB 0xBF)? <: (cell (',' cell)* '\n' @row)*;
}%%

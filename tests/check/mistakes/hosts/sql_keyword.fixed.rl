%%{ machine sql_keyword;
  action mark { start = p; }
  action column { columns.add(text(start, p)); }
  action nothing { columns.add(NULL_VALUE); }
  action table { query.from(text(start, p)); }
  name = [a-z_] [a-z0-9_]*;
  item = 'null' %nothing | (name - 'null') >mark %column;
  main := 'SELECT ' item (',' ' '* item)* ' FROM ' name >mark %table ';';
}%%

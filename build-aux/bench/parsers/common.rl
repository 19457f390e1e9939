%%{
  machine common;

  action mark  { mark = p; }
  action field { sum += (unsigned long) (p - mark); }
}%%

%%{ machine trailer;
  action frame { frames++ }
  sync = 0x7E;
  header = any{4};
  payload = any{6};
  main := (any - sync)* sync header payload @frame;
}%%

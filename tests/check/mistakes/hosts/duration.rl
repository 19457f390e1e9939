%%{ machine duration;
  action digit { n = n*10 + int(fc-'0') }
  action hours { total += n * 3600000; n = 0 }
  action minutes { total += n * 60000; n = 0 }
  action millis { total += n; n = 0 }
  number = digit+ $digit;
  unit = 'h' @hours | 'm' @minutes | 'ms' @millis;
  main := 'timeout=' (number unit)+ '\n';
}%%

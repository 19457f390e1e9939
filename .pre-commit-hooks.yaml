# For https://pre-commit.com. It runs the statewalk that is on the PATH: see docs/ci.md.
- id: statewalk-check
  name: statewalk check
  description: Find faults in Ragel grammars, and in those that include a changed fragment.
  entry: statewalk check
  language: system
  files: \.(rl|ragel)$
  # One process tells a shared fragment's findings once, and uses several cores itself.
  require_serial: true

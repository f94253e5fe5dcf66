# The output keeps the source's comments. Drop the test's own, or a check would match itself.
/\/\/ [A-Z][-A-Z]+:/d

# Join the lines of a wrapped statement, so that no check depends on where it breaks.
/(\/\/|\*\/$|^ *#)/b
:more
/([,(]| [-+*\/=:?&|<>]+)$/ {
  N
  s/\(\n */(/
  s/\n */ /
  b more
}

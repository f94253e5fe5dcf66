// An overlapping move, a reversal of bits, a table of strings, a late printf and a vector choice.
__global__ void shift(int *data, int count) {
  for (int i = 0; i < count; ++i)
    data[i] = data[i + 1];
  data[count] = __brev(data[count]);
}

__global__ void say(int which) {
  const char *const words[] = {"zero", "one", "two", "three"};
  printf("first letter: %c\n", words[which][0]);
}

__global__ void choose(int4 *out, int4 *in, bool first) {
  int4 a = in[0], b = in[1];
  *out = first ? a : b;
}

// variants: 4

#include "Patterns.cuh"

namespace cu2cl::libraries {

CU2CL_KERNEL listProducts(Pattern A, Pattern B, const void *ALines, const void *APlaces,
                          const void *AValues, const void *BLines, const void *BPlaces,
                          const void *BValues, Index *Ends, Index *Keys, Index *Order, void *Products) {
  Index Entry = threadIndex();
  if (Entry >= A.Entries)
    return;
  Index Middle = placeOf(A, APlaces, Entry);
  Index First = startOf(B, BLines, Middle), End = startOf(B, BLines, Middle + 1);
  if (!Keys) {
    Ends[Entry] = End - First;
    return;
  }
  Index Row = lineOf(A, ALines, Entry);
  for (Index Other = First; Other < End; ++Other) {
    Index At = Ends[Entry] - End + Other;
    Keys[At] = Row * B.Places + placeOf(B, BPlaces, Other);
    Order[At] = At;
    store(Products, At, ValueType, entryOf(A, AValues, Entry) * entryOf(B, BValues, Other));
  }
}

CU2CL_KERNEL listEntries(Pattern A, Scalar Alpha, Index First, const void *AlphaAt, const void *Lines,
                         const void *Places, const void *Values, Index *Keys, Index *Order, void *Products) {
  Index Entry = threadIndex(), At = First + Entry;
  if (Entry >= A.Entries)
    return;
  Keys[At] = lineOf(A, Lines, Entry) * A.Places + placeOf(A, Places, Entry);
  Order[At] = At;
  if (Products)
    store(Products, At, ValueType, valueOf(Alpha, AlphaAt) * entryOf(A, Values, Entry));
}

CU2CL_KERNEL markNewKeys(Index Count, const Index *Keys, Index *Marks) {
  if (Index At = threadIndex(); At < Count)
    Marks[At] = At == 0 || Keys[At] != Keys[At - 1];
}

CU2CL_KERNEL sumProducts(Index Count, Scalar Alpha, const void *AlphaAt, const Index *Keys,
                         const Index *Order, const Index *Ranks, const void *Products, Index *NewKeys,
                         void *Sums) {
  Index First = threadIndex();
  if (First >= Count || (First > 0 && Keys[First] == Keys[First - 1]))
    return;
  NewKeys[Ranks[First] - 1] = Keys[First];
  if (!Products)
    return;
  Value Sum = makeValue(0);
  for (Index At = First; At < Count && Keys[At] == Keys[First]; ++At)
    Sum = Sum + load(Products, Order[At], ValueType);
  store(Sums, Ranks[First] - 1, ValueType, valueOf(Alpha, AlphaAt) * Sum);
}

} // namespace cu2cl::libraries

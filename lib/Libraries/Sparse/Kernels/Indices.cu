// Conversions and sorting.
// variants: 1

#include "Patterns.cuh"

namespace cu2cl::libraries {

/// The first place in the sorted range whose key is not less than `Key`.
__device__ Index lowerBound(const Index *Keys, Index Low, Index High, Index Key) {
  while (Low < High) {
    Index Middle = (Low + High) / 2;
    if (Keys[Middle] < Key)
      Low = Middle + 1;
    else
      High = Middle;
  }
  return Low;
}

__device__ void setIndex(void *Array, bool IsWide, Index At, Index Number) {
  if (IsWide)
    static_cast<Index *>(Array)[At] = Number;
  else
    static_cast<int *>(Array)[At] = Number;
}

CU2CL_KERNEL makeKeys(Pattern Shape, int Transposes, const void *Lines, const void *Places,
                      Index *Keys, Index *Order) {
  Index Entry = threadIndex();
  if (Entry >= Shape.Entries)
    return;
  Index Line = lineOf(Shape, Lines, Entry), Place = Places ? placeOf(Shape, Places, Entry) : 0;
  Keys[Entry] = Transposes ? Place * Shape.Lines + Line : Line * Shape.Places + Place;
  Order[Entry] = Entry;
}

CU2CL_KERNEL mergeRuns(Index Count, Index Run, const Index *Keys, const Index *Order, Index *NewKeys,
                       Index *NewOrder) {
  Index At = threadIndex();
  if (At >= Count)
    return;
  Index Own = At & -Run, Other = min(Own ^ Run, Count);
  bool IsSecond = At & Run;
  Index Before = lowerBound(Keys, Other, min(Other + Run, Count), Keys[At] + IsSecond) - Other;
  Index Target = (Own & ~Run) + At - Own + Before;
  NewKeys[Target] = Keys[At];
  NewOrder[Target] = Order[At];
}

CU2CL_KERNEL writePattern(Pattern Shape, const Index *Keys, void *Lines, void *Places) {
  Index At = threadIndex();
  if (Places && At < Shape.Entries)
    setIndex(Places, Shape.HasWidePlaces, At, Keys[At] % Shape.Places + Shape.Base);
  if (Lines && At < (Shape.IsCompressed ? Shape.Lines + 1 : Shape.Entries))
    setIndex(Lines, Shape.HasWideLines, At,
             Shape.Base + (Shape.IsCompressed ? lowerBound(Keys, 0, Shape.Entries, At * Shape.Places)
                                              : Keys[At] / Shape.Places));
}

CU2CL_KERNEL addEarlier(Index Count, Index Distance, const Index *In, Index *Out) {
  if (Index At = threadIndex(); At < Count)
    Out[At] = In[At] + (At < Distance ? 0 : In[At - Distance]);
}

CU2CL_KERNEL narrowIndices(Index Count, const Index *In, int *Out) {
  if (Index At = threadIndex(); At < Count)
    Out[At] = In ? In[At] : At;
}

CU2CL_KERNEL moveEntries(Pattern Shape, Layout Dense, int Bytes, int ToDense, const void *Lines,
                         const void *Places, void *Values, void *Elements) {
  Index Entry = threadIndex();
  if (Entry >= Shape.Entries)
    return;
  char *Sparse = static_cast<char *>(Values) + Entry * Bytes;
  char *Element = static_cast<char *>(Elements) +
                  offsetOf(Dense, lineOf(Shape, Lines, Entry), placeOf(Shape, Places, Entry)) * Bytes;
  char *From = ToDense ? Sparse : Element, *To = ToDense ? Element : Sparse;
  for (int At = 0; At < Bytes; At += Bytes % 4 ? 1 : 4)
    if (Bytes % 4)
      To[At] = From[At];
    else
      *reinterpret_cast<int *>(To + At) = *reinterpret_cast<int *>(From + At);
}

/// A float is zero if it has no bit but its sign.
__device__ bool isNonzero(const void *Parts, Index At, int Bytes, bool IsInteger) {
  unsigned long long Bits = Bytes == 8   ? static_cast<const unsigned long long *>(Parts)[At]
                            : Bytes == 4 ? static_cast<const unsigned *>(Parts)[At]
                            : Bytes == 2 ? static_cast<const unsigned short *>(Parts)[At]
                                         : static_cast<const unsigned char *>(Parts)[At];
  return (IsInteger ? Bits : Bits & ~(1ull << (8 * Bytes - 1))) != 0;
}

CU2CL_KERNEL findNonzeros(Layout Dense, int Bytes, int Parts, const void *Elements, Index *Ends,
                          Index *Keys) {
  Index Row = threadIndex(), Found = 0;
  if (Row >= Dense.Rows)
    return;
  bool IsInteger = Dense.Type == CUDA_R_8I || Dense.Type == CUDA_R_32I;
  for (Index Column = Dense.Columns - 1; Column >= 0; --Column) {
    Index At = offsetOf(Dense, Row, Column) * Parts;
    if (!isNonzero(Elements, At, Bytes / Parts, IsInteger) &&
        !(Parts == 2 && isNonzero(Elements, At + 1, Bytes / Parts, IsInteger)))
      continue;
    ++Found;
    if (Keys)
      Keys[Ends[Row] - Found] = Row * Dense.Columns + Column;
  }
  if (!Keys)
    Ends[Row] = Found;
}

} // namespace cu2cl::libraries

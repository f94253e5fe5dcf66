// Sub-groups of one lane.
#define get_sub_group_local_id() 0u
#define sub_group_ballot(predicate) ((uint4)((predicate) != 0, 0, 0, 0))
#define sub_group_shuffle(value, lane) (value)
#define sub_group_barrier(flags)

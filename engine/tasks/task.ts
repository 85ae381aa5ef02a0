export const SLOTS = [
  'assignee',
  'candidateUsers',
  'candidateGroups',
  'candidates',
  'excludedUsers',
] as const;
export type Slot = (typeof SLOTS)[number];

/** Who the model allows, frozen at creation. A null slot is undeclared (rule E1). */
export type Eligibility = Record<Slot, string[] | null> & {
  /** Slots whose expression failed. They are declared and empty (rule E4). */
  failed: Slot[];
};

/** A compiled DMN decision. It is plain JSON. */
export interface Decision {
  id: string;
  name: string;
  /** The ids of the decisions whose results it needs. */
  requires: string[];
  /** The top-level variable names that it may read. */
  reads: string[];
}

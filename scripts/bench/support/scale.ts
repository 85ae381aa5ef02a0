/** How large a run is. The command line sets it before any section starts. */
export const scale = {
  /** Open tasks in the large data set. */
  size: 1_000_000,
  /** A run that only shows whether everything works. */
  isBrief: false,
};

/** A count of samples or seconds, of which a brief run takes a tenth. */
export const effort = (count: number): number => (scale.isBrief ? Math.ceil(count / 10) : count);

/** What to show on a diagram, all by element id. Ids that are not drawn are passed over. */
export interface DiagramMarks {
  /** Where it waits now. */
  current?: string[];
  /** The elements and flows of the path taken. */
  passed?: string[];
  faulty?: string[];
  /** From 0 to 1. */
  heat?: Record<string, number>;
  /** A few characters at an element's corner, such as a count. */
  badges?: Record<string, string>;
}

export interface DrawnDiagram {
  mark(marks: DiagramMarks): void;
  fit(focusId?: string): void;
  zoom(factor: number): void;
  destroy(): void;
}

/** Something to tell the person who deploys: where it is, and what to do about it. */
export interface Diagnostic {
  file: string;
  elementId: string | null;
  message: string;
}

/** All that a deployment has to say. One error refuses it. */
export interface Report {
  errors: Diagnostic[];
  warnings: Diagnostic[];
}

declare module 'bpmn-js-differ' {
  /** Each table is by element id. */
  export function diff(
    before: unknown,
    after: unknown,
  ): Record<'_added' | '_removed' | '_changed', Record<string, unknown>>;
}

declare module 'bpmn-moddle' {
  export class BpmnModdle {
    fromXML(xml: string): Promise<{ rootElement: unknown }>;
  }
}

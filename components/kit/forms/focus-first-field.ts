const FIELD = ':is(input:not([type=hidden]), textarea, select):enabled:not([readonly])';

export function focusFirstField(within: HTMLElement | null): void {
  within?.querySelector<HTMLElement>(FIELD)?.focus();
}

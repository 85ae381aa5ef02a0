import { upperFirst, words } from 'es-toolkit';

/** `invoiceVATNumber` and `invoice_VAT_number` read as "Invoice VAT number". */
export function humanise(name: string): string {
  const shouted = name === name.toUpperCase() && name.length > 3;
  const keepsCase = (word: string): boolean => !shouted && /^\p{Lu}{2,}$/u.test(word);
  const parts = words(name).map((word) => (keepsCase(word) ? word : word.toLowerCase()));
  // Anything but a plain identifier was written for people already.
  return /^\p{L}[\p{L}\d_.-]*$/u.test(name) ? upperFirst(parts.join(' ')) : upperFirst(name);
}

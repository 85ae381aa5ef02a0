/** What a model's key is matched against. */
export interface NamedForm {
  id: string | null;
  /** The name of its file. */
  name: string;
}

/** A process and the key by which it asks for a form. A computed key is empty. */
export interface FormUse {
  processId: string;
  key: string;
}

export interface DeployedForm extends NamedForm {
  uses: FormUse[];
  /** Nothing in its own deployment used it. */
  alone: boolean;
}

export const lastSegment = (key: string): string =>
  key.replace(/\?.*/s, '').replace(/^.*[:/\\]/s, '');

/** macOS spells accents in file names differently, and Windows ignores case. */
export const stemOf = (name: string): string =>
  lastSegment(name)
    .replace(/(\.(form|json|x?html|jsf))+$/i, '')
    .normalize('NFC')
    .toLowerCase();

/** A key fits a form only if its stem is one of these. */
export const stemsOf = ({ id, name }: NamedForm): string[] => [name, id ?? name].map(stemOf);

/** The forms that fit the key best. */
export function bestFits<Form extends NamedForm>(forms: Form[], key: string): Form[] {
  const segment = lastSegment(key);
  const fits = [
    forms.filter(({ id }) => id === key),
    forms.filter(
      ({ name }) => key === name || key.endsWith(`:${name}`) || key.endsWith(`/${name}`),
    ),
    forms.filter(({ id, name }) => id === segment || lastSegment(name) === segment),
    forms.filter((form) => stemsOf(form).includes(stemOf(key))),
  ];
  return fits.find((files) => files.length > 0) ?? [];
}

export const isSameFile = (one: NamedForm, other: NamedForm): boolean =>
  one.id === other.id && stemOf(one.name) === stemOf(other.name);

/**
 * The versions of the form that a process means by a key, out of `all`, which is oldest first.
 * An id is shared by all models. A file's name is not: many have an `approve.form`.
 */
export function versionsOfForm<Form extends DeployedForm>(
  all: Form[],
  { processId, key }: FormUse,
): Form[] {
  const isOwn = ({ uses }: Form): boolean => uses.some((use) => use.processId === processId);
  const isLinked = ({ uses }: Form): boolean =>
    uses.some((use) => use.processId === processId && use.key === key);
  const hasKeyAsId = ({ id }: Form): boolean => id === key || id === lastSegment(key);
  const taken = all.filter(({ alone }) => !alone);
  const isFree = (form: Form): boolean => !taken.some((one) => isSameFile(one, form));
  const meant =
    all.findLast(isLinked) ??
    bestFits(all.filter(isOwn), key).at(-1) ??
    bestFits(all.filter(hasKeyAsId), key).at(-1) ??
    bestFits(all.filter(isFree), key).at(-1);
  if (!meant) return [];
  if (hasKeyAsId(meant)) return all.filter((form) => form.id === meant.id || isLinked(form));
  const isCorrection = (form: Form): boolean =>
    form.alone ||
    (isOwn(form) && form.name === meant.name) ||
    (form.id !== null && form.uses.some((use) => use.key === key));
  return all.filter((form) => isLinked(form) || (isSameFile(form, meant) && isCorrection(form)));
}

// English, like the sentences and headings that these figures stand in.
const number = new Intl.NumberFormat('en');

export const formatCount = (count: number): string => number.format(count);

/** "1 task", "1,200 tasks". */
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const NO_FIGURE = '–';

const DAYS = { large: 'd', small: 'h', smallSeconds: 3600, perLarge: 24 };
const SHORTER = [
  { large: 'm', small: 's', smallSeconds: 1, perLarge: 60, below: 60 },
  { large: 'h', small: 'm', smallSeconds: 60, perLarge: 60, below: 24 },
];

/** In its two largest units: "45s", "3h 20m", "2d". */
export function formatDuration(seconds: number | null): string {
  if (seconds === null) return NO_FIGURE;
  const { large, small, smallSeconds, perLarge } =
    SHORTER.find((unit) => Math.round(seconds / unit.smallSeconds) < unit.below * unit.perLarge) ??
    DAYS;
  const total = Math.round(seconds / smallSeconds);
  const [whole, rest] = [Math.floor(total / perLarge), total % perLarge];
  if (whole === 0) return rest + small;
  return rest === 0 ? whole + large : `${whole}${large} ${rest}${small}`;
}

/** Only all reads as 100%, and only none as 0%. */
export function formatShare(share: number | null): string {
  if (share === null) return NO_FIGURE;
  const percent = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, percent)) : percent}%`;
}

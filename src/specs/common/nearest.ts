import leven from "leven";

export interface Match {
  name: string;
  /** The same letters: only case, underscores or hyphens differ. */
  sameLetters: boolean;
}

const LONGEST_NAME = 60;

export function letters(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

/** The name that `word` was most likely meant to be, if any is close. */
export function nearest(word: string, names: readonly string[]): Match | undefined {
  if (word.length > LONGEST_NAME) return undefined;
  const wanted = letters(word);
  let best: Match | undefined;
  let bestDistance = wanted.length < 3 ? 1 : wanted.length < 7 ? 2 : 3;
  for (const name of names) {
    if (name.length > LONGEST_NAME) continue;
    const distance = distanceBetween(wanted, letters(name));
    if (distance >= bestDistance) continue;
    best = { name, sameLetters: distance === 0 };
    bestDistance = distance;
  }
  return best;
}

/** Swapped letters, and a forgotten "Hint" or "Url", count as one slip. */
function distanceBetween(word: string, name: string): number {
  if (name === `${word}hint` || name === `${word}url`) return 1;
  if (Math.abs(word.length - name.length) > 2) return 3;
  const distance = leven(word, name, { maxDistance: 3 });
  return distance === 2 && [...word].sort().join("") === [...name].sort().join("") ? 1 : distance;
}

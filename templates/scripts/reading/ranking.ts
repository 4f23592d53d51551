/** Plain substring search: no stop words, so it finds `for`, and no word breaks, which many scripts lack. */

export interface Section {
  href: string;
  lesson: string;
  heading: string;
  text: string;
}

export interface Hit {
  section: Section;
  score: number;
  before: string;
  match: string;
  after: string;
}

/** Drops case and accents, and keeps every character's position. */
function fold(text: string): string {
  return text.replace(/[A-Z\u00c0-\u052f\u1e00-\u1fff]/g, (letter) => letter.normalize("NFD").charAt(0).toLowerCase());
}

/** Finds a word, by preference where it stands alone. Quality 0 means that it is absent. */
function locate(text: string, word: string): { at: number; quality: number } {
  const isWordy = (i: number): boolean => /[\p{L}\p{N}_]/u.test(text.charAt(i));
  let best = { at: 0, quality: 0 };
  for (let at = text.indexOf(word); at >= 0 && best.quality < 4; at = text.indexOf(word, at + 1)) {
    const quality = isWordy(at - 1) ? 1 : isWordy(at + word.length) ? 2 : 4;
    if (quality > best.quality) best = { at, quality };
  }
  return best;
}

const folded = new WeakMap<Section, [heading: string, text: string]>();

function hit(section: Section, words: string[]): Hit | undefined {
  const [heading, text] = folded.get(section) ?? [fold(section.heading), fold(section.text)];
  folded.set(section, [heading, text]);
  const phrase = words.join(" ");
  const together = words.length > 1 ? text.indexOf(phrase) : -1;
  let score = together >= 0 ? 6 : 0;
  let shown = together >= 0 ? { at: together, length: phrase.length } : { at: 0, length: 0 };
  for (const word of words) {
    const inText = locate(text, word);
    const inHeading = locate(heading, word).quality;
    if (!inText.quality && !inHeading) return undefined;
    score += inText.quality + inHeading * inHeading;
    if (inText.quality && !shown.length) shown = { at: inText.at, length: word.length };
  }
  const from = Math.max(shown.at - 40, 0);
  const end = shown.at + shown.length;
  return {
    section,
    score,
    before: from ? section.text.slice(from, shown.at).replace(/^(\S* )?/, "…") : section.text.slice(0, shown.at),
    match: section.text.slice(shown.at, end),
    after: section.text.slice(end, end + 90) + (end + 90 < section.text.length ? "…" : ""),
  };
}

/** Returns the sections that hold every word of a query, best first. */
export function find(sections: Section[], query: string): Hit[] {
  const words = fold(query.normalize("NFC")).split(/\s+/).filter(Boolean);
  if (!words.length) return [];
  return sections.flatMap((section) => hit(section, words) ?? []).sort((a, b) => b.score - a.score);
}

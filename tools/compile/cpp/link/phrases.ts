/** Finds what a text repeats, by Larsson and Moffat's Re-Pair, which keeps replacing the commonest pairs of words. */

/** A number for two words, of the fewer than `count` that there are. */
function pairAt(row: number[], end: number, count: number): number {
  return row[end - 1] * count + row[end];
}

/** The parts of a row between the pairs that come only once, which no phrase can span. */
function repeatedParts(row: number[], isRepeated: (end: number) => boolean): number[][] {
  const parts: number[][] = [];
  for (let start = 0, end = 1; end <= row.length; end++) {
    if (end < row.length && isRepeated(end)) continue;
    if (end - start > 1) parts.push(row.slice(start, end));
    start = end;
  }
  return parts;
}

/** The phrases that come at least twice in `rows`, whose words are numbered from 0 up to `count`. */
export function repeatedPhrases(rows: number[][], count: number): number[][] {
  const phrases = Array.from({ length: count }, (_, word) => [word]);
  for (;;) {
    const { length } = phrases;
    const counts = new Map<number, number>();
    let most = 0;
    for (const row of rows) {
      for (let i = 1; i < row.length; i++) {
        const times = (counts.get(pairAt(row, i, length)) ?? 0) + 1;
        counts.set(pairAt(row, i, length), times);
        most = Math.max(most, times);
      }
    }
    if (most < 2) return phrases.slice(count);
    // One round takes all the pairs that are nearly as common as the first, and that cannot overlap.
    const common = [...counts.keys()].filter((pair) => counts.get(pair)! * 3 >= most * 2);
    const [chosen, lefts, rights] = [new Map<number, number>(), new Uint8Array(length), new Uint8Array(length)];
    for (const pair of common.sort((a, b) => counts.get(b)! - counts.get(a)!)) {
      const [left, right] = [Math.floor(pair / length), pair % length];
      if (rights[left] || lefts[right]) continue;
      lefts[left] = rights[right] = 1;
      chosen.set(pair, phrases.push([...phrases[left], ...phrases[right]]) - 1);
    }
    rows = rows.flatMap((row) => repeatedParts(row, (end) => counts.get(pairAt(row, end, length))! > 1));
    for (const row of rows) {
      let kept = 0;
      for (let i = 0; i < row.length; i++) {
        const phrase = i + 1 < row.length && lefts[row[i]] && chosen.get(pairAt(row, i + 1, length));
        row[kept++] = phrase || row[i];
        if (phrase) i++;
      }
      row.length = kept;
    }
  }
}

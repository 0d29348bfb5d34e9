/** Finds what a text repeats, by Larsson and Moffat's Re-Pair, which keeps replacing the commonest pairs of words. */

/** The phrases that come at least twice in `rows`, whose words are numbered from 0 up to `count`. */
export function repeatedPhrases(given: number[][], count: number): number[][] {
  const [rows, phrases] = [given.map((row) => [...row]), Array.from({ length: count }, (_, word) => [word])];
  for (;;) {
    const { length } = phrases;
    const counts = new Map<number, number>();
    for (const row of rows) {
      for (let i = 1; i < row.length; i++) {
        const pair = row[i - 1] * length + row[i];
        counts.set(pair, (counts.get(pair) ?? 0) + 1);
      }
    }
    const common = [...counts].filter(([, times]) => times > 1).sort(([, a], [, b]) => b - a);
    if (!common.length) return phrases.slice(count);
    // One round takes all the pairs that are nearly as common as the first, and that cannot overlap.
    const [chosen, lefts, rights] = [new Map<number, number>(), new Set<number>(), new Set<number>()];
    for (const [pair, times] of common) {
      const [left, right] = [Math.floor(pair / length), pair % length];
      if (times * 3 < common[0][1] * 2) break;
      if (rights.has(left) || lefts.has(right)) continue;
      lefts.add(left);
      rights.add(right);
      chosen.set(pair, phrases.push([...phrases[left], ...phrases[right]]) - 1);
    }
    for (const row of rows) {
      let kept = 0;
      for (let i = 0; i < row.length; i++) {
        const phrase = i + 1 < row.length && lefts.has(row[i]) && chosen.get(row[i] * length + row[i + 1]);
        row[kept++] = phrase || row[i];
        if (phrase) i++;
      }
      row.length = kept;
    }
  }
}

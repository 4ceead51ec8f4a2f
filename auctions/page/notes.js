// The system notes that `systems/export.py` made, and which of their rows describe a call.
/* exported Notes */

// A set of the ways to give suits to the variables is a BigInt, with a bit for each way.
const EVERY_WAY = -1n;
const STRIDES = { passes: 1, calls: 1, pairs: 2 }; // of the steps that stand for many calls

class Notes {
  constructor({ choices, rows }, names) {
    this.choices = choices;
    this.rows = rows;
    this.names = names;
  }

  /**
   * The winning rows, one for each `when`: `made` has them for each of these calls, and `next`
   * for each of the legal calls that may follow.
   */
  at(calls, legal) {
    const spelt = calls.map((call) => this.names[call]);
    const made = calls.map(() => new Map());
    const next = this.names.map(() => new Map());
    for (const row of this.rows) {
      for (const path of row.paths) {
        const last = path.at(-1);
        for (const [place, ways] of this.follow(path.slice(0, -1), spelt).entries()) {
          if (!ways) continue;
          const before = spelt.slice(0, place);
          const fits = (name) => ways & this.waysOf(last, name, before);
          if (place < calls.length) {
            if (fits(spelt[place])) made[place].set(row.when, row);
            continue;
          }
          for (const [call, name] of this.names.entries()) {
            if (legal[call] && fits(name)) next[call].set(row.when, row);
          }
        }
      }
    }
    const winners = (byWhen) => [...byWhen.values()];
    return { made: made.map(winners), next: next.map(winners) };
  }

  /** For each n, the ways in which these steps fit the first n calls. */
  follow(steps, calls) {
    let reached = [EVERY_WAY, ...calls.map(() => 0n)];
    for (const step of steps) {
      const stride = STRIDES[step];
      if (stride) {
        for (let n = stride; n <= calls.length; n++) {
          if (step !== "passes" || calls[n - 1] === "P") reached[n] |= reached[n - stride];
        }
      } else {
        const stepped = calls.map((call, n) =>
          reached[n] ? reached[n] & this.waysOf(step, call, calls.slice(0, n)) : 0n,
        );
        reached = [0n, ...stepped];
      }
      if (!reached.some(Boolean)) return [];
    }
    return reached;
  }

  /** The ways in which a call fits a step, which is a call itself or the number of a choice. */
  waysOf(step, call, before) {
    if (typeof step === "string") return step === call ? EVERY_WAY : 0n;
    const { ways, above } = this.choices[step];
    const lastBid = before.findLast((name) => /^\d/.test(name));
    const rise = this.names.indexOf(call) - this.names.indexOf(lastBid);
    if (lastBid && above.includes(rise)) return EVERY_WAY;
    return BigInt(ways[call] ?? 0);
  }
}

/** Readers' answers, kept in the browser by the site's path and the exercise's id. */

/** Version 1 of the saved format. Later versions must still open it. */
export interface Answer {
  version: 1;
  /** Absent while it is the starter, so that an author's new starter shows. */
  code?: string;
  /** What Reset or an import replaced. */
  previous?: string;
  /** The last code that passed. Its presence is the solved mark. */
  passed?: string;
  /** How many hints are open, counting the solution as the last. */
  hints?: number;
}

interface Export {
  format: "lectern-answers";
  version: 1;
  answers: Record<string, Answer>;
}

function isAnswer(value: unknown): value is Answer {
  if (typeof value !== "object" || value === null) return false;
  const { version, code, previous, passed, hints } = value as Record<string, unknown>;
  const texts = [code, previous, passed].every((text) => text === undefined || typeof text === "string");
  return version === 1 && texts && (hints === undefined || Number.isInteger(hints));
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const isID = /^[a-z0-9-]+$/;

/** Sends a "change" event when an answer changes, here or in another tab. */
export class Store extends EventTarget {
  /** Why answers are not being saved, or "". */
  trouble = "";
  private readonly prefix: string;
  /** What could not be saved lasts as long as the page. */
  private readonly unsaved = new Map<string, Answer>();

  constructor(site: string) {
    super();
    this.prefix = `lectern:${site}:`;
    addEventListener("storage", () => this.dispatchEvent(new Event("change")));
  }

  get(id: string): Answer {
    const saved = this.unsaved.get(id) ?? parse(this.attempt(() => localStorage.getItem(this.prefix + id)) ?? "");
    return isAnswer(saved) ? saved : { version: 1 };
  }

  update(id: string, change: { [Field in keyof Answer]?: Answer[Field] | undefined }): void {
    const answer = { ...this.get(id), ...change } as Answer;
    this.unsaved.set(id, answer);
    this.attempt(() => {
      const key = this.prefix + id;
      const old = localStorage.getItem(key);
      // It is damaged, or a later version's: set it aside rather than lose it.
      if (old !== null && !isAnswer(parse(old))) localStorage.setItem(`${key}:unread`, old);
      localStorage.setItem(key, JSON.stringify(answer));
      this.unsaved.delete(id);
      if (!this.unsaved.size) this.trouble = "";
    });
    this.dispatchEvent(new Event("change"));
  }

  export(): string {
    const keys = this.attempt(() => Object.keys(localStorage)) ?? [];
    const saved = keys.filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
    const ids = [...saved, ...this.unsaved.keys()].filter((id) => isID.test(id)).sort();
    const file: Export = {
      format: "lectern-answers",
      version: 1,
      answers: Object.fromEntries(ids.map((id) => [id, this.get(id)])),
    };
    return JSON.stringify(file, null, 2);
  }

  /** Merges an exported file, and returns how many answers it held. It changes nothing if it throws. */
  import(text: string): number {
    const file = parse(text) as Partial<Record<keyof Export, unknown>> | null | undefined;
    if (file?.format !== "lectern-answers") throw new Error("That is not a file of exported answers.");
    if (file.version !== 1) throw new Error("That file comes from a later version of this site.");
    const entries = Object.entries(file.answers ?? {});
    if (!entries.every(([id, answer]) => isID.test(id) && isAnswer(answer))) throw new Error("That file is damaged.");
    for (const [id, theirs] of entries as [string, Answer][]) {
      const ours = this.get(id);
      const code = theirs.code ?? ours.code;
      this.update(id, {
        code,
        previous: ours.code !== undefined && ours.code !== code ? ours.code : (ours.previous ?? theirs.previous),
        passed: theirs.passed ?? ours.passed,
        hints: Math.max(ours.hints ?? 0, theirs.hints ?? 0),
      });
    }
    return entries.length;
  }

  private attempt<Result>(use: () => Result): Result | undefined {
    try {
      return use();
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      const cause = full ? "This browser's storage is full" : "This browser blocks storage for this site";
      this.trouble = `${cause}, so answers are not saved when you leave the page.`;
      return undefined;
    }
  }
}

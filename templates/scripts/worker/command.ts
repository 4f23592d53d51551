import type { FileSystem } from "./files";
import { type Go, newGo } from "./go";

/** An instance that has grown past this is dropped, to give its memory back. */
const maxKept = 256 * 2 ** 20;

interface Loaded {
  go: Go;
  instance: WebAssembly.Instance;
  memory: WebAssembly.Memory;
  /** Its memory before it first ran. */
  pristine: Uint8Array;
}

/**
 * A Go command that is run again and again. Growing a new instance's memory
 * is a large part of each run, so one instance is wiped and reused.
 */
export class Command {
  private loaded: Loaded | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly files: FileSystem,
  ) {}

  /** Returns what the command said, if it failed. */
  async run(...argv: string[]): Promise<string | undefined> {
    const loaded = this.loaded ?? (await this.load());
    this.loaded = undefined; // until it has ended well enough to be used again
    const { go, instance, memory, pristine } = loaded;
    this.files.restart();
    const status = await new Promise<number>((resolve, reject) => {
      Object.assign(go, { argv, exit: resolve }).run(instance).catch(reject);
    });
    for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer);
    go._scheduledTimeouts.clear();
    go._pendingEvent = null;
    if (memory.buffer.byteLength <= maxKept) {
      new Uint8Array(memory.buffer).fill(0, pristine.length).set(pristine);
      this.loaded = loaded;
    }
    return status === 0 ? undefined : this.files.text("/stdout") + this.files.text("/stderr");
  }

  private async load(): Promise<Loaded> {
    const go = newGo([], { GOGC: "off", GOMEMLIMIT: "700MiB" });
    const instance = await WebAssembly.instantiate(this.module, go.importObject);
    const memory = instance.exports.mem as WebAssembly.Memory;
    return { go, instance, memory, pristine: new Uint8Array(memory.buffer).slice() };
  }
}

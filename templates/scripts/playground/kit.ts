import { siteURL } from "../dom";
import type { Tool } from "./protocol";
import { Shelf } from "./shelf";

export interface Part {
  file: string;
  size: number;
  imports?: string[];
}

/** Written by site/internal/playground. */
export type Manifest = Record<Tool | "worker", Part> & {
  packages: Record<string, Part>;
  standard: string[];
};

/** A fault of the network or the host, not of the reader's code. */
export class Unavailable extends Error {}

const namedByContent = /-[0-9a-f]{16}\.\w+$/;

/** Fetches the compiler's files. Only those named by their content are kept, so none can go stale. */
export class Kit {
  /** Bytes of the downloads under way. */
  readonly progress = { received: 0, expected: 0 };
  private downloads = 0;
  private readonly shelf = new Shelf(siteURL().pathname);

  constructor(private readonly address: URL) {}

  async manifest(): Promise<Manifest> {
    const name = this.address.pathname.split("/").at(-1) ?? "";
    const text = await (await this.file({ file: name, size: 0 })).text();
    try {
      const manifest = JSON.parse(text) as Manifest;
      const parts = [
        manifest.worker,
        manifest.assembler,
        manifest.compiler,
        manifest.linker,
        ...Object.values(manifest.packages),
      ];
      void this.shelf.keepOnly([name, ...parts.map((part) => part.file)]);
      return manifest;
    } catch {
      await this.shelf.remove(name);
      throw new Unavailable("The list of the Go compiler's files arrived damaged.");
    }
  }

  async file(part: Part): Promise<Blob> {
    const kept = await this.shelf.get(part.file);
    if (kept) return kept;
    const blob = await this.download(part);
    if (namedByContent.test(part.file)) await this.shelf.put(part.file, blob);
    return blob;
  }

  /** Drops a file that turned out to be damaged. */
  forget(part: Part): Promise<void> {
    return this.shelf.remove(part.file);
  }

  private async download(part: Part): Promise<Blob> {
    if (this.downloads++ === 0) Object.assign(this.progress, { received: 0, expected: 0 });
    this.progress.expected += part.size;
    try {
      const response = await fetch(new URL(part.file, this.address));
      if (response.status === 404) throw new Unavailable("The site no longer has this page's compiler. Reload the page.");
      if (!response.ok) throw new Unavailable(`The site could not send the Go compiler (status ${response.status}).`);
      const counted = new TransformStream<Uint8Array, Uint8Array>({
        transform: (chunk, next) => {
          this.progress.received += chunk.length;
          next.enqueue(chunk);
        },
      });
      const blob = await new Response(response.body?.pipeThrough(counted)).blob();
      if (part.size && blob.size !== part.size) throw new Unavailable("A file of the Go compiler arrived incomplete.");
      return blob;
    } catch (error) {
      throw error instanceof Unavailable
        ? error
        : new Unavailable("The Go compiler could not be downloaded. Check your connection.");
    } finally {
      if (--this.downloads === 0) this.progress.expected = 0;
    }
  }
}

/** Returns packages with all that they import. */
export function closure(manifest: Manifest, paths: string[]): Map<string, Part> {
  const found = new Map<string, Part>();
  const queue = ["runtime", ...paths];
  for (const path of queue) {
    const part = manifest.packages[path];
    if (!part || found.has(path)) continue;
    found.set(path, part);
    queue.push(...(part.imports ?? []));
  }
  return found;
}

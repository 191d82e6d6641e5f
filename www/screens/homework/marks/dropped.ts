// The files of a drop, those inside its folders included.
//
// Browsers have two ways to open a folder, and neither will do alone. Only Chromium has handles, and
// asking for one at a plain-http address kills the tab. Entries work everywhere but in Chromium on
// a `file://` page.

/** Far above a class's files. More means that the wrong folder was dropped. */
export const DROPPED_MAX = 2_000;

type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;
type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle> };

async function* filesIn(node: Handle | FileSystemEntry): AsyncGenerator<File> {
  try {
    if ("kind" in node) {
      if (node.kind === "file") yield await node.getFile();
      else for await (const child of node.values()) yield* filesIn(child);
    } else if (node.isFile) {
      yield await new Promise<File>((...settle) => (node as FileSystemFileEntry).file(...settle));
    } else {
      // A reader gives a hundred entries at a time, and then none.
      const reader = (node as FileSystemDirectoryEntry).createReader();
      for (;;) {
        const batch = await new Promise<FileSystemEntry[]>((...settle) =>
          reader.readEntries(...settle),
        );
        if (batch.length === 0) break;
        for (const child of batch) yield* filesIn(child);
      }
    }
  } catch {
    // What cannot be opened comes back empty, so that it is still named among those skipped.
    yield new File([], node.name);
  }
}

/** It stops just past the limit. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const files: File[] = [];
  const folders = [];
  // The items are gone after the first `await`.
  for (const item of items as Iterable<Item>) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory)
      folders.push((isSecureContext && item.getAsFileSystemHandle?.()) || entry);
    else if (file) files.push(file);
  }
  for (const folder of folders) {
    for await (const file of filesIn(await folder)) {
      if (files.push(file) > DROPPED_MAX) return files;
    }
  }
  return files;
}

// Compresses with 7-Zip built for WebAssembly, so that packing needs no native add-on.
import SevenZip from "7z-wasm";

/** The page must find memory for the dictionary, so it is kept to 4 MB, which holds any part. */
const SMALLEST = ["-mx=9", "-m0=LZMA2:d=4m:fb=273:pb=0"];
const QUICKEST = ["-mx=1"];

/**
 * @param {Uint8Array | string} content
 * @param {{ quick: boolean }} options
 * @returns {Promise<Buffer>}
 */
export async function xz(content, { quick }) {
  const sevenZip = await SevenZip({ print() {} });
  sevenZip.FS.writeFile("part", content);
  sevenZip.callMain(["a", "-txz", ...(quick ? QUICKEST : SMALLEST), "part.xz", "part"]);
  return Buffer.from(sevenZip.FS.readFile("part.xz"));
}

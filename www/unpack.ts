// A worker that turns base64 of xz back into bytes.
import { XzReadableStream } from "xz-decompress";

addEventListener("message", ({ data: base64 }: MessageEvent<string>) => {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  new Response(new XzReadableStream(new Blob([packed]).stream()))
    .arrayBuffer()
    .then((bytes) => postMessage(bytes, { transfer: [bytes] }), reportError);
});

// A worker that turns base64 of xz back into bytes, one request after another.
import { XzReadableStream } from "xz-decompress";

let previous = Promise.resolve();

function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  // Not `Blob.stream()`: WebKit cannot read a blob in a worker of a page opened from file://.
  const stream = new Response(packed).body as ReadableStream<Uint8Array>;
  return new Response(new XzReadableStream(stream)).arrayBuffer();
}

addEventListener("message", ({ data, ports: [reply] }: MessageEvent<string>) => {
  previous = previous
    .then(() => unpack(data))
    .then(
      (bytes) => reply?.postMessage(bytes, [bytes]),
      (error: unknown) => reply?.postMessage(String(error)),
    );
});

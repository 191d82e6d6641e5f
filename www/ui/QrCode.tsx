import type { JSX } from "preact";
import { encode } from "uqr";
import { text } from "#messages/lab-kit";

export function QrCode({ address }: { address: string }): JSX.Element {
  const { data, size } = encode(address, { border: 4 });
  const modules = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={text().qrCode}
      shape-rendering="crispEdges"
    >
      <path d={modules.join("")} />
    </svg>
  );
}

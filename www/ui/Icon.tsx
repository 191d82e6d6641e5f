import type { JSX } from "preact";

/** Strokes on a 24 × 24 grid. Emoji would show as empty boxes on some machines. */
const PATHS = {
  retry: "M20 12a8 8 0 1 1-3-6.2M18 2v4.5h-4.5",
  play: "M8 5v14l11-7zM11 10v4l3-2z",
  pause: "M8.5 5v14M15.5 5v14",
  step: "M7 6v12l8-6zM18 6v12",
  end: "m5 6 6 6-6 6M12 6l6 6-6 6",
  reset: "M4 12a8 8 0 1 0 3-6.2M6 2v4.5h4.5",
  dice: "M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2M8.5 8.5h.2M12 12h.2M15.5 15.5h.2",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  download: "M12 3v12M8 11l4 4 4-4M5 16v4h14v-4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  check: "m5 13 4.5 4.5L19 7",
  close: "m6 6 12 12M18 6 6 18",
  warning: "M12 4 2.5 20h19zM12 10v4M12 17h.1",
  bolt: "M13 3 5 14h6l-1 7 9-12h-6z",
  back: "m14 6-6 6 6 6",
  next: "m10 6 6 6-6 6",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  sun: "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6 19 19M19 5l-1.4 1.4M6.4 17.6 5 19",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  bulb: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  scissors:
    "M4 7a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M4 17a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M8.5 8.5 20 18M8.5 15.5 20 6",
  wrench: "M14 4a5 5 0 0 0-4 7l-6 6 3 3 6-6a5 5 0 0 0 7-5l-3 2-3-1-1-3 2-3z",
  question: "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 19.5h.1",
  code: "m8 7-5 5 5 5M16 7l5 5-5 5",
  shield: "M12 3 4 6v6c0 5 4 8 8 9 4-1 8-4 8-9V6z",
  cloud: "M6.5 19a4.5 4.5 0 0 1-.5-9 6 6 0 0 1 11.6-.5 4.8 4.8 0 0 1 0 9.5z",
  case: "M3 8h18v12H3zM9 8V4h6v4M3 13h18",
  phone: "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2M11 18h2",
  screen: "M2 4h20M4 4v12h16V4M12 16v2l-4 3M12 18l4 3",
  shrink: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg
      class="icon"
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      stroke-width="2.2"
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  variant?: "primary" | "small";
  disabled?: boolean;
}

export function IconButton({
  icon,
  label,
  onClick,
  variant,
  disabled,
}: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`button icon-only ${variant ?? ""}`}
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

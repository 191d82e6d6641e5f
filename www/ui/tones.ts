// One meaning has one colour and one shape, in scenes, charts and prose alike.

/** Outlines centred on 0,0 with a radius of about 1. The colours are in `styles/tokens.css`. */
export const SHAPES = {
  /** A first attempt, or a message in general: a disc. */
  request: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  /** A later attempt, or a duplicate: a diamond. */
  retry: "M0-1.2 1.2 0 0 1.2-1.2 0z",
  /** Served, paid, handled: a square. */
  good: "M-.9-.9h1.8v1.8h-1.8z",
  /** Harm, such as giving up or a double charge: a triangle. */
  bad: "M0-1.1 1.15.95h-2.3z",
  /** A loss, a rejection or a crash: a cross. */
  fault: "M-.65-1.05 0-.4l.65-.65.4.4L.4 0l.65.65-.4.4L0 .4l-.65.65-.4-.4L-.4 0l-.65-.65z",
  /** Waiting or backing off: a ring. */
  wait: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0M-.5 0a.5.5 0 1 1 1 0a.5.5 0 1 1-1 0",
  /** A charge: a hexagon. */
  money: "M0-1.1.95-.55v1.1L0 1.1-.95.55v-1.1z",
  /** Neutral, idle or wasted: a dash. */
  muted: "M-1-.35h2v.7h-2z",
};

export type Tone = keyof typeof SHAPES;

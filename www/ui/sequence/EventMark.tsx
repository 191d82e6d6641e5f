import type { JSX } from "preact";
import { SHAPES } from "../tones";
import type { Label } from "./labels";
import type { Row } from "./layout";

/** A lost message is drawn this far along its way. */
const LOST_AT = 0.62;

export interface Frame {
  laneX(lane: string): number;
  textWidth(words: string): number;
  left: number;
  right: number;
}

interface EventMarkProps {
  row: Row<unknown>;
  label: Label;
  frame: Frame;
  /** How much of a message's way is behind it, from 0 to 1. */
  travelled: number;
  /** A property breaks at this event. */
  culprit: boolean;
  /** Name the steps at which nothing happened too. */
  nameSteps: boolean;
}

export function EventMark(props: EventMarkProps): JSX.Element {
  const { row, label, frame, culprit } = props;
  const { event, y } = row;
  const x = frame.laneX(event.lane);
  const [tone, words] = label;

  if (event.shape.type === "message") return <Arrow {...props} toX={frame.laneX(event.shape.to)} />;
  if (event.shape.type === "step" && !event.point?.fault) {
    const leftwards = x + 10 + frame.textWidth(words) * 0.9 > frame.right;
    return (
      <g data-tone={tone}>
        <circle class="step" cx={x} cy={y} r={props.nameSteps ? 4 : 2.5} />
        {props.nameSteps && (
          <text
            class="step-name"
            x={x + (leftwards ? -10 : 10)}
            y={y}
            dy="0.35em"
            text-anchor={leftwards ? "end" : "start"}
          >
            {words}
          </text>
        )}
      </g>
    );
  }

  const width = frame.textWidth(words) + 32;
  const left = centred(x, width, frame) - width / 2;
  return (
    <g data-tone={culprit ? "bad" : tone} class={culprit ? "culprit" : undefined}>
      <rect class="pill" x={left} y={y - 10.5} width={width} height={21} rx={10.5} />
      <path
        class="shape"
        d={SHAPES[culprit ? "bad" : tone]}
        transform={`translate(${left + 12} ${y}) scale(4.5)`}
      />
      <text x={left + 22} y={y} dy="0.35em">
        {words}
      </text>
    </g>
  );
}

function Arrow({
  row,
  label: [tone, words],
  frame,
  travelled,
  culprit,
  toX,
}: EventMarkProps & { toX: number }): JSX.Element {
  const { event, y, arrivalY } = row;
  const x = frame.laneX(event.lane);
  const lost = event.point?.fault === "lose";
  const reach = Math.min(travelled, lost ? LOST_AT : 1);
  const [tipX, tipY] = [x + (toX - x) * reach, y + (arrivalY - y) * reach];
  const angle = (Math.atan2(arrivalY - y, toX - x) * 180) / Math.PI;
  const width = frame.textWidth(words);
  // A steep arrow leaves the middle of its row empty, so its label stays by the sender.
  const middle = arrivalY - y > 30 ? x + Math.sign(toX - x) * (width / 2 + 8) : (x + toX) / 2;
  return (
    <g data-tone={culprit ? "bad" : tone}>
      <line class={event.point?.fault ? "wire faulty" : "wire"} x1={x} y1={y} x2={tipX} y2={tipY} />
      {lost && reach === LOST_AT ? (
        <path
          class="shape"
          d={SHAPES.fault}
          transform={`translate(${tipX} ${tipY + 1}) scale(6.5)`}
        />
      ) : (
        <path
          class="shape"
          d="M1 0-9-4.5v9z"
          transform={`translate(${tipX} ${tipY}) rotate(${angle})`}
        />
      )}
      <text class="halo" x={centred(middle, width, frame)} y={y - 5} text-anchor="middle">
        {words}
      </text>
    </g>
  );
}

/** The nearest centre to `x` at which `width` stays in the frame. */
function centred(x: number, width: number, { left, right }: Frame): number {
  return Math.min(Math.max(x, left + width / 2), right - width / 2);
}

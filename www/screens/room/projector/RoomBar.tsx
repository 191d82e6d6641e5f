// The room in the header, where it takes no height from a level, and the slides that it lays over one.
import "./projector.css";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ProjectorView, RoomChallenge, RoomPoll } from "#core";
import { text } from "#messages/room";
import { editQuery, href, navigate, route, withChanges } from "../../../platform/route";
import { Icon, IconButton } from "../../../ui/Icon";
import { type Direction, useFirstPress } from "../../../ui/presenter";
import { WATCH } from "../../course/referee";
import { type Cue, cue, type QuestionCard } from "../cue";
import { Histogram } from "./Histogram";
import { Invitation } from "./Invitation";
import { current, line, steer } from "./session";

export function RoomBar(): JSX.Element | undefined {
  const view = line.view.value;
  return view && <Bar present={view.present} />;
}

function Bar({ present }: { present: number }): JSX.Element {
  const [isInviting, setInviting] = useState(false);
  const [shown, view] = [cue.value, current.value];
  const isLive = line.status.value === "live";
  useLayoutEffect(() => setInviting(false), [route.value.visit]);

  // Until the server has heard of a question, a press would give its answer before the vote.
  useFirstPress(() => {
    setInviting(false);
    return isInviting || (isLive && shown?.kind === "poll" && !view);
  });
  return (
    <div class="room-bar" data-room={line.status.value}>
      {isLive && shown && view?.poll && (
        <Voting key={shown.name} {...{ shown, view, isInviting }} poll={view.poll} />
      )}
      {isLive && shown && view?.challenge && (
        <Solving key={shown.name} shown={shown} challenge={view.challenge} />
      )}
      <button
        type="button"
        class="button"
        title={text().invite}
        aria-expanded={isInviting}
        data-present={present}
        onClick={() => setInviting(!isInviting)}
      >
        <Icon name={isLive ? "phone" : "warning"} />
        {isLive ? text().phones({ count: present }) : text().unreachable}
      </button>
      {isInviting && (
        <div class="room-slide">
          <Invitation />
        </div>
      )}
    </div>
  );
}

function Action({
  onClick,
  children,
}: {
  onClick(): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button type="button" class="button" onClick={onClick}>
      {children}
    </button>
  );
}

interface VotingProps {
  shown: Cue;
  view: ProjectorView;
  poll: RoomPoll;
  isInviting: boolean;
}

function Voting({ shown, view, poll, isInviting }: VotingProps): JSX.Element {
  const { forward, back } = view;
  /** The votes once more, with the answer marked. */
  const [recap, setRecap] = useState<"unseen" | "open" | "seen">("unseen");
  const hasRecap = poll.isClosed && poll.histograms.length > 0;
  const isOpen = poll.isClosed ? hasRecap && recap === "open" : poll.isCounted && !shown.hasBegun;

  useFirstPress((direction: Direction) => {
    if (isInviting) return false;
    const command = !shown.hasBegun && (direction > 0 ? forward : back);
    const isDue = direction > 0 && hasRecap && recap === "unseen" && shown.answers !== undefined;
    if (command) steer(command);
    else if (isDue) setRecap("open");
    else if (recap === "open") setRecap(direction > 0 ? "seen" : "unseen");
    return Boolean(command) || isDue || (recap === "open" && direction < 0);
  });
  const restart = (): void => {
    setRecap("unseen");
    editQuery({ moves: null });
    steer("restart");
  };

  return (
    <>
      <b role="status" data-voted={poll.voted}>
        {text().voted({ count: poll.voted, isSecond: poll.isSecond })}
      </b>
      {(forward === "count" || forward === "revote") && (
        <Action onClick={() => steer(forward)}>{text().commands[forward]}</Action>
      )}
      {!poll.isClosed && (poll.isCounted || poll.isSecond) && (
        <Action onClick={() => editQuery({ moves: WATCH })}>{text().showAnswer}</Action>
      )}
      {hasRecap && (
        <>
          <Action onClick={() => setRecap(isOpen ? "seen" : "open")}>
            {isOpen ? text().hideVotes : text().commands.count}
          </Action>
          <IconButton icon="reset" label={text().commands.restart} onClick={restart} />
        </>
      )}
      {isOpen && !isInviting && (
        <div class="room-slide">
          <Histogram card={shown.card as QuestionCard} poll={poll} />
        </div>
      )}
    </>
  );
}

function Solving({ shown, challenge }: { shown: Cue; challenge: RoomChallenge }): JSX.Element {
  const { solved, solutions } = challenge;
  const { screen, query } = route.value;
  const place = solutions.indexOf(query.get("moves") ?? "");
  const replay = (): void => {
    const moves = solutions[(place + 1) % solutions.length] ?? null;
    navigate(href(screen, withChanges(query, { moves })));
  };
  // The class's own solution comes before the model's.
  useFirstPress((direction) => {
    const isDue = direction > 0 && !shown.hasBegun && solved > 0;
    if (isDue) replay();
    return isDue;
  });
  return (
    <>
      <b role="status" data-solved={solved}>
        {text().solved({ count: solved })}
      </b>
      {solved > 0 && (
        <Action onClick={replay}>
          <Icon name="play" />
          {text().replay({ isAnother: place >= 0 && solutions.length > 1 })}
        </Action>
      )}
    </>
  );
}

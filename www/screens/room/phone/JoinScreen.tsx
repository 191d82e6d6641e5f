// `#/join`: a student's phone, which follows the projector.
import "./phone.css";
import type { JSX } from "preact";
import type { PhoneView } from "#core";
import { text } from "#messages/room";
import { Icon } from "../../../ui/Icon";
import { Ballot } from "./Ballot";
import { Challenge } from "./Challenge";
import { line, usePresence } from "./session";
import { Wallet } from "./Wallet";

export function JoinScreen(): JSX.Element {
  usePresence();
  const [view, status] = [line.view.value, line.status.value];
  const { phone } = text();
  const troubles: Record<string, string> = phone.troubles;
  return (
    <div class="joined" data-room={status} data-activity={view?.kind ?? "none"}>
      {view ? (
        <>
          <p class="joined-strip" role="status" data-tone={status === "live" ? "good" : "retry"}>
            <span class="badge">
              {status === "live" ? phone.seat({ seat: view.seat }) : phone.reconnecting}
            </span>
            {view.hasSolved && <span class="badge">{phone.solved}</span>}
          </p>
          <Activity key={view.turn} view={view} />
        </>
      ) : (
        <div class="joined-idle">
          <Icon name="phone" />
          <h1>{troubles[status] ?? phone.joining}</h1>
          {status === "replaced" && (
            <button type="button" class="button primary" onClick={() => line.start()}>
              {phone.useThisTab}
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function Activity({ view }: { view: PhoneView }): JSX.Element {
  const { kind, turn, card, ballot, wallet } = view;
  if (ballot) return <Ballot turn={turn} card={JSON.parse(card)} ballot={ballot} />;
  if (wallet) return <Wallet turn={turn} isHerd={kind === "herd"} wallet={wallet} />;
  if (kind) return <Challenge turn={turn} card={JSON.parse(card)} hasSolved={view.hasSolved} />;
  return (
    <div class="joined-idle">
      <Icon name="screen" />
      <h1>{text().phone.lookUp}</h1>
      <p>{text().phone.stay}</p>
    </div>
  );
}

// Lets the frame of a level cut short whatever its scene is playing.
import { useEffect, useRef } from "preact/hooks";

const events = new EventTarget();

export function hurry(): void {
  events.dispatchEvent(new Event("hurry"));
}

export function useHurry(finish: () => void): void {
  const latest = useRef(finish);
  latest.current = finish;
  useEffect(() => {
    const listener = (): void => latest.current();
    events.addEventListener("hurry", listener);
    return () => events.removeEventListener("hurry", listener);
  }, []);
}

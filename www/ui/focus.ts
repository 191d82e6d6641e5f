import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * For the control that comes next. When `isNext` turns true it takes the focus, but only if the
 * control that had it is gone, so that the keyboard never has to start from the top of the page.
 */
export function useAbandonedFocus<T extends HTMLElement>(isNext: boolean): RefObject<T | null> {
  const ref = useRef<T>(null);
  useLayoutEffect(() => {
    const isAbandoned = document.activeElement?.matches("body, main, :disabled") ?? true;
    if (isNext && isAbandoned && navigator.userActivation.hasBeenActive) {
      ref.current?.focus({ preventScroll: true });
    }
  }, [isNext]);
  return ref;
}

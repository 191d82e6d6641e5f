import type { JSX } from "preact";

interface ChoicesProps<Choice extends string> {
  label: string;
  all: readonly Choice[];
  chosen: Choice;
  choose: NoInfer<(choice: Choice) => void>;
  /** Without these, a choice is shown as it is. */
  names?: Record<Choice, string>;
}

export function Choices<Choice extends string>(props: ChoicesProps<Choice>): JSX.Element {
  const { label, all, chosen, choose, names } = props;
  return (
    <fieldset class="segmented live-choices" aria-label={label}>
      {all.map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === chosen}
          onClick={() => choose(choice)}
        >
          {names?.[choice] ?? choice}
        </button>
      ))}
    </fieldset>
  );
}

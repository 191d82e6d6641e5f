import type { JSX } from "preact";
import { text } from "#messages/app";
import { LANGUAGE_NAMES } from "#messages/languages";
import { chooseLanguage, LANGUAGES, language } from "../i18n/language";
import { downloadForOffline } from "../platform/offline";
import { href } from "../platform/route";
import { LessonBar } from "../screens/lesson/LessonBar";
import { RoomBar } from "../screens/room/projector/RoomBar";
import { chosenTheme, theme } from "../ui/appearance";
import { Icon, IconButton } from "../ui/Icon";
import { presenting, togglePresenting } from "../ui/presenter";
import { SECTIONS } from "./screens";

export function Header({ current }: { current: string | undefined }): JSX.Element {
  const dark = theme.value === "dark";
  return (
    <header class="header">
      <a class="brand" href={href("")} aria-label="Riprova">
        <Icon name="retry" />
        <span>Riprova</span>
      </a>
      <nav aria-label={text().sections}>
        {SECTIONS.map(({ name, label }) => (
          <a key={name} href={href(name)} aria-current={name === current ? "page" : undefined}>
            {label()}
          </a>
        ))}
      </nav>
      <LessonBar />
      <RoomBar />
      <div class="header-tools">
        <div class="segmented">
          {LANGUAGES.map((code) => (
            <button
              key={code}
              type="button"
              lang={code}
              aria-label={`${code.toUpperCase()}, ${LANGUAGE_NAMES[code]}`}
              aria-pressed={language.value === code}
              onClick={() => chooseLanguage(code)}
            >
              {code.toUpperCase()}
            </button>
          ))}
        </div>
        <IconButton
          icon={dark ? "sun" : "moon"}
          label={dark ? text().lightTheme : text().darkTheme}
          onClick={() => {
            chosenTheme.value = dark ? "light" : "dark";
          }}
        />
        <div class="header-extras">
          <IconButton icon="download" label={text().offline} onClick={downloadForOffline} />
          <IconButton
            icon={presenting.value ? "shrink" : "expand"}
            label={presenting.value ? text().stopPresenting : text().present}
            onClick={togglePresenting}
          />
        </div>
      </div>
    </header>
  );
}

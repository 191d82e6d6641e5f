// The ways out of a lab's view: back to all labs, across to another, and to its other tabs.
import type { JSX } from "preact";
import { text } from "#messages/lab-kit";
import { href, route, withChanges } from "../platform/route";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { type LabPage, type Session, SIDES, type Tab } from "./page";
import { openingQuestion, openSession, tabKeys, without } from "./session";

export const LABS_SCREEN = "labs";

/** The lab among whose tabs a page appears. */
function labName(page: LabPage): string {
  return page.parent ?? page.name;
}

export function LabSwitch({ page, pages }: { page: LabPage; pages: LabPage[] }): JSX.Element {
  const links = pages
    .filter(({ parent }) => !parent)
    .map((lab) => ({
      href: href(lab.name),
      label: lab.text().title,
      note: openingQuestion(lab),
      isCurrent: lab.name === labName(page),
    }));
  return (
    <nav class="lab-switch" aria-label={text().labs}>
      <a href={href(LABS_SCREEN)} aria-label={text().allLabs}>
        <Icon name="back" />
        <span>{text().allLabs}</span>
      </a>
      <Menu links={links}>{links.find(({ isCurrent }) => isCurrent)?.label}</Menu>
    </nav>
  );
}

interface TabsProps {
  session: Session;
  view: Tab;
  pages: LabPage[];
}

export function Tabs({ session, view, pages }: TabsProps): JSX.Element {
  const { page } = session;
  const shrunk = view.small ? smallValuesIn(session, route.value.query) : [];
  const links = pages
    .filter((member) => labName(member) === labName(page))
    .flatMap((member) =>
      member.tabs.map((tab) => ({
        href: tabLink(page, member, tab, shrunk),
        label: tab.label(),
        note: tab.heading?.() ?? openingQuestion(member),
        isCurrent: tab === view && member === page,
        isInMenu: member.inMenu?.includes(tab.name),
      })),
    );
  const inMenu = links.filter(({ isInMenu }) => isInMenu);
  return (
    <nav class="segmented tabs" aria-label={text().views}>
      {links
        .filter(({ isInMenu }) => !isInMenu)
        .map(({ href, label, isCurrent }) => (
          <a key={label} href={href} aria-current={isCurrent ? "page" : undefined}>
            {label}
          </a>
        ))}
      {inMenu.length > 0 && (
        <Menu links={inMenu}>
          {inMenu.find(({ isCurrent }) => isCurrent)?.label ?? text().moreViews}
        </Menu>
      )}
    </nav>
  );
}

/**
 * The names by which a link itself makes the run small, as the course's and older counter-examples'
 * do. They must not follow the reader to a tab that shows a crowd.
 */
function smallValuesIn({ page, small }: Session, query: URLSearchParams): string[] {
  const own = openSession(page, query).link;
  const shrunk = openSession(page, query, true).link;
  const isSmall = !small || SIDES.every((side) => own[side].query === shrunk[side].query);
  return isSmall ? shrunk.fixed.flatMap((name) => [name, `a.${name}`, `b.${name}`]) : [];
}

/** Within a lab the settings come along, but not what belonged to the view being left. */
function tabLink(current: LabPage, page: LabPage, view: Tab, shrunk: string[]): string {
  const left = without(["t", "faults", "a.faults", "b.faults", ...tabKeys(page), ...shrunk]);
  const query = page === current ? route.value.query : "";
  return href(
    page.name,
    withChanges(query, { ...left, view: view === page.tabs[0] ? null : view.name }),
  );
}

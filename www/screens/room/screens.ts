import { text } from "#messages/room";
import type { Screen } from "../../ui/screen";
import { JoinScreen } from "./phone/JoinScreen";
import { RoomScreen } from "./projector/RoomScreen";

const title = (): string => text().title;

export const ROOM_SCREENS: Screen[] = [
  { name: "room", parent: "teach", title, reads: () => ["key", "act"], Component: RoomScreen },
  { name: "join", title, reads: () => ["turn", "moves"], Component: JoinScreen },
];

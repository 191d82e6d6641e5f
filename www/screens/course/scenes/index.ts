import type { ComponentType } from "preact";
import type { SceneProps } from "./scene";

const FILES = import.meta.glob<ComponentType<SceneProps>>("./*Scene.tsx", {
  import: "Scene",
  eager: true,
});

/** A level's `"scene": "Race"` is the `Scene` that `RaceScene.tsx` exports. */
export function sceneNamed(name: string | undefined): ComponentType<SceneProps> {
  return FILES[`./${name}Scene.tsx`] as ComponentType<SceneProps>;
}

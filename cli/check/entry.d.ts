/** What `command.ts` exports. The rest of the command knows this folder only as a bundle. */
export function check(args: string[]): Promise<never>;

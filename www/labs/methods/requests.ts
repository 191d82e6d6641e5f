import type { Repeated } from "#core";

export const REQUESTS: Record<Repeated, [path: string, body: string]> = {
  put: ["/orders/2", '{"quantity": 3}'],
  delete: ["/orders/1", ""],
  "patch-set": ["/orders/1", '{"quantity": 3}'],
  "patch-add": ["/orders/1", '{"add": 1}'],
  post: ["/orders", '{"quantity": 3}'],
  "post-search": ["/orders/search", '{"id": 1}'],
};

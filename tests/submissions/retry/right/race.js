// An anonymous default export: a promise chain, a timeout by racing, and decorrelated jitter.
const pause = (ms) => new Promise((go) => setTimeout(go, ms));
const late = () => pause(30_000).then(() => Promise.reject(new Error("timeout")));
const isTransient = ({ status }) => status === 408 || status === 429 || (status >= 500 && status !== 501 && status < 505);

export default function (url, init = {}) {
  const attempt = (left, previous) => {
    const again = (response, error) => {
      const header = response?.headers.get("Retry-After");
      const hint = Math.max(0, (header * 1000 || Date.parse(header) - Date.now()) || 0);
      if (left === 1 || hint > 300_000 || init.signal?.aborted) return response ?? Promise.reject(error);
      const wait = Math.min(2000, 100 + Math.random() * (3 * previous - 100));
      return pause(hint + wait).then(() => attempt(left - 1, wait));
    };
    return Promise.race([fetch(url, init), late()]).then(
      (response) => (isTransient(response) ? again(response) : response),
      (error) => again(undefined, error),
    );
  };
  return attempt(10, 100);
}

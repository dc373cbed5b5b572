const MAX_REMEMBERED = 20_000;

/** Contracts share most of their names, and each view is made more than once while it opens. */
export function remember<Result>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      if (results.size >= MAX_REMEMBERED) results.clear();
      result = compute(key);
      results.set(key, result);
    }
    return result;
  };
}

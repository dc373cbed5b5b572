/** A third of a frame, which leaves the rest for a key and its repaint. */
const SLICE_MS = 5;

export function giveWay(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** Visits every item, giving way to the event loop whenever a slice of time is used up. */
export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  let deadline = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < deadline) continue;
    await giveWay();
    deadline = performance.now() + SLICE_MS;
  }
}

// A proven pool opens afresh in less time than the database takes to load, so such views are listed where the list can
// be read at once. Losing it costs only that time.
const KEY = 'sanctum:quick';
const MAX_LISTED = 100;

function listed(): string[] {
  try {
    return localStorage.getItem(KEY)?.split(' ') ?? [];
  } catch {
    return [];
  }
}

export function isQuickToOpen(protocolId: string): boolean {
  return listed().includes(protocolId);
}

export function setQuickToOpen(protocolId: string, isQuick: boolean): void {
  const others = listed().filter((id) => id !== protocolId);
  localStorage.setItem(KEY, [...others, ...(isQuick ? [protocolId] : [])].slice(-MAX_LISTED).join(' '));
}

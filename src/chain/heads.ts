const RETRY_MS = 5_000;

export interface HeadListener {
  onHead(): void;
  /** While the subscription is down, the caller polls. */
  onStatus(isSubscribed: boolean): void;
}

/** Subscribes to new blocks over a WebSocket, and again whenever it drops. Returns the function that stops it. */
export function followHeads(url: string, { onHead, onStatus }: HeadListener): () => void {
  let socket: WebSocket;
  let retry: ReturnType<typeof setTimeout> | undefined;

  function open(): void {
    socket = new WebSocket(url);
    socket.onopen = () =>
      socket.send(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'eth_subscribe', params: ['newHeads'] }));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data) as { method?: string; result?: string };
      if (message.method === 'eth_subscription') onHead();
      else onStatus(message.result !== undefined);
    };
    socket.onclose = () => {
      onStatus(false);
      retry = setTimeout(open, RETRY_MS);
    };
  }

  open();
  return () => {
    clearTimeout(retry);
    socket.onclose = null;
    socket.close();
  };
}

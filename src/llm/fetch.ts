import { SanctumError } from '../base/error.ts';

/** Many times what the token limit allows, which only an honest endpoint obeys. */
const MAX_REPLY_BYTES = 256_000;

/** A `fetch` that adds the endpoint's query, and stops reading a reply that is too long. */
export function boundedFetch(search: string): typeof fetch {
  return async (url, init) => {
    const headers = new Headers(init?.headers);
    // Some browsers would ask the endpoint's leave to send it.
    headers.delete('user-agent');
    try {
      // A redirect would take the key to another host.
      const response = await fetch(`${url}${search}`, { ...init, headers, redirect: 'error' });
      return new Response(response.body && (await readText(response.body)), response);
    } catch (error) {
      if (error instanceof SanctumError) throw error;
      throw new SanctumError('model_unreachable', 'The endpoint cannot be reached, or does not allow this page.');
    }
  };
}

async function readText(body: ReadableStream<Uint8Array>): Promise<string> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let text = '';
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MAX_REPLY_BYTES) {
      await reader.cancel();
      throw new SanctumError('model_bad_reply', 'The model’s reply was too long.');
    }
    text += decoder.decode(part.value, { stream: true });
  }
  return text + decoder.decode();
}

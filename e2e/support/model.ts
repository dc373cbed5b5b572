// A stand-in for a model, on loopback, speaking Anthropic's Messages format and OpenAI's Chat Completions format.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';

export interface ModelRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** The model's words, a failure in the provider's format, or a response that the test writes itself. */
export type Reply = string | { status: number; message?: string } | ((response: ServerResponse) => void);

export interface ModelServer {
  /** Ends in `/v1`. */
  url: string;
  requests: ModelRequest[];
  reply(request: ModelRequest): Reply | Promise<Reply>;
  close(): Promise<void>;
}

export async function startModel(reply: ModelServer['reply'] = () => 'OK'): Promise<ModelServer> {
  const server = createServer(async (incoming, response) => {
    const { url: path = '', headers } = incoming;
    const isAnthropic = path.startsWith('/v1/messages');
    // Anthropic lets a browser in only when it says that it is one.
    const optIn = 'anthropic-dangerous-direct-browser-access';
    if (!isAnthropic || headers[optIn] || headers['access-control-request-headers']?.includes(optIn)) {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '');
    }
    if (incoming.method === 'OPTIONS') return void response.writeHead(204).end();

    const request = { path, headers, body: await readText(incoming) };
    model.requests.push(request);
    const isKnown = isAnthropic || path.startsWith('/v1/chat/completions');
    const answer = isKnown ? await model.reply(request) : { status: 404 };
    if (typeof answer === 'function') return answer(response);
    const [status, body] =
      typeof answer === 'string'
        ? [200, isAnthropic ? message(answer) : completion(answer)]
        : [
            answer.status,
            { ...(isAnthropic && { type: 'error' }), error: { type: 'error', message: answer.message ?? '' } },
          ];
    response.writeHead(status, { 'content-type': 'application/json', 'retry-after': '0' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const model: ModelServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: [],
    reply,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
  return model;
}

function message(text: string): object {
  return {
    ...{ id: 'msg_1', type: 'message', role: 'assistant', model: 'stand-in' },
    content: [{ type: 'text', text }],
    ...{ stop_reason: 'end_turn', stop_sequence: null, usage: { input_tokens: 1, output_tokens: 1 } },
  };
}

function completion(content: string): object {
  return {
    ...{ id: 'chatcmpl-1', object: 'chat.completion', created: 1, model: 'stand-in' },
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }],
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
  };
}

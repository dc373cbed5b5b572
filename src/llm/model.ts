export type Provider = 'anthropic' | 'openai-compatible';

export interface Model {
  provider: Provider;
  /** Up to and including `/v1`. Left empty, it is the provider's default. */
  url: string;
  key: string;
  name: string;
}

/** Anthropic's own service, and Ollama on this machine. */
export const DEFAULT_URLS: Record<Provider, string> = {
  anthropic: 'https://api.anthropic.com/v1',
  'openai-compatible': 'http://localhost:11434/v1',
};

export interface Question {
  system: string;
  prompt: string;
  maxTokens: number;
}

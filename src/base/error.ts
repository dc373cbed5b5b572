/** A failure with a stable code for programs and a message for people. Messages never hold keys or keyed URLs. */
export class SanctumError extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'SanctumError';
    this.code = code;
  }
}

/** One line for a person. viem's long messages quote the request, so its short one is preferred. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { shortMessage } = error as { shortMessage?: string };
  return shortMessage ?? error.message;
}

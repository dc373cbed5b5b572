/** Browsers keep storage per origin, so a different port would lose the user's settings and history. */
export const DEFAULT_APP_PORT = 7337;
export const DEFAULT_SANDBOX_PORT = 8545;
